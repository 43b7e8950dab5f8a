"""Every form is safe to send twice: a double click, a reload or a retry changes nothing more.

Django masks the CSRF token afresh for each page that it draws, so the token names the page. A form that
changes something leaves a receipt. The same form from the same page is then not acted on, and is led to
where the first one led. A form that changed nothing, such as one with a mistake in it, is simply run again.
"""

import hashlib
import hmac
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.urls import NoReverseMatch, Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect
from filelock import FileLock

from grader.models import Receipt
from grader.models.json_types import Destination
from grader.web.middleware import Handler

_WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"')
# Writing to these twice does no harm.
_HARMLESS_TABLES = {
    "grader_receipt",
    "grader_throttle",
    "grader_viewing",
    "grader_backgroundtask",
    "grader_download",
}
_ADDRESS_HEADERS = ("Location", "HX-Redirect", "HX-Push-Url", "HX-Replace-Url")


def act_once(respond: Handler) -> Handler:
    def check(request: HttpRequest) -> HttpResponse:
        token = _page_token(request)
        if not token:
            return respond(request)
        receipt = Receipt(page=hashlib.sha256(token).hexdigest(), form=_digest(request, token))
        # The second of two clicks waits here. Unlike a row's, this lock ends when its process dies.
        with FileLock(settings.HOME / "locks" / receipt.page[:2]):
            earlier = Receipt.objects.filter(page=receipt.page, form=receipt.form).first()
            if earlier and not _lost_its_login(request):
                return _repeat(request, earlier)
            return _respond_with_receipt(request, respond, receipt)

    return check


def _page_token(request: HttpRequest) -> bytes:
    """Empty for a program that sends the cookie's own token, which is the same for all pages."""
    try:
        token = request.POST.get("csrfmiddlewaretoken", "")
    except UnreadablePostError:
        return b""
    return token.encode() if len(token) == CSRF_TOKEN_LENGTH else b""


def _digest(request: HttpRequest, token: bytes) -> str:
    """Keyed by the token, which is not stored, so that nobody can test guesses at a password against it."""
    parts: list[object] = [request.get_full_path(), sorted(request.POST.lists())]
    for name, files in request.FILES.lists():
        for file in files:
            content = hashlib.sha256()
            for chunk in file.chunks():
                content.update(chunk)
            file.seek(0)
            parts.append((name, file.name, content.hexdigest()))
    return hmac.new(token, ascii(parts).encode(), "sha256").hexdigest()


def _lost_its_login(request: HttpRequest) -> bool:
    """The browser drops the reply to the first of two clicks, and with it the cookie that logs it in."""
    return request.path == reverse("login") and not request.user.is_authenticated


def _respond_with_receipt(request: HttpRequest, respond: Handler, receipt: Receipt) -> HttpResponse:
    has_written = False

    def store_with_each_change(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        """In the change's own transaction, so that a rollback or a crash keeps both or neither."""
        nonlocal has_written
        write = _WRITE.match(sql)
        if write and write[1] not in _HARMLESS_TABLES:
            has_written = True
            Receipt.objects.bulk_create(
                [receipt],
                update_conflicts=True,
                unique_fields=["page"],
                update_fields=["form", "led_to", "sent_at"],
            )
        return execute(sql, *arguments)

    with connection.execute_wrapper(store_with_each_change):
        response = respond(request)
    if has_written:
        stored = Receipt.objects.filter(page=receipt.page, form=receipt.form)
        if _may_run_again(response):
            stored.delete()
        else:
            stored.update(led_to=_destination(request, response))
        # Older forms cannot be sent again, since their login has ended.
        too_old = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        Receipt.objects.filter(sent_at__lt=too_old).delete()
    return response


def _may_run_again(response: HttpResponse) -> bool:
    """A failure is worth another try, and a download or a script's data is asked for again."""
    is_page = response.get("Content-Type", "text/html").startswith("text/html")
    return response.status_code >= 400 or not is_page or "Content-Disposition" in response


def _destination(request: HttpRequest, response: HttpResponse) -> Destination:
    """Only row numbers are kept of an address. Its other parts can be a student's link or name."""
    addresses = [response[header] for header in _ADDRESS_HEADERS if header in response]
    if not addresses:
        return {"is_empty": response.status_code == 204}
    address = urlsplit(addresses[0])
    try:
        route = resolve(address.path)
    except Resolver404:
        return {}
    return {
        "route": route.view_name,
        "ids": {name: value for name, value in route.kwargs.items() if isinstance(value, int)},
        "others": [name for name, value in route.kwargs.items() if not isinstance(value, int)],
        "keeps_query": bool(address.query) and address.query == request.META.get("QUERY_STRING"),
    }


def _repeat(request: HttpRequest, earlier: Receipt) -> HttpResponse:
    is_htmx = "HX-Request" in request.headers
    address = _address(request, earlier.led_to)
    if earlier.led_to.get("is_empty") or (is_htmx and not address):
        return HttpResponse(status=204)
    messages.info(request, gettext("That was sent twice, and only the first one counted."))
    if is_htmx:
        return HttpResponseClientRedirect(address)
    return redirect(address or _page_of_the_form(request))


def _address(request: HttpRequest, led_to: Destination) -> str:
    """What the receipt leaves out is taken from the request itself."""
    try:
        own = resolve(request.path_info).kwargs
        parts = led_to["ids"] | {name: own[name] for name in led_to["others"]}
        path = reverse(led_to["route"], kwargs=parts)
    except (KeyError, NoReverseMatch):
        return ""
    return f"{path}?{request.META['QUERY_STRING']}" if led_to["keeps_query"] else path


def _page_of_the_form(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else reverse("home")
