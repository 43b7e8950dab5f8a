"""The teacher's side of students' links and feedback."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from grader.formats.table import Cell
from grader.models import Course, Event, Student
from grader.services import assignments, audit, handing_in, links
from grader.services.reports import finality
from grader.services.review import spot_check
from grader.web import access, feedback, files, page_language


def share(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    students = assignment.course.students
    context = {
        "assignment": assignment,
        "has_questions": assignment.items.filter(is_dropped=False).exists(),
        "students": students.count(),
        "with_links": students.exclude(link_token=None).count(),
        "to_review": len(finality.pending_once_released(assignment)),
        "is_local": not settings.PUBLIC_URL,
        "is_in_lms": assignment.placements.exists(),
        "drafting": students.filter(pk__in=handing_in.stranded_drafts(assignment).values("student")),
    }
    if context["is_in_lms"] and not assignment.is_released:  # Releasing then takes the export's place.
        context["spot_checks"] = spot_check.SpotChecks(assignment)
    return render(request, "assignments/share.html", context)


@require_POST
def accept_drafts(request: HttpRequest, pk: int) -> HttpResponse:
    count = handing_in.accept_drafts(access.assignment(request, pk), access.user(request))
    took = ngettext("Took {number} draft as handed in.", "Took {number} drafts as handed in.", count)
    messages.success(request, took.format(number=count))
    return redirect("share", pk)


def feedback_sheets(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    sheets = [sheet for sheet in feedback.sheets(assignment) if sheet.has_answers]
    text = f"Opened the feedback sheets of “{assignment}”."
    audit.record(Event.Kind.EXPORT, access.user(request), text, assignment.course)
    assignments.note_export([assignment])
    context = {
        "assignment": assignment,
        "sheets": [sheet for sheet in sheets if "all" in request.GET or not sheet.is_pending],
        "unfinished": [sheet.row.student for sheet in sheets if sheet.is_pending],
        "languages": settings.LANGUAGES,
        "sheet_language": page_language.for_sheets(request, assignment),
    }
    return render(request, "assignments/sheets.html", context)


def course_links(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    teacher = access.user(request)
    revoked = request.POST.get("revoke", "")
    if request.method != "POST":
        context = {"course": course, "links": _links(request, course), "is_local": not settings.PUBLIC_URL}
        return render(request, "courses/links.html", context)
    if revoked:
        student = get_object_or_404(course.students, pk=revoked[:18]) if revoked.isdecimal() else None
        links.revoke(course, teacher, student)
        if student:
            messages.success(
                request, gettext("The link of {student} no longer works.").format(student=student)
            )
        else:
            messages.success(request, gettext("No link works now."))
    else:
        links.give_links(course, teacher)
    return redirect("links", pk)


def download_links(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    audit.record(Event.Kind.EXPORT, access.user(request), "Downloaded the students' links.", course)
    table: list[list[Cell]] = [["student", "name", "section", "email", "link"]]
    for student, link in _links(request, course):
        table.append([student.key, student.name, student.section, student.to_file_student().email, link])
    return files.download_table(table, f"{course} links")


def _links(request: HttpRequest, course: Course) -> list[tuple[Student, str]]:
    student_links = []
    for student in course.students.prefetch_related("identifiers"):
        link = ""
        if student.link_token:
            link = files.whole_address(request, reverse("student-home", args=[student.link_token]))
        student_links.append((student, link))
    return student_links
