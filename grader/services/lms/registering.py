"""Dynamic registration. An admin gives the LMS a secret address, which works once."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from pydantic import AliasChoices, AliasPath, BaseModel, Field
from pylti1p3.dynamic_registration import DynamicRegistration

from grader import addresses
from grader.errors import InputError
from grader.models import Event, Platform, User
from grader.services import audit, people
from grader.services.lms import platforms, requesting
from grader.services.lms.class_lists import MEMBERS_SCOPE
from grader.services.lms.messages import Address, Id
from grader.services.lms.sending import COLUMN_SCOPE, SCORE_SCOPE

INVITATION_LASTS = timedelta(days=3)

_NAME = "Facet Grader"
_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_CANVAS = "https://canvas.instructure.com/lti/"


@dataclass(frozen=True)
class ToolAddresses:
    login: str
    launch: str
    keys: str
    icon: str


class _PlatformConfiguration(BaseModel):
    issuer: Id
    authorization_endpoint: Address
    token_endpoint: Address
    jwks_uri: Address
    registration_endpoint: Address
    authorization_server: Address = ""

    @property
    def audience(self) -> str:
        """Canvas names its bare host here, and yet expects its token address."""
        return self.authorization_server if "://" in self.authorization_server else ""


class _Receipt(BaseModel):
    client_id: Id = Field(min_length=1)
    deployment: Id = Field(
        "", validation_alias=AliasChoices(AliasPath(_TOOL, "deployment_id"), "deployment_id")
    )


def invite(platform: Platform, admin: User) -> str:
    """The address's secret, which cannot be shown again."""
    secret = secrets.token_urlsafe(24)
    platform.invitation_digest = people.digest(secret)
    platforms.add(platform, admin)
    return secret


def invited(secret: str) -> QuerySet[Platform]:
    since = timezone.now() - INVITATION_LASTS
    return Platform.objects.filter(invitation_digest=people.digest(secret), is_on=True, created_at__gt=since)


def register(platform: Platform, configuration_url: str, token: str, tool: ToolAddresses) -> None:
    """Raises `LmsError` where the LMS fails or refuses."""
    if not addresses.is_secure(configuration_url):
        raise InputError(gettext("The LMS must be reached by HTTPS."))
    with requesting.asking():
        replies = _Exchange(platform, configuration_url, token, tool).register()
    try:
        with transaction.atomic():
            _store(platform, replies["configuration"], replies["receipt"])
    except IntegrityError:
        raise InputError(gettext("An LMS with this issuer and client ID is registered already.")) from None


def _store(platform: Platform, configuration: _PlatformConfiguration, receipt: _Receipt) -> None:
    waiting = Platform.objects.filter(pk=platform.pk).exclude(invitation_digest="")
    was_waiting = waiting.update(
        invitation_digest="",
        issuer=configuration.issuer,
        client_id=receipt.client_id,
        auth_url=configuration.authorization_endpoint,
        token_url=configuration.token_endpoint,
        key_set_url=configuration.jwks_uri,
        audience=configuration.audience,
        deployments=[receipt.deployment] if receipt.deployment else [],
    )
    if not was_waiting:
        raise InputError(gettext("This registration address has been used, or has run out."))
    audit.record(Event.Kind.ROLE, None, f"The LMS “{platform}” registered itself as {configuration.issuer}.")


class _Exchange(DynamicRegistration):
    client_name = _NAME
    description = "Marks short written answers, key idea by key idea."

    def __init__(self, platform: Platform, configuration_url: str, token: str, tool: ToolAddresses) -> None:
        self._platform = platform
        self._configuration_url = configuration_url
        self._token = token
        self._tool = tool

    def get_request_session(self) -> requesting.LmsSession:
        session = requesting.LmsSession()
        if self._token:  # Canvas wants it for the configuration too.
            session.headers["Authorization"] = f"Bearer {self._token}"
        return session

    def get_openid_configuration_endpoint(self) -> str:
        return self._configuration_url

    def get_registration_token(self) -> Any:
        return self._token or None

    def get_openid_configuration(self) -> dict[str, Any]:
        """Only the issuer, or the LMS that the admin named, may describe the issuer."""
        described = super().get_openid_configuration()
        configuration = _PlatformConfiguration.model_validate(described)
        trusted = [addresses.origin_of(configuration.issuer), *self._platform.origins]
        if addresses.origin_of(self._configuration_url) not in trusted:
            raise InputError(gettext("The LMS's configuration comes from another host than its issuer."))
        endpoints = (
            configuration.authorization_endpoint,
            configuration.token_endpoint,
            configuration.jwks_uri,
        )
        if not all(addresses.is_secure(endpoint) for endpoint in endpoints):
            raise InputError(gettext("The LMS must be reached by HTTPS."))
        return described

    def get_initiate_login_uri(self) -> str:
        return self._tool.login

    def get_jwks_uri(self) -> str:
        return self._tool.keys

    def get_redirect_uris(self) -> list[str]:
        return [self._tool.launch]

    def get_target_link_uri(self) -> str:
        return self._tool.launch

    def get_domain(self) -> str:
        return urlsplit(self._tool.launch).netloc

    def get_logo_uri(self) -> str:
        return self._tool.icon

    def get_scopes(self) -> list[str]:
        return [SCORE_SCOPE, COLUMN_SCOPE, MEMBERS_SCOPE]

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name", "email"]

    def get_messages(self) -> list[dict[str, Any]]:
        ours = {"label": _NAME, "target_link_uri": self._tool.launch}
        choosing = {
            "type": "LtiDeepLinkingRequest",
            "placements": ["ContentArea", _CANVAS + "assignment_selection"],
        }
        opening = {"type": "LtiResourceLinkRequest", "placements": [_CANVAS + "course_navigation"]}
        opening[_CANVAS + "visibility"] = "admins"  # In Canvas's sense, which takes in teachers.
        return [ours | choosing, ours | opening]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        data[_TOOL][_CANVAS + "privacy_level"] = "public"  # Or else a class list has no names.
        return data

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> dict[str, BaseModel]:
        return {
            "configuration": _PlatformConfiguration.model_validate(openid_configuration),
            "receipt": _Receipt.model_validate(openid_registration),
        }
