"""The code flow with PKCE, state and nonce. Authlib does the protocol, and checks the ID token.

Nothing is kept between requests but what is in the browser's session, so a provider's new keys work at once.
"""

from typing import Any, TypedDict

from authlib.common.errors import OAuthError
from authlib.common.security import generate_token, is_secure_transport
from authlib.integrations.django_client import DjangoIntegration, DjangoOAuth2App
from authlib.integrations.requests_client import OAuth2Session
from authlib.oidc.discovery import get_well_known_url
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_noop
from joserfc.jwk import KeySet

from grader.models import IdentityProvider
from grader.services import transport
from grader.services.secret_files import SIGN_ON_SECRET
from grader.services.single_sign_on import identities
from grader.services.single_sign_on.identities import Identity
from grader.text import fingerprint
from grader.web.files import whole_address
from grader.web.single_sign_on import failures
from grader.web.single_sign_on.failures import ProviderError

CONNECT_SECONDS = 4.0
REPLY_SECONDS = 10.0
_MOST_SUBJECT_CHARACTERS = 255


class Errand(TypedDict, total=False):
    """Why someone went to the provider. It waits in their session, and is never sent there."""

    next: str
    own_account: int
    invited: int
    link_secret: str
    link_page: str


class _ProviderSession(OAuth2Session):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.default_timeout = (CONNECT_SECONDS, REPLY_SECONDS)
        self.max_redirects = 0  # A redirect could take the secret to another host.
        transport.prepare(self)


class _Client(DjangoOAuth2App):
    client_cls = _ProviderSession


def redirect_address(request: HttpRequest) -> str:
    return whole_address(request, reverse("sign-on-return"))


def begin(request: HttpRequest, provider: IdentityProvider, errand: Errand) -> str:
    """The address of the provider's login page."""
    options = {}
    if provider.issuer == identities.GOOGLE or identities.is_entra(provider.issuer):
        options["prompt"] = "select_account"  # A browser is often logged in to a private account too.
    redirect_uri = redirect_address(request)
    with failures.explained():
        client = _connect(provider)
        started = client.create_authorization_url(redirect_uri, **options)
    client.save_authorize_data(request, redirect_uri=redirect_uri, errand=errand, **started)
    return str(started["url"])


def errand_of(request: HttpRequest, provider: IdentityProvider) -> Errand | None:
    """None unless this browser began the sign-in, at this provider, and has not finished it."""
    waiting = _state_store(provider).get_state_data(request.session, request.GET.get("state"))
    return waiting["errand"] if waiting else None


def finish(request: HttpRequest, provider: IdentityProvider) -> Identity:
    issuers = [provider.issuer]
    if provider.issuer == identities.GOOGLE:
        issuers.append("accounts.google.com")  # Google's tokens may have either.
    with failures.explained():
        client = _connect(provider)
        token = client.authorize_access_token(request, claims_options={"iss": {"values": issuers}})
    # Without an ID token, "userinfo" would be whatever the reply held under that name.
    if "id_token" not in token or not _is_subject(token["userinfo"]["sub"]):
        raise ProviderError(failures.NOT_A_PROVIDER)
    return identities.from_claims(provider.issuer, token["userinfo"])


def check_connection(request: HttpRequest, provider: IdentityProvider) -> None:
    """Offers a made-up code, since most providers look at the secret before they refuse the code."""
    with failures.explained():
        client = _connect(provider)
        KeySet.import_key_set(client.fetch_jwk_set())
        try:
            client.fetch_access_token(redirect_address(request), code=generate_token())
        except OAuthError as error:
            if error.error in failures.CLIENT_REFUSALS:
                raise


def _connect(provider: IdentityProvider) -> _Client:
    secret = SIGN_ON_SECRET.secret_for(provider.registration)
    if not secret:
        raise ProviderError(gettext_noop("The client secret is not on this computer. Type it again."))
    client = _Client(
        _state_store(provider),
        client_id=provider.client_id,
        client_secret=secret,
        issuer=provider.issuer,
        server_metadata_url=get_well_known_url(provider.issuer, external=True),
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
    )
    metadata = client.load_server_metadata()
    _require_secure_endpoints(provider, metadata)
    methods = metadata.get("token_endpoint_auth_methods_supported") or []
    if "client_secret_post" in methods and "client_secret_basic" not in methods:
        client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return client


def _state_store(provider: IdentityProvider) -> DjangoIntegration:
    """It is named after the registration, so that one provider's code never goes to the next."""
    return DjangoIntegration(fingerprint(provider.registration))


def _require_secure_endpoints(provider: IdentityProvider, metadata: dict[str, Any]) -> None:
    is_local = provider.issuer.startswith("http:")
    for endpoint in ("authorization_endpoint", "token_endpoint", "jwks_uri"):
        if not is_secure_transport(metadata[endpoint], allow_loopback=is_local):
            message = gettext_noop("The provider's {endpoint} does not start with https://")
            raise ProviderError(message, endpoint=endpoint)


def _is_subject(subject: object) -> bool:
    return isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= _MOST_SUBJECT_CHARACTERS
