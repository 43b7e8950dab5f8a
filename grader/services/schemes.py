"""Giving all of an assignment's questions their mark schemes at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction

from grader.engine import rubric as plain
from grader.engine.decompose.corrections import due_for_reading, is_a_small_change
from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.fields import plain_number
from grader.errors import InputError
from grader.formats.questions import parse_question, question_entry, reference_entry
from grader.models import Question, Rubric, User
from grader.services import drafts
from grader.text import excerpt


class OvertakenError(InputError):
    """Someone saved some of the questions after the page was opened."""

    def __init__(self, questions: Sequence[Question]) -> None:
        names = ", ".join(excerpt(question.rubric.text, 50) for question in questions)
        super().__init__(
            f"{names}: {drafts.saved_meanwhile(questions[0])} Save again to replace that version."
        )
        self.questions = questions


@dataclass(frozen=True)
class Scheme:
    """What a teacher gives for one question."""

    rubric: Rubric  # The version that the page showed.
    base: plain.Question  # That version, or the teacher's own change to it that is not applied yet.
    text: str
    points: str  # Empty to take them from the scheme.
    by_hand: bool

    @classmethod
    def of(cls, rubric: Rubric, author: User) -> "Scheme":
        base = drafts.held_content(rubric, author) or rubric.as_plain()
        text = base.references[0].text if base.references else ""
        points = "" if rubric.lacks_points and not base.references else plain_number(base.points)
        return cls(rubric, base, "" if text == plain.MARKED_BY_HAND else text, points, base.by_hand)

    @property
    def has_written_ideas(self) -> bool:
        """Key ideas that a teacher wrote, and that were not read from the text."""
        return any(one.facets and one.read_for is None for one in self.base.references[:1])


@transaction.atomic
def save(schemes: Sequence[Scheme], author: User) -> None:
    """All or none. A change that could move scores is held for its author to see first."""
    changed = {one.rubric.question_id: one for one in schemes if one != Scheme.of(one.rubric, author)}
    questions = list(Question.objects.filter(pk__in=changed).select_for_update(no_key=True).order_by("pk"))
    overtaken = [question for question in questions if question.current_id != changed[question.pk].rubric.pk]
    if overtaken:
        raise OvertakenError(overtaken)
    for question in questions:
        try:
            drafts.save_or_hold(question, _content(changed[question.pk]), author)
        except InputError as error:
            raise InputError(f"{excerpt(question.rubric.text, 50)}: {error}") from error


def _content(scheme: Scheme) -> plain.Question:
    base = scheme.base
    if not (scheme.points or scheme.text):
        raise InputError("say how many points it is worth.")
    points: str | Decimal = scheme.points or likely_marks(scheme.text, base.text)
    typed = {"points": points, "by_hand": scheme.by_hand, "references": [scheme.text] if scheme.text else []}
    content = parse_question(question_entry(base) | typed)
    references = list(content.references)
    if references and base.references:
        references[0] = _reworded(base, references[0].text)
    return due_for_reading(replace(content, references=(*references, *base.references[1:])))


def _reworded(question: plain.Question, text: str) -> plain.Reference:
    reference = question.references[0]
    if text == reference.text:
        return reference
    if reference.read_for is not None:
        return replace(reference, text=text, read_from=reference.read_from or reference.text)
    if not is_a_small_change(reference.text, text):
        return plain.Reference(text)
    # Key ideas that a teacher wrote stay through a small change, as long as their words do.
    try:
        reworded = [reference_entry(reference) | {"text": text}]
        return parse_question(question_entry(question) | {"references": reworded}).references[0]
    except InputError as error:
        raise InputError(
            "a key idea that was written for it needs a word that is gone. Use its editor."
        ) from error
