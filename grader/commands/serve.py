"""The whole product on one computer: web server, worker and sweeper."""

import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout

from grader import resources
from grader.commands import process_locks
from grader.commands.startup import migrate, start_django
from grader.commands.supervisor import supervised
from grader.commands.web import HOST, require_free
from grader.errors import SetupError


def run(options: Namespace) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So a stopped download cleans up.
    start_django()
    try:
        lock = FileLock(settings.HOME / "serve.lock").acquire(blocking=False)
    except Timeout as error:
        raise SetupError(
            f"Facet Grader is already running with the data in {settings.HOME}. "
            "Use that one, or stop it with Ctrl+C in its window."
        ) from error
    with lock:
        own_lock = process_locks.announce("serve")
        require_free(options.port)
        resources.install_all()
        migrate()
        site = settings.PUBLIC_URL or f"http://{HOST}:{options.port}"
        address = site + _prepare(options.demo)
        connection.close()
        open_browser = sys.stdout.isatty() and not options.no_browser
        _supervise(own_lock, options.port, address, open_browser)


def _prepare(with_samples: bool) -> str:
    """Returns the page to open first."""
    from grader.services import demo, people  # Models load only once Django has started.
    from grader.services.queue import workers

    if settings.EMBEDDED_BROKER:
        workers.forget(workers.EMBEDDED)
    if with_samples:
        demo.add_sample_course()
    return reverse("setup", args=[people.setup_token()]) if people.needs_first_admin() else reverse("home")


def _supervise(own_lock: Path, port: int, address: str, open_browser: bool) -> None:
    stops: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):  # Each system has only some of them.
            signal.signal(getattr(signal, name), lambda number, _: stops.append(number))
    announced = False
    with supervised(own_lock, ["web", "--port", str(port)], ["worker"], ["sweeper"]) as children:
        while not stops:
            for child in children:
                child.restart_if_ended()
            if not announced and _is_listening(port):
                announced = True
                print(f"Facet Grader is running. Open {address}", flush=True)
                print(f"Its data is in {settings.HOME}. Press Ctrl+C to stop it.", file=sys.stderr)
                if open_browser and _has_screen():
                    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            time.sleep(0.1)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _has_screen() -> bool:
    """Without one, Python would open a text browser over our own messages."""
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
