"""Writing backups, and the life of those that are made automatically."""

import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone
from filelock import BaseFileLock, FileLock

from grader import __version__
from grader.errors import InputError, SetupError
from grader.services.backup import DATABASE, FORMAT, archives, tables

AUTOMATIC_BACKUPS_STAY = timedelta(days=30)


def lock() -> BaseFileLock:
    """Held while a backup is written or changed, so that an erasure cannot miss one that is under way."""
    return FileLock(settings.HOME / "backups.lock")


def save(target: Path) -> None:
    applied = tables.applied_migrations(DEFAULT_DB_ALIAS)
    if not applied:
        raise InputError("There is nothing to back up yet.")
    require_known(applied)
    with lock(), TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        apps = tables.apps_at(applied[-1])
        models = tables.models_of(apps)
        with tables.scratch_database(Path(folder) / DATABASE):
            tables.create_scratch(apps, applied)
            with tables.snapshot():
                tables.copy(models, DEFAULT_DB_ALIAS, tables.SCRATCH)
            rows = tables.counts(models, tables.SCRATCH)
        manifest = {
            "format": FORMAT,
            "version": __version__,
            "made_at": timezone.now().isoformat(),
            "migration": applied[-1],
            "rows": rows,
        }
        archives.pack(Path(folder), manifest, target)


def save_for_safety(occasion: str) -> Path:
    folder = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    target: Path = folder / f"before-{occasion}-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    save(target)
    return target


def in_data_folder() -> list[Path]:
    found = [*settings.HOME.glob("*.zip"), *settings.HOME.glob("backups/*.zip")]
    return [file for file in found if file.is_file()]


def is_automatic(file: Path) -> bool:
    return file.match("backups/before-upgrade-*.zip") or file.match("backups/before-restore-*.zip")


def prune() -> None:
    too_old = (timezone.now() - AUTOMATIC_BACKUPS_STAY).timestamp()
    with lock():
        remove_unfinished()
        for file in in_data_folder():
            if is_automatic(file) and file.stat().st_mtime < too_old:
                file.unlink()


def remove_unfinished() -> None:
    """A killed backup or restore leaves its working folder, with the data in it. Call it under the lock."""
    for pattern in (".backup-*", ".restore-*", "backups/.backup-*"):
        for folder in settings.HOME.glob(pattern):
            shutil.rmtree(folder)


def require_known(migrations: list[str]) -> None:
    if set(migrations) - set(tables.known_migrations()):
        raise SetupError("This data was stored by a newer Facet Grader. Upgrade this one, then try again.")
