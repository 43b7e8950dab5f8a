"""What people see when there is no room to store their work."""

import sys
from typing import Any

from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_noop

from grader import disk
from grader.services.queue import sweeping
from grader.web.middleware import Handler

INSUFFICIENT_STORAGE = 507
MESSAGE = gettext_noop(
    "The disk of the computer that runs Facet Grader is full, so that was not saved. "
    "Your earlier work is safe. Free some space, or tell your admin, then try again."
)
_RAN_OUT = "grader.disk_ran_out"


def explain(respond: Handler) -> Handler:
    def replace_error_page(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if not request.META.get(_RAN_OUT):
            return response
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": MESSAGE}, status=INSUFFICIENT_STORAGE)
        message = gettext(MESSAGE)
        if "HX-Request" in request.headers:  # The page shows it, and keeps what was typed.
            return HttpResponse(
                message, content_type="text/plain; charset=utf-8", status=INSUFFICIENT_STORAGE
            )
        return HttpResponse(render_to_string("507.html", {"message": message}), status=INSUFFICIENT_STORAGE)

    return replace_error_page


@receiver(got_request_exception)
def _note_the_cause(request: HttpRequest | None = None, **_: Any) -> None:
    """The signal also covers errors outside the view, as in saving a session or receiving a file."""
    if request and disk.ran_out(sys.exception()):
        request.META[_RAN_OUT] = True


def for_templates(request: HttpRequest) -> dict[str, Any]:
    return {"disk_is_full": sweeping.has_no_room}  # Not called unless a template uses it.
