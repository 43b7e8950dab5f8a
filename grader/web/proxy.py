"""Ending the redirects that would never end behind a proxy which does not say how it was reached."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_noop

from grader.web.middleware import Handler

_COOKIE = "grader_sent_to_https"
_ADVICE = gettext_noop(
    "The proxy in front of Facet Grader does not set the header X-Forwarded-Proto, so Facet Grader cannot "
    "tell that this connection is secure. Tell your admin: the operator's guide has the settings."
)


def explain_endless_redirect(respond: Handler) -> Handler:
    def check(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        is_unmarked = settings.BEHIND_PROXY and "X-Forwarded-Proto" not in request.headers
        if not (is_unmarked and response.status_code == 301):
            return response
        if _COOKIE in request.COOKIES:  # A browser sends it only over HTTPS, so it has been there already.
            return HttpResponse(gettext(_ADVICE), content_type="text/plain; charset=utf-8", status=502)
        response.set_cookie(_COOKIE, "1", max_age=60, secure=True, httponly=True)
        response["Cache-Control"] = "no-store"
        return response

    return check
