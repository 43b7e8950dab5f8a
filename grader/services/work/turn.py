import logging

from django.db import Error
from django.db.models import QuerySet

from grader import disk, logs
from grader.models import Chore
from grader.services.queue import chores, jobs, leases, sweeping, workers
from grader.services.work import grading, learning, trying

logger = logging.getLogger(__name__)

_CHORES = {
    Chore.Kind.PROPOSE.value: grading.propose,
    Chore.Kind.TRY.value: trying.try_answer,
    Chore.Kind.PREVIEW.value: trying.preview_change,
    Chore.Kind.LEARN.value: learning.learn,
}


def take_turn() -> None:
    """One chore and one batch, so that neither kind of work can starve the other."""
    if sweeping.has_no_room():
        return
    try:
        _do_a_chore()
        _grade_a_batch()
        if sweeping.anything_pending():
            workers.send(1)
    except Error as error:  # The lease runs out, and the sweeper starts the work again.
        logger.warning(logs.database_trouble("worker", error))


def _do_a_chore() -> None:
    if chore := chores.claim():
        try:
            _CHORES[chore.kind](chore)
        except Exception as error:
            _let_go(chores.held(chore), error, f"The chore “{chore.kind} {chore.target}”")


def _grade_a_batch() -> None:
    if batch := jobs.claim():
        try:
            grading.grade(batch)
        except Exception as error:
            _let_go(batch.jobs, error, f"Grading a batch of item {batch.item_id}")


def _let_go(work: QuerySet[leases.W], error: Exception, name: str) -> None:
    if isinstance(error, Error) and disk.ran_out(error):
        leases.give_back(work)
        raise error  # Ends the turn, since the next piece of work would fare no better.
    logger.error("%s failed.", name, exc_info=error)
    leases.release(work)
