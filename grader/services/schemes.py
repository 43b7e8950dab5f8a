"""Giving all of an assignment's questions their mark schemes at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.engine.decompose.corrections import due_for_reading, is_a_small_change
from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.fields import local_number
from grader.errors import InputError
from grader.formats.fault_wording import page_message
from grader.formats.questions import parse_question, question_entry, reference_entry
from grader.models import Item, Rubric, User
from grader.services import edits, reworded_references, versions
from grader.services.edits import Edit
from grader.text import excerpt


class ConcurrentEditError(InputError):
    """Someone saved some of the questions after the page was opened."""

    def __init__(self, items: Sequence[Item]) -> None:
        names = ", ".join(excerpt(item.rubric.text, 50) for item in items)
        advice = gettext("Save again to replace that version.")
        super().__init__(_about(names, f"{edits.saved_meanwhile(items[0].rubric)} {advice}"))
        self.items = items


@dataclass(frozen=True)
class Scheme:
    """What a teacher gives for one question of an assignment."""

    item: Item
    rubric: Rubric  # The version that the page showed.
    start: Edit  # That version, or the teacher's own change to it that is not applied yet.
    text: str
    points: str  # As in the box. Empty to take them from the scheme.
    by_hand: bool

    @classmethod
    def of(cls, item: Item, rubric: Rubric, author: User) -> "Scheme":
        start = edits.starting_point(rubric, item, author)
        if start.version != rubric.version:
            start = Edit.of(rubric, item)
        references = start.content.references
        text = references[0].text if references else ""
        if text == plain.MARKED_BY_HAND:
            text = ""
        points = local_number(start.points)
        if rubric.lacks_points and not references:
            points = ""
        return cls(item, rubric, start, text, points, start.content.by_hand)

    @property
    def has_written_ideas(self) -> bool:
        """Key ideas that a teacher wrote, and that were not read from the text."""
        references = self.start.content.references
        if not references:
            return False
        return bool(references[0].facets) and references[0].read_for is None


@transaction.atomic
def save(schemes: Sequence[Scheme], author: User) -> None:
    """All or none. A change that could move scores waits for its author to preview it."""
    changed = [scheme for scheme in schemes if scheme != Scheme.of(scheme.item, scheme.rubric, author)]
    saved_meanwhile = []
    for scheme in sorted(changed, key=lambda scheme: scheme.item.question_id):
        item = versions.lock(scheme.item.question_id).items.get(pk=scheme.item.pk)
        if item.rubric != scheme.rubric:
            saved_meanwhile.append(item)
    if saved_meanwhile:
        raise ConcurrentEditError(saved_meanwhile)
    for scheme in changed:
        try:
            edits.submit(_edit(scheme, author), author)
        except InputError as error:
            raise InputError(_about(excerpt(scheme.rubric.text, 50), page_message(error))) from error


def _about(questions: str, problem: str) -> str:
    return gettext("{place}: {problem}").format(place=questions, problem=problem)


def _edit(scheme: Scheme, author: User) -> Edit:
    base = scheme.start.content
    if not (scheme.points or scheme.text):
        raise InputError(gettext("say how many points it is worth."))
    points: str | Decimal = scheme.points or likely_marks(scheme.text, base.text)
    typed = {"points": points, "by_hand": scheme.by_hand, "references": [scheme.text] if scheme.text else []}
    content = parse_question(question_entry(base) | typed)
    references = list(content.references)
    if references and base.references:
        references[0] = _reworded(base, references[0].text)
    content = replace(content, references=(*references, *base.references[1:]))

    item_points = None
    if content.points != base.points and _stays_scaled(scheme, author):
        item_points = content.points
        content = replace(content, points=base.points)
    return replace(scheme.start, content=due_for_reading(content), item_points=item_points)


def _stays_scaled(scheme: Scheme, author: User) -> bool:
    """Whether the points are only the assignment's, while the scheme is still written for those it had."""
    base = scheme.start.content
    if not scheme.rubric.scaled_from and edits.changes_the_bank(scheme.start, author):
        return False
    if base.references and is_a_small_change(base.references[0].text, scheme.text or plain.MARKED_BY_HAND):
        return True
    return bool(scheme.text) and likely_marks(scheme.text, base.text) == base.points


def _reworded(question: plain.Question, text: str) -> plain.Reference:
    reference = question.references[0]
    if text == reference.text:
        return reference
    if reference.read_for is not None:
        return replace(reference, text=text, read_from=reference.read_from or reference.text)
    if not is_a_small_change(reference.text, text):
        return plain.Reference(text)
    # Key ideas that a teacher wrote stay through a small change, as long as they still fit.
    entry = reference_entry(reference)
    entry["text"] = text
    for point in entry["facets"]:
        point["statement"] = reworded_references.follow(point.get("statement", ""), reference.text, text)
        if point["statement"] is None:
            raise InputError(
                gettext("its key ideas were written for the old wording. Change both in its editor.")
            )
    try:
        return parse_question(question_entry(question) | {"references": [entry]}).references[0]
    except InputError as error:
        raise InputError(
            gettext("a key idea that was written for it needs a word that is gone. Use its editor.")
        ) from error
