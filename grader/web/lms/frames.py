"""Frames. Only a launch's pages and those opened with a pass may be in one, and only in an LMS's."""

from django.http import HttpRequest, HttpResponse

from grader.services.lms import passes, platforms
from grader.web.middleware import Handler, content_policy

_FRAMED_PATHS = ("/lti/", f"/s/{passes.PREFIX}")


def allow(respond: Handler) -> Handler:
    """By path, so that error pages show in the frame too."""

    def add_headers(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        origins = platforms.framing_origins() if request.path.startswith(_FRAMED_PATHS) else []
        if origins:
            del response["X-Frame-Options"]
            response.setdefault("Content-Security-Policy", content_policy(framed_by=origins))
            response["Cross-Origin-Opener-Policy"] = "unsafe-none"  # An LMS may use a window for a frame.
        return response

    return add_headers


def may_be_framed(request: HttpRequest) -> bool:
    destination = request.headers.get("Sec-Fetch-Dest")
    if destination is None:  # An older browser does not say.
        return "text/html" in request.headers.get("Accept", "")
    return destination != "document"


def is_from_our_page(request: HttpRequest) -> bool:
    """Stands in for Django's check against forgery, which needs a cookie."""
    return request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
