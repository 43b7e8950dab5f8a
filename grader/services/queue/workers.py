"""Which workers are alive, and waking them. A lost message costs only time: the sweeper sends another."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from grader import __version__
from grader.celery import app
from grader.models import BackgroundTask, Job, State, Worker

logger = logging.getLogger(__name__)

TASK = "grader.work"
EMBEDDED = "embedded"  # The name of the one worker that `serve` runs without Redis.
BEAT_SECONDS = 5
SILENCE_ALLOWED = timedelta(seconds=30)
BUSY_FOR = timedelta(seconds=10)


def beat(name: str, processes: int = 1) -> None:
    """Records that a worker is alive. It does so in the database, which works with any broker."""
    now = timezone.now()
    Worker(name, processes=processes, version=__version__, seen_at=now).save()
    Worker.objects.filter(seen_at__lt=now - SILENCE_ALLOWED).delete()


def forget(name: str) -> None:
    Worker.objects.filter(name=name).delete()


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - SILENCE_ALLOWED)


def idle() -> int:
    """Processes that need waking. A busy one goes on by itself, but an old claim may be a dead one's."""
    recent_lease_end = timezone.now() + timedelta(seconds=settings.LEASE_SECONDS) - BUSY_FOR
    busy = 0
    for model in (Job, BackgroundTask):
        running = model.objects.filter(state=State.RUNNING, lease_ends_at__gt=recent_lease_end)
        busy += running.values("claim").distinct().count()
    processes: int = alive().aggregate(total=Sum("processes", default=0))["total"]
    return processes - busy


def wake(most: int = 1) -> None:
    """Wakes idle workers once the transaction commits, so that they find the rows."""
    transaction.on_commit(lambda: send(min(most, idle())))


def send(messages: int) -> None:
    try:
        for _ in range(messages):
            app.send_task(TASK)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker took no message (%s). The sweeper will try again.", type(error).__name__)
