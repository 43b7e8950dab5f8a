"""Editing a question and its facets. Nothing is stored until the author saves."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from grader.engine.fields import MOST_FACETS, local_number
from grader.engine.rubric import MOST_MISCONCEPTIONS, MOST_REFERENCES
from grader.errors import InputError
from grader.models import BackgroundTask, Item, Question, Rubric, State, User
from grader.services import authoring, class_trials, edits
from grader.services.edits import Edit
from grader.services.queue import background_tasks, workers
from grader.text import excerpt
from grader.web import access, editor_checks, editor_form
from grader.web.editor import DraftQuestion
from grader.web.editor_class import ClassPanel
from grader.web.editor_problems import DraftError, EditorProblem, problems_in
from grader.web.editor_trail import Trail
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
        draft.item_points = local_number(start.item_points)
    return _show(request, start, draft)


def _act(request: HttpRequest, stored: Edit) -> HttpResponse:
    draft = editor_form.posted(request)
    action = request.POST.get("action") or "save"
    try:
        start = replace(stored, version=int(request.POST.get("version", "")))
        draft.apply(action)
    except (ValueError, IndexError) as error:
        raise BadRequest("This is not the editor's form.") from error
    except DraftError as error:
        draft.focus = error.problems[0].field
        return _show(request, start, draft, [*error.problems, *editor_checks.doubts(draft)])
    if action.startswith(("save", "propose")):
        return _save(request, stored, start, draft)
    return _show(request, start, draft, [*editor_checks.word_problems(draft), *editor_checks.doubts(draft)])


def _save(request: HttpRequest, stored: Edit, start: Edit, draft: DraftQuestion) -> HttpResponse:
    author = access.user(request)
    doubts = list(editor_checks.doubts(draft))
    try:
        content, item_points = editor_checks.checked(draft)
        if doubts:
            return _show(request, start, draft, doubts, is_refused=True)
        edit = replace(start, content=content, item_points=item_points if start.item else None)
        if edit.version != stored.version and edit.changes_grading:
            advice = gettext("Save again to replace that version.")
            problem = EditorProblem(f"{edits.saved_meanwhile(edit.stored)} {advice}")
            return _show(request, stored, draft, [problem], is_refused=True)
        _check_short_id(edit, author)
        is_pending = edits.submit(edit, author)
    except InputError as error:
        return _show(request, start, draft, [*problems_in(error), *doubts], is_refused=True)

    class_trials.stop(edit.question, author)
    trail = Trail.of(request, edit.question, edit.item)
    goes_on = request.POST.get("action") == "save-next"
    if is_pending:
        address = trail.preview(goes_on)
    else:
        messages.success(request, gettext("Saved."))
        address = trail.onward if goes_on else _after_saving(trail)
    return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)


def _check_short_id(edit: Edit, author: User) -> None:
    """Saving checks it too, but cannot point to the field."""
    if not edits.changes_the_bank(edit, author):
        return
    try:
        authoring.check_key(edit.content.id, edit.question.owner, edit.question)
    except InputError as error:
        message = gettext("Another question already has {key} as its “Short id”.")
        raise DraftError(EditorProblem(message.format(key=excerpt(edit.content.id)), "id")) from error


def _after_saving(trail: Trail) -> str:
    """In the bank, the editor is where a new reading is shown."""
    if not trail.item and _awaits_proposals(Question.objects.get(pk=trail.question.pk).rubric):
        return trail.editor
    return trail.back


def _show(
    request: HttpRequest,
    start: Edit,
    draft: DraftQuestion,
    problems: Sequence[EditorProblem] = (),
    is_refused: bool = False,
) -> HttpResponse:
    author = access.user(request)
    changes_the_bank = edits.changes_the_bank(start, author)
    context: dict[str, object] = {
        "question": start.question,
        "item": start.item,
        "trail": Trail.of(request, start.question, start.item),
        "changes_the_bank": changes_the_bank,
        "draft": draft,
        "version": start.version,
        "problems": problems,
        "is_refused": is_refused,
        "opens_settings": draft.has_settings or editor_checks.has_problem_in_settings(problems),
        "most": {"facets": MOST_FACETS, "references": MOST_REFERENCES, "misconceptions": MOST_MISCONCEPTIONS},
        "kinds": KIND_NAMES,
    }
    # htmx takes only the form from a reply, and leaves the class as it is.
    is_whole_page = "HX-Request" not in request.headers
    if is_whole_page and (item := class_trials.class_for(start.question, start.item, author)):
        context["panel"] = ClassPanel(item, author)
        context["reaches_class"] = class_trials.is_reached_by(item, start, author)
    return render(request, "questions/edit.html", context)


def _awaits_proposals(rubric: Rubric) -> bool:
    return rubric.references.filter(is_read=False).exists()
