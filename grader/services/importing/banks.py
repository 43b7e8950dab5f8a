"""Importing a file of questions."""

from collections import Counter
from dataclasses import dataclass, replace

from django.db import transaction

from grader.engine import rubric as plain
from grader.engine.decompose.corrections import due_for_reading
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.formats.banks import Bank, BankFormat, read_bank
from grader.formats.responses import QuestionFinder
from grader.models import Question, User
from grader.services import authoring, drafts


@dataclass(frozen=True)
class Imported:
    bank: Bank
    outcomes: Counter[str]


def import_questions(data: bytes, author: User | None) -> Imported:
    """A change that could move scores is held for its author to see, as one made in the editor is."""
    bank, outcomes = read_bank(data), Counter[str]()
    with transaction.atomic():
        known = Question.objects.select_related("current")
        by_text = QuestionFinder((f"#{its.pk}", its.rubric.text, its) for its in known)
        for content in bank.questions:
            same_text = by_text.candidates(content.text)
            before = _same_question(content, bank.format, same_text)
            if not before:
                key = (
                    content.id
                    if not authoring.with_key(content.id)
                    else content.id[: MOST_ID_CHARACTERS - 10]
                )
                authoring.save_question(replace(content, id=authoring.unused_key(key)), author)
                outcomes["added"] += 1
            else:
                merged = due_for_reading(_merged(before, content, bank.format), before.rubric.as_plain())
                outcomes[_update(before, merged, author)] += 1
    return Imported(bank, outcomes)


def _same_question(content: plain.Question, form: BankFormat, same_text: list[Question]) -> Question | None:
    """Our own ids name a question. An LMS's names, such as "Q1", recur, so there the text must agree too."""
    namesake = authoring.with_key(content.id)
    if namesake and (form is BankFormat.JSON or namesake in same_text):
        return namesake
    if form is BankFormat.JSON:
        same_text = [question for question in same_text if not question.rubric.references.exists()]
    return Question.objects.get(pk=same_text[0].pk) if len(same_text) == 1 else None


def _merged(question: Question, content: plain.Question, form: BankFormat) -> plain.Question:
    """What a file cannot say, or leaves unsaid, stays as it is: facets, and from an LMS the scoring rule."""
    stored = question.rubric.as_plain()
    by_text = {reference.text: reference for reference in stored.references}
    references = tuple(new if new.is_read else by_text.get(new.text, new) for new in content.references)
    references = references or stored.references
    if form is BankFormat.JSON:
        return replace(content, references=references, rounding=content.rounding or stored.rounding)
    points = (
        stored.points if form is BankFormat.GIFT and stored.references else content.points
    )  # GIFT has none.
    return replace(stored, text=content.text, points=points, references=references)


def _update(question: Question, content: plain.Question, author: User | None) -> str:
    changed = authoring.differs(question, content)
    if author and changed and drafts.save_or_hold(question, content, author):
        return "waiting for you to see whose scores would move"
    authoring.save_question(content, author, question)
    return "changed" if changed else "unchanged"
