"""Counts of recent attempts, by which they are limited."""

from __future__ import annotations

from django.db import models


class Throttle(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
