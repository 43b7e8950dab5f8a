"""The record of pending work. See `services.queue` for how it moves between states."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from grader.models.json_types import Json, TaskRequest, TaskResult


class State(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    HELD = "held"  # Until a download has ended.
    DONE = "done"
    FAILED = "failed"


class Work(models.Model):
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    attempts = models.PositiveIntegerField(default=0)
    # Names one attempt. A result is saved only while the attempt that made it still holds the work.
    claim = models.UUIDField(null=True)
    lease_ends_at = models.DateTimeField(null=True)
    waits_for = models.CharField(max_length=20, blank=True, default="")  # While held: the model's name.

    class Meta:
        abstract = True


class Job(Work):
    """The grading of one response."""

    response = models.OneToOneField(
        "Response", primary_key=True, on_delete=models.CASCADE, related_name="job"
    )
    item = models.ForeignKey("Item", on_delete=models.CASCADE, related_name="+")
    # Every upload counts from 0, so a small one overtakes a large one.
    batch_number = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["state", "batch_number"])]

    def __str__(self) -> str:
        return f"Job {self.pk}: {self.state}"


class BackgroundTask(Work):
    """Short work that somebody is waiting for. It goes before any job."""

    class Kind(models.TextChoices):
        PROPOSE = "propose"  # marking points, by decomposing a rubric's references
        TRY = "try"  # an answer, for an author
        CLASS = "class"  # an unsaved edit, tried on a class's answers
        PREVIEW = "preview"  # a change to a question
        LEARN = "learn"  # from the decisions on an item
        GROUP = "group"  # an item's answers by meaning
        SCAN = "scan"  # an assignment's uploaded scans, into pages
        TRANSCRIBE = "transcribe"  # an assignment's handwritten answers, after all other work
        REREAD = "reread"  # an item's answers that were graded without the multilingual model
        LMS = "lms"  # whatever is due for a platform: class lists and scores

    kind = models.CharField(max_length=10, choices=Kind)
    target = models.BigIntegerField()  # The id of its rubric, question, item, assignment or platform.
    user_id = models.BigIntegerField(default=0)  # 0 unless it is one person's own.
    request: Json[TaskRequest] = models.JSONField(default=dict)
    result: Json[TaskResult] = models.JSONField(default=dict)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "target", "user_id"], name="asked_for_once")]
        indexes = [models.Index(fields=["state", "queued_at"])]

    def __str__(self) -> str:
        return f"Background task {self.kind} {self.target}: {self.state}"


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True)
    processes = models.PositiveIntegerField()
    version = models.CharField(max_length=100)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
