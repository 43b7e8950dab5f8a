"""Taking grades out: a check first, then a file for the LMS or for the teacher's own records."""

import re
from decimal import Decimal
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_POST

from grader.engine.fields import local_number, plain_number
from grader.errors import InputError
from grader.formats import gradebooks
from grader.formats.gradebooks import SYSTEMS, Display, GradebookExport, GradeColumn, Lms, Scale
from grader.formats.gradebooks.scales import BANDS_EXAMPLE
from grader.models import Assignment, Event, Upload
from grader.services import assignments, audit
from grader.services.importing import staging
from grader.services.reports import exports, gradebook
from grader.services.review import spot_check
from grader.web import access, external_points, files
from grader.web.marking.pairs import shown_pairs

_SETTLE_FIRST = gettext_noop("No file was written. First say what else counts in this quiz's grade.")


def page(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    if request.method == "POST":
        try:
            external_points.submit(assignment, request.POST, access.user(request))
            return redirect(request.get_full_path())
        except InputError as error:
            messages.error(request, str(error))
    policy = _policy(request)
    book = gradebook.build(assignment)
    grades = exports.student_grades(book, policy)
    downloads = []
    for lms, system in SYSTEMS.items():
        downloads.append((system, gradebooks.write_new_file(lms, assignment.title, Scale(), grades)))
    pairs, pair_count = shown_pairs(assignment, access.user(request))
    context = {
        "assignment": assignment,
        "book": book,
        "policy": policy,
        "pairs": pairs,
        "pair_count": pair_count,
        "spot_checks": spot_check.SpotChecks(assignment),
        "other": external_points.form(book, request.POST) if book.external.needs_answer else None,
        "unreviewed": [row.student for row in book.rows if _has_only_doubts(row)],
        "outdated": [row.student for row in book.rows if row.has_outdated],
        "ungraded": [row.student for row in book.rows if row.has_ungraded],
        "missing": [row.student for row in book.rows if row.has_missing],
        "excused": [row.student for row in book.rows if row.is_excused or row.is_scaled],
        "capped": [row.student for row in book.rows if row.is_capped],
        "uneven": [row.student for row in book.rows if row.total is not None and row.possible != book.points],
        "ready": len([grade for grade in grades if grade.total is not None]),
        "maximum": _likely_maximum(book),
        "downloads": downloads,
    }
    return render(request, "assignments/export.html", context)


def readable_csv(request: HttpRequest, pk: int) -> HttpResponse:
    return download(request, pk, "scores")


def download(request: HttpRequest, pk: int, file_format: str) -> HttpResponse:
    assignment = access.assignment(request, pk)
    book = gradebook.build(assignment)
    if file_format == "scores":
        file = files.download_table(exports.scores_table(book), f"{assignment} gradebook")
    elif file_format == "answers":
        file = files.download_table(exports.answers_table(book), f"{assignment} answers")
    elif file_format == "workbook":
        from grader.formats.workbook import write_xlsx  # openpyxl is slow to import, and loads NumPy.

        sheets = {"Scores": exports.scores_table(book), "Answers": exports.answers_table(book)}
        file = files.download(write_xlsx(sheets), f"{assignment} gradebook", ".xlsx")
    elif file_format in SYSTEMS:
        try:
            file = _new_file(request, Lms(file_format), book)
        except InputError as error:
            messages.error(request, str(error))
            return redirect(f"{reverse('export', args=[pk])}?{request.GET.urlencode()}")
    else:
        raise Http404
    _record(request, assignment, file_format)
    return file


def _new_file(request: HttpRequest, lms: Lms, book: gradebook.Gradebook) -> HttpResponse:
    if book.external.needs_answer:
        raise InputError(gettext(_SETTLE_FIRST))
    scale = Scale(gradebooks.read_maximum(request.GET.get("maximum", plain_number(_likely_maximum(book)))))
    column_id = ""
    if lms is Lms.BLACKBOARD:
        column_id = request.GET.get("column_id", "").strip()
        if not re.fullmatch("[0-9]{1,18}", column_id):
            raise InputError(gettext("Blackboard finds a column by its Column ID. Type that number first."))
        if request.GET.get("display") == Display.PERCENTAGE:
            scale = Scale()
    grades = exports.student_grades(book, _policy(request))
    new_file = gradebooks.write_new_file(lms, book.assignment.title, scale, grades, column_id)
    if "comments" in request.GET and new_file.comments:
        return files.download(new_file.comments, f"{book.assignment} comments for {lms}", ".csv")
    return files.download(new_file.data, f"{book.assignment} for {lms}", ".csv")


def _likely_maximum(book: gradebook.Gradebook) -> Decimal:
    """The LMS's column is out of the quiz's full marks, unless the auto-marked points were taken out."""
    assignment = book.assignment
    return assignment.full_marks if assignment.full_marks and assignment.adds_auto_points else book.points


@require_POST
def upload_gradebook(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk, exporting=True)
    user = access.user(request)
    staged = files.receive(request, partial(staging.stage, Upload.Kind.GRADEBOOK, assignment, user))
    page = reverse("fill-gradebook", args=[staged.pk]) if staged else reverse("export", args=[pk])
    return redirect(f"{page}?{request.GET.urlencode()}")


def fill(request: HttpRequest, pk: int) -> HttpResponse:
    staged = access.upload(request, pk, Upload.Kind.GRADEBOOK)
    assignment = staged.assignment
    assert assignment
    book = gradebook.build(assignment)
    if book.external.needs_answer:
        messages.error(request, gettext(_SETTLE_FIRST))
        return redirect("export", assignment.pk)
    policy = _policy(request)
    export = gradebooks.read_gradebook(bytes(staged.data))
    column = _chosen_column(request, export, assignment)
    context: dict[str, Any] = {
        "upload": staged,
        "assignment": assignment,
        "book": book,
        "policy": policy,
        "lms_gradebook": export,
        "system": export.system,
        "column": column,
        "example": BANDS_EXAMPLE,
    }
    if column is None:
        return render(request, "uploads/gradebook.html", context)

    typed = request.GET.get(f"scale-{column.index}", _suggested_scale(export, column, assignment))
    context["typed"] = typed
    try:
        scale = column.scale or _typed_scale(column, typed)
    except InputError as error:
        context["problem"] = str(error) if typed else ""
        return render(request, "uploads/gradebook.html", context)

    keep = "keep" in request.GET
    filled = gradebooks.fill_gradebook(export, column, scale, exports.student_grades(book, policy), keep)
    shown_choices = (
        f"{column.index} {keep} {typed}"  # A file is written only with the choices that the page showed.
    )
    for part, data in (("filled", filled.data), ("comments", filled.comments)):
        if data and request.GET.get("download") == f"{part} {shown_choices}":
            _record(request, assignment, f"a filled-in {export.system.name} gradebook")
            return _download_named_after(staged, part, data)
    context |= {"filled": filled, "keep": keep, "seen": shown_choices, "scale": scale}
    return render(request, "uploads/gradebook.html", context)


def _download_named_after(staged: Upload, part: str, data: bytes) -> HttpResponse:
    stem, _, ending = staged.name.rpartition(".")
    extension = f".{ending}" if stem and ending.isalnum() else ".csv"
    return files.download(data, f"{stem or ending} {part}", extension)


def _chosen_column(
    request: HttpRequest, export: GradebookExport, assignment: Assignment
) -> GradeColumn | None:
    if "column" in request.GET:
        fitting = [column for column in export.columns if str(column.index) == request.GET["column"]]
    else:
        title = assignment.title.casefold()
        fitting = []
        for column in export.columns:
            if title in (column.title.casefold(), column.quiz_title.casefold()):
                fitting.append(column)
    return fitting[0] if len(fitting) == 1 else None


def _suggested_scale(export: GradebookExport, column: GradeColumn, assignment: Assignment) -> str:
    """The full marks in a Moodle quiz's report are the maximum of its column in the gradebook."""
    is_a_quiz = export.system.lms is Lms.MOODLE and bool(column.quiz_title)
    full_marks = assignment.full_marks
    if is_a_quiz and column.display is Display.POINTS and full_marks and column.highest <= full_marks:
        return local_number(full_marks)
    return ""


def _typed_scale(column: GradeColumn, typed: str) -> Scale:
    if column.display is Display.LETTER:
        return Scale(bands=gradebooks.read_bands(typed))
    return Scale(gradebooks.read_maximum(typed))


def _policy(request: HttpRequest) -> exports.Policy:
    return exports.Policy("zero" in request.GET, "hold" in request.GET)


def _record(request: HttpRequest, assignment: Assignment, file_format: str) -> None:
    text = f"Downloaded the grades of “{assignment}” ({file_format})."
    audit.record(Event.Kind.EXPORT, access.user(request), text, assignment.course)
    assignments.note_export([assignment])


def _has_only_doubts(row: gradebook.GradebookRow) -> bool:
    """Any other row with answers to review is left out, whatever the teacher chooses."""
    return row.has_unreviewed and not row.has_outdated and not row.has_ungraded
