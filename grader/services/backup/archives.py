"""A backup's ZIP, to and from a working folder that holds its database."""

import json
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

from django.db import DatabaseError

from grader.errors import InputError
from grader.services.backup import DATABASE, FORMAT, MANIFEST, tables

DAMAGED = "this is not a whole Facet Grader backup. It may be damaged, or only partly copied."
NEWER = "a newer Facet Grader made this backup. Upgrade this one, then try again."


def pack(folder: Path, manifest: dict[str, Any], target: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    archive = folder / "backup.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(MANIFEST, json.dumps(manifest, indent=2))
        zipped.write(folder / DATABASE, DATABASE)
    archive.chmod(0o600)
    archive.replace(target)


def unpack(file: Path, folder: Path) -> dict[str, Any]:
    """Returns the manifest, once the database has been checked against it."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT or manifest["migration"] not in tables.known_migrations():
                raise InputError(NEWER)
            datetime.fromisoformat(manifest["made_at"])
            archive.extract(DATABASE, folder)  # This checks its CRC.
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(DAMAGED) from error
    with tables.scratch_database(folder / DATABASE):
        _check_rows(manifest)
    return manifest


def _check_rows(manifest: dict[str, Any]) -> None:
    try:
        models = tables.models_of(tables.apps_at(manifest["migration"]))
        found = tables.counts(models, tables.SCRATCH)
    except DatabaseError as error:
        raise InputError(DAMAGED) from error
    if found != manifest.get("rows"):
        raise InputError(DAMAGED)
