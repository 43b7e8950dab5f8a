"""Receipts that make a form safe to send twice. See `web.idempotency`."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from grader.models.json_types import Destination, Json


class Receipt(models.Model):
    """The last form from one page that changed something. It holds nothing that was typed or shown."""

    page = models.CharField(max_length=64, primary_key=True)  # A digest, as is the form.
    form = models.CharField(max_length=64)
    led_to: Json[Destination] = models.JSONField(default=dict)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.page
