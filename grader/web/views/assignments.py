"""An assignment's overview and settings."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_POST

from grader.engine.aggregate.mechanisms import CALIBRATED, FALLBACK_MECHANISM
from grader.engine.results import Caution
from grader.errors import InputError
from grader.models import NEEDS_REVIEW, Assignment, MakeUp, Response, Status
from grader.models.responses import AWAITS_SECOND_LOOK
from grader.services import assignments, question_updates
from grader.services.downloads import progress as download_progress
from grader.services.downloads.catalogue import MULTILINGUAL
from grader.services.importing import undoing
from grader.services.languages import trust
from grader.services.paper import transcripts
from grader.services.queue import workers
from grader.services.reports import gradebook
from grader.services.review import order, outdated, spot_check
from grader.web import access
from grader.web.download_tags import lacks_multilingual
from grader.web.forms import AssignmentForm, TypedQuestionForm
from grader.web.import_preview.selects import MOST_OFFERED
from grader.web.views.answers import MOVED

CAUTION_NAMES = {
    Caution.LIGHT: (
        pgettext_lazy("how much to review", "Light"),
        gettext_lazy("Only odd answers and toss-ups"),
    ),
    Caution.STANDARD: (
        pgettext_lazy("how much to review", "Standard"),
        gettext_lazy("Also those whose score is in doubt"),
    ),
    Caution.CAREFUL: (
        pgettext_lazy("how much to review", "Careful"),
        gettext_lazy("Also those whose score is only fairly sure"),
    ),
    Caution.EVERYTHING: (
        pgettext_lazy("how much to review", "Everything"),
        gettext_lazy("Every answer that is not blank"),
    ),
}
# Each switch's service, and the page that has it.
_SWITCHES = {
    "learns": (assignments.set_learning, "assignment"),
    "open": (assignments.set_open, "share"),
    "released": (assignments.set_released, "share"),
}


def assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    context = _progress(assignment)
    context["imports"] = undoing.imports(assignment)
    context["is_first_upload"] = not (context["overall"]["total"] or context["pen_marks"])
    context["drafting"] = transcripts.keep_drafting(assignment)
    if context["overall"]["total"] and not assignment.is_open:
        context["unanswered"] = assignments.unanswered(assignment)
    return render(request, "assignments/assignment.html", context)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "assignments/progress.html", _progress(access.assignment(request, pk)))


@require_POST
def regrade(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        assignments.regrade(access.assignment(request, pk), access.user(request))
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, gettext("The answers are being graded again. Marks given by a teacher stay as they are.")
        )
    return redirect("assignment", pk)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    assignments.retry_failed(access.assignment(request, pk))
    return redirect("assignment", pk)


@require_POST
def caution(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    levels = {str(level.value): level for level in CAUTION_NAMES}
    level = levels.get(request.POST.get("caution", ""))
    if not level:
        raise BadRequest("There is no such setting.")
    assignments.set_caution(assignment, level)
    return redirect("assignment", pk)


@require_POST
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    name, _, state = request.POST.get("switch", "").partition(" ")
    if name not in _SWITCHES:
        raise BadRequest("There is no such switch.")
    service, page = _SWITCHES[name]
    try:
        service(assignment, state == "on", access.user(request))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(page, pk)


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    form = AssignmentForm(request.POST or None, instance=access.assignment(request, pk))
    if form.is_valid():
        form.instance.save(update_fields=["title"])
        return redirect("assignment", pk)
    # Afresh, since the form may have put a refused title in it.
    return _settings(request, access.assignment(request, pk), form, TypedQuestionForm())


@require_POST
def write_question(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    author = access.author(request)
    form = TypedQuestionForm(request.POST)
    if form.add_to(assignment, author):
        return redirect(reverse("edit-assignment", args=[pk], query={"adding": "on"}))
    return _settings(request, assignment, AssignmentForm(instance=assignment), form)


def _settings(
    request: HttpRequest, assignment: Assignment, form: AssignmentForm, question_form: TypedQuestionForm
) -> HttpResponse:
    search = request.GET.get("q", "")
    unasked = access.questions(request).search(search).exclude(items__assignment=assignment).order_by("-pk")
    context = {
        "assignment": assignment,
        "form": form,
        "question_form": question_form,
        "items": assignment.items.select_related("rubric", "question"),
        "bank": unasked.select_related("current", "owner")[:MOST_OFFERED],
    }
    return render(request, "assignments/edit.html", context)


@require_POST
def add_question(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    chosen = request.POST.get("question", "")
    if not chosen.isdecimal():
        raise BadRequest("No question is chosen.")
    assignments.ask(assignment, access.question(request, int(chosen[:18])))
    return redirect("edit-assignment", pk)


@require_POST
def drop(request: HttpRequest, pk: int) -> HttpResponse:
    item = access.item(request, pk)
    assignments.set_dropped(item, request.POST.get("dropped") == "on", access.user(request))
    return redirect("edit-assignment", item.assignment_id)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    try:
        assignments.delete(assignment, access.user(request))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("assignment", pk)
    messages.success(request, gettext("Deleted {assignment}.").format(assignment=assignment))
    return redirect("course", assignment.course_id)


def _progress(assignment: Assignment) -> dict[str, Any]:
    tally = gradebook.tally(assignment)
    items = list(assignment.items.filter(is_dropped=False).select_related("rubric"))
    all_counts: Counter[str] = Counter()
    figures_by_item = []
    for item in items:
        counts = tally.get(item.pk, Counter())
        all_counts += counts
        figures_by_item.append((item, _figures(counts)))
    overall = _figures(all_counts)
    no_worker = not workers.alive().exists()
    context: dict[str, Any] = {
        "assignment": assignment,
        "items": figures_by_item,
        "overall": overall,
        "by_grader": overall["suggested"],
        "behind": question_updates.items_behind(assignment),
        "no_worker": no_worker,
        "pen_marks": MakeUp.objects.filter(item__in=items, is_in_pen=True).exclude(score=None).count(),
    }
    context["lacks_multilingual"] = lacks_multilingual(assignment)
    if overall["waiting"]:
        context["poll_seconds"] = 1
    elif no_worker or (context["lacks_multilingual"] and download_progress.of(MULTILINGUAL).is_under_way):
        context["poll_seconds"] = 5
    if overall["graded"] and not overall["waiting"]:
        context |= _review_state(assignment)
        context["by_grader"] -= context["remembered"]
    return context


def _review_state(assignment: Assignment) -> dict[str, Any]:
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False, is_current=True)
    items = assignment.items.select_related("rubric")
    calibrated = [item.pk for item in items if item.rubric.rules().mechanism in ("", CALIBRATED)]
    fell_back = Q(suggestion__mechanism=FALLBACK_MECHANISM, item__in=calibrated)
    counts = order.counts_by_caution(assignment)
    return {
        "cautions": [(level.value, *names, counts[level]) for level, names in CAUTION_NAMES.items()],
        "spot_checks": spot_check.SpotChecks(assignment),
        "language_trust": trust.of_assignment(assignment),
        "moved": responses.filter(MOVED).count(),
        "remembered": responses.filter(suggestion__is_remembered=True).in_status(Status.SUGGESTED).count(),
        "outdated": outdated.responses(assignment).count(),
        "second_looks": responses.filter(AWAITS_SECOND_LOOK).count(),
        "lacks_model": responses.filter(fell_back).exists(),
    }


def _figures(counts: Counter[str]) -> dict[str, int]:
    return {status.value: counts[status] for status in Status} | {
        "total": counts.total(),
        "graded": counts.total() - counts[Status.WAITING] - counts[Status.UNREADY],
        "to_review": sum(counts[status] for status in NEEDS_REVIEW),
        "by_teacher": counts[Status.DECIDED] + counts[Status.EXCUSED],
    }
