"""A teacher's mark or excuse for a question that a student has no answer to."""

from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext

from grader.engine.fields import HUNDREDTH, local_number, plain_number
from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.models import Item, MakeUp, Student, User
from grader.services import audit
from grader.services.locks import lock_course
from grader.text import excerpt


def read_score(typed: str, out_of: Decimal) -> Decimal:
    score = read_amount(typed)
    if score is None or not 0 <= score <= out_of or score % HUNDREDTH:
        message = gettext("The score must be from 0 to {maximum}, with at most two decimals, not {typed}.")
        raise InputError(message.format(maximum=local_number(out_of), typed=excerpt(typed)))
    return score


def give(item: Item, student: Student, typed: str, teacher: User) -> None:
    score = read_score(typed, item.rubric.points)
    _save(item, student, score, teacher, f"Gave {plain_number(score)} to")


def excuse(item: Item, student: Student, teacher: User) -> None:
    _save(item, student, None, teacher, "Excused")


@transaction.atomic
def take_back(item: Item, student: Student, teacher: User) -> None:
    lock_course(student.course_id)
    item.make_ups.filter(student=student).delete()
    _record(item, student, teacher, "Took back the make-up of")


@transaction.atomic
def _save(item: Item, student: Student, score: Decimal | None, teacher: User, what: str) -> None:
    lock_course(student.course_id)
    if item.responses.filter(student=student, is_current=True, decision__isnull=False).exists():
        raise InputError(
            gettext("This student has a marked answer to that question now. Change that mark instead.")
        )
    values = {"score": score, "out_of": item.rubric.points, "teacher": teacher}
    MakeUp.objects.update_or_create(item=item, student=student, defaults=values)
    _record(item, student, teacher, what)


def _record(item: Item, student: Student, teacher: User, what: str) -> None:
    audit.record_in(item.assignment, teacher, f"{what} student #{student.pk} for question {item.position}")
