"""Asking for a model, and holding work until its download has ended one way or the other."""

import socket

from django.db.models import QuerySet
from django.utils import timezone

from grader.models import BackgroundTask, Download, Job, State
from grader.resources import nli_model
from grader.services.downloads.catalogue import MODELS
from grader.services.queue import workers

UNDER_WAY = (State.PENDING, State.RUNNING)


class AwaitedDownloadError(Exception):
    """The worker holds the work that raised it, and runs it again once the download has ended."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def ask_for(name: str) -> bool:
    """Has the model fetched if this computer lacks it. Returns whether it is on its way."""
    if nli_model.switched_off() or MODELS[name].model.installed():
        return False
    download = own_download(name)
    if download.state == State.FAILED:
        return False
    if not under_way().filter(pk=download.pk).exists():  # It broke off, or the model has been deleted.
        Download.objects.filter(pk=download.pk, state=download.state).update(
            state=State.PENDING, seen_at=timezone.now()
        )
    return True


def wait_for(name: str) -> None:
    """Returns once the model is here or cannot be had. Until then it raises AwaitedDownloadError."""
    if ask_for(name):
        raise AwaitedDownloadError(name)


def try_again(name: str) -> None:
    failed = Download.objects.filter(name=name, state=State.FAILED).exclude(cause=Download.Cause.FORBIDDEN)
    failed.update(state=State.PENDING, seen_at=timezone.now())


def release_held_work() -> None:
    """Also where the computer that was downloading has gone silent, so that nothing waits for ever."""
    awaited = under_way().values("name")
    for work in (Job, BackgroundTask):
        released = work.objects.filter(state=State.HELD).exclude(waits_for__in=awaited)
        if released.exists():  # A write every few seconds would get in the way of SQLite's others.
            released.update(state=State.PENDING)


def under_way() -> QuerySet[Download]:
    return Download.objects.filter(state__in=UNDER_WAY, seen_at__gte=timezone.now() - workers.SILENCE_ALLOWED)


def own_download(name: str) -> Download:
    download, _ = Download.objects.get_or_create(name=name, computer=socket.gethostname())
    return download


def own_downloads() -> QuerySet[Download]:
    return Download.objects.filter(computer=socket.gethostname())
