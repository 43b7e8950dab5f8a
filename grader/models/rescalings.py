from django.db import models
from django.utils import timezone

from grader.models.grades import Decision
from grader.models.people import User


class Rescaling(models.Model):
    """Links a mark to the one that took its place when the question's points changed."""

    before = models.OneToOneField(Decision, on_delete=models.CASCADE, related_name="rescaled_to")
    after = models.OneToOneField(Decision, on_delete=models.CASCADE, related_name="rescaled_from")
    is_proportional = models.BooleanField()  # Else the score stayed, up to the new maximum.
    teacher = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Rescaling {self.pk}"
