"""Responses that wait to be graded, in batches of one question's answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from grader.models import Job, Reference, Response, State
from grader.models.responses import ONLY_A_PICTURE
from grader.services.queue import leases, workers

BATCH = 16
# Each batch leaves the network idle while it is claimed and saved, so more short answers go together.
LARGEST_BATCH = 48
MOST_CHARACTERS = 3000  # Of a batch that is larger than `BATCH`.

_Row = tuple[int, int, int]  # A response's item, its id, and the length of its text.


@dataclass(frozen=True)
class Batch:
    item_id: int
    jobs: QuerySet[Job]  # Evaluated afresh, those that the claim still holds.


@transaction.atomic
def enqueue(responses: QuerySet[Response]) -> None:
    """Queues the current responses for grading, in batches, and wakes workers.

    An attempt that is running on one loses its claim. One whose question has no reference gets no job, so its
    status is UNREADY until the question has one. Nor does a picture that has no transcript.
    """
    has_reference = Exists(Reference.objects.filter(rubric=OuterRef("item__rubric")))
    can_be_graded = Q(has_reference) & ~ONLY_A_PICTURE
    current = responses.filter(is_current=True)
    Job.objects.filter(response__in=current.filter(~can_be_graded)).delete()
    # Equal answers come together, so that a batch grades them once.
    in_order = current.filter(can_be_graded).order_by("item__position", "item", "text")
    batches = _in_batches(in_order.values_list("item", "pk", Length("text")))
    jobs = []
    for number, batch in enumerate(batches):
        for item_id, response_id, _ in batch:
            jobs.append(Job(response_id=response_id, item_id=item_id, batch_number=number))
    Job.objects.bulk_create(
        sorted(jobs, key=lambda job: job.response_id),  # Rows are locked in one order everywhere.
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["response"],
        update_fields=["state", "attempts", "claim", "batch_number"],
    )
    if jobs:
        workers.wake(len(batches))


def _in_batches(rows: Iterable[_Row]) -> list[list[_Row]]:
    """The first is small, so that the first card comes soon."""
    batches: list[list[_Row]] = []
    for _, item_rows in groupby(rows, key=lambda row: row[0]):
        batches.append([])
        for row in item_rows:
            batch = batches[-1]
            characters = sum(length for _, _, length in [*batch, row])
            has_room = len(batches) > 1 and len(batch) < LARGEST_BATCH and characters <= MOST_CHARACTERS
            if len(batch) < BATCH or has_room:
                batch.append(row)
            else:
                batches.append([row])
    return batches


@transaction.atomic
def claim() -> Batch | None:
    """Takes a lease on the next batch of pending jobs, if there is one."""
    # PostgreSQL's workers pass over each other's rows. SQLite has one writer at a time.
    pending = Job.objects.filter(state=State.PENDING).select_for_update(skip_locked=True)
    job = pending.order_by("batch_number").first()
    if not job:
        return None
    if job.attempts:  # A second attempt goes alone, so that one bad answer cannot fail the others again.
        ids = [job.pk]
    else:
        same_batch = pending.filter(batch_number=job.batch_number, item=job.item_id, attempts=0)
        most = LARGEST_BATCH if job.batch_number else BATCH  # Answers that come singly all have number 0.
        ids = list(same_batch.values_list("pk", flat=True)[:most])
    token = leases.take(Job.objects.filter(pk__in=ids))
    return Batch(job.item_id, Job.objects.filter(pk__in=ids, claim=token))
