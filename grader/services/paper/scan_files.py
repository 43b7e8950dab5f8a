"""Keeping an uploaded scan until a worker has read its pages."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, ScanFile, User
from grader.services.queue import background_tasks
from grader.text import storable

_CHUNK_BYTES = 2_000_000


def stage(assignment: Assignment, teacher: User, name: str, file: IO[bytes]) -> ScanFile:
    """Refuses what is no scan or is past the limits, and has a worker read the rest."""
    from grader.paper import scans  # Its libraries load only when paper is used.

    if not assignment.printings.exists():
        raise InputError(gettext("Print the test from here first. Only those pages can be read."))
    with scratch_file() as path:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        page_count = scans.count_pages(path)
    staged = assignment.scan_files.create(user=teacher, name=storable(name)[:255], page_count=page_count)
    file.seek(0)
    while data := file.read(_CHUNK_BYTES):
        staged.chunks.create(data=data)
    with transaction.atomic():
        ScanFile.objects.filter(pk=staged.pk).update(is_complete=True)
        background_tasks.enqueue(BackgroundTask.Kind.SCAN, assignment.pk)
    return staged


@contextmanager
def on_disk(staged: ScanFile) -> Iterator[Path]:
    with scratch_file() as path:
        with path.open("wb") as copy:
            for data in staged.chunks.order_by("pk").values_list("data", flat=True).iterator(1):
                copy.write(data)
        yield path


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="grader-scan-") as folder:
        yield Path(folder) / "scan"
