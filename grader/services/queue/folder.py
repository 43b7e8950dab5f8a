"""The broker of one computer: a Kombu transport that keeps each message as a file in a folder.

Kombu's own file transport makes a file visible before it is written, and a worker that reads it then dies.
"""

import contextlib
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils import json


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        self._folder.mkdir(exist_ok=True)
        unfinished = self._folder / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        try:
            unfinished.write_text(json.dumps(message), encoding="utf-8")
            unfinished.replace(unfinished.with_suffix(f".{queue}.msg"))
        finally:
            unfinished.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for file in self._messages(queue):
            # A power cut can leave a file empty. It is dropped: the sweeper sends another.
            with contextlib.suppress(OSError, ValueError):
                content = file.read_text(encoding="utf-8", errors="replace")
                file.unlink()
                return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for file in messages:
            file.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder.glob(f"*.{queue}.msg"))

    @property
    def _folder(self) -> Path:
        return Path(settings.QUEUE_FOLDER)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = "folder"
    driver_name = "folder"
    polling_interval = 0.05
