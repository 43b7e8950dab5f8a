"""Checking scanned pages before they become answers, and looking at one afterwards."""

from typing import Any

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext, gettext_lazy, ngettext
from django_htmx.http import HttpResponseClientRedirect

from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, Response, ScannedPage, State
from grader.paper.results import UnplacedCause
from grader.services.paper import pages, settling
from grader.services.paper.checking import CANNOT_BE_OPENED, PageCheck
from grader.services.queue import background_tasks, workers
from grader.web import access
from grader.web.paper_forms import read_page_choices

_CAUSES = {
    UnplacedCause.NO_CODE: gettext_lazy("Its code could not be read."),
    UnplacedCause.SEVERAL_SHEETS: gettext_lazy(
        "It shows more than one sheet. Photograph them one at a time."
    ),
    UnplacedCause.BOXES_NOT_FOUND: gettext_lazy("Its boxes were not found. It may be cut off or crumpled."),
    CANNOT_BE_OPENED: gettext_lazy("It could not be opened. Scan it again."),
}


def check(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    if request.method == "POST":
        return _act(request, assignment)
    context = _progress(assignment)
    if not context["is_reading"]:
        context |= _findings(assignment)
    return render(request, "paper/check.html", context)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    context = _progress(access.assignment(request, pk))
    if not context["is_reading"]:
        return HttpResponseClientRedirect(reverse("check-pages", args=[pk]))
    return render(request, "paper/progress.html", context)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    scanned = access.scanned_page(request, pk)
    if request.method == "POST":
        return _put_right(request, scanned)
    answers = Response.objects.filter(box__page=scanned, is_current=True).select_related("item")
    context = {
        "assignment": scanned.assignment,
        "is_paper": True,
        "scanned": scanned,
        "layout": scanned.printing.layout if scanned.boxes.exists() and scanned.printing else None,
        "hides_name": access.user(request).hides_names and "name" not in request.GET,
        "is_added": scanned.stage == ScannedPage.Stage.ADDED,
        "answers": answers.order_by("item__position"),
        "students": scanned.assignment.course.students.all(),
        "rest_of_its_copy": pages.rest_of_its_copy(scanned),
    }
    return render(request, "paper/scanned_page.html", context)


def _progress(assignment: Assignment) -> dict[str, Any]:
    unread = assignment.scan_files.filter(is_complete=True)
    counts = unread.aggregate(read=Sum("pages_read", default=0), all=Sum("page_count", default=0))
    to_cut = assignment.scanned_pages.filter(stage=ScannedPage.Stage.TO_CUT).count()
    pages_left = counts["all"] - counts["read"] + to_cut
    tasks = background_tasks.of_kind(BackgroundTask.Kind.SCAN).filter(target=assignment.pk)
    has_failed = pages_left > 0 and tasks.filter(state=State.FAILED).exists()
    return {
        "assignment": assignment,
        "is_paper": True,
        "pages_left": pages_left,
        # A file's row goes once it is read, so the pages that wait stand for what is done.
        "pages_done": assignment.scanned_pages.unchecked().count() - to_cut,
        "is_reading": pages_left > 0 and not has_failed,
        "has_failed": has_failed,
        "no_worker": not workers.alive().exists(),
    }


def _findings(assignment: Assignment) -> dict[str, Any]:
    found = PageCheck(assignment)
    unreadable = []
    for scanned in found.unreadable:
        place = f"{scanned.printing_id}-{scanned.number}"
        has_picture = scanned.cause != CANNOT_BE_OPENED
        can_be_placed = has_picture and scanned.cause != UnplacedCause.SEVERAL_SHEETS
        unreadable.append((scanned, _CAUSES[scanned.cause], place, has_picture, can_be_placed))
    return {
        "check": found,
        "unreadable": unreadable,
        "students": list(assignment.course.students.all()),
        "places": _place_names(assignment),
    }


def _place_names(assignment: Assignment) -> dict[str, str]:
    printings = {printing.pk: printing for printing in assignment.printings.all()}
    names = {}
    for key, (printing_id, number) in settling.places_in(assignment).items():
        names[key] = gettext("Page {number}").format(number=number)
        if len(printings) > 1:
            printing = printings[printing_id]
            printed_at = formats.date_format(timezone.localtime(printing.created_at), "DATETIME_FORMAT")
            names[key] += f" ({printing.layout.size.title()}, {printed_at})"
    return names


def _act(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    teacher = access.user(request)
    action = request.POST.get("action")
    if action == "retry":
        background_tasks.enqueue(BackgroundTask.Kind.SCAN, assignment.pk)
    elif action == "discard":
        settling.discard(assignment, request.POST.get("shown", "").split(), teacher)
    else:
        _tell(request, settling.settle(assignment, read_page_choices(request.POST), teacher))
    return redirect("check-pages", assignment.pk)


def _tell(request: HttpRequest, settled: settling.Settled) -> None:
    if settled.added:
        added = ngettext("Added {count} page.", "Added {count} pages.", settled.added)
        messages.success(request, added.format(count=settled.added))
    if settled.dropped:
        messages.warning(
            request, gettext("Some pages or marks have changed meanwhile. Choose again for those.")
        )
    if settled.lacking_place:
        messages.warning(request, gettext("For a page that could not be read, say which page it is too."))


def _put_right(request: HttpRequest, scanned: ScannedPage) -> HttpResponse:
    teacher = access.user(request)
    chosen = request.POST.get("student", "")
    students = scanned.assignment.course.students
    student = students.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None
    try:
        if request.POST.get("owner") != str(scanned.student_id):
            raise InputError(gettext("This page has changed meanwhile. Look at it again."))
        if request.POST.get("action") == "take-out":
            pages.take_out(scanned, teacher)
            messages.success(request, gettext("The page is taken out."))
            return redirect("paper", scanned.assignment_id)
        if not student:
            raise InputError(gettext("Choose a student first."))
        counts_at_once = pages.give(scanned, student, "with-its-copy" in request.POST, teacher)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("scanned-page", scanned.pk)
    if not counts_at_once:
        message = gettext("{student} has answers to these questions already. Choose which count.")
        messages.warning(request, message.format(student=student))
        return redirect("check-pages", scanned.assignment_id)
    messages.success(request, gettext("It now counts for {student}, with its marks.").format(student=student))
    return redirect("scanned-page", scanned.pk)
