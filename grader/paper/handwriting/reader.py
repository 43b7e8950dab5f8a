"""Reading lines with one copy of the model, which is loaded on first use and let go when idle."""

import ctypes
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from grader.errors import SetupError
from grader.paper.handwriting.cutting import WrittenLine, lines
from grader.paper.handwriting.decoding import TokenSpelling, tidy, until_stuck
from grader.paper.handwriting.network import HandwritingNetwork
from grader.resources.handwriting_model import HANDWRITING_MODEL, VOCABULARY

IDLE_SECONDS = 60


class HandwritingReader:
    def __init__(self, folder: Path) -> None:
        self._network = HandwritingNetwork(folder)
        self._spelling = TokenSpelling(folder / VOCABULARY)

    def read(self, line: WrittenLine) -> str:
        texts = []
        for piece in line.pieces:
            tokens = until_stuck(self._network.tokens(piece))
            texts.append(self._spelling.text(tokens))
        return tidy(" ".join(texts))


class _SharedReader:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._reader: HandwritingReader | None = None
        self._countdown: threading.Timer | None = None

    def read(self, line: WrittenLine) -> str:
        with self._lock:
            if not self._reader:
                if not HANDWRITING_MODEL.installed():
                    raise SetupError("The handwriting model is not installed.")
                self._reader = HandwritingReader(HANDWRITING_MODEL.folder())
            try:
                return self._reader.read(line)
            finally:
                self._restart_countdown()

    def release(self) -> None:
        with self._lock:
            self._reader = None
        _return_freed_memory()

    def _restart_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        self._countdown = threading.Timer(IDLE_SECONDS, self.release)
        self._countdown.daemon = True
        self._countdown.start()


def _return_freed_memory() -> None:
    """Linux's usual allocator keeps it for the process until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


_shared = _SharedReader()


def transcribe(picture: bytes) -> str:
    """A box's text, or "" for an empty one. Under a time limit, take a tall box a line at a time instead."""
    written = lines(picture)
    return join_lines(written, [read_line(line) for line in written])


def read_line(line: WrittenLine) -> str:
    return _shared.read(line)


def join_lines(written: Sequence[WrittenLine], texts: Sequence[str]) -> str:
    """A sentence runs on where the writer ran out of room. Other breaks are kept, as in a list."""
    transcript = ""
    for line, text in zip(written, texts, strict=True):
        if text:
            transcript += text + (" " if line.is_full else "\n")
    return transcript.strip()


def release() -> None:
    """Give the model's memory back now. The next line loads it again."""
    _shared.release()
