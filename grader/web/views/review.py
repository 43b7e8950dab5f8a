"""The review queue, and a teacher's decisions on one answer."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import push_url

from grader.engine.results import Label
from grader.errors import InputError
from grader.models import UNGRADED, Assignment, Item, Response, Status, User
from grader.services.review import deciding, groups, order, spot_check
from grader.services.review.deciding import Mark
from grader.web import access
from grader.web.card import Card, Posted, read_card
from grader.web.explanation import explainable

SKIPPED = "skipped"  # In the session: the answers that she has passed over since she opened the queue.


def queue(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    request.session.pop(SKIPPED, None)
    position = request.GET.get("question", "")
    start = assignment.items.filter(position=position[:9]).first() if position.isdecimal() else None
    first = order.next_to_review(assignment, access.user(request), start)
    return redirect("response", first) if first else _finished(request, assignment)


def response(request: HttpRequest, pk: int) -> HttpResponse:
    return _show(request, access.response(request, pk))


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    response, teacher = access.response(request, pk), access.user(request)
    verb, _, detail = request.POST.get("action", "").partition(" ")
    try:
        posted = read_card(request.POST, response)
        mark = _meant(verb, detail, posted.mark, response)
        if mark:
            _save(request, response, replace(posted, mark=mark))
    except deciding.StaleError:
        return _show(request, response, hers=mark)
    except InputError as error:
        return _show(request, response, problem=str(error))
    if verb == "skip":
        request.session[SKIPPED] = [*request.session.get(SKIPPED, []), pk][-500:]
    elif verb == "apart" and detail.isdecimal():
        leaving = get_object_or_404(Response, item=response.item_id, pk=detail[:18])
        groups.set_apart(leaving, teacher, keep_mark=leaving == response)
    elif verb == "names":
        teacher.hides_names = not teacher.hides_names
        teacher.save(update_fields=["hides_names"])
    if verb in ("accept", "skip"):
        return _advance(request, response.item.assignment, response.item)
    return _go_to(request, pk)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    try:
        undone = deciding.undo(assignment, access.user(request))
        messages.info(
            request, "Your last mark is taken back." if undone else "There is nothing of yours to undo."
        )
    except InputError as error:
        undone = None
        messages.error(request, str(error))
    return _go_to(request, undone) if undone else _advance(request, assignment, None)


@require_POST
def draw_spot_check(request: HttpRequest, pk: int) -> HttpResponse:
    if not spot_check.draw(access.assignment(request, pk)):
        messages.info(request, "Every answer has been through review, so there is nothing to draw from.")
    return redirect("review", pk)


def _meant(verb: str, detail: str, mark: Mark, response: Response) -> Mark | None:
    """The mark that a button stands for. What she has typed is saved whichever button she presses."""
    match verb, int(detail[:9]) if detail.isdecimal() else None:
        case "accept" | "save", None:
            if (
                not response.grade
                and mark.score is None
                and not mark.is_excused
                and Label.EXPRESSED not in mark.labels.values()
            ):
                raise InputError(
                    "The grader has not marked this answer. Mark its key ideas, or type a score."
                )
            return mark
        case "expressed" | "unaddressed" | "contradicted", int(at) if at < len(mark.labels):
            return replace(mark, labels={**mark.labels, mark.points[at].id: Label(verb)})
        case "misconception", int(at):
            return replace(mark, held=tuple(sorted(set(mark.held) ^ {at})))
        case "excuse", None:
            return replace(mark, is_excused=not mark.is_excused)
        case "afresh", None:
            return mark.afresh(response)
        case "skip" | "apart" | "names", _:
            stored = Mark.on(response)
            typed = (mark.score, mark.reason, mark.comment) != (stored.score, stored.reason, stored.comment)
            return mark if typed else None
    raise BadRequest("Unknown action.")


def _save(request: HttpRequest, response: Response, posted: Posted) -> None:
    if left := deciding.decide(response, access.user(request), posted.mark, posted.decision, posted.fellows):
        whose = f"{left} answer{pluralize(left)} of that group"
        messages.warning(request, f"{whose} had changed meanwhile, and did not get your mark.")


def _advance(request: HttpRequest, assignment: Assignment, start: Item | None) -> HttpResponse:
    upcoming = order.next_to_review(assignment, access.user(request), start, request.session.get(SKIPPED, ()))
    if upcoming:
        return _go_to(request, upcoming)
    return push_url(_finished(request, assignment), reverse("review", args=[assignment.pk]))


def _go_to(request: HttpRequest, pk: int) -> HttpResponse:
    address = reverse("response", args=[pk])
    if not _is_htmx(request):
        return redirect(address)
    page = _show(request, access.response(request, pk))
    return page if request.headers.get("HX-Current-URL", "").endswith(address) else push_url(page, address)


def _finished(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False)
    context = {
        "skipped": responses.to_review().count(),
        "ungraded": responses.in_status(*UNGRADED).exists(),
        "is_empty": not responses.filter(is_current=True).exists(),
        "agreement": spot_check.agreement(assignment),
    }
    return _render(request, assignment, "review/finished.html", context)


def _show(
    request: HttpRequest, response: Response, problem: str = "", hers: Mark | None = None
) -> HttpResponse:
    """Shows the student's current answer, which a newer one may have put in place of this one."""
    item, teacher = response.item, access.user(request)
    current = get_object_or_404(
        explainable(Response.objects.with_status()), item=item, student=response.student_id
    )
    current.item = item
    order.note_viewing(teacher, current)
    context = {
        "response": current,
        "card": Card(current),
        "status": Status(current.status).label,
        "labels": list(Label),
        "left": Response.objects.filter(item=item).to_review().count(),
        "problem": problem,
        "typed": request.POST if problem and current == response else None,
        "hers": hers and _unsaved(hers, current, teacher),
    }
    return _render(request, item.assignment, "review/card.html", context)


def _unsaved(mark: Mark, response: Response, teacher: User) -> dict[str, Any]:
    return {
        "mark": mark,
        "score": mark.reckon(response.item.rubric.points).score,
        "ideas": list(zip(mark.points, mark.labels_in_order, strict=True)),
        "is_own": bool(response.decision and response.decision.teacher == teacher),
    }


def _render(
    request: HttpRequest, assignment: Assignment, content: str, context: dict[str, Any]
) -> HttpResponse:
    context |= {"assignment": assignment, "content": content}
    return render(request, "review/fragment.html" if _is_htmx(request) else "review/page.html", context)


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
