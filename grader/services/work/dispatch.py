import logging

from django.db import Error
from django.db.models import QuerySet

from grader import disk, logs
from grader.models import BackgroundTask
from grader.services.downloads.requesting import AwaitedDownloadError
from grader.services.lms import turns
from grader.services.queue import background_tasks, jobs, leases, sweeping, workers
from grader.services.work import grading, grouping, learning, multilingual, previewing, scanning, transcribing

logger = logging.getLogger(__name__)

_HANDLERS = {
    BackgroundTask.Kind.PROPOSE.value: grading.decompose,
    BackgroundTask.Kind.TRY.value: previewing.try_answer,
    BackgroundTask.Kind.CLASS.value: previewing.try_class,
    BackgroundTask.Kind.PREVIEW.value: previewing.preview_change,
    BackgroundTask.Kind.LEARN.value: learning.learn,
    BackgroundTask.Kind.GROUP.value: grouping.group,
    BackgroundTask.Kind.SCAN.value: scanning.read_scans,
    BackgroundTask.Kind.TRANSCRIBE.value: transcribing.transcribe_next,
    BackgroundTask.Kind.REREAD.value: multilingual.reread,
    BackgroundTask.Kind.LMS.value: turns.take_turn,
}


def run_next() -> None:
    """Runs one background task and one batch, so that neither kind of work can starve the other."""
    if sweeping.has_no_room():
        return
    try:
        _run_a_task()
        _grade_a_batch()
        if sweeping.anything_pending():
            workers.send(1)
    except Error as error:  # The lease runs out, and the sweeper starts the work again.
        logger.warning(logs.database_trouble("worker", error))


def _run_a_task() -> None:
    task = background_tasks.claim()
    if not task:
        return
    try:
        _HANDLERS[task.kind](task)
    except Exception as error:
        _handle_failure(background_tasks.still_claimed(task), error, f"The task “{task.kind} {task.target}”")


def _grade_a_batch() -> None:
    batch = jobs.claim()
    if not batch:
        return
    try:
        grading.grade(batch)
    except Exception as error:
        _handle_failure(batch.jobs, error, f"Grading a batch of item {batch.item_id}")


def _handle_failure(work: QuerySet[leases.W], error: Exception, name: str) -> None:
    if isinstance(error, AwaitedDownloadError):
        leases.hold(work, error.name)
        return
    if isinstance(error, Error) and disk.ran_out(error):
        leases.give_back(work)
        raise error  # Ends this run, since the next piece of work would fare no better.
    logger.error("%s failed.", name, exc_info=error)
    leases.release(work)
