"""A course's students. Uploads of answers add to them too."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.formats.columns import ColumnRole
from grader.formats.roster import ROSTER_ROLES, Roster, read_roster
from grader.models import Student, Upload
from grader.services import courses
from grader.services.importing import rosters, staging, summaries, undoing
from grader.text import fingerprint
from grader.web import access, files
from grader.web.forms import IdentifierForm, StudentForm
from grader.web.import_preview import students, tables


def roster(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    form = StudentForm(request.POST or None, instance=Student(course=course))
    if _saved(form):
        messages.success(request, gettext("Added {name}.").format(name=form.instance))
        return redirect("roster", pk)
    return render(
        request,
        "courses/roster.html",
        {"course": course, "form": form, "imports": undoing.class_lists(course)},
    )


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    student = access.student(request, pk)
    form = StudentForm(request.POST or None, instance=student)
    if _saved(form):
        messages.success(request, gettext("Saved {name}.").format(name=student))
        return redirect("roster", student.course_id)
    classmates = student.course.students.exclude(pk=pk).prefetch_related("identifiers")
    context = {
        "course": student.course,
        "form": form,
        "identifier_form": IdentifierForm(),
        "classmates": [(classmate.pk, students.described(classmate)) for classmate in classmates],
    }
    return render(request, "courses/student.html", context)


@require_POST
def identifiers(request: HttpRequest, pk: int) -> HttpResponse:
    student = access.student(request, pk)
    form = IdentifierForm(request.POST)
    removed = request.POST.get("remove", "")
    try:
        if removed.isdecimal():
            courses.forget_identifier(student, int(removed[:18]))
        elif form.is_valid():
            courses.add_identifier(student, **form.cleaned_data)
        else:
            raise InputError(gettext("Type the number, username or address."))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("student", pk)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    student = access.student(request, pk)
    try:
        courses.remove_student(student)
        messages.success(request, gettext("Removed {name}.").format(name=student))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("roster", student.course_id)


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.course(request, pk)
    user = access.user(request)
    staged = files.receive(request, partial(staging.stage, Upload.Kind.ROSTER, course, user))
    return redirect("check-roster", staged.pk) if staged else redirect("roster", pk)


def check(request: HttpRequest, pk: int) -> HttpResponse:
    staged = access.upload(request, pk, Upload.Kind.ROSTER)
    form = request.POST
    assert staged.course
    if staged.imported_at or form.get("action") == "cancel":
        staging.discard(staged)
        return redirect("roster", staged.course_id)
    try:
        listed = _read(request, staged)
    except InputError as error:
        files.refuse(request, staged, error)
        return redirect("roster", staged.course_id)
    problem = listed.problem
    shown = fingerprint((listed.sheet, listed.roles))
    choices = students.posted(form)
    keeps_sections = "keeps_sections" in form
    if form.get("action") == "import" and form.get("shown") == shown and not problem:
        try:
            seen = form.get("seen", "")
            rosters.import_roster(
                staged, listed.students, choices, access.user(request), keeps_sections, seen
            )
            messages.success(
                request, gettext("Read {summary}.").format(summary=summaries.translated(staged.summary))
            )
            return redirect("roster", staged.course_id)
        except InputError as error:
            problem = str(error)
    planned = rosters.prepare(staged.course, listed.students, choices, keeps_sections)
    context = {
        "upload": staged,
        "course": staged.course,
        "roster": listed,
        "problem": problem,
        "shown": shown,
        "roles": [(role.value, role.label) for role in ROSTER_ROLES],
        "columns": tables.columns(listed.headings, listed.samples, listed.roles),
        "students": students.panel(planned.student_matches),
        "plan": planned.plan,
        "changes_sections": planned.changes_sections,
    }
    return render(request, "uploads/roster.html", context)


def _read(request: HttpRequest, staged: Upload) -> Roster:
    sheet = request.POST.get("sheet", "")
    same_sheet = sheet in ("", request.POST.get("shown_sheet"))
    try:
        roles = [ColumnRole(value) for name, value in request.POST.dict().items() if name.startswith("role_")]
    except ValueError as error:
        raise BadRequest("This is not the class list's form.") from error
    return read_roster(bytes(staged.data), roles if same_sheet else (), sheet)


def _saved(form: StudentForm) -> bool:
    if form.is_valid():
        try:
            courses.save_student(form.instance, key_is_new="key" in form.changed_data)
        except InputError as error:
            form.add_error("key", str(error))
    return form.is_valid()
