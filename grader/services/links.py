"""Students' personal links, and what a student can do through one."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Course, Event, Response, Student, User
from grader.services import audit

MOST_APPEAL_CHARACTERS = 2_000


@transaction.atomic
def give_links(course: Course, teacher: User) -> None:
    """To the students who have none."""
    students = list(course.students.filter(link_token=None).select_for_update())
    make_tokens(students)
    audit.record(Event.Kind.ROLE, teacher, f"Made links for {len(students)} students.", course)


def make_tokens(students: list[Student]) -> None:
    """Any earlier link of theirs stops working."""
    for student in students:
        student.link_token = secrets.token_urlsafe(24)
    Student.objects.bulk_update(students, ["link_token"], batch_size=200)


@transaction.atomic
def revoke(course: Course, teacher: User, student: Student | None = None) -> None:
    """One student's link, or everyone's."""
    if student:
        course.students.filter(pk=student.pk).update(link_token=None)
        text = f"Revoked the link of student #{student.pk}."
    else:
        course.students.update(link_token=None)
        text = "Revoked every student's link."
    audit.record(Event.Kind.ROLE, teacher, text, course)


def holder(token: str) -> Student | None:
    return (
        Student.objects.select_related("course").filter(link_token=token, course__is_archived=False).first()
    )


@transaction.atomic
def ask_for_second_look(response: Response, message: str) -> bool:
    """Once for each answer. Returns False where the message is added to a request that still waits."""
    response = Response.objects.select_for_update(no_key=True).get(pk=response.pk)
    is_first = response.appealed_at is None
    if not is_first and not response.awaits_second_look:
        raise InputError(gettext("Your teacher has taken a second look at this answer already."))
    if message in response.appeal and not is_first:
        return False
    response.appeal = f"{response.appeal}\n{message}".strip()
    if len(response.appeal) > MOST_APPEAL_CHARACTERS:
        most = number_format(MOST_APPEAL_CHARACTERS, force_grouping=True)
        raise InputError(gettext("Say it all in at most {most} characters.").format(most=most))
    # A later time, so that a card which was opened before this does not close it unseen.
    response.appealed_at = timezone.now()
    response.save(update_fields=["appeal", "appealed_at"])
    return is_first
