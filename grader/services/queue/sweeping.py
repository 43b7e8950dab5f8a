"""Making sure that no work is forgotten, whatever happened to workers and messages."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from grader import disk
from grader.models import BackgroundTask, Job, State
from grader.services.downloads import requesting
from grader.services.lms import scheduling
from grader.services.queue import leases, workers

LEARNING_RETRY_AFTER = timedelta(minutes=10)
_UNWATCHED = (BackgroundTask.Kind.LEARN, BackgroundTask.Kind.REREAD)


def sweep(now: datetime | None = None) -> None:
    """Take back expired leases, and wake the workers that are idle while work waits."""
    now = now or timezone.now()
    leases.release(Job.objects.filter(lease_ends_at__lte=now))
    leases.release(BackgroundTask.objects.filter(lease_ends_at__lte=now))
    _retry_learning(now)
    requesting.release_held_work()
    scheduling.queue_turns(now)
    if anything_pending():
        workers.send(workers.idle())


def _retry_learning(now: datetime) -> None:
    """Other failures are shown to the person who asked, but nobody would see these."""
    failed = BackgroundTask.objects.filter(kind__in=_UNWATCHED, state=State.FAILED)
    failed.filter(lease_ends_at__lte=now - LEARNING_RETRY_AFTER).update(state=State.PENDING)


def has_no_room() -> bool:
    """Whether the database's disk is full, as far as this computer can see."""
    return connection.vendor == "sqlite" and disk.is_full(settings.HOME)


def resume() -> None:
    """After a full disk, on which a worker could neither save its work nor give it back."""
    leases.give_back(Job.objects.all())
    leases.give_back(BackgroundTask.objects.all())


def restart() -> None:
    """For a queue whose only worker is starting: no attempt can still be running, so none is waited for."""
    leases.release(Job.objects.all())
    leases.release(BackgroundTask.objects.all())
    workers.send(1)


def anything_pending() -> bool:
    return any(work.objects.filter(state=State.PENDING).exists() for work in (Job, BackgroundTask))
