"""Responses that wait to be graded, in batches of one question's answers."""

from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from grader.models import Job, Reference, Response, State
from grader.models.responses import ONLY_A_PICTURE
from grader.services.queue import leases, workers

BATCH = 16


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
    pairs = current.filter(can_be_graded).order_by("item__position", "item", "text").values_list("item", "pk")
    jobs: list[Job] = []
    batches = 0
    for item_id, item_pairs in groupby(pairs, key=lambda pair: pair[0]):
        response_ids = [response_id for _, response_id in item_pairs]
        for start in range(0, len(response_ids), BATCH):
            for response_id in response_ids[start : start + BATCH]:
                jobs.append(Job(response_id=response_id, item_id=item_id, batch_number=batches))
            batches += 1
    Job.objects.bulk_create(
        sorted(jobs, key=lambda job: job.response_id),  # Rows are locked in one order everywhere.
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["response"],
        update_fields=["state", "attempts", "claim", "batch_number"],
    )
    if jobs:
        workers.wake(batches)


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
        ids = list(same_batch.values_list("pk", flat=True)[:BATCH])
    token = leases.take(Job.objects.filter(pk__in=ids))
    return Batch(job.item_id, Job.objects.filter(pk__in=ids, claim=token))
