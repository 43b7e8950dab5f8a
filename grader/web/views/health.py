"""Whether the system is well: for a monitor, and for an admin."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from grader import __version__
from grader.models import BackgroundTask, Job, State, Suggestion
from grader.services import assignments
from grader.services.downloads import progress
from grader.services.downloads.catalogue import MULTILINGUAL
from grader.services.queue import workers
from grader.web import access


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        worker = workers.alive().exists()
    except Error:
        return JsonResponse({"database": False, "worker": False}, status=503)
    return JsonResponse({"database": True, "worker": worker}, status=200 if worker else 503)


def status(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    if request.method == "POST":
        assignments.retry_failed()
        return redirect("status")
    unfinished = [State.PENDING, State.RUNNING, State.HELD]
    failures = Job.objects.filter(state=State.FAILED).values(
        "item__assignment__course__name", "item__assignment__title"
    )
    suggestions = Suggestion.objects.order_by("pk")
    context = {
        "workers": workers.alive().order_by("name"),
        "answers": Job.objects.filter(state__in=unfinished).count(),
        "background_tasks": BackgroundTask.objects.filter(state__in=unfinished).count(),
        "failures": failures.annotate(count=Count("pk")).order_by("-count"),
        "latest": suggestions.values("engine_version", "mechanism", "created_at").last(),
        "multilingual": progress.of(MULTILINGUAL),
        "version": __version__,
        "database": connection.display_name,
    }
    return render(request, "people/status.html", context)
