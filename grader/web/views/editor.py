"""Editing a question and its facets. Nothing is stored until the author saves."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS, plain_number
from grader.engine.rubric import MOST_MISCONCEPTIONS, MOST_REFERENCES
from grader.errors import InputError
from grader.models import BackgroundTask, Item, Question, Rubric, State
from grader.services import edits
from grader.services.edits import Edit
from grader.services.queue import background_tasks, workers
from grader.text import storable
from grader.web import access, editor_form
from grader.web.editor import DraftQuestion
from grader.web.highlighting import highlight
from grader.web.scheme_summary import KIND_NAMES


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """The bank's version."""
    question = access.editable_question(request, pk)
    return _edit(request, question.rubric, item=None)


def edit_item(request: HttpRequest, pk: int) -> HttpResponse:
    """The version that an assignment is on."""
    item = access.item(request, pk)
    return _edit(request, item.rubric, item)


def proposals(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while a worker proposes facets."""
    question = access.editable_question(request, pk)
    if not _awaits_proposals(question.rubric):
        return HttpResponseClientRefresh()
    proposal_tasks = background_tasks.of_kind(BackgroundTask.Kind.PROPOSE)
    context = {
        "failed": proposal_tasks.filter(target=question.rubric.pk, state=State.FAILED).exists(),
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "questions/waiting.html", context)


def try_answer(request: HttpRequest, pk: int) -> HttpResponse:
    """A POST of the editor's form asks a worker. A GET polls for the result."""
    author = access.author(request)
    question = access.question(request, pk)
    context: dict[str, Any] = {"question": question}
    if request.method == "POST":
        answer = storable(request.POST.get("trial", "")).strip()[:MOST_TEXT_CHARACTERS]
        if not answer:
            return HttpResponse()
        try:
            edits.try_answer(question, _posted(request).question(), answer, author)
        except InputError as error:
            return render(request, "questions/trial.html", context | {"problem": str(error)})
    task = edits.tried_answer(question, author)
    if task and task.state == State.DONE:
        evidence = [facet["evidence"] for facet in task.result["facets"]]
        context |= {"grade": task.result, "answer_html": highlight(task.request["answer"], evidence)}
    context |= {"state": task.state if task else State.FAILED, "no_worker": not workers.alive().exists()}
    return render(request, "questions/trial.html", context)


def _edit(request: HttpRequest, rubric: Rubric, item: Item | None) -> HttpResponse:
    author = access.author(request)
    if request.method == "POST":
        return _act(request, Edit.of(rubric, item))
    start = edits.starting_point(rubric, item, author)
    if _awaits_proposals(rubric.as_written) and not start.changes_scheme:
        # Asked for again, in case it failed before.
        background_tasks.enqueue(BackgroundTask.Kind.PROPOSE, rubric.as_written.pk)
        if item:
            return redirect("scheme", item.assignment_id)
        return render(request, "questions/proposing.html", {"question": rubric.question})
    draft = DraftQuestion.of(start.content)
    if start.item and start.item_points:
        draft.item_points = plain_number(start.item_points)
    return _show(request, start, draft)


def _posted(request: HttpRequest) -> DraftQuestion:
    try:
        return editor_form.read(request.POST)
    except ValueError as error:
        raise BadRequest("This is not the editor's form.") from error


def _act(request: HttpRequest, stored: Edit) -> HttpResponse:
    draft = _posted(request)
    action = request.POST.get("action") or "save"
    try:
        start = replace(stored, version=int(request.POST.get("version", "")))
        draft.apply(action)
    except (ValueError, IndexError) as error:
        raise BadRequest("This is not the editor's form.") from error
    if not action.startswith(("save", "propose")):
        return _show(request, start, draft)
    try:
        item_points = draft.points_for_item() if start.item else None
        edit = replace(start, content=draft.question(), item_points=item_points)
        if draft.has_doubts:
            raise InputError("The answer is reworded. Check the key ideas that are pointed out, then save.")
        if edit.version != stored.version and edit.changes_grading:
            problem = f"{edits.saved_meanwhile(edit.stored)} Save again to replace that version."
            return _show(request, stored, draft, problem)
        is_pending = edits.submit(edit, access.user(request))
    except InputError as error:
        return _show(request, start, draft, str(error))
    if is_pending:
        address = reverse("question-change", args=[edit.question.pk])
    else:
        messages.success(request, "Saved.")
        address = _after_saving(edit)
    return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)


def _after_saving(edit: Edit) -> str:
    if edit.item:
        return reverse("scheme", args=[edit.item.assignment_id])
    saved = Question.objects.get(pk=edit.question.pk)
    return reverse("edit-question" if _awaits_proposals(saved.rubric) else "question", args=[saved.pk])


def _show(request: HttpRequest, start: Edit, draft: DraftQuestion, problem: str = "") -> HttpResponse:
    context = {
        "question": start.question,
        "item": start.item,
        "changes_the_bank": edits.changes_the_bank(start, access.user(request)),
        "draft": draft.lay_out(),
        "version": start.version,
        "problem": problem,
        "most": {"facets": MOST_FACETS, "references": MOST_REFERENCES, "misconceptions": MOST_MISCONCEPTIONS},
        "kinds": KIND_NAMES,
    }
    return render(request, "questions/edit.html", context)


def _awaits_proposals(rubric: Rubric) -> bool:
    return rubric.references.filter(is_read=False).exists()
