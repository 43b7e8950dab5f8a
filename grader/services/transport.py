"""How the requests of LTI and single sign-on travel."""

from typing import Any

import httpx2
from requests import Session
from requests.adapters import HTTPAdapter
from urllib3.util import Retry


def prepare(session: Session, retries: Retry | int = 0) -> None:
    session.mount("https://", _SystemCertificates(max_retries=retries))
    session.mount("http://", _WithoutProxy(max_retries=retries))


class _SystemCertificates(HTTPAdapter):
    """A school's own servers often have certificates from the school's own authority."""

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, True, cert)
        # That is truststore's, unless SSL_CERT_FILE is set, as for the app's other requests.
        return host, {**options, "ssl_context": httpx2.create_ssl_context()}

    def cert_verify(self, *args: Any, **kwargs: Any) -> None:
        """The context verifies. Requests would add its own bundle of certificates here."""


class _WithoutProxy(HTTPAdapter):
    """Plain HTTP is allowed only within this computer, and a proxy would take it outside."""

    def send(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["proxies"] = {}
        return super().send(*args, **kwargs)
