"""Keeping a few of our own commands running until told to stop."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import grader
from grader.commands.startup import SUPERVISOR

STEADY_SECONDS = 20  # A process that lasts this long is started again at once.
LONGEST_PAUSE = 30
# Windows's counterpart of `start_new_session`: Ctrl+C reaches only the supervisor, which stops the rest.
_OWN_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def child_environment(lock: Path) -> dict[str, str]:
    """For a process that runs this very code, and ends once `lock` is free."""
    path = [str(Path(grader.__file__).parents[1])]
    if os.environ.get("PYTHONPATH"):
        path.append(os.environ["PYTHONPATH"])
    return os.environ | {SUPERVISOR: str(lock), "PYTHONPATH": os.pathsep.join(path)}


class Child:
    def __init__(self, arguments: Sequence[str], lock: Path) -> None:
        self._arguments = arguments
        self._lock = lock
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    def restart_if_ended(self) -> None:
        if self._process.poll() is None:
            return
        now = time.monotonic()
        if self._restart_at is None:
            steady = now - self._started > STEADY_SECONDS
            self._pause = 0 if steady else min(2 * self._pause + 0.5, LONGEST_PAUSE)
            self._restart_at = now + self._pause
            print(f"The {self._arguments[0]} process ended. Starting it again.", file=sys.stderr)
        if now >= self._restart_at:
            self._start()

    def stop(self) -> None:
        """Nothing is lost: an unsaved batch is graded again."""
        self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "grader", *self._arguments],
            env=child_environment(self._lock),
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=_OWN_GROUP_ON_WINDOWS,
        )
        self._started = time.monotonic()
        self._restart_at = None


@contextmanager
def supervised(lock: Path, *commands: Sequence[str]) -> Iterator[list[Child]]:
    """The children also end by themselves once `lock` is free, as when this process is killed."""
    children: list[Child] = []
    try:
        for arguments in commands:
            children.append(Child(arguments, lock))
        yield children
    finally:
        for child in children:
            child.stop()
