"""Naming what went wrong with the provider. No message quotes a reply's text, which could hold a secret."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import requests
from authlib.common.errors import OAuthError
from authlib.integrations.base_client.errors import InvalidIDTokenError, MismatchingIssuerError
from django.utils.translation import gettext, gettext_noop
from joserfc.errors import JoseError

from grader.errors import GraderError

CLIENT_REFUSALS = ("invalid_client", "unauthorized_client")  # Keycloak gives the second for a wrong secret.

NOT_A_PROVIDER = gettext_noop(
    "Something answers at the issuer's address, but not as an OpenID Connect provider."
)
# Authlib takes the shape of a reply on trust.
_MALFORMED_REPLY = (ValueError, TypeError, LookupError, AttributeError, JoseError)


class ProviderError(GraderError):
    """The message is for the admin. As a string it is in English, for the log."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message.format(**values))
        self.message = message
        self.values = values

    def translated(self) -> str:
        return gettext(self.message).format(**self.values)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OAuthError as error:
        raise _refusal(error) from None
    except requests.JSONDecodeError:
        raise ProviderError(NOT_A_PROVIDER) from None
    except requests.RequestException as error:
        raise _failed_request(error) from None
    except _MALFORMED_REPLY:
        raise ProviderError(NOT_A_PROVIDER) from None


def _refusal(error: OAuthError) -> ProviderError:
    code = str(error.error) if re.fullmatch("[a-z_]{1,40}", str(error.error)) else "unknown"
    if isinstance(error, MismatchingIssuerError):
        message = gettext_noop(
            "The provider calls itself by another issuer. Copy “issuer” exactly from its page "
            "/.well-known/openid-configuration."
        )
    elif isinstance(error, InvalidIDTokenError):
        message = gettext_noop("The provider's ID token is not valid ({code}). Check this computer's clock.")
    elif code in CLIENT_REFUSALS:
        message = gettext_noop("The provider refused the client ID or the secret. A secret can expire.")
    else:
        message = gettext_noop("The provider refused the request ({code}).")
    return ProviderError(message, code=code)


def _failed_request(error: requests.RequestException) -> ProviderError:
    status = error.response.status_code if error.response is not None else None
    if isinstance(error, requests.TooManyRedirects):
        message = gettext_noop("The provider redirects to another address, which is not followed.")
    elif status == 404 or status == 400:  # Entra gives 400 for a tenant that does not exist.
        message = gettext_noop("The server has no provider at this address. Check the tenant or the realm.")
    elif status:
        message = gettext_noop("The provider answered with error {status}.")
    elif isinstance(error, requests.exceptions.SSLError):
        message = gettext_noop(
            "The computer that runs Facet Grader does not trust the provider's certificate, "
            "or the provider does not speak HTTPS."
        )
    elif isinstance(error, requests.Timeout):
        message = gettext_noop("The provider did not answer in time.")
    else:
        message = gettext_noop("Nothing answers at the provider's address. Check it, and the network.")
    return ProviderError(message, status=status)
