"""For admins: the audit log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grader.models import Event
from grader.web import access

PAGE = 100


def page(request: HttpRequest) -> HttpResponse:
    access.admin(request)
    events = Event.objects.select_related("actor", "course")
    kind = request.GET.get("kind")
    if kind:
        events = events.filter(kind=kind)
    context = {"page": Paginator(events, PAGE).get_page(request.GET.get("page")), "kinds": Event.Kind.choices}
    return render(request, "people/audit.html", context)
