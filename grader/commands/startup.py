"""What the commands that use the database do first."""

import atexit
import gc
import os
import sys
import threading
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections

from grader import disk
from grader.commands import process_locks
from grader.errors import SetupError

SUPERVISOR = "GRADER_SUPERVISOR"  # The lock that `serve` holds, in the processes that it starts.


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "grader.settings"
    django.setup()
    atexit.register(_end_promptly)
    lock = os.environ.get(SUPERVISOR)
    if lock:
        threading.Thread(target=_exit_with_supervisor, args=[Path(lock)], daemon=True).start()


def migrate() -> None:
    """Stored data is backed up before its tables change."""
    from grader.services.backup import saving, sequences, tables

    try:
        applied = tables.applied_migrations(DEFAULT_DB_ALIAS)
        saving.require_known(applied)
        if applied and applied != tables.known_migrations():
            print(f"Your data is backed up in {saving.save_for_safety('upgrade')}", file=sys.stderr)
        with sequences.kept(DEFAULT_DB_ALIAS):
            call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        if disk.ran_out(error):
            raise SetupError(disk.advice()) from error
        raise SetupError(f"The database could not be opened: {error}") from error


def show_life() -> None:
    """A container's health check reads this file's age."""
    file = os.environ.get("GRADER_ALIVE_FILE")
    if file:
        Path(file).touch()


def _end_promptly() -> None:
    """Python's last search for garbage is slow, and all that we need of it is that the database is closed."""
    connections.close_all()
    gc.freeze()


def _exit_with_supervisor(lock: Path) -> None:
    """Not by reading a pipe: on Windows, a pending read of standard input hangs the import of NumPy."""
    try:
        process_locks.wait_for_end(lock)
    finally:
        os._exit(0)
