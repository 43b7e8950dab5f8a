"""The audit log: who did what, and when."""

from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from grader.models.courses import Course
from grader.models.people import User


class Event(models.Model):
    """Students appear by row number only, so that erasing one leaves nothing here."""

    class Kind(models.TextChoices):
        GRADE = "grade", gettext_lazy("Grades")
        IMPORT = "import", gettext_lazy("Imports")
        EXPORT = "export", gettext_lazy("Exports")
        RUBRIC = "rubric", gettext_lazy("Questions")
        ROLE = "role", gettext_lazy("Roles and access")
        DATA = "data", gettext_lazy("Erasing and archiving")

    kind = models.CharField(max_length=10, choices=Kind)
    actor = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    course = models.ForeignKey(Course, null=True, on_delete=models.SET_NULL, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
