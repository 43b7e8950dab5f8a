"""The notice about a model that is being downloaded."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from grader.services.downloads import progress, requesting
from grader.services.downloads.catalogue import MODELS


def notice(request: HttpRequest, name: str) -> HttpResponse:
    """A GET is the notice polling for itself. A POST tries a failed download again."""
    if name not in MODELS:
        raise Http404
    if request.method == "POST":
        requesting.try_again(name)
        if "HX-Request" not in request.headers:
            back = request.POST.get("back", "")
            is_own_page = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
            return redirect(back if is_own_page else "home")
    context = {"progress": progress.of(name), "polls": True, "shows_arrival": True}
    return render(request, f"downloads/{name}.html", context)
