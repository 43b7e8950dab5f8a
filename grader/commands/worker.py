"""A Celery worker, which reports in the database that it is alive."""

import faulthandler
import logging
import os
import socket
import threading
import time
import warnings
from argparse import Namespace

from celery import signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

from grader import logs
from grader.celery import app
from grader.commands import downloader, process_locks
from grader.commands.startup import show_life, start_django
from grader.errors import SetupError

logger = logging.getLogger(__name__)


def run(options: Namespace) -> None:
    start_django()
    if options.processes < 1 or (settings.EMBEDDED_BROKER and options.processes > 1):
        raise SetupError("--processes must be 1, or more with Redis in CELERY_BROKER_URL.")
    own_lock = process_locks.announce("worker")
    signals.worker_ready.connect(lambda **_: downloader.start(own_lock), weak=False)
    if settings.EMBEDDED_BROKER:
        _run_embedded()
    else:
        signals.worker_process_init.connect(_load_engine, weak=False)
        _work(f"{socket.gethostname()}-{os.getpid()}", "prefork", options.processes)


def _load_engine(**_: object) -> None:
    """Before the first task, whose time limit it would use up."""
    from grader.engine.grading import shared_engine

    shared_engine().warm_up()


def _run_embedded() -> None:
    from grader.services.queue import sweeping, workers

    try:
        lock = FileLock(settings.HOME / "worker.lock").acquire(timeout=10)
    except Timeout as error:
        raise SetupError("A worker is already running. For several, set CELERY_BROKER_URL.") from error
    with lock:
        _load_engine()
        sweeping.restart()
        # The solo pool has no time limit, so a task that hangs ends the process, and `serve` starts another.
        signals.task_prerun.connect(
            lambda **_: faulthandler.dump_traceback_later(settings.TASK_SECONDS, exit=True), weak=False
        )
        signals.task_postrun.connect(lambda **_: faulthandler.cancel_dump_traceback_later(), weak=False)
        _work(workers.EMBEDDED, "solo", 1)


def _work(name: str, pool: str, processes: int) -> None:
    heartbeat = threading.Thread(target=_beat, args=[name, processes], daemon=True)
    signals.worker_ready.connect(lambda **_: heartbeat.start(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # Keeps the logging of our settings.
    # Celery's worry about running as root is pickled messages, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    arguments = ["--quiet", "worker", f"--pool={pool}", f"--concurrency={processes}", f"--hostname={name}"]
    arguments += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(arguments)


def _beat(name: str, processes: int) -> None:
    from grader.services.queue import workers

    while True:
        try:
            workers.beat(name, processes)
            show_life()
        except Error as error:
            logger.warning(logs.database_trouble("worker", error))
            connection.close()
        time.sleep(workers.BEAT_SECONDS)
