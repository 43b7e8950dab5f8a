"""The review queue, and a teacher's decisions on one answer."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import push_url, replace_url

from grader.engine.results import Label
from grader.errors import InputError
from grader.models import UNGRADED, Assignment, Item, Response, Status
from grader.services.paper import transcripts
from grader.services.review import decisions, order, replaced_marks, spot_check
from grader.services.review.marks import Mark
from grader.services.review.notes import Note
from grader.web import access, card_form
from grader.web.card import Card
from grader.web.card_form import Posted, Verb
from grader.web.earlier_marks import earlier_mark
from grader.web.explanation import explainable

SKIPPED = "skipped"  # In the session: the answers passed over since the teacher opened the queue.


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
    response = access.response(request, pk)
    posted = card_form.read(request.POST, response)
    mark = None
    try:
        if posted.transcript is not None:  # First, so that it is kept even if the mark is refused.
            transcripts.correct(response, posted.transcript, access.user(request))
        mark = posted.given_mark(response)
        draft = None if mark else posted.next_draft(response)
        _save(request, response, posted, mark)
    except decisions.ConflictingMarkError:
        return _show(request, response, unsaved_form=posted, conflicting_mark=mark)
    except (decisions.PointsChangedError, decisions.ReplacedError) as error:
        # The score was meant for something else, so Enter must not store it now.
        return _show(request, response, unsaved_form=posted, problem=str(error))
    except InputError as error:
        draft = posted.shown_mark if posted.is_draft else None
        return _show(
            request,
            response,
            unsaved_form=posted,
            problem=str(error),
            draft=draft,
            typed_score=posted.typed_score,
        )
    return _go_on(request, access.response(request, pk), posted, draft)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    undone = _undo(request, assignment)
    return _go_to(request, undone) if undone else _advance(request, assignment, None)


@require_POST
def draw_spot_check(request: HttpRequest, pk: int) -> HttpResponse:
    if not spot_check.draw_more(access.assignment(request, pk)):
        messages.info(
            request, gettext("Every answer has been through review, so there is nothing to draw from.")
        )
    return redirect("review", pk)


@transaction.atomic
def _save(request: HttpRequest, response: Response, posted: Posted, mark: Mark | None) -> None:
    teacher = access.user(request)
    shown_state = posted.shown_state
    if posted.verb == Verb.SET_APART and posted.number:
        shown_state = decisions.set_apart(response, teacher, shown_state, posted.number)
    if not mark and posted.note == shown_state.note:
        return
    passed_over = decisions.decide(response, teacher, shown_state, mark, posted.note)
    if passed_over:
        warning = ngettext(
            "{count} answer of that group had changed meanwhile, and did not get your mark.",
            "{count} answers of that group had changed meanwhile, and did not get your mark.",
            passed_over,
        )
        messages.warning(request, warning.format(count=passed_over))


def _go_on(request: HttpRequest, response: Response, posted: Posted, draft: Mark | None) -> HttpResponse:
    """Does the rest of what the button stands for, once the mark and the note are stored."""
    assignment = response.item.assignment
    if posted.verb == Verb.UNDO:
        return _go_to(request, _undo(request, assignment) or response.pk)
    if posted.verb == Verb.SKIP:
        request.session[SKIPPED] = [*request.session.get(SKIPPED, []), response.pk][-500:]
        return _advance(request, assignment, response.item)
    if posted.verb == Verb.TOGGLE_NAMES:
        teacher = access.user(request)
        teacher.hides_names = not teacher.hides_names
        teacher.save(update_fields=["hides_names"])
    if response.awaits_second_look and response.appealed_at != posted.shown_state.second_look:
        return _show(request, response, has_new_second_look=True)
    if request.GET.get("then") == "amend" and not _is_htmx(request):  # Else `selecting.js` leads on.
        return redirect(reverse("amend", args=[response.pk], query={"back": "card"}))
    if posted.verb == Verb.ACCEPT:
        return _advance(request, assignment, response.item)
    if draft:
        return _show(request, response, draft=draft, typed_score=posted.typed_score)
    return _go_to(request, response.pk)


def _undo(request: HttpRequest, assignment: Assignment) -> int | None:
    try:
        undone = decisions.undo(assignment, access.user(request))
    except InputError as error:
        messages.error(request, str(error))
        return None
    messages.info(
        request,
        gettext("Your last mark is taken back.") if undone else gettext("There is nothing of yours to undo."),
    )
    return undone


def _advance(request: HttpRequest, assignment: Assignment, start: Item | None) -> HttpResponse:
    upcoming = order.next_to_review(assignment, access.user(request), start, request.session.get(SKIPPED, ()))
    if upcoming:
        return _go_to(request, upcoming)
    return push_url(_finished(request, assignment), reverse("review", args=[assignment.pk]))


def _go_to(request: HttpRequest, pk: int) -> HttpResponse:
    if not _is_htmx(request):
        return redirect("response", pk)
    return _show(request, access.response(request, pk))


def _finished(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False)
    context = {
        "skipped": responses.in_queue().count(),
        "ungraded": responses.in_status(*UNGRADED).exclude(status=Status.UNMARKED).exists(),
        "is_empty": not responses.filter(is_current=True).exists(),
        "spot_checks": spot_check.SpotChecks(assignment),
    }
    return _render(request, assignment, "review/finished.html", context)


def _show(
    request: HttpRequest,
    response: Response,
    *,
    draft: Mark | None = None,
    unsaved_form: Posted | None = None,
    conflicting_mark: Mark | None = None,
    problem: str = "",
    typed_score: str | None = None,
    has_new_second_look: bool = False,
) -> HttpResponse:
    """Shows the student's current answer, which a newer one may have put in place of this one.

    `draft` is an unstored mark to show in place of the answer's own.
    `unsaved_form` is a form that was refused, whose comment and reason go back in their boxes.
    `conflicting_mark` is the teacher's mark, shown beside the one that was stored meanwhile.
    """
    item = response.item
    teacher = access.user(request)
    current = get_object_or_404(
        explainable(Response.objects.with_status()), item=item, student=response.student_id
    )
    current.item.assignment = item.assignment
    order.note_viewing(teacher, current)
    card = Card(current, draft)
    note = Note.on(current)
    if unsaved_form:
        note = unsaved_form.note.over(note, unsaved_form.shown_state.note)
    group = [current.pk, *(duplicate["pk"] for duplicate in card.duplicates)]
    replaced_by_colleagues = replaced_marks.fetch_and_mark_seen(teacher, group)
    shown_duplicates = unsaved_form.shown_state.duplicates if unsaved_form else {}
    is_remembered = current.status == Status.SUGGESTED and current.suggestion.is_remembered
    context = {
        "response": current,
        "card": card,
        "note": note,
        "typed_score": typed_score,
        "status": gettext("Marked before") if is_remembered else Status(current.status).label,
        "earlier_mark": earlier_mark(current, teacher),
        "labels": list(Label),
        "left": Response.objects.filter(item=item).in_queue().count(),
        "replaced_mark": replaced_by_colleagues.get(current.pk),
        "problem": problem,
        "conflicting_card": Card(current, conflicting_mark) if conflicting_mark else None,
        "left_out": [pk for pk in shown_duplicates if pk not in group],
        "has_new_second_look": has_new_second_look,
    }
    page = _render(request, item.assignment, "review/card.html", context)
    # This is also where the same form leads if it is sent again.
    address = reverse("response", args=[current.pk])
    if request.headers.get("HX-Current-URL", "").endswith(address):
        return replace_url(page, address)
    return push_url(page, address)


def _render(
    request: HttpRequest, assignment: Assignment, content: str, context: dict[str, Any]
) -> HttpResponse:
    context |= {"assignment": assignment, "content": content}
    return render(request, "review/fragment.html" if _is_htmx(request) else "review/page.html", context)


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
