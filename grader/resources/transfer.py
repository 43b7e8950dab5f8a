"""Bytes from a server to a file, by Hugging Face's downloader.

It takes any address, retries, resumes, and trusts the system's certificates.
"""

from http import HTTPStatus
from pathlib import Path

import httpx2
import huggingface_hub
from huggingface_hub.file_download import http_get

from grader.errors import DownloadError

# A school's filter may scan a whole file before it passes on any of it.
TIMEOUT = httpx2.Timeout(300, connect=10)


class _BusyServerError(httpx2.RemoteProtocolError):
    """Of a kind that the downloader retries."""


def fetch_the_rest(url: str, part: Path, name: str) -> None:
    huggingface_hub.set_client_factory(_client)
    try:
        with part.open("ab") as file:
            http_get(url, file, resume_size=file.tell(), displayed_filename=name)
    except httpx2.HTTPError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # An earlier run got all of it.
            return
        raise DownloadError(
            f"Could not download {name} from {url}. {_cause(error, status)} "
            "Then run the same command again, and it goes on from where it stopped."
        ) from error


def _client() -> httpx2.Client:
    return httpx2.Client(follow_redirects=True, event_hooks={"request": [_be_patient], "response": [_check]})


def _be_patient(request: httpx2.Request) -> None:
    request.extensions["timeout"] = TIMEOUT.as_dict()


def _check(reply: httpx2.Response) -> None:
    if reply.is_server_error:
        raise _BusyServerError(f"The server answered {reply.status_code}.")


def _cause(error: Exception, status: int | None) -> str:
    if isinstance(error, _BusyServerError):
        return f"{error} Wait a while."
    if status:
        return f"The server answered {status}. Ask whether this network blocks it."
    if "certificate" in str(error).lower():
        return "This computer does not trust the certificate. If the network has its own, have it installed."
    return f"Check the internet connection ({type(error).__name__})."
