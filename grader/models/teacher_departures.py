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
