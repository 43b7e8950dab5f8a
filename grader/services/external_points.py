"""What a teacher settles about the points of a quiz's questions that are not graded here."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext

from grader.engine.fields import MOST_POINTS, local_number
from grader.errors import InputError
from grader.formats.gradebooks import read_maximum
from grader.models import Assignment, OtherPoints, Participation, Student, User
from grader.services import audit
from grader.services.make_ups import read_score
from grader.services.reports import external_points, gradebook


def say_there_are_none(assignment: Assignment, teacher: User) -> None:
    _settle(assignment, OtherPoints.NONE, teacher, "Said that the quiz has no other points")


def take_out(assignment: Assignment, teacher: User) -> None:
    """Only the questions that are graded here count."""
    _settle(assignment, OtherPoints.NONE, teacher, "Took out the auto-marked points", adds_auto_points=False)


@transaction.atomic
def start_again(assignment: Assignment, teacher: User) -> None:
    """The file's own points count."""
    _set_typed_points_aside(assignment)
    Assignment.objects.filter(pk=assignment.pk).update(other_points="", adds_auto_points=True)
    audit.record_in(assignment, teacher, "Went back to the file's own auto-marked points")


def use_key(assignment: Assignment, typed: Sequence[str], teacher: User) -> None:
    """`typed` has what each of the questions with a right answer is worth, in their order."""
    keyed = gradebook.build(assignment, students=[]).external.keyed
    if not keyed or len(typed) != len(keyed):
        raise InputError(gettext("The quiz's questions have changed. Say again what each is worth."))
    points = {}
    for question, worth in zip(keyed, typed, strict=True):
        points[question.text] = str(read_score(worth, Decimal(MOST_POINTS)))
    _settle(assignment, OtherPoints.KEY, teacher, "Used the file's right answers", key_points=points)


def use_totals(assignment: Assignment, typed_maximum: str, teacher: User) -> None:
    possible = read_maximum(typed_maximum)
    highest = gradebook.build(assignment, students=[]).external.highest_total
    if highest is None:
        raise InputError(
            gettext("The file's totals hold more than the auto-marked points, or there are none.")
        )
    if highest > possible:
        raise InputError(
            gettext("A student has a total of {total}, so the maximum cannot be less.").format(
                total=local_number(highest)
            )
        )
    _settle(assignment, OtherPoints.TOTALS, teacher, "Used the file's totals", other_points_possible=possible)


@transaction.atomic
def give(assignment: Assignment, typed_maximum: str, typed: Mapping[Student, str], teacher: User) -> None:
    """A student with nothing typed lacks the points, which is not a zero."""
    possible = read_maximum(typed_maximum)
    participations = []
    for student, points in typed.items():
        try:
            participations.append(_with_points(assignment, student, points, possible))
        except InputError as error:
            raise InputError(gettext("{student}: {error}").format(student=student, error=error)) from error
    if all(participation.given_points is None for participation in participations):
        raise InputError(gettext("Type the points of at least one student."))
    _settle(
        assignment, OtherPoints.GIVEN, teacher, "Typed auto-marked points", other_points_possible=possible
    )
    _save(participations)


@transaction.atomic
def give_to_one(assignment: Assignment, student: Student, typed: str, teacher: User) -> None:
    """With nothing typed, takes them back."""
    possible = gradebook.build(assignment, [student]).rows[0].auto_possible
    _save([_with_points(assignment, student, typed, possible)])
    audit.record_in(assignment, teacher, f"Typed the auto-marked points of student #{student.pk}")


def _with_points(assignment: Assignment, student: Student, typed: str, possible: Decimal) -> Participation:
    points = read_score(typed, possible) if typed.strip() else None
    return Participation(assignment=assignment, student=student, given_points=points, given_out_of=possible)


def _save(participations: list[Participation]) -> None:
    Participation.objects.bulk_create(
        participations,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["assignment", "student"],
        update_fields=["given_points", "given_out_of"],
    )


@transaction.atomic
def _settle(assignment: Assignment, answer: OtherPoints, teacher: User, what: str, **details: object) -> None:
    _set_typed_points_aside(assignment)
    subject = external_points.subject_of(assignment)
    fields = {"other_points": answer, "other_points_subject": subject, "adds_auto_points": True, **details}
    Assignment.objects.filter(pk=assignment.pk).update(**fields)
    audit.record_in(assignment, teacher, what)


def _set_typed_points_aside(assignment: Assignment) -> None:
    """Those typed for the whole class stop counting, but are kept to be offered again."""
    if assignment.other_points == OtherPoints.GIVEN:
        assignment.participations.update(given_out_of=None)
