"""What is kept for safety's sake: the audit log, counts of recent attempts, and receipts for forms."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from grader.models.courses import Course
from grader.models.json_types import Destination, Json
from grader.models.people import User


class Event(models.Model):
    """Students appear by row number only, so that erasing one leaves nothing here."""

    class Kind(models.TextChoices):
        GRADE = "grade", "Grades"
        IMPORT = "import", "Imports"
        EXPORT = "export", "Exports"
        RUBRIC = "rubric", "Questions"
        ROLE = "role", "Roles and access"
        DATA = "data", "Erasing and archiving"

    kind = models.CharField(max_length=10, choices=Kind)
    actor = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    course = models.ForeignKey(Course, null=True, on_delete=models.SET_NULL, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Throttle(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest


class Receipt(models.Model):
    """The last form from one page that changed something. It holds nothing that was typed or shown."""

    page = models.CharField(max_length=64, primary_key=True)  # A digest, as is the form.
    form = models.CharField(max_length=64)
    led_to: Json[Destination] = models.JSONField(default=dict)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.page
