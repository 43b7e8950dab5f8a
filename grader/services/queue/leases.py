"""Holding work for one attempt, and letting it go."""

import uuid
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from grader.models import BackgroundTask, Job, State

MOST_ATTEMPTS = 3

W = TypeVar("W", Job, BackgroundTask)


def take(pending: QuerySet[W]) -> uuid.UUID:
    token = uuid.uuid4()
    ends = timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
    pending.filter(state=State.PENDING).update(
        state=State.RUNNING, attempts=F("attempts") + 1, claim=token, lease_ends_at=ends
    )
    return token


def finish(claimed: QuerySet[W]) -> set[int]:
    """Mark the work done, and return the ids whose results may be saved. Needs a transaction."""
    ids = set(claimed.select_for_update().order_by("pk").values_list("pk", flat=True))
    claimed.update(state=State.DONE, claim=None)
    return ids


@transaction.atomic
def release(work: QuerySet[W]) -> None:
    """Give up on running attempts: each is tried again, or fails for a teacher to see."""
    running = work.filter(state=State.RUNNING)
    running.filter(attempts__gte=MOST_ATTEMPTS).update(state=State.FAILED, claim=None)
    running.update(state=State.PENDING, claim=None)


def give_back(work: QuerySet[W]) -> None:
    """End running attempts without counting them, where the work itself was not at fault."""
    work.filter(state=State.RUNNING).update(state=State.PENDING, claim=None, attempts=F("attempts") - 1)


def hold(work: QuerySet[W], model_name: str) -> None:
    """Put running attempts aside, uncounted, until that model's download has ended."""
    running = work.filter(state=State.RUNNING)
    running.update(state=State.HELD, waits_for=model_name, claim=None, attempts=F("attempts") - 1)
