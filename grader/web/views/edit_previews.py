"""Whose scores would move: by an author's own edit, or by the bank's newer version of a question."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Item, Question
from grader.services import authoring, edits, question_updates
from grader.services.queue import workers
from grader.web import access
from grader.web.editor_trail import Trail
from grader.web.scheme_summary import SchemeSummary

_SCALE_MARKS = {"scale": True, "keep": False}


def pending_change(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    question = access.question(request, pk)
    if request.method == "POST":
        return _settle(request, question)
    edit = edits.pending_edit(question, author)
    preview = edits.preview(edit, author) if edit else None
    if not edit or not preview:
        edits.discard(question, author)
        return redirect("question", pk)
    changes_the_bank = edit.changes_scheme and edits.changes_the_bank(edit, author)
    left_behind = 0
    if changes_the_bank:
        following = authoring.following_items(question, edit.content.points, author, edit.item)
        reached = [*following, *preview.points_by_item]
        asking = question.items.filter(assignment__course__is_archived=False)
        left_behind = asking.exclude(pk__in=[item.pk for item in reached]).count()
    context = {
        "question": question,
        "edit": edit,
        "trail": Trail.of(request, question, edit.item),
        "goes_on": request.GET.get("then") == "next",
        "preview": preview,
        "changes_the_bank": changes_the_bank,
        "left_behind": left_behind,
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "questions/change.html", context)


def update(request: HttpRequest, pk: int) -> HttpResponse:
    item = access.item(request, pk)
    if request.method == "POST":
        return _take(request, item)
    if not question_updates.is_behind(item):
        return redirect("assignment", item.assignment_id)
    update = question_updates.preview(item)
    sides = []
    for rubric in (item.rubric.as_written, update.rubric):
        content = rubric.to_engine()
        summaries = [SchemeSummary(reference, content.points) for reference in content.references]
        sides.append((content, summaries))
    context = {
        "assignment": item.assignment,
        "update": update,
        "preview": update.preview,
        "sides": sides,
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "questions/update.html", context)


def _settle(request: HttpRequest, question: Question) -> HttpResponse:
    author = access.user(request)
    trail = Trail.of(request, question, _edited_item(request, question))
    action = request.POST.get("action")
    if action not in ("apply", "apply-next"):
        if edits.pending_edit(question, author):
            messages.info(request, gettext("The change is discarded."))
        edits.discard(question, author)
        return redirect(trail.back)
    goes_on = action == "apply-next"
    try:
        if edits.apply(question, author, _scale_marks(request)):
            messages.success(request, gettext("Saved. Its answers are being graded again."))
    except InputError as error:
        messages.error(request, gettext("Not applied. {reason}").format(reason=error))
        return redirect(trail.preview(goes_on))
    return redirect(trail.onward if goes_on else trail.back)


def _edited_item(request: HttpRequest, question: Question) -> Item | None:
    """The form names its assignment, so that a second click ends where the first did."""
    assignment = request.POST.get("assignment", "")
    if not assignment.isdecimal():
        return None
    own = question.items.filter(assignment__course__in=access.courses(request))
    return own.filter(assignment=int(assignment[:18])).first()


def _take(request: HttpRequest, item: Item) -> HttpResponse:
    version = request.POST.get("version", "")
    if not version.isdecimal():
        raise BadRequest("No version is named.")
    try:
        if question_updates.take(item, int(version[:9]), access.user(request), _scale_marks(request)):
            messages.success(
                request, gettext("The question is up to date. Its answers are being graded again.")
            )
    except InputError as error:
        messages.error(request, gettext("Not taken. {reason}").format(reason=error))
        return redirect("update-item", item.pk)
    return redirect("assignment", item.assignment_id)


def _scale_marks(request: HttpRequest) -> bool | None:
    return _SCALE_MARKS.get(request.POST.get("marks", ""))
