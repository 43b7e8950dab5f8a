"""Machine suggestions and teachers' decisions. They are separate, and only ever added to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import models
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from grader.engine.results import Belief
from grader.formats.stored_reasons import StoredReason
from grader.models.json_types import Json, StoredBelief, StoredFinding
from grader.models.people import User
from grader.models.questions import Reference, Rubric


class StoredGrade(models.Model):
    labels: Json[Mapping[str, str]] = models.JSONField()  # By the id of each point of the reference.
    # The positions of the rubric's misconceptions that the answer shows.
    misconception_ids: Json[Sequence[int]] = models.JSONField()
    score = models.DecimalField(max_digits=6, decimal_places=2)
    is_override = models.BooleanField(default=False)  # A typed score need not follow the labels.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Suggestion(StoredGrade):
    response = models.ForeignKey("Response", on_delete=models.CASCADE, related_name="suggestions")
    reference = models.ForeignKey(Reference, on_delete=models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=20)
    confidence = models.FloatField()
    # The lowest `Assignment.caution` that sends this answer to review. So a low value means more doubt:
    # LIGHT is flagged even by the lightest review, and EVERYTHING only when the teacher reviews everything.
    caution = models.PositiveSmallIntegerField()
    warnings: Json[Sequence[StoredReason]] = models.JSONField()
    doubts: Json[Sequence[StoredReason]] = models.JSONField()
    mechanism = models.CharField(max_length=20)
    engine_version = models.CharField(max_length=100)
    # The language that the multilingual model read it in. Empty if that was missing, or had no part.
    read_in = models.CharField(max_length=3, blank=True, default="")
    # For a language that has to earn trust: whether it had, and whether a mark on this says if it should.
    is_language_trusted = models.BooleanField(default=False)
    tests_language = models.BooleanField(default=False)

    # What the engine found of each point and misconception.
    facets: Json[list[StoredFinding]] = models.JSONField(default=list)
    misconceptions: Json[list[StoredFinding]] = models.JSONField(default=list)
    # The two parts of its `belief`, which learning revises: the probability of each verdict and label,
    chances: Json[StoredBelief | None] = models.JSONField(null=True)
    meaning = models.BinaryField(default=b"")  # and the answer's embedding, as float16.

    # One that was learned from a teacher's decisions has no findings of its own. They are in its `base`.
    base = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    # The decision on the item's most similar answer, which it was learned from.
    like = models.ForeignKey("Decision", null=True, on_delete=models.SET_NULL, related_name="+")
    # It repeats the mark that a teacher gave to the same answer before. See `services.memory`.
    is_remembered = models.BooleanField(default=False)
    # That mark, or the most similar one in place of `like`. Its answer may be another course's.
    source = models.ForeignKey("Decision", null=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return f"Suggestion {self.pk}"

    @property
    def original(self) -> Suggestion:
        return self.base or self

    @property
    def reasons(self) -> list[StoredReason]:
        return [*self.warnings, *self.doubts]

    @property
    def belief(self) -> Belief | None:
        if not self.chances:
            return None
        return Belief(
            verdict=self.chances["verdict"],
            facets=tuple(self.chances["facets"]),
            spans=tuple(tuple(spans) for spans in self.chances["spans"]),
            meaning=bytes(self.meaning),
            settled=tuple(self.chances.get("settled", ())),
        )

    def set_belief(self, belief: Belief) -> None:
        self.chances = {
            "verdict": belief.verdict,
            "facets": list(belief.facets),
            "spans": [list(spans) for spans in belief.spans],
            "settled": list(belief.settled),
        }
        self.meaning = belief.meaning


class DecisionQuerySet(QuerySet["Decision"]):
    def changed_by_colleagues(self) -> DecisionQuerySet:
        """Those whose answers have another score now, and not by their own teachers' doing."""
        changed = self.filter(changed_by__isnull=False, response__is_current=True, rescaled_to=None)
        changed = changed.exclude(response__decision__teacher=F("teacher"))
        is_same = Q(response__decision__score=F("score"), response__decision__is_excused=F("is_excused"))
        return changed.exclude(is_same)

    def unseen_changes(self) -> QuerySet[Any, Any]:
        """A count for each assignment that their teacher can still open."""
        unseen = self.changed_by_colleagues().filter(
            is_change_unseen=True,
            teacher__is_teacher=True,
            response__item__assignment__course__members=F("teacher"),
        )
        assignments = unseen.values(
            assignment=F("response__item__assignment"), title=F("response__item__assignment__title")
        )
        return assignments.annotate(answers=Count("response", distinct=True)).order_by("assignment")


class Decision(StoredGrade):
    response = models.ForeignKey("Response", on_delete=models.PROTECT, related_name="decisions")
    teacher = models.ForeignKey(User, on_delete=models.PROTECT, related_name="decisions")
    # The version whose points the score is out of. The labelled reference may be older, or absent.
    rubric = models.ForeignKey(Rubric, on_delete=models.PROTECT, related_name="+")
    reference = models.ForeignKey(Reference, null=True, on_delete=models.PROTECT, related_name="+")
    suggestion = models.ForeignKey(Suggestion, null=True, on_delete=models.SET_NULL, related_name="+")
    is_excused = models.BooleanField(default=False)
    # For the history: as the answer had them when this was given. Those that count are the response's.
    reason = models.TextField(blank=True)
    comment = models.TextField(blank=True)
    second_look = models.DateTimeField(null=True)  # The `appealed_at` of the appeal that it answers.

    act = models.UUIDField(db_index=True)  # Shared by the decisions that one key press made.
    is_by_group = models.BooleanField(default=False)  # Made on another answer of its group.
    previous = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    undone_at = models.DateTimeField(null=True)

    # The colleague who replaced it or took it back, and whether its teacher has yet to hear of that.
    changed_by = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    is_change_unseen = models.BooleanField(default=False)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["teacher"], condition=Q(is_change_unseen=True), name="unseen_changes")
        ]

    def __str__(self) -> str:
        return f"Decision {self.pk}"

    @property
    def labels_in_order(self) -> list[str]:
        points = self.reference.to_engine().facets if self.reference else ()
        return [self.labels[point.id] for point in points]
