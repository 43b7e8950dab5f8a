"""Short work that somebody waits for. A new request replaces the earlier one, whose result is dropped."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from grader.models import BackgroundTask, Job, State, User
from grader.models.json_types import TaskRequest, TaskResult
from grader.services.queue import leases, workers


def enqueue(
    kind: BackgroundTask.Kind, target: int, user: User | None = None, request: TaskRequest | None = None
) -> None:
    task = BackgroundTask(kind=kind, target=target, user_id=user.pk if user else 0, request=request or {})
    BackgroundTask.objects.bulk_create(
        [task],
        update_conflicts=True,
        unique_fields=["kind", "target", "user_id"],
        update_fields=["state", "attempts", "claim", "request", "result", "queued_at"],
    )
    workers.wake()


def of_kind(kind: BackgroundTask.Kind, user: User | None = None) -> QuerySet[BackgroundTask]:
    return BackgroundTask.objects.filter(kind=kind, user_id=user.pk if user else 0)


@transaction.atomic
def claim() -> BackgroundTask | None:
    pending = BackgroundTask.objects.filter(state=State.PENDING).select_for_update(skip_locked=True)
    task = pending.exclude(kind=BackgroundTask.Kind.TRANSCRIBE).order_by("queued_at").first()
    # Transcribing is slow, and marking can go on without it.
    if not task and not Job.objects.filter(state=State.PENDING).exists():
        task = pending.order_by("queued_at").first()
    if task:
        task.claim = leases.take(BackgroundTask.objects.filter(pk=task.pk))
    return task


def still_claimed(task: BackgroundTask) -> QuerySet[BackgroundTask]:
    """The task, as long as this attempt holds it."""
    return BackgroundTask.objects.filter(pk=task.pk, claim=task.claim)


def finish(task: BackgroundTask, result: TaskResult | None = None) -> bool:
    """Marks the task done, and returns whether this attempt still held it."""
    return bool(still_claimed(task).update(state=State.DONE, claim=None, result=result or {}))


def pause(task: BackgroundTask, result: TaskResult) -> None:
    """Keep the result so far, and go to the back of the line."""
    still_claimed(task).update(
        state=State.PENDING, claim=None, attempts=0, result=result, queued_at=timezone.now()
    )
