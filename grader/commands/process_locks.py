"""Which processes are using the data folder. Each holds a lock, which the system frees however it ends."""

import contextlib
import uuid
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from grader.errors import SetupError

_locks: list[BaseFileLock] = []  # A lock that nothing refers to is released.


def announce(command: str) -> Path:
    """Holds a lock until this process ends, and returns its file. Waits for a restore that is under way."""
    with _startup_lock():
        _running_commands()  # Clears away the locks of ended processes.
        file = _folder() / f"{command}-{uuid.uuid4().hex}.lock"
        lock = FileLock(file, thread_local=False)
        lock.acquire()
        _locks.append(lock)
    return file


def wait_for_end(file: Path) -> None:
    """Of the process that announced itself with this file."""
    FileLock(file).acquire(poll_interval=0.2)


@contextlib.contextmanager
def alone() -> Iterator[None]:
    """Refuses while any part of the product runs, and keeps those that start meanwhile waiting."""
    with _startup_lock():
        running = _running_commands() or _connected_elsewhere()
        if running:
            raise SetupError(
                f"Facet Grader is running with this data ({', '.join(sorted(running))}). "
                "Stop it, and run the same command again."
            )
        yield


def _running_commands() -> set[str]:
    commands = set()
    for file in _folder().glob("*.lock"):
        try:
            FileLock(file).acquire(blocking=False).lock.release()
        except Timeout:
            commands.add(file.name.partition("-")[0])
            continue
        with contextlib.suppress(OSError):  # Windows refuses while another process looks at it.
            file.unlink()
    return commands


def _connected_elsewhere() -> set[str]:
    """A PostgreSQL database is also shared by processes with a data folder of their own."""
    if connection.vendor != "postgresql":
        return set()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT coalesce(host(client_addr), 'the database''s host') FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name = %s AND pid <> pg_backend_pid()",
            [connection.settings_dict["OPTIONS"]["application_name"]],
        )
        return {f"on {address}" for (address,) in cursor.fetchall()}


def _startup_lock() -> BaseFileLock:
    return FileLock(settings.HOME / "starting.lock")


def _folder() -> Path:
    folder: Path = settings.HOME / "running"
    folder.mkdir(exist_ok=True)
    return folder
