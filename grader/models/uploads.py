"""Files that are brought in, and what each said of its students."""

from __future__ import annotations

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from grader.models.assignments import Assignment
from grader.models.courses import Course, Student
from grader.models.json_types import AttemptParticipation, Json, StoredChoices, StoredJournal, SubmittedAnswer
from grader.models.people import User


class Upload(models.Model):
    """A file that waits while a teacher checks it. Once imported, only the record of its changes stays."""

    class Kind(models.TextChoices):
        ANSWERS = "answers"
        ROSTER = "roster"
        QUESTIONS = "questions"
        GRADEBOOK = "gradebook"

    kind = models.CharField(max_length=10, choices=Kind)
    # A file of questions has none: it belongs to its user.
    course = models.ForeignKey(Course, null=True, on_delete=models.CASCADE, related_name="uploads")
    assignment = models.ForeignKey(Assignment, null=True, on_delete=models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True)
    summary = models.TextField(blank=True)
    changes: Json[StoredJournal] = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    choices: Json[StoredChoices] = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Listing(models.Model):
    """What one source said of a student. The student's details follow from all of these, in order."""

    class Source(models.TextChoices):
        ADDED = "added"  # By hand, or through the API.
        EDITED = "edited"  # By hand. Alone, it does not keep the student in the course.
        ROSTER = "roster"
        ANSWERS = "answers"  # It only fills in what is empty.

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="listings")
    upload = models.ForeignKey(Upload, null=True, on_delete=models.CASCADE, related_name="listings")
    source = models.CharField(max_length=10, choices=Source)
    details: Json[dict[str, str]] = models.JSONField(default=dict)  # Any of key, name and section.
    identifiers: Json[dict[str, str]] = models.JSONField(default=dict)  # The lookup of each kind.
    # Of the row's identifiers and name, where a teacher had to say that they mean this student.
    signature = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Listing {self.pk}"


class Submission(models.Model):
    """An attempt in an imported file, graded or passed over, so that it can be given to another student."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="submissions")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="submissions")
    fingerprint = models.CharField(max_length=16)  # The same for this attempt in a later export.
    row = models.PositiveIntegerField()
    answers: Json[list[SubmittedAnswer]] = models.JSONField()
    participation: Json[AttemptParticipation] = models.JSONField(default=dict)
    is_set_aside = models.BooleanField(default=False)  # A teacher has made another attempt count instead.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    @property
    def texts(self) -> dict[int, str]:
        return {item_id: text for item_id, text, _ in self.answers}

    @property
    def times(self) -> list[str]:
        return [time for _, _, time in self.answers]
