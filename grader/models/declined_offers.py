"""The words that a teacher was offered for a question's scheme, and did not want."""

from django.db import models

from grader.models.people import User
from grader.models.questions import Question


class DeclinedOffer(models.Model):
    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="+")
    teacher = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=16)  # A fingerprint, so that no student's words are kept.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "teacher", "key"], name="declined_once")]

    def __str__(self) -> str:
        return f"Declined offer {self.pk}"
