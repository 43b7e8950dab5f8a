"""Requests to an OpenAI-compatible server. No message quotes a reply, which could hold a key or an answer."""

import asyncio
import re
import ssl
from dataclasses import dataclass, field
from typing import Any, TypeVar

import httpx2
from django.utils.translation import gettext, gettext_noop
from pydantic import BaseModel, Field, ValidationError

from grader.errors import GraderError

CONNECT_SECONDS = 10
REPLY_SECONDS = 180.0  # For the whole exchange, however slowly its bytes arrive.
MOST_REPLY_BYTES = 256_000

_REFUSALS = {
    401: gettext_noop("The server refused the API key, or needs one."),
    403: gettext_noop("The server refused the request. Check the API key, and who may use the server."),
    404: gettext_noop("The server has no such model, or no OpenAI-compatible API at this address."),
    405: gettext_noop("The server has no OpenAI-compatible API at this address."),
    429: gettext_noop("The server is too busy."),
    502: gettext_noop("The server's proxy could not reach it."),
    503: gettext_noop("The server is busy, or still loading its model."),
}


class ReaderError(GraderError):
    """A request brought no reading. The message is for the admin, and is logged and stored in English."""


class OutageError(ReaderError):
    """The server would have taken no answer."""


class StalledError(ReaderError):
    """The server hung or broke down, and this answer may or may not be the cause."""


class UnusableError(ReaderError):
    """The server works, and what it said of this answer is no reading."""


@dataclass(frozen=True)
class Server:
    address: str
    key: str = field(default="", repr=False)


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Model(BaseModel):
    id: str


class _Models(BaseModel):
    data: list[_Model] | None  # Ollama gives null where it has none.


Shape = TypeVar("Shape", bound=BaseModel)


def translated_problem(stored: str) -> str:
    """A `ReaderError`'s message in the page's language. It holds at most one number, and no other value."""
    number = re.search(r"\d+", stored)
    if not number:
        return gettext(stored)
    return gettext(stored.replace(number[0], "{number}", 1)).format(number=number[0])


def complete(server: Server, request: dict[str, Any]) -> str:
    completion = _call(server, "POST", "chat/completions", request, _Completion)
    return completion.choices[0].message.content or ""


def list_models(server: Server) -> list[str]:
    listed = _call(server, "GET", "models", None, _Models)
    return [model.id for model in listed.data or []]


def _call(server: Server, method: str, path: str, body: dict[str, Any] | None, shape: type[Shape]) -> Shape:
    try:
        reply = asyncio.run(_exchange(server, method, path, body))
    except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
        raise OutageError(_why_not_connected(error)) from None
    except TimeoutError:
        problem = gettext_noop("The server did not finish its reply in {number} seconds.")
        raise StalledError(problem.format(number=f"{REPLY_SECONDS:g}")) from None
    except httpx2.HTTPError:
        raise StalledError(gettext_noop("The server broke off its reply, or does not speak HTTP.")) from None
    try:
        return shape.model_validate_json(reply)
    except ValidationError:
        raise OutageError(
            gettext_noop("Something answers at this address, but not as an OpenAI-compatible API.")
        ) from None


async def _exchange(server: Server, method: str, path: str, body: dict[str, Any] | None) -> bytes:
    """Asynchronous for the sake of one deadline. The library's own limits start again with each byte."""
    headers = {"Accept-Encoding": "identity"}  # A compressed reply could swell past the limit.
    if server.key:
        headers["Authorization"] = f"Bearer {server.key}"
    # Text goes to the host that the pages name: through no proxy, and after no redirect.
    client = httpx2.AsyncClient(
        headers=headers,
        trust_env=False,
        follow_redirects=False,
        verify=httpx2.create_ssl_context(),  # Which still heeds SSL_CERT_FILE.
        timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
    )
    address = f"{server.address}/{path}"
    async with asyncio.timeout(REPLY_SECONDS), client, client.stream(method, address, json=body) as reply:
        _require_success(reply.status_code)
        received = bytearray()
        async for chunk in reply.aiter_raw():
            received += chunk
            if len(received) > MOST_REPLY_BYTES:
                problem = gettext_noop("The reply was longer than {number} kB.")
                raise UnusableError(problem.format(number=MOST_REPLY_BYTES // 1000))
        return bytes(received)


def _require_success(status: int) -> None:
    if 200 <= status < 300:
        return
    if 300 <= status < 400:
        raise OutageError(
            gettext_noop("The server redirects to another address, which is not followed. Give that one.")
        )
    if status in _REFUSALS:
        raise OutageError(_REFUSALS[status])
    if status >= 500:
        problem = gettext_noop("The server failed (error {number}). Its own log says why.")
        raise StalledError(problem.format(number=status))
    problem = gettext_noop(
        "The server rejected the request (error {number}). "
        "It may lack structured output, or the text may be too long for its model."
    )
    raise UnusableError(problem.format(number=status))


def _why_not_connected(error: BaseException | None) -> str:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return gettext_noop(
                "The computer that runs Facet Grader does not trust the server's certificate."
            )
        if isinstance(error, ssl.SSLError):
            return gettext_noop("The server does not speak HTTPS. Try its address with http:// instead.")
        error = error.__cause__ or error.__context__
    return gettext_noop("Nothing answers at this address. Check it, and that the server is running.")
