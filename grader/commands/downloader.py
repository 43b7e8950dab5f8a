"""A worker's downloads. Each is a process of its own, since preparing a model takes a lot of memory."""

import logging
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.db import Error, connection

from grader import logs
from grader.commands.startup import start_django
from grader.commands.supervisor import child_environment

logger = logging.getLogger(__name__)

IDLE_SECONDS = 2


def start(workers_lock: Path) -> None:
    """A download ends with the worker that holds the lock, and the next worker resumes it."""
    threading.Thread(target=_watch_for_ever, args=[workers_lock], name="downloads", daemon=True).start()


def _watch_for_ever(workers_lock: Path) -> None:
    from grader.models import Download
    from grader.services.downloads import fetching

    children: dict[str, subprocess.Popen[bytes]] = {}
    has_restarted = False
    while True:
        try:
            if not has_restarted:
                fetching.restart()
                has_restarted = True
            for name, child in list(children.items()):
                code = child.poll()
                if code:  # Killed for lack of memory, for one.
                    fetching.note_failure(name, Download.Cause.OTHER, f"Its process ended with code {code}.")
                if code is not None:
                    del children[name]
            for name in fetching.claim_due():
                if name not in children:
                    children[name] = _start_child(name, workers_lock)
        except Error as error:
            logger.warning(logs.database_trouble("worker", error))
            connection.close()
        except Exception:  # Nothing would start this thread again.
            logger.exception("A download could not be started.")
        time.sleep(IDLE_SECONDS)


def _start_child(name: str, workers_lock: Path) -> subprocess.Popen[bytes]:
    environment = child_environment(workers_lock) | {"HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    command = [sys.executable, "-P", "-m", __name__, name]
    return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)


def _fetch(name: str) -> None:
    start_django()
    from grader.services.downloads import fetching

    try:
        fetching.fetch(name)
    except KeyboardInterrupt:  # The worker is stopping too.
        os._exit(0)


if __name__ == "__main__":
    _fetch(sys.argv[1])
