from django.db import models

from grader.models.assignments import Item
from grader.models.courses import Student


class AnswerDraft(models.Model):
    """What a student has typed through their link, and not handed in. It is never graded."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="answer_drafts")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="answer_drafts")
    text = models.TextField(blank=True)
    seen = models.CharField(max_length=16)  # A fingerprint of the handed-in answer that it was typed over.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "student"], name="one_answer_draft")]

    def __str__(self) -> str:
        return f"Draft {self.pk}"  # Not its text, which must stay out of logs.
