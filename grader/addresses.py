"""Reading the addresses of services, whose passwords people type as they are."""

import ipaddress
import os
import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

from grader.errors import SetupError

_WITH_LOGIN = re.compile(r"(?P<scheme>[\w+]+)://(?P<user>[^:/]*):(?P<password>.*)@(?P<rest>[^@]*)", re.DOTALL)
# An option's value may hold an @ of its own, as in host/name?user=ann@school.
_WITH_OPTIONS = re.compile(r"[\w+]+://([^/?#]*@)?[\w.-]*(:\d+)?/[^@?#]*\?\w+=.*")
_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[\da-f:]+\])(:\d+)?", re.ASCII | re.IGNORECASE)
_USUAL_PORTS = {"http": 80, "https": 443}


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


def origin_of(address: str) -> str:
    """Its scheme, host and port, as a browser writes them. Empty unless it is a web address."""
    try:
        parts = urlsplit(address)
        port = parts.port
    except ValueError:
        return ""
    if parts.scheme not in _USUAL_PORTS or not _HOST_AND_PORT.fullmatch(parts.netloc):
        return ""
    host = parts.netloc.lower().removesuffix(f":{port}")
    return f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")


def is_secure(address: str) -> bool:
    """Whether it is reached by HTTPS, or is on this computer."""
    origin = urlsplit(origin_of(address))
    return origin.scheme == "https" or is_loopback(origin.hostname or "")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _escaped(text: str) -> str:
    return quote(unquote(text, errors="surrogateescape"), safe="", errors="surrogateescape")
