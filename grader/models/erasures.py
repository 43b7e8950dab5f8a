from __future__ import annotations

from django.db import models

from grader.models.json_types import Json


class Erasure(models.Model):
    """Enough to know an erased student again in an earlier backup. See `services.erasing.checksums`."""

    salt = models.CharField(max_length=32, primary_key=True)
    origin = models.DateTimeField(null=True)  # Identifies the installation that gave these numbers.
    course_number = models.BigIntegerField()
    student_number = models.BigIntegerField()
    course_checksum = models.CharField(max_length=8)
    name_checksum = models.CharField(max_length=8, blank=True)
    identifier_checksums: Json[list[str]] = models.JSONField()
    deleted_files = models.PositiveIntegerField(default=0)  # That waited to be imported.
    is_finished = models.BooleanField(default=False)  # No file in the data folder holds the student.

    def __str__(self) -> str:
        return f"Erasure of student #{self.student_number}"
