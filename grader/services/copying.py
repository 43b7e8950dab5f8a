"""Copying assignments for another class or term. A copy asks the same questions, not copies of them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, Course, Event, Item, Question, Rubric, User
from grader.services import audit, courses, versions
from grader.services.importing.remembered_choices import Remembered
from grader.services.locks import lock_course

LONGEST_NAME = 200  # Of a course or an assignment.


@transaction.atomic
def copy_assignment(original: Assignment, course: Course, title: str, teacher: User) -> Assignment:
    """A title that the course has already gets "(copy)", so that its gradebook tells the two apart."""
    if lock_course(course.pk).is_archived:
        raise InputError(
            gettext("{course} is archived, so nothing can be copied into it.").format(course=course)
        )
    _lock_questions([original])
    taken = set(course.assignments.values_list("title", flat=True))
    copy = _copy(original, course, unused_name(title, taken), teacher)
    text = f"Copied “{original}” of {original.course}, as “{copy}”."
    audit.record(Event.Kind.IMPORT, teacher, text, course)
    return copy


@transaction.atomic
def copy_course(original: Course, name: str, teacher: User) -> Course:
    """Only that teacher teaches the copy, since it is for an admin to say who else sees a new class."""
    assignments = list(original.assignments.order_by("pk"))
    _lock_questions(assignments)
    copy = courses.create_course(name, teacher)
    for assignment in assignments:
        _copy(assignment, copy, assignment.title, teacher)
    audit.record(Event.Kind.IMPORT, teacher, f"Copied the assignments of {original}.", copy)
    return copy


def unused_name(name: str, taken: set[str]) -> str:
    candidate = name
    number = 0
    while candidate in taken:
        number += 1
        label = gettext("(copy)") if number == 1 else gettext("(copy {number})").format(number=number)
        ending = f" {label}"
        candidate = name[: LONGEST_NAME - len(ending)] + ending
    return candidate


def private_questions(assignment: Assignment) -> QuerySet[Question]:
    """Those that the teachers of another course would come to see through a copy."""
    asked = Question.objects.filter(items__assignment=assignment, items__is_dropped=False)
    return asked.filter(is_shared=False).exclude(owner=None)


def _lock_questions(assignments: Sequence[Assignment]) -> None:
    """So that an edit made at this moment does not pass the copy by."""
    asked = Item.objects.filter(assignment__in=assignments).values("question")
    list(Question.objects.filter(pk__in=asked).select_for_update(no_key=True).order_by("pk"))


def _copy(original: Assignment, course: Course, title: str, teacher: User) -> Assignment:
    copy = course.assignments.create(
        title=title,
        caution=original.caution,
        learns=original.learns,
        adds_auto_points=original.adds_auto_points,
        copied_choices=Remembered.of(original).for_a_copy(),
    )
    items = original.items.filter(is_dropped=False).select_related("rubric", "question__current")
    for position, item in enumerate(items, 1):
        rubric = _version_for_copy(item, teacher)
        copy.items.create(question=item.question, rubric=rubric, position=position, heading=item.heading)
    return copy


def _version_for_copy(item: Item, teacher: User) -> Rubric:
    """The bank's latest, as any assignment without grades has. An own scheme and own points stay."""
    latest = item.question.rubric
    if item.rubric.has_own_scheme or item.rubric.bank_version == latest or not latest.references.exists():
        return item.rubric
    return versions.for_item(item, latest, teacher)
