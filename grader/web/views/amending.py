"""Changing the scheme from an answer. It leads back to the question's screen, or `?back=card`."""

import re
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.engine.text.phrases import places_of, tokens_of
from grader.errors import InputError
from grader.models import BackgroundTask, Response, State, Status
from grader.services import edits
from grader.services.amending import offers, pending
from grader.services.amending.amendments import Amendment, tidy_words
from grader.services.queue import background_tasks, workers
from grader.web import access, amendment_form
from grader.web.amendment_form import AmendmentChoices
from grader.web.highlighting import highlight


def menu(request: HttpRequest, pk: int) -> HttpResponse:
    """Fetched when some of the answer's words are selected. Empty if the scheme cannot be changed."""
    response = access.response(request, pk)
    if not pending.can_amend(response.item, access.user(request)):
        return HttpResponse()
    context = {
        "choices": AmendmentChoices(response, _scheme(response)),
        "address": _address(request, "amend", pk),
    }
    return render(request, "amending/menu.html", context)


def amend(request: HttpRequest, pk: int) -> HttpResponse:
    author = access.author(request)
    response = access.response(request, pk)
    if request.POST.get("action") == "discard":
        pending.discard(response, author)
        messages.info(request, gettext("The scheme stays as it was."))
        return redirect(_way_back(request, response))
    if not pending.can_amend(response.item, author):
        messages.error(request, gettext("This question has no scheme that can be changed at the moment."))
        return redirect(_way_back(request, response))
    if request.method == "POST":
        return _act(request, response, amendment_form.read(request.POST, _scheme(response)))
    waiting = pending.of_answer(response, author)
    if not waiting:
        return _show(request, response, None)
    if waiting.is_overtaken:
        advice = gettext("See who moves by that version.")
        problem = f"{edits.saved_meanwhile(waiting.edit.stored)} {advice}"
        return _show(request, response, waiting.amendment, {"problem": problem})
    return _show(request, response, waiting.amendment, _preview(request, response, waiting))


def regrading(request: HttpRequest, pk: int) -> HttpResponse:
    """Leads back once the marks there follow the new scheme and learning, so that none is about to move."""
    response = access.response(request, pk)
    waiting = Response.objects.filter(item=response.item, decision=None).in_status(Status.WAITING)
    if _is_from_card(request):
        waiting = waiting.filter(pk=pk)
    back = _way_back(request, response)
    learning = background_tasks.of_kind(BackgroundTask.Kind.LEARN).filter(
        target=response.item_id, state__in=[State.PENDING, State.RUNNING]
    )
    if not waiting.exists() and not learning.exists():
        messages.success(request, gettext("The scheme is changed."))
        return redirect(back)
    context = {
        "assignment": response.item.assignment,
        "left": waiting.count(),
        "back": back,
        "no_worker": not workers.alive().exists(),
    }
    page = render(request, "amending/regrading.html", context)
    page["Refresh"] = "1"
    return page


def offered(request: HttpRequest, pk: int) -> HttpResponse:
    """A fragment for the question's screen, empty if there is nothing to offer. A POST declines one."""
    item = access.item(request, pk)
    teacher = access.user(request)
    if request.method == "POST":
        key = request.POST.get("declined", "")
        if not re.fullmatch("[0-9a-f]{16}", key):
            raise BadRequest("No offer is named.")
        offers.decline(item, teacher, key)
        if "HX-Request" not in request.headers:
            return redirect("marking", pk)
    found = offers.offers(item, teacher) if pending.can_amend(item, teacher) else []
    if not found:
        return HttpResponse()
    scheme = item.rubric.as_written.to_engine()
    shown = []
    for offer in found:
        start, end = offer.place
        text = offer.example.text
        shown.append(
            (offer, (text[:start], text[start:end], text[end:]), AmendmentChoices(offer.example, scheme))
        )
    return render(request, "amending/offers.html", {"item": item, "offers": shown})


def _act(request: HttpRequest, response: Response, amendment: Amendment) -> HttpResponse:
    author = access.user(request)
    action = request.POST.get("action")
    earlier = pending.of_answer(response, author)
    # A name that was let through once is not asked about again while those words stay.
    keep_names = "keep-names" in request.POST or bool(earlier and earlier.amendment.words == amendment.words)
    try:
        if action == "apply" and pending.apply(response, amendment, author):
            return redirect(_address(request, "amended", response.pk))
        waits = pending.propose(
            response, amendment, author, keep_names=keep_names, discard=action == "replace"
        )
    except InputError as error:
        trouble = {
            "problem": str(error),
            "asks_about_names": isinstance(error, pending.NamesAStudentError) or "keep-names" in request.POST,
            "keeps_names": "keep-names" in request.POST,
            "another_waits": isinstance(error, pending.AnotherEditWaitsError),
        }
        return _show(request, response, amendment, trouble)
    if not waits:
        return redirect(_address(request, "amended", response.pk))
    if action == "apply":
        why = gettext("It is not the change that was tried.")
        if earlier and earlier.is_overtaken:
            why = edits.saved_meanwhile(earlier.edit.stored)
        warning = gettext("Not applied yet. {reason} See who moves now, then apply it.")
        messages.warning(request, warning.format(reason=why))
    return redirect(_address(request, "amend", response.pk))


def _preview(request: HttpRequest, response: Response, waiting: pending.Pending) -> dict[str, Any]:
    author = access.user(request)
    preview = edits.preview(waiting.edit, author)
    phrase = tokens_of(waiting.amendment.words)
    places = places_of(phrase, tokens_of(response.text))
    marked_with_words = 0
    for text in (
        response.item.responses.filter(is_current=True).exclude(decision=None).values_list("text", flat=True)
    ):
        if any(not place.is_denied for place in places_of(phrase, tokens_of(text))):
            marked_with_words += 1
    own_moves = [move for move in preview.moves if move.response == response] if preview else []
    return {
        "preview": preview,
        "own_move": own_moves[0] if own_moves else None,
        "lacks_words": not places,
        "denies_words": bool(places) and all(place.is_denied for place in places),
        "marked_with_words": marked_with_words,
        "changes_the_bank": edits.changes_the_bank(waiting.edit, author),
        "no_worker": not workers.alive().exists(),
    }


def _show(
    request: HttpRequest, response: Response, amendment: Amendment | None, more: dict[str, Any] | None = None
) -> HttpResponse:
    """Without an amendment, the box starts with the whole answer, to be trimmed."""
    places = places_of(tokens_of(amendment.words), tokens_of(response.text)) if amendment else []
    context = {
        "assignment": response.item.assignment,
        "response": response,
        "answer_html": highlight(response.text, [[place.span for place in places]]),
        "choices": AmendmentChoices(response, _scheme(response)),
        "amendment": amendment,
        "words": amendment.words if amendment else tidy_words(response.text),
        "choice": amendment_form.choice_of(amendment) if amendment else "",
    }
    return render(request, "amending/page.html", context | (more or {}))


def _scheme(response: Response) -> plain.Question:
    return response.item.rubric.as_written.to_engine()


def _is_from_card(request: HttpRequest) -> bool:
    return request.GET.get("back") == "card"


def _address(request: HttpRequest, route: str, pk: int) -> str:
    return reverse(route, args=[pk], query={"back": "card"} if _is_from_card(request) else None)


def _way_back(request: HttpRequest, response: Response) -> str:
    if _is_from_card(request):
        return reverse("response", args=[response.pk])
    return reverse("marking", args=[response.item_id])
