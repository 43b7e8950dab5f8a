"""Uploading answers: the file is shown as it was understood, and stored only when the teacher says so."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.formats.responses import (
    LAYOUTS,
    ColumnRole,
    FileContents,
    Options,
    ParsedResponseFile,
    QuestionKind,
    parse_response_file,
)
from grader.models import Assignment, Upload
from grader.services.importing import answer_planning, answers, staging, summaries, undoing
from grader.services.importing.questions import question_texts
from grader.services.importing.remembered_choices import Remembered
from grader.text import fingerprint
from grader.web import access, files
from grader.web.import_preview import questions, selects, students, tables


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    user = access.user(request)
    staged = files.receive(request, partial(staging.stage, Upload.Kind.ANSWERS, assignment, user))
    if not staged:
        return redirect("assignment", pk)
    return redirect("check-answers", staged.pk)


def check_and_import(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows what the staged file would change. Its form comes back here to reread, import or cancel."""
    staged = access.upload(request, pk, Upload.Kind.ANSWERS)
    assignment = staged.assignment
    assert assignment
    if staged.imported_at or request.POST.get("action") == "cancel":
        staging.discard(staged)
        return redirect("assignment", assignment.pk)
    data = bytes(staged.data)
    try:
        if request.method == "POST":
            options = tables.posted_options(request.POST)
            parsed = parse_response_file(data, options)
        else:
            options, parsed = Remembered.of(assignment).read(data)
    except InputError as error:
        if request.method == "POST":
            messages.error(request, gettext("With those choices, {problem}").format(problem=error))
            return redirect("check-answers", pk)
        files.refuse(request, staged, error)
        return redirect("assignment", assignment.pk)
    choices = _posted_choices(request.POST, parsed.responses)
    problem = ""
    if request.POST.get("action") == "import" and not parsed.ambiguity:
        try:
            _check_options_were_shown(request.POST, options)
            shown_fingerprint = request.POST.get("seen", "")
            answers.import_answers(
                staged, data, options, parsed, choices, access.user(request), shown_fingerprint
            )
            messages.success(
                request, gettext("Read {summary}.").format(summary=summaries.translated(staged.summary))
            )
            return redirect("assignment", assignment.pk)
        except InputError as error:
            problem = str(error)
    context = {"upload": staged, "assignment": assignment, "problem": problem, "choices": choices}
    context |= _how_it_was_read(options, parsed)
    if not parsed.ambiguity:
        context |= _what_it_would_do(request, assignment, data, options, parsed.responses, choices)
    return render(request, "uploads/answers.html", context)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    imported = access.upload(request, pk, Upload.Kind.ANSWERS, Upload.Kind.ROSTER)
    try:
        undoing.undo(imported, access.user(request))
        messages.success(
            request, gettext("Undid “{name}”.").format(name=summaries.translated_name(imported.name))
        )
    except InputError as error:
        messages.error(request, str(error))
    if imported.assignment_id:
        return redirect("assignment", imported.assignment_id)
    return redirect("roster", imported.course_id)


def _posted_choices(form: QueryDict, file: FileContents) -> answer_planning.Choices:
    texts = list(question_texts(file))
    points = selects.posted(form, "points", texts)
    return answer_planning.Choices(
        students=students.posted(form),
        questions=selects.posted(form, "question", texts),
        keeps_points={text: choice == questions.KEEP_POINTS for text, choice in points.items()},
        takes_older="takes_older" in form,
        takes_key="takes_key" in form or "offers_key" not in form,
    )


def _check_options_were_shown(form: QueryDict, options: Options) -> None:
    if form.get("options") != fingerprint(options):
        raise InputError(gettext("the file has been read again with your changes. Check it once more."))


def _how_it_was_read(options: Options, parsed: ParsedResponseFile) -> dict[str, Any]:
    return {
        "options": options,
        "parsed": parsed,
        "ambiguity": parsed.ambiguity,
        "fingerprints": {
            "options": fingerprint(options),
            "table": tables.table_of(options),
            "roles": ",".join(parsed.roles),
            "own_roles": "on" if options.roles else "",
        },
        "layouts": LAYOUTS,
        "roles": [(role.value, role.label) for role in ColumnRole],
        "columns": tables.columns(parsed.headings, parsed.samples, parsed.roles),
    }


def _what_it_would_do(
    request: HttpRequest,
    assignment: Assignment,
    data: bytes,
    options: Options,
    file: FileContents,
    choices: answer_planning.Choices,
) -> dict[str, Any]:
    user = access.user(request)
    planned = answers.prepare(assignment, data, options, file, choices, user)
    file = planned.whole_file
    written = len([question for question in file.questions if question.kind is QuestionKind.WRITTEN])
    return {
        "file": file,
        "planned": planned,
        "plan": planned.plan,
        "ambiguity": planned.ambiguity,
        "written": written,
        "auto_marked": len(file.questions) - written,
        "offers_key": user.can_author
        and any(file_question.has_key for file_question in planned.file_questions),
        "questions": questions.rows(planned, user),
        "students": students.panel(planned.student_matches),
    }
