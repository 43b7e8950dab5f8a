"""Beside the editor: its unsaved edit, tried on a typed answer and on a class.

For each, a POST of the editor's form asks a worker, and a GET polls for the result.
"""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext

from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.formats.results import translated_grade_entry
from grader.models import Item, Question, State
from grader.services import class_trials, edits
from grader.services.edits import Edit
from grader.services.languages import unread
from grader.services.queue import workers
from grader.text import storable
from grader.web import access, editor_checks, editor_form
from grader.web.editor_class import ClassPanel
from grader.web.editor_problems import DraftError, EditorProblem, problems_in
from grader.web.highlighting import highlight


def try_answer(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    question = access.question(request, pk)
    context: dict[str, Any] = {"question": question}
    if request.method == "POST":
        answer = storable(request.POST.get("trial", "")).strip()[:MOST_TEXT_CHARACTERS]
        if not answer:
            return HttpResponse()
        try:
            edits.try_answer(question, _posted_edit(request, question, None).content, answer, author)
        except InputError as error:
            return render(request, "questions/trial.html", context | {"problem": problems_in(error)[0]})
    task = edits.tried_answer(question, author)
    if task and task.state == State.DONE:
        evidence = [facet["evidence"] for facet in task.result["facets"]]
        context["grade"] = translated_grade_entry(task.result)
        context["answer_html"] = highlight(task.request["answer"], evidence)
        context["is_guess"] = any(map(unread.is_for_want_of_model, task.result["reasons"]))
    context |= {"state": task.state if task else State.FAILED, "no_worker": not workers.alive().exists()}
    return render(request, "questions/trial.html", context)


def try_class(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    question = access.question(request, pk)
    asked_in = _asked_in(request, question)
    item = class_trials.class_for(question, asked_in, author)
    if not item:
        return render(request, "questions/class_results.html")

    context: dict[str, Any] = {"question": question, "item": asked_in}
    trial = None
    if request.method == "POST":
        try:
            trial = class_trials.start(_posted_edit(request, question, asked_in), item, author)
        except InputError as error:
            class_trials.stop(question, author)
            context["problem"] = problems_in(error)[0]
    else:
        trial = class_trials.latest(question, item, author)
        if not trial or trial.key != request.GET.get("trial"):
            trial = None
            context["is_replaced"] = True
    panel = ClassPanel(item, author, trial)
    is_unchanged = trial and not trial.is_finished and request.GET.get("seen") == str(panel.tried)
    context |= {
        "panel": panel,
        "has_new_list": not (panel.awaits_first_results or is_unchanged),
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "questions/class_results.html", context)


def _asked_in(request: HttpRequest, question: Question) -> Item | None:
    item_id = request.GET.get("item", "")
    if not item_id.isdecimal():
        return None
    return get_object_or_404(question.items, pk=item_id[:18], assignment__course__in=access.courses(request))


def _posted_edit(request: HttpRequest, question: Question, item: Item | None) -> Edit:
    content, item_points = editor_checks.checked(editor_form.posted(request))
    if not content.references:
        raise DraftError(EditorProblem(gettext("Write the mark scheme or model answer first."), "r0-text"))
    stored = Edit.of(item.rubric if item else question.rubric, item)
    return replace(stored, content=content, item_points=item_points if item else None)
