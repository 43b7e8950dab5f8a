"""Working out what a file of questions would add to a bank, and what it would replace."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from django.utils.translation import gettext, gettext_noop

from grader.engine import rubric as plain
from grader.engine.decompose.corrections import due_for_reading
from grader.errors import InputError
from grader.formats.banks import Bank, BankFormat
from grader.formats.responses import QuestionFinder
from grader.models import Question, User
from grader.services import authoring, edits
from grader.services.importing.plan import Plan, PlanLine
from grader.services.importing.question_similarity import read_alike, stands_alone
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW
from grader.services.importing.summaries import ChangeKind
from grader.text import excerpt, squeeze


@dataclass
class Incoming:
    content: plain.Question
    candidates: list[Question]
    choice: str  # The id of the question that it replaces, NEW or LEAVE_OUT. Empty while it is unsettled.
    replaces: Question | None = None


@dataclass(frozen=True)
class BankImport:
    bank: Bank
    incoming: list[Incoming]
    plan: Plan

    def check_settled(self) -> None:
        replaced = set()
        for incoming in self.incoming:
            if not incoming.choice:
                raise InputError(
                    gettext("say whether {question} is a new question.").format(
                        question=excerpt(incoming.content.text)
                    )
                )
            if incoming.replaces and incoming.replaces in replaced:
                raise InputError(
                    gettext("two questions of the file cannot both replace “{question}”.").format(
                        question=incoming.replaces
                    )
                )
            replaced.add(incoming.replaces)


def prepare(bank: Bank, choices: Mapping[str, str], author: User | None) -> BankImport:
    """The choices go by each question's id in the file."""
    editable = Question.objects.editable_by(author).select_related("current__question", "owner")
    stored = list(editable.prefetch_related("current__references"))
    by_text = QuestionFinder((f"#{question.pk}", question.rubric.text, question) for question in stored)
    by_id: dict[str, list[Question]] = {}
    for question in stored:
        by_id.setdefault(question.lookup, []).append(question)
    all_incoming = []
    taken: set[Question] = set()
    for content in bank.questions:
        same_text = _own_first(by_text.same_text(content.text), author)
        same_id = []
        if content.id not in bank.without_id:
            same_id = _own_first(by_id.get(squeeze(content.id), []), author)
        candidates = list(dict.fromkeys(same_id + same_text))
        free = [question for question in candidates if question not in taken]
        choice = choices.get(content.id) or _likeliest(content, bank.format, free, same_id, same_text)
        incoming = Incoming(content, candidates, choice)
        incoming.replaces = next((question for question in candidates if str(question.pk) == choice), None)
        if incoming.replaces:
            taken.add(incoming.replaces)
            incoming.content = _merged(incoming.replaces, content, bank)
        elif choice not in (NEW, LEAVE_OUT):
            incoming.choice = ""
        all_incoming.append(incoming)
    return BankImport(bank, all_incoming, _plan(all_incoming, author))


def _own_first(questions: list[Question], author: User | None) -> list[Question]:
    """The author's own, if there are any among them."""
    own = [question for question in questions if author and question.owner_id == author.pk]
    return own or questions


def _likeliest(
    content: plain.Question,
    file_format: BankFormat,
    candidates: list[Question],
    same_id: list[Question],
    same_text: list[Question],
) -> str:
    """Ids such as "Q1" recur, and so does "Explain your answer.", so neither is enough alone."""
    certain = []
    is_in_doubt = False
    for question in candidates:
        stored = question.rubric.to_engine()
        same_scheme = _have_a_reference_alike(content, stored)
        if question not in same_text:
            similar = read_alike(content.text, stored.text)
            if similar and same_scheme:
                certain.append(question)
            if similar or same_scheme:
                is_in_doubt = True
        elif file_format is BankFormat.JSON and question not in same_id and stored.references:
            continue  # Our own file keeps two questions apart by their ids.
        elif stands_alone(content.text) or same_scheme or not stored.references:
            certain.append(question)
        elif question in same_id:
            is_in_doubt = True
    certain = [question for question in certain if question in same_id] or certain
    if len(certain) == 1:
        return str(certain[0].pk)
    return "" if certain or is_in_doubt else NEW


