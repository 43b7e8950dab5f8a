"""Putting answers on the right student after an import: giving an attempt away, and merging two records."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, Course, Item, Student
from grader.services import merging
from grader.services.importing import reassigning
from grader.services.importing.reassigning import StudentAttempt
from grader.web import access
from grader.web.import_preview.students import described


@dataclass(frozen=True)
class ShownAttempt:
    record: StudentAttempt
    answers: list[tuple[Item, str]]


def give(request: HttpRequest, pk: int, student_pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    student = get_object_or_404(assignment.course.students, pk=student_pk)
    form = request.POST if request.method == "POST" else request.GET
    to = _chosen_student(assignment.course, form.get("to", ""))
    if request.method == "POST" and to:
        try:
            exchanges = form.get("action") == "exchange"
            reassigning.reassign(
                assignment, student, form.get("attempt", ""), to, exchanges, access.user(request)
            )
        except InputError as error:
            messages.error(request, str(error))
            return redirect("give-answers", pk, student_pk)
        messages.success(
            request,
            gettext("These answers now count for {student}. You can undo that on the overview.").format(
                student=to
            ),
        )
        return redirect("student-result", pk, to.pk)
    attempts = reassigning.attempts_of(assignment, student)
    chosen = _attempt_named(form.get("attempt", ""), attempts)
    context = {
        "assignment": assignment,
        "student": student,
        "attempts": _shown(assignment, [chosen] if chosen and to else attempts),
        "classmates": _options(assignment.course),
    }
    if chosen and to and not (chosen.counts and to == student):
        theirs = [attempt for attempt in reassigning.attempts_of(assignment, to) if attempt.counts]
        context |= {
            "to": to,
            "replaced": _shown(assignment, theirs),
            "fallback": reassigning.fallback(assignment, chosen),
        }
    return render(request, "assignments/give.html", context)


def merge(request: HttpRequest, pk: int) -> HttpResponse:
    """The student of the address is merged into the one chosen."""
    other = access.student(request, pk)
    form = request.POST if request.method == "POST" else request.GET
    kept = _chosen_student(other.course, form.get("into", ""))
    if kept is None or kept == other:
        messages.error(request, gettext("Choose the other record of this student."))
        return redirect("student", pk)
    clashes = merging.clashes(kept, other)
    make_ups = merging.make_up_clashes(kept, other)
    problem = ""
    if request.method == "POST":
        winners = {clash.assignment.pk: form.get(f"counts-{clash.assignment.pk}", "") for clash in clashes}
        grades = {clash.item.pk: form.get(f"grade-{clash.item.pk}", "") for clash in make_ups}
        try:
            merging.merge(kept, other, winners, grades, access.user(request))
            messages.success(
                request,
                gettext("{student} now has the answers and marks of both records.").format(student=kept),
            )
            return redirect("roster", kept.course_id)
        except InputError as error:
            problem = str(error)
    context = {
        "course": other.course,
        "kept": kept,
        "other": other,
        "problem": problem,
        "make_ups": make_ups,
        "clashes": [(clash.assignment, _shown(clash.assignment, list(clash.attempts))) for clash in clashes],
    }
    return render(request, "courses/merge.html", context)


def _attempt_named(name: str, attempts: list[StudentAttempt]) -> StudentAttempt | None:
    for attempt in attempts:
        if attempt.name == name:
            return attempt
    return None


def _options(course: Course) -> list[tuple[int, str]]:
    return [(student.pk, described(student)) for student in course.students.prefetch_related("identifiers")]


def _chosen_student(course: Course, choice: str) -> Student | None:
    return course.students.filter(pk=choice[:18]).first() if choice.isdecimal() else None


def _shown(assignment: Assignment, attempts: list[StudentAttempt]) -> list[ShownAttempt]:
    items = list(assignment.items.all())
    shown = []
    for attempt in attempts:
        answers = [(item, attempt.texts[item.pk]) for item in items if item.pk in attempt.texts]
        shown.append(ShownAttempt(attempt, answers))
    return shown
