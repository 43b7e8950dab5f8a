"""Uploading a file of questions: what it would add and replace is shown first."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from grader.errors import InputError
from grader.formats.banks import read_bank
from grader.models import Upload, User
from grader.services.importing import bank_planning, banks, staging, summaries, undoing
from grader.services.importing.bank_planning import Incoming
from grader.services.importing.remembered_choices import LEAVE_OUT, NEW
from grader.web import access, files
from grader.web.import_preview import questions, selects


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    staged = files.receive(
        request, partial(staging.stage, Upload.Kind.QUESTIONS, None, access.author(request))
    )
    return redirect("check-questions", staged.pk) if staged else redirect("questions")


def check(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    staged = _own_upload(author, pk)
    if staged.imported_at or request.POST.get("action") == "cancel":
        staging.discard(staged)
        return redirect("questions")
    try:
        bank = read_bank(bytes(staged.data))
    except InputError as error:
        files.refuse(request, staged, error)
        return redirect("questions")
    choices = selects.posted(request.POST, "question", [content.id for content in bank.questions])
    problem = ""
    if request.POST.get("action") == "import":
        try:
            banks.import_bank(staged, bank, choices, author, request.POST.get("seen", ""))
            messages.success(
                request, gettext("Read {summary}.").format(summary=summaries.translated(staged.summary))
            )
            return redirect("questions")
        except InputError as error:
            problem = str(error)
    planned = bank_planning.prepare(bank, choices, author)
    context = {
        "upload": staged,
        "bank": bank,
        "problem": problem,
        "plan": planned.plan,
        "rows": [
            (incoming, _select(incoming, author)) for incoming in planned.incoming if incoming.candidates
        ],
    }
    return render(request, "uploads/questions.html", context)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    imported = _own_upload(author, pk)
    try:
        kept = undoing.undo(imported, author)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("questions")
    message = gettext("Undid “{name}”.").format(name=summaries.translated_name(imported.name))
    if kept:
        message += " " + gettext("These stay: {questions}.").format(questions="; ".join(kept))
    messages.success(request, message)
    return redirect("questions")


def _own_upload(author: User, pk: int) -> Upload:
    return get_object_or_404(Upload, pk=pk, kind=Upload.Kind.QUESTIONS, user=author)


def _select(incoming: Incoming, author: User) -> selects.Select:
    likely = []
    for value, label in questions.options(incoming.candidates, author):
        likely.append((value, gettext("Replace {question}").format(question=label)))
    likely += [(NEW, gettext("Add it as a new question")), (LEAVE_OUT, gettext("Leave this one out"))]
    return selects.Select(selects.field_for("question", incoming.content.id), incoming.choice, likely)
