"""Requests to an LMS: how they are made, and what a failure means. No error's own text is kept or logged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import requests
from django.core.cache import cache
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector, TServiceConnectorResponse
from requests.structures import CaseInsensitiveDict
from requests.utils import parse_header_links
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from grader import __version__, addresses
from grader.errors import GraderError
from grader.models import Platform, Trouble
from grader.services import transport
from grader.services.lms import keys
from grader.text import fingerprint, storable

CONNECT_SECONDS = 5
REPLY_SECONDS = 20
USUAL_PAUSE_SECONDS = 30
LONGEST_PAUSE_SECONDS = 24 * 60 * 60

_PASSING = (
    Trouble.UNREACHABLE,
    Trouble.INSECURE,
    Trouble.BUSY,
    Trouble.BROKEN,
    Trouble.UNEXPECTED,
    Trouble.KEY_REFUSED,
)
_BY_STATUS = {
    401: Trouble.KEY_REFUSED,
    404: Trouble.NOT_FOUND,
    408: Trouble.UNREACHABLE,
    409: Trouble.HAS_NEWER,
    410: Trouble.NOT_FOUND,
    429: Trouble.BUSY,
}
# So that one bad page does not lose a long list. A score is never sent again here: it needs a new time.
_READ_AGAIN = Retry(
    total=3,
    connect=0,
    read=0,
    other=0,
    allowed_methods=["GET"],
    status_forcelist=[500, 502, 504],
    backoff_factor=0.2,
    respect_retry_after_header=False,
    raise_on_status=False,
)


class LmsError(GraderError):
    def __init__(self, trouble: Trouble, reply: str = "", pause_seconds: float = 0) -> None:
        super().__init__(str(trouble.label))
        self.trouble = trouble
        self.reply = reply
        self.pause_seconds = pause_seconds

    @property
    def may_pass(self) -> bool:
        return self.trouble in _PASSING


class LmsSession(requests.Session):
    """The library sets no time limit, and would take a redirect to a login page for success."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = f"FacetGrader/{__version__}"
        transport.prepare(self, _READ_AGAIN)

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if not addresses.is_secure(request.url or ""):
            raise LmsError(Trouble.INSECURE)
        options.update(timeout=(CONNECT_SECONDS, REPLY_SECONDS), allow_redirects=False)
        reply = super().send(request, **options)
        if reply.status_code >= 300:
            raise _error_in(reply)
        return reply


class Connector(ServiceConnector):
    """Keeps access tokens for as long as they last, as Canvas asks."""

    def __init__(self, platform: Platform) -> None:
        super().__init__(registration_of(platform), LmsSession())
        self._holder = (platform.pk, platform.client_id, platform.token_url, keys.signing_key().public_pem)

    def _scope_key(self, scopes: Any) -> str:
        return "lti-token-" + fingerprint((self._holder, sorted(scopes)))

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token: str | None = cache.get(scope_key)
        return token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        cache.set(scope_key, access_token, timeout=float(expires_in) * 0.9)

    def forget_token(self, scopes: Sequence[str]) -> None:
        cache.delete(self._scope_key(scopes))

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            return super().get_access_token(scopes)
        except LmsError as error:
            if error.may_pass:
                raise
            raise LmsError(Trouble.KEY_REFUSED, error.reply) from None

    def make_service_request(
        self, scopes: Sequence[str], url: str, **options: Any
    ) -> TServiceConnectorResponse:
        try:
            reply = super().make_service_request(scopes, url, **options)
        except LmsError as error:
            if error.trouble == Trouble.KEY_REFUSED:
                self.forget_token(scopes)
            raise
        reply["next_page_url"] = _next_page(reply, url)
        return reply


def registration_of(platform: Platform) -> Registration:
    key = keys.signing_key()
    registration = Registration()
    registration.set_issuer(platform.issuer)
    registration.set_client_id(platform.client_id)
    registration.set_auth_login_url(platform.auth_url)
    registration.set_auth_token_url(platform.token_url)
    registration.set_auth_audience(platform.audience)
    registration.set_key_set_url(platform.key_set_url)
    registration.set_tool_private_key(key.private_pem)
    registration.set_tool_public_key(key.public_pem)
    return registration


@contextmanager
def asking() -> Iterator[None]:
    """Turns whatever goes wrong with a request into an `LmsError`."""
    try:
        yield
    except requests.exceptions.SSLError:
        raise LmsError(Trouble.INSECURE) from None
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, LtiServiceException):
        raise LmsError(Trouble.UNEXPECTED) from None  # The library takes a reply's shape on trust.
    except requests.RequestException:
        raise LmsError(Trouble.UNREACHABLE) from None
    except LtiException:
        raise LmsError(Trouble.NOT_OFFERED) from None


def _next_page(reply: TServiceConnectorResponse, url: str) -> str | None:
    """The library finds the link only where "next" is in quotation marks, and would cut a list short."""
    for link in parse_header_links(CaseInsensitiveDict(reply["headers"]).get("Link", "")):
        if link.get("rel", "").lower() == "next":
            if addresses.origin_of(link["url"]) != addresses.origin_of(url) or link["url"] == url:
                raise LmsError(Trouble.UNEXPECTED)
            return link["url"]
    return None


def _error_in(reply: requests.Response) -> LmsError:
    status = reply.status_code
    is_a_page = "html" in reply.headers.get("Content-Type", "")
    said = "" if is_a_page else " ".join(storable(reply.text[:280]).split())
    trouble = _BY_STATUS.get(status, Trouble.REFUSED)
    if status >= 500:
        trouble = Trouble.BUSY if "Retry-After" in reply.headers else Trouble.BROKEN
    elif status < 400:
        trouble = Trouble.UNEXPECTED
    elif status == 403 and "Rate Limit Exceeded" in reply.text:  # Canvas.
        trouble = Trouble.BUSY
    return LmsError(trouble, f"{status} {said}".strip(), _pause_in(reply) if trouble == Trouble.BUSY else 0)


def _pause_in(reply: requests.Response) -> float:
    try:
        seconds = Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return USUAL_PAUSE_SECONDS
    return min(max(seconds, 1), LONGEST_PAUSE_SECONDS)
