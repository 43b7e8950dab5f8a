"""Clearing erased students from the files of the data folder: its backups, and SQLite's own files."""

import logging
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import OperationalError, connection, connections, transaction

from grader.errors import InputError
from grader.models import Erasure
from grader.services.backup import DATABASE, archives, saving, tables
from grader.services.erasing import rows

logger = logging.getLogger(__name__)


def clear() -> None:
    """What a crash, a full disk or a busy database leaves unfinished, housekeeping takes up again."""
    try:
        with saving.lock():
            erasures = list(Erasure.objects.filter(is_finished=False))
            if not erasures:
                return
            cleared = [_clear_backup(file, erasures) for file in saving.in_data_folder()]
            cleared.append(_clear_database_files())
            saving.remove_unfinished()
            if all(cleared):
                Erasure.objects.filter(pk__in=[erasure.pk for erasure in erasures]).update(is_finished=True)
    except (OSError, OperationalError):
        logger.exception("An erased student could not be cleared from the data folder yet.")


def _clear_backup(file: Path, erasures: list[Erasure]) -> bool:
    try:
        _rewrite(file, erasures)
    except InputError:
        # It can be neither cleared nor restored. Any other ZIP is somebody's own, and may be no backup.
        if saving.is_automatic(file):
            file.unlink()
    except (OSError, OperationalError):
        logger.exception("An erased student could not be cleared from a backup yet.")
        return False
    return True


def _rewrite(file: Path, erasures: list[Erasure]) -> None:
    """It stays a backup of its own release, so that an upgrade can still be taken back."""
    made = file.stat()
    with TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        manifest = archives.unpack(file, Path(folder))
        apps = tables.apps_at(manifest["migration"])
        with tables.scratch_database(Path(folder) / DATABASE):
            with transaction.atomic(using=tables.SCRATCH):
                has_changed = rows.repeat_in_backup(apps, rows.not_known_to_backup(apps, erasures))
            if not has_changed:
                return
            with connections[tables.SCRATCH].cursor() as cursor:
                cursor.execute("VACUUM")
            manifest["rows"] = tables.counts(tables.models_of(apps), tables.SCRATCH)
        archives.pack(Path(folder), manifest, file)
    os.utime(file, (made.st_atime, made.st_mtime))  # Its age decides when it is pruned.


def _clear_database_files() -> bool:
    """Old copies of rows linger in the unused parts of pages, and in the write-ahead log."""
    if connection.vendor != "sqlite":
        return True
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        was_blocked, _, _ = cursor.fetchone()
    return not was_blocked
