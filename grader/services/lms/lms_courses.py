"""Joining an LMS's course to one of ours, and letting its teachers in."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Course, Event, Item, LmsCourse, Platform, User
from grader.services import audit, courses
from grader.services.lms import scheduling
from grader.services.lms.messages import LaunchMessage
from grader.services.locks import lock_course
from grader.services.memory import updates as memory_updates


def of_launch(platform: Platform, message: LaunchMessage) -> LmsCourse | None:
    """Each launch brings the title and the services' addresses up to date."""
    found = platform.lms_courses.filter(deployment=message.deployment, context=message.context)
    lms_course = found.select_related("course", "platform").first()
    if not lms_course:
        return None
    given = {
        "title": message.context_title,
        "members_url": message.members_url,
        "columns_url": message.columns_url,
        "grade_scopes": message.grade_scopes,
    }
    changed = [field for field, value in given.items() if value and value != getattr(lms_course, field)]
    for field in changed:
        setattr(lms_course, field, given[field])
    lms_course.save(update_fields=changed)
    return lms_course


def joinable(teacher: User) -> QuerySet[Course]:
    return teacher.courses.filter(is_archived=False, is_sample=False)


@transaction.atomic
def join(platform: Platform, message: LaunchMessage, course: Course | None, teacher: User) -> None:
    """With no course, a new one is made."""
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    if of_launch(platform, message):  # A colleague, or a second click, came first.
        return
    title = message.context_title or platform.name
    course = course or courses.create_course(title, teacher)
    platform.lms_courses.create(
        deployment=message.deployment, context=message.context, course=course, title=title
    )
    audit.record(Event.Kind.ROLE, teacher, f"Joined the course to “{title}” in “{platform}”.", course)


def admit(lms_course: LmsCourse, teacher: User) -> None:
    """Whoever teaches it in the LMS teaches it here, unless an admin has taken them off."""
    course = lms_course.course
    if not course.members.contains(teacher):
        _add_teacher(lms_course, teacher)
    scheduling.ask_for_class_lists(LmsCourse.objects.filter(pk=lms_course.pk))


@transaction.atomic
def _add_teacher(lms_course: LmsCourse, teacher: User) -> None:
    course = lock_course(lms_course.course_id)
    if course.is_archived or course.removals.filter(teacher=teacher).exists():
        raise InputError(gettext("Only an admin can make you a teacher of this course here."))
    course.members.add(teacher)
    memory_updates.refresh(Item.objects.filter(assignment__course=course))
    text = f"Became a teacher of the course through “{lms_course.platform}”."
    audit.record(Event.Kind.ROLE, teacher, text, course)


@transaction.atomic
def separate(lms_course: LmsCourse, teacher: User) -> None:
    """Students, answers and marks stay, and so does whatever the LMS has been sent."""
    text = f"Separated the course from “{lms_course}” in “{lms_course.platform}”."
    audit.record(Event.Kind.ROLE, teacher, text, lms_course.course)
    lms_course.delete()
