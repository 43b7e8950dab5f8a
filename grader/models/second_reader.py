"""The school's own language model, and what it said. See `services.second_reader`."""

from __future__ import annotations

from urllib.parse import urlsplit

from django.db import models
from django.db.models import Exists, OuterRef, Q

from grader.addresses import is_loopback
from grader.models.json_types import ConnectionTestResult, Json, ReadPoint
from grader.models.questions import Reference


class SecondReader(models.Model):
    """There is one row, or none. The API key is not here, so that no backup holds it."""

    address = models.CharField(max_length=300)
    model = models.CharField(max_length=300, blank=True)
    is_on = models.BooleanField(default=False)
    reads_from = models.DateTimeField(null=True)  # Answers that were stored before this are not sent.

    # Since the server last answered:
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)

    # The admin's test of the connection. It is under way until it has a result.
    test_asked_at = models.DateTimeField(null=True)
    test_result: Json[ConnectionTestResult] = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)

    @property
    def is_unencrypted(self) -> bool:
        return self.address.startswith("http:") and not self.is_local

    @property
    def is_being_tested(self) -> bool:
        return self.test_asked_at is not None and not self.test_result


class SecondReading(models.Model):
    """Of one answer, by one reference. No mark is ever worked out from it."""

    class Outcome(models.TextChoices):
        PENDING = "pending"
        READ = "read"
        GIVES_ORDERS = "gives_orders"  # The answer speaks to its marker, so it was not sent.
        UNUSABLE = "unusable"  # No attempt brought a reply that could be used.

    response = models.OneToOneField(
        "Response", primary_key=True, on_delete=models.CASCADE, related_name="second_reading"
    )
    reference = models.ForeignKey(Reference, on_delete=models.CASCADE, related_name="+")
    model = models.CharField(max_length=300)
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.PENDING)
    may_flag = models.BooleanField(default=True)

    attempts = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    sent_to = models.CharField(max_length=300, blank=True)
    sent_at = models.DateTimeField(null=True)

    # By the point's id. A discarded point is absent.
    points: Json[dict[str, ReadPoint]] = models.JSONField(default=dict)
    # The scores that those labels allow, whichever way the discarded points fall.
    lowest = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    highest = models.DecimalField(max_digits=6, decimal_places=2, null=True)

    def __str__(self) -> str:
        return f"Second reading {self.pk}"


def is_disputed() -> Exists:
    """For a query of responses. It compares with today's suggestion, so it follows learning and edits."""
    score = OuterRef("suggestion__score")
    disagrees = Q(lowest__gt=score) | Q(highest__lt=score)
    readings = SecondReading.objects.filter(
        disagrees | Q(outcome=SecondReading.Outcome.GIVES_ORDERS),
        response=OuterRef("pk"),
        reference=OuterRef("suggestion__reference"),
        response__suggestion__is_remembered=False,  # That is a teacher's own mark.
        may_flag=True,
    )
    return Exists(readings)
