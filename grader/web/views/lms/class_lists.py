"""A course's LMS tab: who is who there, and placing those who are not plain."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import Trouble
from grader.services.lms import class_lists, enrolling, lms_courses, proposals
from grader.services.lms.requesting import LmsError
from grader.text import fingerprint
from grader.web import access
from grader.web.import_preview import students


def page(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    listed = []
    for lms_course in course.lms_courses.select_related("platform"):
        joined = lms_course.enrolments.exclude(student=None).select_related("student")
        trouble = Trouble(lms_course.list_trouble).label if lms_course.list_trouble else ""
        listed.append((lms_course, joined.order_by("student__name", "student__lookup"), trouble))
    context = {"course": course, "listed": listed, "outside": course.students.filter(enrolments=None)}
    return render(request, "lms/course.html", context)


@require_POST
def check(request: HttpRequest, pk: int) -> HttpResponse:
    """The list is fetched for each step, so that nothing is stored of those who are left out."""
    lms_course = access.lms_course(request, pk)
    try:
        members = enrolling.unjoined(lms_course, class_lists.refresh(lms_course))
    except LmsError as error:
        messages.error(request, f"{error} {error.reply}")
        return redirect("course-lms", lms_course.course_id)
    choices = students.posted(request.POST)
    shown = fingerprint(sorted(member.subject for member in members))
    problem = ""
    if members and request.POST.get("action") == "join" and request.POST.get("shown") == shown:
        try:
            enrolling.join_as_chosen(lms_course, members, choices, access.user(request))
            members = []
        except InputError as error:
            problem = str(error)
    if not members:
        messages.success(request, gettext("The class list is up to date."))
        return redirect("course-lms", lms_course.course_id)
    proposal = proposals.for_teacher(lms_course, members, choices)
    context = {
        "course": lms_course.course,
        "lms_course": lms_course,
        "students": students.panel(proposal.matches),
        "shown": shown,
        "problem": problem,
    }
    return render(request, "lms/check_students.html", context)


@require_POST
def separate(request: HttpRequest, pk: int) -> HttpResponse:
    """One student, or the whole course."""
    lms_course = access.lms_course(request, pk)
    chosen = request.POST.get("enrolment", "")
    if chosen.isdecimal():
        joined = lms_course.enrolments.exclude(student=None)
        enrolling.separate(get_object_or_404(joined, pk=chosen[:18]), access.user(request))
    elif chosen == "all":
        lms_courses.separate(lms_course, access.user(request))
        return redirect("course", lms_course.course_id)
    return redirect("course-lms", lms_course.course_id)