def _have_a_reference_alike(one: plain.Question, other: plain.Question) -> bool:
    pairs = product(one.references, other.references)
    return any(read_alike(first.text, second.text) for first, second in pairs)


def _merged(question: Question, content: plain.Question, bank: Bank) -> plain.Question:
    """What a file cannot say, or leaves unsaid, stays as it is: points, facets, and the scoring rule."""
    stored = question.rubric.to_engine()
    by_text = {reference.text: reference for reference in stored.references}
    references = tuple(new if new.is_decomposed else by_text.get(new.text, new) for new in content.references)
    references = references or stored.references
    points = stored.points if content.id in bank.without_points else content.points
    if bank.format is BankFormat.JSON:
        is_free = authoring.unused_key(content.id, question.owner) == content.id
        key = content.id if is_free and content.id not in bank.without_id else stored.id
        rounding = content.rounding or stored.rounding
        merged = replace(content, id=key, points=points, references=references, rounding=rounding)
    else:
        merged = replace(stored, text=content.text, points=points, references=references)
    return due_for_reading(merged, stored)


def _plan(all_incoming: list[Incoming], author: User | None) -> Plan:
    added = []
    changed = []
    unchanged = 0
    for incoming in all_incoming:
        if incoming.choice == NEW:
            added.append(excerpt(incoming.content.text))
        elif incoming.replaces:
            differences = _differences(incoming.replaces, incoming.content)
            if differences:
                changed.append(
                    PlanLine(
                        gettext_noop("{question}: {differences}"),
                        question=str(incoming.replaces),
                        differences=differences,
                    )
                )
            else:
                unchanged += 1
    plan = Plan()
    plan.name(ChangeKind.NEW_QUESTION, added)
    plan.name(ChangeKind.CHANGED_QUESTION, changed, overwrites=True)
    if author:
        plan.name(ChangeKind.DISCARDED_EDIT, _lost_edits(all_incoming, author), overwrites=True)
    plan.count(ChangeKind.UNCHANGED_QUESTION, unchanged)
    return plan


def _lost_edits(all_incoming: list[Incoming], author: User) -> list[PlanLine]:
    with_edits = set(edits.questions_with_pending_edits(author))
    lines = []
    for incoming in all_incoming:
        question = incoming.replaces
        if not question or question not in with_edits or not authoring.differs(question, incoming.content):
            continue
        if edits.would_lose_pending_edit(question, incoming.content, author):
            lines.append(
                PlanLine(
                    gettext_noop(
                        "{question}: to keep your edit, leave this question out, or cancel and apply the "
                        "edit first"
                    ),
                    question=str(question),
                )
            )
    return lines


def _differences(question: Question, content: plain.Question) -> list[PlanLine]:
    stored = question.rubric.to_engine()
    differences = []
    if stored.id != content.id:
        differences.append(PlanLine(gettext_noop("renamed {key}"), key=content.id))
    if stored.text != content.text:
        differences.append(
            PlanLine(
                gettext_noop("{before} becomes {after}"),
                before=excerpt(stored.text, 60),
                after=excerpt(content.text, 60),
            )
        )
    if stored.points != content.points:
        differences.append(
            PlanLine(
                gettext_noop("out of {after}, in place of {before}"),
                after=content.points,
                before=stored.points,
            )
        )
    old = " OR ".join(reference.text for reference in stored.references)
    new = " OR ".join(reference.text for reference in content.references)
    if old and old != new:
        differences.append(
            PlanLine(
                gettext_noop("the scheme {before} becomes {after}"),
                before=excerpt(old, 60),
                after=excerpt(new, 60),
            )
        )
    elif old != new:
        differences.append(PlanLine(gettext_noop("gets a scheme")))
    if not differences and authoring.differs(question, content):
        differences.append(PlanLine(gettext_noop("other key ideas or settings")))
    return differences
