from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from grader.engine.results import Caution
from grader.models.courses import Course, Student
from grader.models.json_types import Json, OtherPointsSubject, StoredChoices, UnscoredQuestion
from grader.models.people import User
from grader.models.questions import Question, Rubric


class OtherPoints(models.TextChoices):
    """What a teacher says of a quiz's points that are neither graded here nor given by its file."""

    NONE = "none", "There are none"
    KEY = "key", "Marked by the file's right answers"
    TOTALS = "totals", "The file's totals"
    GIVEN = "given", "Typed for each student"


class Assignment(models.Model):
    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    # How much the teacher reviews: an answer is flagged if its `Suggestion.caution` is this or lower.
    caution = models.PositiveSmallIntegerField(default=Caution.STANDARD.value)
    learns = models.BooleanField(default=True)
    transcribes = models.BooleanField(default=True)  # A model drafts transcripts of handwritten answers.
    is_open = models.BooleanField(default=False)  # For answers through students' links.
    is_released = models.BooleanField(default=False)
    # When its grades first left the app. Marks in other assignments count for it as they stood then.
    exported_at = models.DateTimeField(null=True, editable=False)
    # Marks that were final at this caution stay final for students, if it is raised after the release.
    released_caution = models.PositiveSmallIntegerField(null=True)
    # Of the whole quiz, as the file of answers states them.
    full_marks = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # Of the quiz's questions that the LMS marked itself.
    adds_auto_points = models.BooleanField(default=True)
    auto_points = models.DecimalField(max_digits=9, decimal_places=2, default=0)
    # Questions that are not graded here, and that the file gave no points for.
    unscored: Json[list[UnscoredQuestion]] = models.JSONField(default=list)

    # The teacher's answer about those. It holds while `other_points_subject` still describes the quiz.
    other_points = models.CharField(max_length=10, choices=OtherPoints, blank=True)
    other_points_subject: Json[OtherPointsSubject] = models.JSONField(default=dict)
    other_points_possible = models.DecimalField(max_digits=9, decimal_places=2, default=0)
    key_points: Json[dict[str, str]] = models.JSONField(default=dict)  # Each question's worth, by its text.

    # Of a copy: how the original's files were matched to its questions.
    copied_choices: Json[StoredChoices] = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title


class Item(models.Model):
    """A question of the bank, as asked in one assignment."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="items")
    question = models.ForeignKey(Question, on_delete=models.PROTECT, related_name="items")
    # It follows the question's edits until the grades are released or the course is archived.
    rubric = models.ForeignKey(Rubric, on_delete=models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    heading = models.TextField(blank=True)  # What the last upload called it.
    is_dropped = models.BooleanField(default=False)
    # Of its marks and comments, as the question's other items were last told of them.
    marks_digest = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["assignment", "question"], name="asked_once")]

    def __str__(self) -> str:
        return f"Question {self.position}"

    @property
    def short_name(self) -> str:
        """The same on every page. Dropping another question does not change it."""
        return gettext("Q{number}").format(number=self.position)


class Participation(models.Model):
    """What holds for a student in a whole assignment."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="participations")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="participations")
    is_excused = models.BooleanField(default=False)

    # From the file of answers:
    auto_points = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # Only where a random pool made it differ from the assignment's `auto_points`.
    auto_possible = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    file_total = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # For each unscored question that was shown, by its text.
    matches_key: Json[dict[str, bool]] = models.JSONField(default=dict)
    # The ids of the items that a random pool did not draw. None without an attempt from an LMS.
    not_given: Json[list[int] | None] = models.JSONField(null=True)

    # Typed by a teacher, in place of all the auto-marked points.
    given_points = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    given_out_of = models.DecimalField(max_digits=9, decimal_places=2, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="one_standing")]

    def __str__(self) -> str:
        return f"Participation {self.pk}"


class MakeUp(models.Model):
    """A teacher's mark for a question that the student has no answer to."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="make_ups")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="make_ups")
    teacher = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    score = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # None excuses the question.
    out_of = models.DecimalField(max_digits=6, decimal_places=2)
    # Typed into the grid from a test that was marked in pen, so it makes up for nothing.
    is_in_pen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "student"], name="one_make_up")]

    def __str__(self) -> str:
        return f"Make-up {self.pk}"
