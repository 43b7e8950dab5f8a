import contextlib
import os
import socket
from argparse import Namespace
from typing import Any

import waitress
from django.conf import settings

from grader.commands.startup import start_django
from grader.errors import SetupError

HOST = "127.0.0.1"
# Waitress would put a larger body in a temporary file, and on a full disk drop the connection unexplained.
BODY_IN_MEMORY = 64_000_000


def run(options: Namespace) -> None:
    start_django()
    require_free(options.port)
    _remember(options.port)
    from grader.wsgi import application

    waitress.serve(
        application,
        host=HOST,
        port=options.port,
        threads=8,
        inbuf_overflow=BODY_IN_MEMORY,
        outbuf_overflow=BODY_IN_MEMORY,
        **_trust_in_proxy(),
    )


def require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise SetupError(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). "
            f"Choose another, as in: --port {8001 if port == 8000 else 8000}"
        ) from error


def _remember(port: int) -> None:
    """For the commands that print links. A full disk must not keep the pages from being read."""
    with contextlib.suppress(OSError):
        settings.PORT_FILE.write_text(str(port))


def _trust_in_proxy() -> dict[str, Any]:
    """Waitress drops the forwarded headers of any peer that it is not told to trust."""
    if not settings.BEHIND_PROXY:
        return {}
    return {"trusted_proxy": HOST, "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}
