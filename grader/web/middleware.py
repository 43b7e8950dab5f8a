from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django_htmx.http import HttpResponseClientRedirect

from grader.formats.text import MOST_BYTES
from grader.paper.limits import MOST_MEGABYTES

_ROOM_FOR_THE_FORM = 1_000_000

Handler = Callable[[HttpRequest], HttpResponse]


def content_policy(framed_by: Sequence[str] = (), posts_to: Sequence[str] = ()) -> str:
    """Both are lists of origins."""
    ancestors = " ".join(framed_by) or "'none'"
    targets = " ".join(["'self'", *posts_to])
    return (
        f"default-src 'self'; base-uri 'none'; form-action {targets}; "
        f"frame-ancestors {ancestors}; object-src 'none'"
    )


def page_headers(respond: Handler) -> Handler:
    def add_headers(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", content_policy())
        response["Cache-Control"] = "no-store"  # "Back" must show today's grades, and nothing after logout.
        return response

    return add_headers


def refuse_unusable(respond: Handler) -> Handler:
    """Before the body is read to disk, and before PostgreSQL meets a NUL, which it cannot compare."""

    def check(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MOST_BYTES + _ROOM_FOR_THE_FORM:
            most_bytes = MOST_MEGABYTES * 1_000_000 if _is_for_scans(request) else MOST_BYTES
            if int(length) > most_bytes + _ROOM_FOR_THE_FORM:
                return render(request, "413.html", {"megabytes": most_bytes // 1_000_000}, status=413)
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return render(request, "400.html", status=400)
        return respond(request)

    return check


def _is_for_scans(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).url_name == "upload-scans"
    except Resolver404:
        return False


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *arguments: Any) -> Any:
        """The API has tokens of its own."""
        is_api = request.resolver_match and request.resolver_match.namespace == "api"
        return None if is_api else super().process_view(request, *arguments)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        """After logging in, the teacher returns to the page, never to a form's target."""
        if request.method == "GET" and "HX-Request" not in request.headers:
            return super().handle_no_permission(request, view_func)
        if request.method == "POST" and "HX-Request" in request.headers:
            return HttpResponse(status=401)  # The page says so, and keeps what was typed.
        login = redirect_to_login(urlsplit(request.headers.get("Referer", "/")).path)
        if request.method == "POST":
            login["Location"] += "&unsaved=1"
        return HttpResponseClientRedirect(login["Location"]) if "HX-Request" in request.headers else login
