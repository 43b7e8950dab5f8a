"""Files on their way in and out."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.table import write_csv
from grader.formats.text import MOST_BYTES
from grader.models import Upload
from grader.services.importing import staging, summaries
from grader.services.reports.exports import Table

T = TypeVar("T")


def receive(request: HttpRequest, read: Callable[[str, bytes], T]) -> T | None:
    """Gives `read` the name and bytes of the chosen file or pasted table. A refusal becomes a message."""
    file = request.FILES.get("file")
    pasted = request.POST.get("pasted", "").strip("\r\n")
    if file:
        name = file.name or summaries.UNNAMED_FILE
        data = file.read(MOST_BYTES + 1)  # Enough to tell if it is too large.
    elif pasted:
        name = summaries.PASTED_TABLE
        data = pasted.encode(errors="replace")
    else:
        messages.error(request, gettext("Choose a file first."))
        return None
    try:
        return read(name, data)
    except InputError as error:
        _tell_refusal(request, name, error)
        return None


def refuse(request: HttpRequest, staged: Upload, error: InputError) -> None:
    """Discards a staged file that cannot be read, and tells the teacher why."""
    staging.discard(staged)
    _tell_refusal(request, staged.name, error)


def _tell_refusal(request: HttpRequest, name: str, error: InputError) -> None:
    name = summaries.translated_name(name)
    messages.error(request, gettext("Nothing was stored. {file}: {error}").format(file=name, error=error))


def download(data: bytes, title: str, ending: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True)[:100] or 'download'}{ending}"
    return HttpResponse(
        data,
        content_type="text/csv" if ending.endswith(".csv") else "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def download_table(table: Table, title: str) -> HttpResponse:
    return download(write_csv(table).encode("utf-8-sig"), title, ".csv")  # Excel needs the BOM.


def whole_address(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
