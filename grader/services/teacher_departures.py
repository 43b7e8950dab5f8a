"""What a teacher's leaving leaves behind: courses with nobody to teach them, and known students' links."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from grader.models import Course, Departure, Event, Student, User
from grader.services import audit, links, notices
from grader.services.locks import lock_course


@contextmanager
def watching() -> Iterator[None]:
    """Notes who loses a course in the block, in whichever way, and who gets one back."""
    before = _memberships()
    yield
    after = _memberships()
    for course_id, teacher_id in before - after:
        if _students_with_links().filter(course=course_id).exists():
            Departure.objects.get_or_create(course_id=course_id, teacher_id=teacher_id)
    for course_id, teacher_id in after - before:
        Departure.objects.filter(course=course_id, teacher=teacher_id).delete()


def untaught_courses() -> QuerySet[Course]:
    return Course.objects.filter(is_archived=False).exclude(members__in=_teachers())


def courses_with_known_links() -> QuerySet[Course]:
    """An archived course waits until it is reopened, since its links do not work till then."""
    courses = Course.objects.filter(is_archived=False, pk__in=_students_with_links().values("course"))
    return courses.exclude(departures=None).prefetch_related("departures__teacher")


@transaction.atomic
def resolve(course: Course, replace_links: bool, admin: User) -> bool:
    """Whether there was anything left to decide."""
    lock_course(course.pk)
    settled, _ = course.departures.all().delete()
    if not settled:
        return False
    if replace_links:
        _replace_links(course, admin)
    else:
        audit.record(Event.Kind.ROLE, admin, "Kept the students' links after a teacher left.", course)
    return True


def _replace_links(course: Course, admin: User) -> None:
    """A student whose link was revoked gets none."""
    students = list(_students_with_links().filter(course=course).select_for_update(no_key=True))
    links.make_tokens(students)
    audit.record(Event.Kind.ROLE, admin, "Replaced the students' links.", course)
    message = gettext_noop(
        "A teacher has left {course}, so an admin made new links for its students. "
        "The earlier ones no longer work. Hand out the new ones."
    )
    notices.tell(course.members.all(), message, course=course)


def _teachers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_teacher=True)


def _students_with_links() -> QuerySet[Student]:
    return Student.objects.exclude(link_token=None)


def _memberships() -> set[tuple[int, int]]:
    return set(Course.members.through.objects.filter(user__in=_teachers()).values_list("course", "user"))
