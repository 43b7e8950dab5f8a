"""What is remembered when a teacher leaves a course, or a student is erased."""

from django.db import models

from grader.models.courses import Course
from grader.models.people import User


class Departure(models.Model):
    """A teacher who has left, and may have the students' links. It lasts until an admin has decided."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="departures")
    teacher = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["course", "teacher"], name="leaves_once")]

    def __str__(self) -> str:
        return str(self.teacher)


class Erasure(models.Model):
    """Enough to know an erased student again in an earlier backup. See `services.erasing.recognising`."""

    salt = models.CharField(max_length=32, primary_key=True)
    origin = models.DateTimeField(null=True)  # Tells whose numbers these are.
    course_number = models.BigIntegerField()
    student_number = models.BigIntegerField()
    course_checksum = models.CharField(max_length=8)
    name_checksum = models.CharField(max_length=8, blank=True)
    identifier_checksums = models.JSONField()
    deleted_files = models.PositiveIntegerField(default=0)  # That waited to be imported.
    is_finished = models.BooleanField(default=False)  # No file in the data folder holds the student.

    def __str__(self) -> str:
        return f"Erasure of student #{self.student_number}"
