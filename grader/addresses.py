"""Reading the addresses of services, whose passwords people type as they are."""

import os
import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

from grader.errors import SetupError

_WITH_LOGIN = re.compile(r"(?P<scheme>[\w+]+)://(?P<user>[^:/]*):(?P<password>.*)@(?P<rest>[^@]*)", re.DOTALL)
# An option's value may hold an @ of its own, as in host/name?user=ann@school.
_WITH_OPTIONS = re.compile(r"[\w+]+://([^/?#]*@)?[\w.-]*(:\d+)?/[^@?#]*\?\w+=.*")


def from_environment(variable: str) -> str:
    """With the login escaped, so that a /, #, ? or @ in a password does not end it."""
    address = os.environ.get(variable, "").strip()
    parts = _WITH_LOGIN.fullmatch(address)
    if not parts or _WITH_OPTIONS.fullmatch(address):
        return address
    return f"{parts['scheme']}://{_escaped(parts['user'])}:{_escaped(parts['password'])}@{parts['rest']}"


def split(address: str, complaint: str) -> SplitResult:
    """Requires a host, and a port that is a number."""
    try:
        parts = urlsplit(address)
        if parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass  # Its message may quote the password, so it must not become the cause of ours.
    raise SetupError(complaint)


def _escaped(text: str) -> str:
    return quote(unquote(text, errors="surrogateescape"), safe="", errors="surrogateescape")
