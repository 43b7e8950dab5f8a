"""An assignment's gradebook, one student's part in it, and the gradebook of a whole course."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, Course, Event, Student
from grader.services import assignments, audit, external_points, make_ups
from grader.services.reports import exports, gradebook
from grader.web import access, feedback, files
from grader.web.grid import ScoreCells


def page(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    cells = ScoreCells()
    book = gradebook.build(assignment)
    context = {"assignment": assignment, "book": book, "rows": [(row, cells(row)) for row in book.rows]}
    return render(request, "assignments/gradebook.html", context)


def student(request: HttpRequest, pk: int, student_pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    student = get_object_or_404(assignment.course.students, pk=student_pk)
    if request.method == "POST":
        try:
            _change_result(request, assignment, student)
        except InputError as error:
            messages.error(request, str(error))
        return redirect("student-result", pk, student_pk)
    sheet = feedback.sheets(assignment, [student])[0]
    participation = assignment.participations.filter(student=student).first()
    typed_out_of = participation.given_out_of if participation else None
    has_typed_points = bool(typed_out_of) and typed_out_of == sheet.row.auto_possible
    later_answers = dict(student.responses.filter(is_current=True).values_list("item", "pk"))
    unanswered = []
    for part in sheet.parts:
        if part.cell.is_in_pen and part.item.pk not in later_answers:
            continue  # Nothing is missing, and the grid is where it is changed.
        if part.cell.status == gradebook.MISSING or part.cell.make_up:
            unanswered.append((part, later_answers.get(part.item.pk)))
    context = {
        "assignment": assignment,
        "sheet": sheet,
        "is_excused": bool(participation and participation.is_excused),
        "unanswered": unanswered,
        "asks_auto_points": sheet.row.lacks_auto_points or has_typed_points,
    }
    return render(request, "assignments/student.html", context)


def _change_result(request: HttpRequest, assignment: Assignment, student: Student) -> None:
    teacher = access.user(request)
    action = request.POST.get("action")
    typed = request.POST.get("score", "")
    if action is None:
        assignments.excuse(assignment, student, request.POST.get("excused") == "on", teacher)
        return
    if action == "auto-points":
        external_points.give_to_one(assignment, student, typed, teacher)
        return
    items = {str(item.pk): item for item in assignment.items.select_related("rubric")}
    item = items.get(request.POST.get("item", ""))
    if item is None:
        raise InputError(gettext("That question is no longer part of this assignment."))
    if action == "mark":
        make_ups.give(item, student, typed, teacher)
    elif action == "excuse":
        make_ups.excuse(item, student, teacher)
    elif action == "take-back":
        make_ups.take_back(item, student, teacher)


def course_page(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    books, rows = _of_course(course)
    with_books = [(row, zip(row.rows, books, strict=True)) for row in rows]
    return render(request, "courses/gradebook.html", {"course": course, "books": books, "rows": with_books})


def course_download(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    audit.record(Event.Kind.EXPORT, access.user(request), "Downloaded the course's gradebook.", course)
    assignments.note_export(list(course.assignments.all()))
    return files.download_table(exports.course_table(*_of_course(course)), f"{course} gradebook")


def _of_course(course: Course) -> tuple[list[gradebook.Gradebook], list[gradebook.CourseRow]]:
    return gradebook.build_course(list(course.assignments.order_by("pk")), list(course.students.all()))
