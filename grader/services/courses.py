"""Courses and their students."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import (
    AnswerDraft,
    Course,
    Enrolment,
    Event,
    Identifier,
    Item,
    Listing,
    Participation,
    PrintedCopy,
    Response,
    ScannedPage,
    Student,
    Submission,
    User,
)
from grader.models.lms import new_stamp
from grader.services import audit
from grader.services.batching import in_batches
from grader.services.locks import lock_course
from grader.services.memory import updates as memory_updates
from grader.text import excerpt, squeeze


@transaction.atomic
def create_course(name: str, creator: User) -> Course:
    course = Course.objects.create(name=name)
    if creator.is_teacher:
        course.members.add(creator)
    return course


@transaction.atomic
def set_teachers(course: Course, teachers: Iterable[User], admin: User) -> None:
    before = set(course.members.all())
    after = set(teachers)
    course.members.set(after)
    course.removals.filter(teacher__in=after).delete()
    if after != before:
        memory_updates.refresh(Item.objects.filter(assignment__course=course))
    for teacher in after - before:
        audit.record(Event.Kind.ROLE, admin, f"Added the teacher {teacher.username}.", course)
    for teacher in before - after:
        course.removals.get_or_create(teacher=teacher)
        audit.record(Event.Kind.ROLE, admin, f"Removed the teacher {teacher.username}.", course)


@transaction.atomic
def set_archived(course: Course, archived: bool, admin: User) -> None:
    """An archived course can be read and exported, but nothing in it changes and its links stop working."""
    Course.objects.filter(pk=course.pk).update(is_archived=archived)
    if not archived:
        memory_updates.refresh(Item.objects.filter(assignment__course=course))
    audit.record(Event.Kind.DATA, admin, f"{'Archived' if archived else 'Reopened'} the course.", course)


@transaction.atomic
def save_student(student: Student, key_is_new: bool) -> None:
    """An id that a teacher types is one that files can find the student by."""
    student.save()
    if key_is_new and not student.identifiers.filter(lookup=student.lookup).exists():
        kind = Identifier.Kind.EMAIL if "@" in student.key else Identifier.Kind.ID
        add_identifier(student, kind, student.key)


def add_identifier(student: Student, kind: str, value: str) -> None:
    identifier, _ = Identifier.objects.get_or_create(
        course=student.course, kind=kind, lookup=squeeze(value), defaults={"student": student, "value": value}
    )
    if identifier.student != student:
        raise InputError(
            gettext("{identifier} belongs to {student}.").format(
                identifier=excerpt(value), student=identifier.student
            )
        )


@transaction.atomic
def forget_identifier(student: Student, identifier_id: int) -> None:
    """Also forgets which rows a teacher matched to the student, since one may have brought it."""
    student.identifiers.filter(pk=identifier_id).delete()
    student.listings.update(signature="")


@transaction.atomic
def remove_student(student: Student) -> None:
    lock_course(student.course_id)
    if student.pk in students_with_work(student.course):
        raise InputError(
            gettext(
                "{student} has answers or marks in this course. "
                "Give them to another student, or merge the two."
            ).format(student=student)
        )
    if student.answer_drafts.filter(item__is_dropped=False).exists():
        raise InputError(
            gettext(
                "{student} has typed an answer that is not handed in. "
                "Take it under Share, or merge the student."
            ).format(student=student)
        )
    take_out_students([student])


def students_with_work(course: Course) -> set[int]:
    """The ids of those who have an answer that counts, or a mark for a make-up."""
    answering = course.students.filter(responses__is_current=True)
    making_up = course.students.filter(make_ups__item__is_dropped=False)
    return {*answering.values_list("pk", flat=True), *making_up.values_list("pk", flat=True)}


def take_out_students(students: Sequence[Student]) -> None:
    """They have no current answers. Marks that a teacher gave are kept aside, and return with their file."""
    for ids in in_batches([student.pk for student in students]):
        Response.objects.filter(student__in=ids).untouched().delete()
        PrintedCopy.objects.filter(student__in=ids).update(student=None)
        Enrolment.objects.filter(student__in=ids).update(student=None, stamp=new_stamp(), brought={})
        # Their pages go back to the check page, as those of a spare copy.
        cut = ScannedPage.objects.filter(student__in=ids, stage=ScannedPage.Stage.WAITING)
        cut.exclude(boxes__response__isnull=False).update(student=None)
        Student.objects.filter(pk__in=ids, responses=None, make_ups=None).delete()
        for model in (AnswerDraft, Identifier, Listing, Participation, Submission):
            model.objects.filter(student__in=ids).delete()
        Student.objects.filter(pk__in=ids).update(removed_at=timezone.now(), link_token=None)
