"""Marking a whole question on one screen."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django_htmx.http import HttpResponseClientRedirect, replace_url

from grader.models import Item, Response, Status, User
from grader.services.review import groups, notes
from grader.web import access
from grader.web.marking import actions, form, layout
from grader.web.marking.form import ScreenForm, ScreenVerb
from grader.web.scheme_summary import SchemeSummary

MOST_ANSWERS = 5_000


def screen(request: HttpRequest, pk: int) -> HttpResponse:
    item = access.item(request, pk)
    if request.method == "POST":
        return _act(request, item, form.read(request.POST))
    if "waiting" not in request.GET:
        return _page(request, item)
    if _is_waiting(item):
        return HttpResponse(status=204)
    return render(request, "marking/ready.html", {"item": item})


def _is_waiting(item: Item) -> bool:
    """For a worker to grade or to group some of the answers."""
    if Response.objects.filter(item=item).in_status(Status.WAITING).exists():
        return True
    return groups.ask_for_meanings([item])


def _page(request: HttpRequest, item: Item) -> HttpResponse:
    assignment = item.assignment
    is_too_large = item.responses.filter(is_current=True).count() > MOST_ANSWERS
    queued = Response.objects.filter(item__assignment=assignment).in_queue()
    left_by_item = dict(queued.values_list("item").annotate(Count("pk")).order_by())
    items = list(assignment.items.select_related("rubric"))
    later = [other for other in items if other.position > item.position and not other.is_dropped]
    summaries = []
    for reference in item.rubric.references.all():
        summaries.append(SchemeSummary(reference.to_engine(), item.rubric.points))
    context = {
        "assignment": assignment,
        "item": item,
        "questions": [(other, left_by_item.get(other.pk, 0)) for other in items],
        "next_item": later[0] if later else None,
        "summaries": summaries,
        "idea_numbers": range(1, max((len(summary.points) for summary in summaries), default=0) + 1),
        "sections": [] if is_too_large else layout.sections(item, access.user(request)),
        "most_answers": MOST_ANSWERS if is_too_large else None,
        "is_waiting": not is_too_large and _is_waiting(item),
        "can_amend": access.user(request).can_author and not assignment.course.is_archived,
        "comments": notes.usual_comments(item),
        "left": left_by_item.get(item.pk, 0),
        "added": "[]",
        "words": layout.button_words(),
    }
    return render(request, "marking/page.html", context)


def _act(request: HttpRequest, item: Item, posted: ScreenForm) -> HttpResponse:
    teacher = access.user(request)
    address = reverse("marking", args=[item.pk])
    is_htmx = "HX-Request" in request.headers
    if posted.verb == ScreenVerb.TOGGLE_NAMES:
        teacher.hides_names = not teacher.hides_names
        teacher.save(update_fields=["hides_names"])
        return HttpResponseClientRedirect(address) if is_htmx else redirect(address)

    report = actions.act(item, teacher, posted)
    if not is_htmx:
        _leave_messages(request, report, posted)
        is_from_export = request.GET.get("from") == "export"
        return redirect("export", item.assignment_id) if is_from_export else redirect(address)
    context = {
        "assignment": item.assignment,
        "item": item,
        "report": report,
        "added": form.write_added_comments(report.added_comments),
        "left": Response.objects.filter(item=item).in_queue().count(),
        "is_edited": posted.rubric_id != item.rubric_id,
        "is_reply": True,
        "words": layout.button_words(),
    }
    context |= _changes(item, teacher, posted)
    # The address is also where the same form leads if it is sent again.
    return replace_url(render(request, "marking/changes.html", context), address)


def _changes(item: Item, teacher: User, posted: ScreenForm) -> dict[str, Any]:
    """The blocks whose answers no longer stand as they were shown, whoever changed them."""
    if posted.max_score != item.rubric.points:
        return {}  # They would be out of other points than the rest of the page.
    checksums = form.present_checksums(item)
    changed = []
    changed_ids: list[int] = []
    for block in posted.blocks:
        if block.has_changed(checksums):
            changed.append(block)
            changed_ids += block.tokens
    cards = {card.response.pk: card for card in layout.cards(item, teacher, changed_ids)}
    blocks = []
    for block in changed:
        members = [cards[response_id] for response_id in block.tokens if response_id in cards]
        blocks.append(layout.ScreenBlock(block.number, block.section, members))
    return {"blocks": blocks, "newcomers": len(checksums.keys() - posted.states.keys())}


def _leave_messages(request: HttpRequest, report: actions.Report, posted: ScreenForm) -> None:
    if report.done:
        messages.info(request, report.done)
    for problem in report.problems:
        messages.error(request, problem)
    if report.conflicting:
        count = len(report.conflicting)
        warning = ngettext(
            "{count} answer was marked by someone meanwhile, and did not get your mark.",
            "{count} answers were marked by someone meanwhile, and did not get your mark.",
            count,
        )
        messages.warning(request, warning.format(count=count))
    if posted.comment and not report.went_well:
        messages.warning(request, gettext("Your comment was: “{comment}”").format(comment=posted.comment))
