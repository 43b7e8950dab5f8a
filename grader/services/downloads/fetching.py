"""Getting the models that have been asked for onto this computer."""

import errno
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from grader import disk
from grader.errors import DownloadError
from grader.models import Download, State
from grader.resources import download, folders, nli_model
from grader.services.downloads import requesting
from grader.services.downloads.catalogue import MODELS, OptionalModel
from grader.services.queue import workers

logger = logging.getLogger(__name__)

REPORT_SECONDS = 1.0
FIRST_RETRY_AFTER = timedelta(minutes=10)
MOST_DOUBLINGS = 5  # Of that wait, since a network that alters the file costs a whole download each time.
ROOM_FOR_EACH_BYTE = 2  # The download, and what is built from it.


def restart() -> None:
    """For a worker that is starting. Its download broke off, and whatever made one fail may be mended."""
    requesting.own_downloads().exclude(state=State.DONE).update(state=State.PENDING, seen_at=timezone.now())


def claim_due() -> list[str]:
    """The names to `fetch` now. It also notices a model that has come another way, such as by a command."""
    if nli_model.switched_off():
        return []
    asked_for = set(Download.objects.values_list("name", flat=True))  # On any computer.
    claimed = []
    for name, optional in MODELS.items():
        if optional.model.installed():
            _note_arrival(name)
        elif name in asked_for and _claim(requesting.own_download(name)):
            claimed.append(name)
    return claimed


def fetch(name: str) -> None:
    """Installs a claimed model, and keeps its progress in the database."""
    meter = download.Meter()
    running = requesting.own_downloads().filter(name=name, state=State.RUNNING)
    with ThreadPoolExecutor(max_workers=1) as pool:
        installing = pool.submit(_install, MODELS[name], meter)
        while wait([installing], REPORT_SECONDS).not_done:
            running.update(received=meter.received(), seen_at=timezone.now())
    error = installing.exception()
    if error:
        logger.warning("The %s model was not installed. %s", name, error)
        note_failure(name, _cause_of(error), str(error))
    else:
        _note_arrival(name)


def note_failure(name: str, cause: Download.Cause, detail: str = "") -> None:
    failed = requesting.own_download(name)
    if failed.state != State.RUNNING:
        return
    failed.state = State.FAILED
    failed.cause = cause
    failed.detail = detail
    failed.failures += 1
    failed.seen_at = timezone.now()
    failed.save()


def _claim(own: Download) -> bool:
    """Of several workers on one computer, one gets it."""
    if not _is_due(own):
        return False
    as_read = Download.objects.filter(pk=own.pk, state=own.state, seen_at=own.seen_at)
    if not as_read.update(state=State.RUNNING, received=0, seen_at=timezone.now()):
        return False
    if download.only_when_told():
        note_failure(own.name, Download.Cause.FORBIDDEN)
        return False
    return True


def _is_due(own: Download) -> bool:
    silence = timezone.now() - own.seen_at
    if own.state == State.RUNNING:
        return silence > workers.SILENCE_ALLOWED
    if own.state == State.FAILED:
        return bool(silence > FIRST_RETRY_AFTER * 2 ** min(own.failures - 1, MOST_DOUBLINGS))
    return True


def _install(optional: OptionalModel, meter: download.Meter) -> None:
    # The cache often shares its disk with the database, and filling that would stop all grading.
    folders.cache().mkdir(parents=True, exist_ok=True)
    room = ROOM_FOR_EACH_BYTE * optional.size
    usage = shutil.disk_usage(folders.cache())
    if usage.total and usage.free < room:
        raise OSError(errno.ENOSPC, f"It needs {room // 1_000_000} MB free in {folders.cache()}.")
    with download.measured_by(meter):
        optional.model.install()


def _cause_of(error: BaseException) -> Download.Cause:
    if disk.ran_out(error):
        return Download.Cause.FULL_DISK
    return Download.Cause.NETWORK if isinstance(error, DownloadError) else Download.Cause.OTHER


def _note_arrival(name: str) -> None:
    if requesting.own_downloads().filter(name=name, state=State.DONE).exists():
        return
    with transaction.atomic():
        arrived = requesting.own_download(name)
        Download.objects.filter(pk=arrived.pk).update(
            state=State.DONE, failures=0, cause="", detail="", seen_at=timezone.now()
        )
        on_arrival = MODELS[name].on_arrival
        if on_arrival:
            on_arrival()
