"""The grid in which a teacher types or pastes the marks of a test that was marked in pen."""

from collections.abc import Mapping

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.models import Assignment, Student
from grader.services.pen_marks import pasting, questions, saving
from grader.services.pen_marks.saving import CellOutcome, ShownCell
from grader.services.reports import gradebook
from grader.web import access, pen_grid
from grader.web.template_library import points

MOST_CELLS_ON_A_PAGE = 9_000  # Each is a field, and a form may have 20,000.


def page(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    if request.method != "POST":
        return _show(request, assignment, {}, {})
    if request.POST.get("action") == "add-questions":
        return _add_questions(request, assignment)
    sent = pen_grid.read(request.POST)
    typed = {shown: text for shown, text in sent.items() if pen_grid.is_changed(shown, text)}
    outcomes = saving.save(assignment, typed, access.user(request))
    refused = [outcome for outcome in outcomes.values() if outcome.problem]
    if not refused:
        messages.success(request, gettext("The marks are saved."))
        return redirect(request.get_full_path())
    message = ngettext(
        "{count} mark was not saved. All the others were.",
        "{count} marks were not saved. All the others were.",
        len(refused),
    )
    messages.error(request, message.format(count=len(refused)))
    return _show(request, assignment, typed, outcomes)


@require_POST
def save_cells(request: HttpRequest, pk: int) -> HttpResponse:
    """For the script, which sends each cell as the teacher leaves it."""
    assignment = access.assignment(request, pk)
    outcomes = saving.save(assignment, pen_grid.read(request.POST), access.user(request))
    cells = {}
    for shown, outcome in outcomes.items():
        cells[pen_grid.field_name(shown)] = {
            "name": pen_grid.field_name(outcome.now),
            "saved": points(outcome.now.score),
            "problem": outcome.problem,
            "keepsTyped": outcome.keeps_typed,
        }
    return JsonResponse(cells)


@require_POST
def check_paste(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    book = gradebook.build(assignment)
    try:
        target = _paste_target(request, book)
        block = pasting.place(assignment.course, request.POST.get("text", ""), target)
    except InputError as error:
        return render(request, "pen_marks/paste.html", {"problem": str(error)})
    cells = book.cells_by_ids()
    rows = []
    for student, texts in block.marks.items():
        parts = []
        for item, text in zip(block.items, texts, strict=True):
            cell = cells[student.pk, item.pk]
            is_used = bool(text) and saving.takes_mark(cell)
            parts.append((pen_grid.field_id(student.pk, item.pk), text, is_used, points(cell.score)))
        rows.append((student, parts))
    context = {"pasted": block, "rows": rows, "class_size": len(target.student_ids)}
    return render(request, "pen_marks/paste.html", context)


def _paste_target(request: HttpRequest, book: gradebook.Gradebook) -> pasting.PasteTarget:
    student_ids = _ids(request, "students")
    focused_students = _ids(request, "student")
    focused_items = [item for item in book.items if [item.pk] == _ids(request, "item")]
    has_same_questions = _ids(request, "items") == [item.pk for item in book.items]
    if not (has_same_questions and focused_items and focused_students and focused_students[0] in student_ids):
        raise InputError(gettext("The questions have changed. Reload the page, then paste again."))
    return pasting.PasteTarget(student_ids, book.items, focused_students[0], focused_items[0])


def _ids(request: HttpRequest, name: str) -> list[int]:
    return [int(word[:18]) for word in request.POST.get(name, "").split() if word.isdecimal()]


def _add_questions(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    count = request.POST.get("count", "")
    try:
        questions.add(assignment, count, request.POST.get("points", ""), access.user(request))
    except InputError as error:
        messages.error(request, str(error))
        return _show(request, assignment, {}, {})
    return redirect("type-marks", assignment.pk)


def _show(
    request: HttpRequest,
    assignment: Assignment,
    typed: Mapping[ShownCell, str],
    outcomes: Mapping[ShownCell, CellOutcome],
) -> HttpResponse:
    students = _page_of_students(request, assignment)
    book = gradebook.build(assignment, list(students))
    on_the_page = book.cells_by_ids()
    for shown, outcome in outcomes.items():
        if outcome.problem and (shown.student_id, shown.item_id) not in on_the_page:
            messages.error(request, outcome.problem)
    context = {
        "assignment": assignment,
        "book": book,
        "page": students,
        "rows": pen_grid.PenGrid(book, typed, outcomes).rows(),
    }
    return render(request, "pen_marks/page.html", context)


def _page_of_students(request: HttpRequest, assignment: Assignment) -> Page[Student]:
    """The page that is asked for, or the one that has the student who is."""
    students = list(assignment.course.students.all())
    size = max(1, MOST_CELLS_ON_A_PAGE // max(1, assignment.items.filter(is_dropped=False).count()))
    number = request.GET.get("page")
    for position, student in enumerate(students):
        if not number and str(student.pk) == request.GET.get("student"):
            number = str(position // size + 1)
    return Paginator(students, size).get_page(number)
