"""The server's API key. It is a file of the data folder, because backups copy every table."""

import json
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings


def store(address: str, key: str) -> None:
    # A temporary file is its owner's alone, and the reader never sees one half written.
    with NamedTemporaryFile("w", dir=settings.HOME, prefix=".second-reader-", delete=False) as file:
        json.dump({address: key}, file)
    Path(file.name).replace(_file())


def forget() -> None:
    _file().unlink(missing_ok=True)


def key_for(address: str) -> str:
    """A key goes only to the address that it was typed for, whatever an edit or a restore does."""
    try:
        return str(json.loads(_file().read_text()).get(address, ""))
    except FileNotFoundError:
        return ""


def _file() -> Path:
    return Path(settings.HOME, "second-reader-key")
