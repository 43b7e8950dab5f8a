"""Who may see what. Pages and the API look up their objects here, and get 404 for other people's."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from grader.models import (
    Assignment,
    Course,
    Item,
    LmsCourse,
    Placement,
    Question,
    Response,
    ScannedPage,
    Student,
    Upload,
    User,
)
from grader.models.questions import QuestionQuerySet
from grader.web.lms import changes


def user(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "The login middleware runs first."
    return request.user


def admin(request: HttpRequest) -> User:
    if not user(request).is_admin:
        raise PermissionDenied(gettext("Only an admin can do this."))
    return user(request)


def author(request: HttpRequest) -> User:
    if not user(request).can_author:
        raise PermissionDenied(gettext("Only an admin can change questions, or let you change them."))
    return user(request)


def questions(request: HttpRequest) -> QuestionQuerySet:
    return Question.objects.visible_to(user(request))


def question(request: HttpRequest, pk: int) -> Question:
    return get_object_or_404(questions(request).select_related("current", "owner"), pk=pk)


def editable_question(request: HttpRequest, pk: int) -> Question:
    editable = Question.objects.editable_by(author(request))
    found = question(request, pk)
    if not editable.filter(pk=pk).exists():
        refusal = gettext(
            "This question is {owner}'s. Make a copy, or change it on your assignment's Scheme tab."
        )
        raise PermissionDenied(refusal.format(owner=found.owner))
    return found


def courses(request: HttpRequest) -> QuerySet[Course]:
    if not user(request).is_teacher:
        return Course.objects.none()
    return user(request).courses.all()


def course(request: HttpRequest, pk: int) -> Course:
    found = get_object_or_404(courses(request), pk=pk)
    _may_change(request, found)
    return found


def course_to_copy(request: HttpRequest, pk: int) -> Course:
    """It may be archived."""
    return get_object_or_404(courses(request), pk=pk)


def student(request: HttpRequest, pk: int) -> Student:
    found = get_object_or_404(Student.objects.select_related("course"), pk=pk, course__in=courses(request))
    _may_change(request, found.course)
    return found


def assignment(request: HttpRequest, pk: int, exporting: bool = False) -> Assignment:
    found = get_object_or_404(Assignment.objects.select_related("course"), pk=pk, course__in=courses(request))
    if not exporting:
        _may_change(request, found)
    return found


def assignment_to_copy(request: HttpRequest, pk: int) -> Assignment:
    """Its course may be archived."""
    return get_object_or_404(Assignment.objects.select_related("course"), pk=pk, course__in=courses(request))


def item(request: HttpRequest, pk: int) -> Item:
    items = Item.objects.select_related("assignment__course")
    found = get_object_or_404(items, pk=pk, assignment__course__in=courses(request))
    _may_change(request, found.assignment)
    return found


def response(request: HttpRequest, pk: int) -> Response:
    responses = Response.objects.select_related("item__assignment__course", "item__rubric")
    found = get_object_or_404(responses, pk=pk, item__assignment__course__in=courses(request))
    _may_change(request, found.item.assignment)
    return found


def scanned_page(request: HttpRequest, pk: int) -> ScannedPage:
    pages = ScannedPage.objects.select_related("assignment__course", "student")
    found = get_object_or_404(pages, pk=pk, assignment__course__in=courses(request))
    _may_change(request, found.assignment)
    return found


def upload(request: HttpRequest, pk: int, *kinds: Upload.Kind) -> Upload:
    uploads = Upload.objects.select_related("course", "assignment__course")
    found = get_object_or_404(uploads, pk=pk, kind__in=kinds, course__in=courses(request))
    assert found.course
    _may_change(request, found.assignment or found.course)
    return found


def lms_course(request: HttpRequest, pk: int) -> LmsCourse:
    lms_courses = LmsCourse.objects.select_related("course", "platform")
    found = get_object_or_404(lms_courses, pk=pk, course__in=courses(request))
    _may_change(request, found.course)
    return found


def placement(request: HttpRequest, pk: int) -> Placement:
    placements = Placement.objects.select_related("assignment__course", "lms_course__platform")
    found = get_object_or_404(placements, pk=pk, assignment__course__in=courses(request))
    _may_change(request, found.assignment)
    return found


def address(request: HttpRequest) -> str:
    """The visitor's IP address. Our proxy adds it last, and earlier ones could be made up."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip()
    if settings.BEHIND_PROXY and forwarded:
        return forwarded
    return str(request.META.get("REMOTE_ADDR", ""))


def _may_change(request: HttpRequest, target: Course | Assignment) -> None:
    if request.method in ("GET", "HEAD"):
        return
    target_course = target if isinstance(target, Course) else target.course
    if target_course.is_archived:
        raise PermissionDenied(
            gettext("This course is archived, so nothing in it can change. An admin can reopen it.")
        )
    changes.expect(request, target)
