from django.db import models
from django.utils import timezone

from grader.models.queue import State


class Download(models.Model):
    """How far one computer is with a model that is fetched on first use. See `services.downloads`."""

    class Cause(models.TextChoices):
        NETWORK = "network"
        FULL_DISK = "full_disk"
        FORBIDDEN = "forbidden"
        OTHER = "other"

    name = models.CharField(max_length=20)
    computer = models.CharField(max_length=300)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    received = models.BigIntegerField(default=0)  # Bytes.
    seen_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)  # In a row.
    cause = models.CharField(max_length=10, choices=Cause, blank=True)  # Of the last one.
    detail = models.TextField(blank=True)  # In English, for an admin.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "computer"], name="one_download_a_computer")]

    def __str__(self) -> str:
        return f"Download of {self.name} to {self.computer}: {self.state}"
