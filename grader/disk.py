"""Telling a full disk from other faults, since it is the one that the user can put right."""

import errno
import shutil
import sqlite3
from pathlib import Path

ROOM_NEEDED = 1_000_000  # Bytes. Several times what saving a graded batch takes.

_SYSTEM_CODES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a spent quota as a failed write, and no room for its shared memory as a failure to grow it.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRES_CODE = "53100"


def is_full(folder: Path) -> bool:
    usage = shutil.disk_usage(folder)
    return usage.free < ROOM_NEEDED < usage.total  # Some network disks report no size at all.


def ran_out(error: BaseException | None) -> bool:
    """Whether a lack of room led to this error."""
    while error:
        if isinstance(error, OSError) and error.errno in _SYSTEM_CODES:
            return True
        if getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES:
            return True
        if getattr(error, "sqlstate", None) == _POSTGRES_CODE:
            return True
        error = error.__cause__ or error.__context__
    return False


def advice(folder: Path | None = None) -> str:
    place = folder or "Facet Grader's data"
    return f"The disk that holds {place} is full. Nothing that was stored is lost. Free some space on it."
