"""Editing a question and its facets. Nothing is stored until she saves."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from grader.engine.decide import DEFAULT_MECHANISM, MECHANISM_NAMES
from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import MOST_MISCONCEPTIONS, MOST_REFERENCES
from grader.errors import InputError
from grader.models import Chore, Question, State
from grader.services import drafts
from grader.services.queue import chores, workers
from grader.text import storable
from grader.web import access
from grader.web.editor import Draft
from grader.web.highlighting import highlight
from grader.web.reading import KIND_NAMES


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    author, question = access.author(request), access.question(pk)
    if request.method == "POST":
        return _act(request, question)
    if held := drafts.held_change(question, author):
        return _show(request, question, Draft.of(held.content), held.version)
    if _awaits_proposals(question):
        chores.ask(Chore.Kind.PROPOSE, question.rubric.pk)  # In case it failed before.
        return render(request, "questions/proposing.html", {"question": question})
    return _show(request, question, Draft.of(question.rubric.as_plain()), question.rubric.version)


def proposals(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while a worker proposes facets."""
    access.author(request)
    question = access.question(pk)
    if not _awaits_proposals(question):
        return HttpResponseClientRefresh()
    failed = chores.asked(Chore.Kind.PROPOSE).filter(target=question.rubric.pk, state=State.FAILED).exists()
    return render(
        request, "questions/waiting.html", {"no_worker": not workers.alive().exists(), "failed": failed}
    )


def try_answer(request: HttpRequest, pk: int) -> HttpResponse:
    """A POST of the editor's form asks a worker. A GET polls for the result."""
    author, question = access.author(request), access.question(pk)
    context: dict[str, Any] = {"question": question}
    if request.method == "POST":
        if not (answer := storable(request.POST.get("trial", "")).strip()[:MOST_TEXT_CHARACTERS]):
            return HttpResponse()
        try:
            drafts.try_answer(question, _posted(request).question(), answer, author)
        except InputError as error:
            return render(request, "questions/trial.html", context | {"problem": str(error)})
    chore = drafts.tried(question, author)
    if chore and chore.state == State.DONE:
        evidence = [facet["evidence"] for facet in chore.result["facets"]]
        context |= {"grade": chore.result, "answer_html": highlight(chore.request["answer"], evidence)}
    context |= {"state": chore.state if chore else State.FAILED, "no_worker": not workers.alive().exists()}
    return render(request, "questions/trial.html", context)


def change(request: HttpRequest, pk: int) -> HttpResponse:
    """Whose scores an edit would move. Names show only for her own courses."""
    author, question = access.author(request), access.question(pk)
    if request.method == "POST":
        return _settle(request, question)
    if not (held := drafts.held_change(question, author)):
        return redirect("question", pk)
    own = set(access.courses(request).values_list("pk", flat=True))
    moves = [move for move in held.moves if move.response.item.assignment.course_id in own]
    context = {
        "question": question,
        "change": held,
        "moves": moves,
        "elsewhere": len(held.moves) - len(moves),
        "points_change": held.content.points != question.rubric.points,
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "questions/change.html", context)


def _settle(request: HttpRequest, question: Question) -> HttpResponse:
    if request.POST.get("action") != "apply":
        drafts.discard(question, access.user(request))
        messages.info(request, "The change is discarded.")
        return redirect("question", question.pk)
    try:
        drafts.apply(question, access.user(request))
    except InputError as error:
        messages.error(request, f"Not applied. {error}")
        return redirect("edit-question", question.pk)
    messages.success(request, "Saved. Its answers are being graded again, and teachers' marks stay.")
    return redirect("question", question.pk)


def _posted(request: HttpRequest) -> Draft:
    try:
        return Draft.posted(request.POST)
    except ValueError as error:
        raise BadRequest("This is not the editor's form.") from error


def _act(request: HttpRequest, question: Question) -> HttpResponse:
    draft = _posted(request)
    action = request.POST.get("action") or "save"
    try:
        version = int(request.POST.get("version", ""))
        draft.apply(action)
    except (ValueError, IndexError) as error:
        raise BadRequest("This is not the editor's form.") from error
    if not action.startswith(("save", "propose")):
        return _show(request, question, draft, version)
    if version != question.rubric.version:
        problem = f"{drafts.saved_meanwhile(question)} Save again to replace that version."
        return _show(request, question, draft, question.rubric.version, problem)
    try:
        is_held = drafts.save_or_hold(question, draft.question(), access.user(request))
    except InputError as error:
        return _show(request, question, draft, version, str(error))
    if not is_held:
        messages.success(request, "Saved.")
    page = "edit-question" if _awaits_proposals(access.question(question.pk)) else "question"
    address = reverse("question-change" if is_held else page, args=[question.pk])
    return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)


def _show(
    request: HttpRequest, question: Question, draft: Draft, version: int, problem: str = ""
) -> HttpResponse:
    context = {
        "question": question,
        "draft": draft.lay_out(),
        "version": version,
        "problem": problem,
        "most": {"facets": MOST_FACETS, "references": MOST_REFERENCES, "misconceptions": MOST_MISCONCEPTIONS},
        "kinds": KIND_NAMES,
        "mechanisms": MECHANISM_NAMES,
        "default_mechanism": MECHANISM_NAMES[DEFAULT_MECHANISM],
    }
    return render(request, "questions/edit.html", context)


def _awaits_proposals(question: Question) -> bool:
    return question.rubric.references.filter(is_read=False).exists()
