from django.db import models
from django.utils import timezone

from grader.engine.results import Caution
from grader.models.courses import Course, Student
from grader.models.questions import Question, Rubric


class Assignment(models.Model):
    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    caution = models.PositiveSmallIntegerField(default=Caution.STANDARD.value)
    learns = models.BooleanField(default=True)
    is_open = models.BooleanField(default=False)  # For answers through students' links.
    is_released = models.BooleanField(default=False)
    # Of the whole quiz, as the file of answers states them.
    full_marks = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # Of the quiz's questions that the LMS marked itself.
    adds_auto_points = models.BooleanField(default=True)
    auto_points = models.DecimalField(max_digits=9, decimal_places=2, default=0)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    @property
    def counts_auto_points(self) -> bool:
        return self.adds_auto_points and bool(self.auto_points)


class Item(models.Model):
    """A question of the bank, as asked in one assignment."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="items")
    question = models.ForeignKey(Question, on_delete=models.PROTECT, related_name="items")
    # It follows the question's edits until the grades are released or the course is archived.
    rubric = models.ForeignKey(Rubric, on_delete=models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    heading = models.TextField(blank=True)  # What the last upload called it.
    is_dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["assignment", "question"], name="asked_once")]

    def __str__(self) -> str:
        return f"Question {self.position}"


class Standing(models.Model):
    """What holds for a student in a whole assignment."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="standings")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="standings")
    is_excused = models.BooleanField(default=False)
    auto_points = models.DecimalField(max_digits=9, decimal_places=2, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="one_standing")]

    def __str__(self) -> str:
        return f"Standing {self.pk}"
