import shutil
from argparse import Namespace
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import OperationalError

from grader import disk
from grader.commands.startup import start_django
from grader.errors import InputError, SetupError


def run(options: Namespace) -> None:
    start_django()
    from grader.services.backup import saving

    target = options.file or Path()
    if target.is_dir():
        target /= f"facet-grader-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    if target.exists():
        raise InputError(f"{target}: there is a file of that name already. Choose another.")
    try:
        saving.save(target)
    except Exception as error:  # Django wraps a failed write in errors of several kinds.
        if disk.ran_out(error):
            fullest = min(target.resolve().parent, settings.HOME, key=_free_bytes)
            raise SetupError(f"No backup was written. {disk.advice(fullest)}") from error
        if isinstance(error, OSError):
            raise InputError(f"{target}: {error.strerror}.") from error
        if isinstance(error, OperationalError):
            raise SetupError(f"The database could not be read: {error}") from error
        raise
    print(target)


def _free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free
