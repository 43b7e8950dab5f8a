"""An assignment's Paper tab: printing it, and uploading the scans."""

from collections import defaultdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import Assignment, Response, ScannedPage, Student
from grader.paper import limits
from grader.services.paper import printings, scan_files, transcripts
from grader.web import access, files
from grader.web.paper_forms import PaperQuestionForm, PrintForm

_LETTER_REGIONS = ("-us", "-ca", "-mx")


def page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.assignment(request, pk))


@require_POST
def add_question(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    author = access.author(request)
    form = PaperQuestionForm(request.POST)
    if form.add_to(assignment, author):
        return redirect(reverse("paper", args=[pk], query={"adding": "on"}))
    return _page(request, assignment, question_form=form)


@require_POST
def print_copies(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    form = PrintForm(assignment, request.POST)
    if not form.is_valid():
        return _page(request, assignment, print_form=form)
    order = printings.PrintOrder(
        students=form.chosen_students(),
        spares=form.cleaned_data["spares"],
        size=form.cleaned_data["size"],
        is_double_sided=form.cleaned_data["double_sided"],
    )
    unprintable = "" if "anyway" in request.POST else printings.unprintable_letters(assignment, order)
    if unprintable:
        return _page(request, assignment, print_form=form, unprintable=unprintable)
    try:
        pdf = printings.write(assignment, order, access.user(request))
    except InputError as error:
        messages.error(request, str(error))
        return _page(request, assignment, print_form=form)
    return files.download(pdf, assignment.title, ".pdf")


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    """A file that is refused does not hold the others back."""
    assignment = access.assignment(request, pk)
    chosen = request.FILES.getlist("files")
    if not chosen:
        messages.error(request, gettext("Choose a file first."))
    staged = 0
    for file in chosen:
        try:
            scan_files.stage(assignment, access.user(request), file.name or "", file)
            staged += 1
        except InputError as error:
            messages.error(
                request, gettext("{file} was left out. {error}").format(file=file.name, error=error)
            )
    return redirect("check-pages" if staged else "paper", pk)


@require_POST
def switch_transcribing(request: HttpRequest, pk: int) -> HttpResponse:
    transcripts.set_transcribing(access.assignment(request, pk), request.POST.get("transcribes") == "on")
    return redirect("paper", pk)


def _page(request: HttpRequest, assignment: Assignment, **shown: Any) -> HttpResponse:
    context = {
        "assignment": assignment,
        "is_paper": True,
        "items": assignment.items.filter(is_dropped=False).select_related("rubric"),
        "has_students": assignment.course.students.exists(),
        "question_form": PaperQuestionForm(),
        "print_form": PrintForm(assignment, initial={"size": _usual_size(request, assignment)}),
        "is_reading": assignment.scan_files.filter(is_complete=True).exists(),
        "added_pages": _added_pages(assignment),
        "drafting": transcripts.keep_drafting(assignment),
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_megabytes": limits.MOST_MEGABYTES,
        "most_pages": limits.MOST_PAGES,
    }
    return render(request, "paper/page.html", context | shown)


def _usual_size(request: HttpRequest, assignment: Assignment) -> str:
    latest = assignment.printings.last()
    if latest:
        return latest.layout.size
    language = request.headers.get("Accept-Language", "").partition(",")[0].lower()
    return "letter" if language.endswith(_LETTER_REGIONS) else "a4"


def _added_pages(assignment: Assignment) -> list[tuple[Student | None, list[ScannedPage]]]:
    counts = Exists(Response.objects.filter(box__page=OuterRef("pk"), is_current=True))
    added = assignment.scanned_pages.filter(stage=ScannedPage.Stage.ADDED).annotate(counts=counts)
    by_student: dict[Student | None, list[ScannedPage]] = defaultdict(list)
    for scanned in added.select_related("student").order_by(
        "student__name", "student__lookup", "number", "pk"
    ):
        by_student[scanned.student].append(scanned)
    return list(by_student.items())
