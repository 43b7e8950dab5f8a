"""Whose grade has reached the LMS, whose has not, and why."""

from collections import Counter

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from grader.models import Trouble
from grader.services.lms import deliveries, placements
from grader.services.lms.scores import Hold
from grader.services.queue import workers
from grader.web import access

_ORDER = ("failed", "waiting", "outside", "held", "left", "sent")


@require_POST
def add_column(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.assignment(request, pk)
    chosen = request.POST.get("lms_course", "")
    if not chosen.isdecimal():
        raise BadRequest("No course of an LMS is chosen.")
    lms_course = get_object_or_404(assignment.course.lms_courses, pk=chosen[:18])
    if not lms_course.placements.filter(assignment=assignment).exists():
        placements.place(lms_course, assignment, access.user(request))
    return redirect("share", pk)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    placement = access.placement(request, pk)
    teacher = access.user(request)
    name, _, state = request.POST.get("switch", "").partition(" ")
    if name == "sending":
        deliveries.set_sending(placement, state == "on", teacher)
    elif name == "zero":
        deliveries.set_missing_is_zero(placement, state == "on", teacher)
    elif name == "retry":
        deliveries.retry(placement)
    elif name == "column":
        placements.ask_for_new_column(placement, teacher)
    if request.method == "POST":
        return redirect("lms-scores", pk)
    rows = sorted(deliveries.rows_of(placement), key=lambda row: _ORDER.index(row.stage))
    platform = placement.lms_course.platform
    context = {
        "assignment": placement.assignment,
        "placement": placement,
        "lms_course": placement.lms_course,
        "rows": rows,
        "counts": Counter(row.stage for row in rows),
        "is_under_way": placement.is_sending and any(row.stage == "waiting" for row in rows),
        "may_lack_column": placement.deliveries.filter(
            trouble__in=[Trouble.NOT_FOUND, Trouble.NO_COLUMN]
        ).exists(),
        "has_missing": any(row.wanted.hold == Hold.MISSING for row in rows),
        "is_cut_off": not platform.is_on or placement.lms_course.deployment not in platform.deployments,
        "paused_until": platform.paused_until if platform.paused_until > timezone.now() else None,
        "no_worker": not workers.alive().exists(),
    }
    return render(request, "lms/scores.html", context)
