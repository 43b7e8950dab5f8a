"""A student's answers through their link: drafts as they type, and handing in from any device."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import AnswerDraft, Assignment, Event, Response, Student, User
from grader.services import audit, storing_answers
from grader.services.batching import in_batches
from grader.services.locks import lock_course
from grader.services.throttling import Limit
from grader.text import fingerprint

MOST_ANSWER_CHARACTERS = 20_000
DRAFTS = Limit("link draft", 1000)  # A page saves at most once in two seconds.


@dataclass(frozen=True)
class Typed:
    text: str
    seen: str  # The fingerprint of what was handed in when the page was drawn.


class HandedInElsewhereError(InputError):
    def __init__(self, texts: Mapping[int, str]) -> None:
        super().__init__(
            gettext(
                "You handed in another answer after this page was opened, perhaps on another device. "
                "It is shown below yours. Hand in again to replace it."
            )
        )
        self.texts = texts  # By item.


def handed_in(assignment: Assignment, student: Student) -> dict[int, str]:
    responses = student.responses.filter(item__assignment=assignment, is_current=True, box=None)
    return dict(responses.values_list("item", "text"))


def drafts(assignment: Assignment, student: Student) -> dict[int, Typed]:
    stored = student.answer_drafts.filter(item__assignment=assignment)
    return {draft.item_id: Typed(draft.text, draft.seen) for draft in stored}


@transaction.atomic
def save_drafts(assignment: Assignment, student: Student, answers: Mapping[int, Typed]) -> None:
    """`answers` is by the item's id, as in `hand_in`."""
    _check(assignment, answers)
    stored = handed_in(assignment, student)
    for item_id, typed in answers.items():
        if typed.text == stored.get(item_id, ""):
            student.answer_drafts.filter(item=item_id).delete()
        else:
            values = {"text": typed.text, "seen": typed.seen}
            student.answer_drafts.update_or_create(item_id=item_id, defaults=values)


@transaction.atomic
def hand_in(assignment: Assignment, student: Student, answers: Mapping[int, Typed]) -> None:
    """A box that the student left as the page drew it changes nothing, whatever another device has sent."""
    lock_course(assignment.course_id)
    _check(assignment, answers)
    stored = handed_in(assignment, student)
    changed = {item: typed for item, typed in answers.items() if fingerprint(typed.text) != typed.seen}
    unseen = {}
    for item_id, typed in changed.items():
        earlier = stored.get(item_id, "")
        if earlier not in ("", typed.text) and fingerprint(earlier) != typed.seen:
            unseen[item_id] = earlier
    if unseen:
        raise HandedInElsewhereError(unseen)
    texts = {}
    for item_id, typed in answers.items():
        if item_id in changed or item_id not in stored:
            texts[storing_answers.AnswerPosition(item_id, student.pk)] = typed.text
    storing_answers.store(assignment, texts)
    student.answer_drafts.filter(item__in=changed).delete()


def stranded_drafts(assignment: Assignment) -> QuerySet[AnswerDraft]:
    """Those of questions to which the student has handed in nothing."""
    answers = Response.objects.filter(item=OuterRef("item"), student=OuterRef("student"), is_current=True)
    typed = AnswerDraft.objects.filter(item__assignment=assignment, item__is_dropped=False).exclude(text="")
    return typed.exclude(Exists(answers.exclude(text="")))


@transaction.atomic
def accept_drafts(assignment: Assignment, teacher: User) -> int:
    """For students who ran out of time. Returns how many answers that makes."""
    lock_course(assignment.course_id)
    stranded = list(stranded_drafts(assignment))
    texts = {
        storing_answers.AnswerPosition(draft.item_id, draft.student_id): draft.text for draft in stranded
    }
    storing_answers.store(assignment, texts)
    for ids in in_batches([draft.pk for draft in stranded]):
        AnswerDraft.objects.filter(pk__in=ids).delete()
    text = f"Took {len(stranded)} drafts as answers to “{assignment}”."
    audit.record(Event.Kind.IMPORT, teacher, text, assignment.course)
    return len(stranded)


def _check(assignment: Assignment, answers: Mapping[int, Typed]) -> None:
    if any(len(typed.text) > MOST_ANSWER_CHARACTERS for typed in answers.values()):
        most = number_format(MOST_ANSWER_CHARACTERS, force_grouping=True)
        raise InputError(gettext("An answer can have at most {most} characters.").format(most=most))
    if not Assignment.objects.get(pk=assignment.pk).is_open:
        raise InputError(gettext("Your teacher has stopped taking answers."))
