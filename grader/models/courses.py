from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy

from grader.formats.sections import split_sections
from grader.formats.students import MOST_KEY_CHARACTERS, FileStudent
from grader.models.people import User
from grader.text import squeeze


class Course(models.Model):
    name = models.CharField(max_length=200)
    members = models.ManyToManyField(User, related_name="courses", blank=True)
    is_sample = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["is_archived", "name", "id"]

    def __str__(self) -> str:
        return self.name


class EnrolledManager(models.Manager["Student"]):
    def get_queryset(self) -> models.QuerySet["Student"]:
        return super().get_queryset().filter(removed_at=None)


class Student(models.Model):
    """Files find a student by identifiers. `key` and `name` are only for display."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="students")
    key = models.CharField(max_length=MOST_KEY_CHARACTERS)
    lookup = models.TextField(editable=False)  # SQLite ignores letter case in ASCII only.
    name = models.CharField(max_length=MOST_KEY_CHARACTERS, blank=True)
    section = models.CharField(max_length=MOST_KEY_CHARACTERS, blank=True)
    link_token = models.CharField(max_length=64, null=True, unique=True, blank=True)
    # Set where the student has left the course, and the record only holds a teacher's marks for a while.
    removed_at = models.DateTimeField(null=True, editable=False)

    objects = EnrolledManager()
    with_removed = models.Manager["Student"]()

    class Meta:
        ordering = ["name", "lookup"]
        constraints = [
            models.UniqueConstraint(
                fields=["course", "lookup"], condition=models.Q(removed_at=None), name="one_student_a_key"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name not in ("", self.key) else self.key

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.lookup = squeeze(self.key)
        super().save(*args, **kwargs)

    @property
    def sections(self) -> list[str]:
        return split_sections(self.section)

    def to_file_student(self) -> FileStudent:
        """With one identifier of each kind: a class list's, or else the earliest."""
        known = {identifier.kind: identifier.value for identifier in reversed(self.identifiers.all())}
        known.pop(Identifier.Kind.NAME, None)
        return FileStudent(self.key, name=self.name, section=self.section, **known)


def sections_of(students: Iterable[Student]) -> list[str]:
    names = set()
    for student in students:
        names.update(student.sections)
    return sorted(names)


class Identifier(models.Model):
    class Kind(models.TextChoices):
        ID = "id", gettext_lazy("Student number")
        USERNAME = "username", gettext_lazy("Username")
        EMAIL = "email", gettext_lazy("E-mail address")
        LMS_ID = "lms_id", gettext_lazy("Canvas user ID")
        NAME = "name", gettext_lazy("Name, as a teacher settled it")

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="identifiers")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="identifiers")
    kind = models.CharField(max_length=10, choices=Kind)
    value = models.CharField(max_length=MOST_KEY_CHARACTERS)
    lookup = models.TextField()
    upload = models.ForeignKey("Upload", null=True, on_delete=models.SET_NULL, related_name="identifiers")
    is_on_roster = models.BooleanField(default=False)

    class Meta:
        ordering = ["-is_on_roster", "id"]
        constraints = [models.UniqueConstraint(fields=["course", "kind", "lookup"], name="one_holder")]

    def __str__(self) -> str:
        return self.value
