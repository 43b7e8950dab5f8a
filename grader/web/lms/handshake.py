"""The two requests of a launch, which pylti1p3 builds and verifies.

It leaves three things to us: using a nonce only once, refusing a token that is meant for others too, and
knowing that both requests came from one browser where the frame has no cookies.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.contrib.django.oidc_login import DjangoOIDCLogin
from pylti1p3.cookie import CookieService
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, OIDCException
from pylti1p3.registration import Registration
from pylti1p3.session import SessionService
from pylti1p3.tool_config.abstract import ToolConfAbstract

from grader.errors import InputError
from grader.models import Launch, Platform
from grader.services.lms import launches, platforms, requesting
from grader.services.lms.messages import LaunchMessage
from grader.services.lms.requesting import LmsError

# The nonce shows that a token is fresh, and an LMS's clock may be a little ahead of ours.
_TOKEN_CHECKS = {"require": ["exp", "iat"], "verify_aud": False, "verify_iat": False, "verify_nbf": False}
_KINDS = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")


@dataclass(frozen=True)
class BegunLogin:
    state: str
    auth_url: str


def begin(request: HttpRequest, launch_url: str) -> BegunLogin:
    platform = _named_platform(request.POST or request.GET)
    states: Any = _KnownState()
    nonces: Any = _OneUseNonce()
    configuration: Any = _OnePlatform(platform)
    login = DjangoOIDCLogin(request, configuration, session_service=nonces, cookie_service=states)
    try:
        auth_url = login.get_redirect_object(launch_url).get_redirect_url()
    except OIDCException:
        raise InputError(gettext("The LMS's message is incomplete.")) from None
    launches.begin(platform, states.state, nonces.nonce)
    return BegunLogin(states.state, auth_url)


def verify(request: HttpRequest, launch: Launch) -> tuple[LaunchMessage, Mapping[str, object]]:
    """The caller has made sure that this browser began the launch. Returns the message, and its claims."""
    platform = launch.platform
    configuration = _OnePlatform(platform)
    verifier = DjangoMessageLaunch(
        request,
        configuration,
        session_service=_OneUseNonce(launch),
        cookie_service=_KnownState(launch.state),
        requests_session=requesting.LmsSession(),
    )
    verifier.set_jwt_verify_options(_TOKEN_CHECKS)  # type: ignore[arg-type]
    try:
        with requesting.asking():
            claims = _claims(verifier, configuration)
            message = LaunchMessage.model_validate(claims)
    except LmsError:
        raise InputError(gettext("The LMS's message, or its keys, could not be read.")) from None
    is_for_us_alone = claims["aud"] in (platform.client_id, [platform.client_id])
    if (
        not is_for_us_alone
        or claims.get("azp") not in (None, platform.client_id)
        or message.kind not in _KINDS
    ):
        raise InputError(_not_valid())
    return message, claims


def _claims(verifier: DjangoMessageLaunch, configuration: "_OnePlatform") -> Mapping[str, Any]:
    try:
        return verifier.validate().get_launch_data()
    except LtiException:
        if configuration.refused_deployment:
            platforms.note_refused_deployment(configuration.platform, configuration.refused_deployment)
            problem = gettext("An admin of Facet Grader has yet to allow this deployment.")
            raise InputError(problem) from None
        raise InputError(_not_valid()) from None


def _not_valid() -> str:
    return gettext("The LMS's message has run out, is not meant for this tool, or is not signed by the LMS.")


def _named_platform(given: Mapping[str, Any]) -> Platform:
    """The client id is optional, so the deployment may have to tell two registrations apart."""
    candidates = [platform for platform in platforms.usable() if platform.issuer == given.get("iss")]
    if given.get("client_id"):
        candidates = [platform for platform in candidates if platform.client_id == given["client_id"]]
    if len(candidates) > 1:
        deployment = given.get("lti_deployment_id")
        candidates = [platform for platform in candidates if deployment in platform.deployments]
    if len(candidates) != 1:
        raise InputError(gettext("This LMS is not registered with Facet Grader."))
    return candidates[0]


class _OnePlatform(ToolConfAbstract[Any]):
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.refused_deployment = ""

    def find_registration_by_issuer(self, iss: str, *arguments: Any, **options: Any) -> Registration:
        if iss != self.platform.issuer:
            raise LtiException
        return requesting.registration_of(self.platform)

    def find_deployment(self, iss: str, deployment_id: str) -> Deployment | None:
        """The library asks once it has verified the signature."""
        if str(deployment_id) in self.platform.deployments:
            return Deployment().set_deployment_id(deployment_id)
        self.refused_deployment = str(deployment_id)
        return None

    find_registration_by_params = find_registration_by_issuer
    find_deployment_by_params = find_deployment  # type: ignore[assignment]


class _KnownState(CookieService):
    def __init__(self, state: str = "") -> None:
        self.state = state

    def get_cookie(self, name: str) -> str:
        return self.state

    def set_cookie(self, name: str, value: str | int, exp: int | None = None) -> None:
        self.state = str(value)


class _OneUseNonce(SessionService):
    """It keeps nothing else, where the library would keep each launch so that it can be sent again."""

    def __init__(self, launch: Launch | None = None) -> None:
        self._launch = launch
        self.nonce = ""

    def save_nonce(self, nonce: str) -> None:
        self.nonce = nonce

    def check_nonce(self, nonce: str) -> bool:
        return self._launch is not None and launches.use_nonce(self._launch, nonce)

    def _get_value(self, key: str) -> None:
        return None

    def _set_value(self, key: str, value: object) -> None:
        return None
