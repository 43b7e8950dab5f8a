"""What a provider says of a person. Each provider has its own way to vouch for an address."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from grader.text import printable, tidy

GOOGLE = "https://accounts.google.com"

_ENTRA_HOST = re.compile(r"login\.(partner\.)?microsoftonline\.(com|us|cn)|(login|sts)\.windows\.net")
# The number is the tenant of all personal Microsoft accounts.
_SHARED_TENANTS = {"common", "organizations", "consumers", "9188040d-6c67-4c5b-b112-36a304b66dad"}
_MOST_ADDRESS_CHARACTERS = 254
_MOST_NAME_CHARACTERS = 200


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str
    name: str
    shown_as: str
    verified_address: str  # In lower case. Empty unless the provider vouches for it.


def from_claims(issuer: str, claims: Mapping[str, Any]) -> Identity:
    """The claims are those of an ID token that has been checked."""
    name = _text(claims, "name")
    shown_as = _text(claims, "email") or _text(claims, "preferred_username") or name or claims["sub"]
    return Identity(issuer, claims["sub"], name, shown_as, _verified_address(issuer, claims))


def is_entra(issuer: str) -> bool:
    return bool(_ENTRA_HOST.fullmatch(urlsplit(issuer).hostname or ""))


def is_shared_entra_tenant(issuer: str) -> bool:
    tenant = urlsplit(issuer).path.strip("/").split("/")[0]
    return is_entra(issuer) and tenant.lower() in _SHARED_TENANTS


def _verified_address(issuer: str, claims: Mapping[str, Any]) -> str:
    # Entra sends no `email_verified`. Its optional `xms_edov` says that the domain's owner is verified.
    if claims.get("email_verified", claims.get("xms_edov")) not in (True, "true", "1"):
        return ""
    # A private Google account keeps a school address that it once verified. Only a managed one has `hd`.
    if issuer == GOOGLE and not claims.get("hd"):
        return ""
    address = claims.get("email")
    # Outside ASCII, two addresses can be the same in lower case.
    if not isinstance(address, str) or not address.isascii() or len(address) > _MOST_ADDRESS_CHARACTERS:
        return ""
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address.lower()


def _text(claims: Mapping[str, Any], claim: str) -> str:
    value = claims.get(claim)
    if not isinstance(value, str):
        return ""
    return tidy(printable(value))[:_MOST_NAME_CHARACTERS]
