"""The question banks. Saving a change adds a rubric version, so old grades keep what they refer to."""

from __future__ import annotations

import json
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from grader.engine import rubric as plain
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.formats.questions import parse_question, parse_reference
from grader.models.json_types import Json
from grader.models.people import User
from grader.text import squeeze

_OWNER_CANNOT_WRITE = Q(owner__is_active=False) | Q(owner__is_admin=False, owner__may_author=False)


class QuestionQuerySet(models.QuerySet["Question"]):
    def search(self, words: str) -> QuestionQuerySet:
        """Each word must be in the id, the text or a reference."""
        found = self
        for word in words.split()[:20]:
            references = Reference.objects.filter(rubric=models.OuterRef("current"), text__icontains=word)
            in_question = Q(key__icontains=word) | Q(current__text__icontains=word)
            found = found.filter(in_question | models.Exists(references))
        return found

    def owned_by(self, user: User | None) -> QuestionQuerySet:
        """A user of None stands for the school, in the methods below too."""
        return self.filter(owner=user)

    def visible_to(self, user: User | None) -> QuestionQuerySet:
        if user is None:
            return self.owned_by(None)
        visible = Q(owner=user) | Q(owner=None) | Q(is_shared=True) | _asked_by(user)
        if user.is_admin:
            visible |= _OWNER_CANNOT_WRITE
        return self.filter(visible)

    def editable_by(self, user: User | None) -> QuestionQuerySet:
        """Where the owner cannot write questions, an admin does, or an author whose course asks them."""
        if user is None:
            return self.owned_by(None)
        if not user.can_author:
            return self.none()
        on_behalf = _OWNER_CANNOT_WRITE if user.is_admin else _OWNER_CANNOT_WRITE & _asked_by(user)
        return self.filter(Q(owner=user) | Q(owner=None) | on_behalf)

    def shareable_by(self, user: User) -> QuestionQuerySet:
        """An admin stands in for an owner who is deactivated. The school's are always shared."""
        if user.is_admin:
            return self.filter(Q(owner=user) | Q(owner__is_active=False))
        return self.owned_by(user)


def _asked_by(user: User) -> Q:
    courses = user.courses.all() if user.is_teacher else user.courses.none()
    return Q(pk__in=Question.objects.filter(items__assignment__course__in=courses).values("pk"))


class Question(models.Model):
    key = models.CharField(max_length=MOST_ID_CHARACTERS)  # Its id in files.
    lookup = models.TextField(editable=False)
    # With none it is the school's, which everyone sees and every author edits.
    owner = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    is_shared = models.BooleanField(default=False)
    current = models.OneToOneField("Rubric", null=True, on_delete=models.SET_NULL, related_name="+")

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["lookup", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "lookup"], name="one_id_in_a_bank"),
            models.UniqueConstraint(fields=["lookup"], condition=Q(owner=None), name="one_id_in_the_school"),
        ]

    def __str__(self) -> str:
        return self.key

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.lookup = squeeze(self.key)
        super().save(*args, **kwargs)

    @property
    def rubric(self) -> Rubric:
        assert self.current, "A question is saved together with its first rubric."
        return self.current


class Rubric(models.Model):
    """One version of a question. `engine.rubric` says what it holds. Only what is queried has a column."""

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="versions")
    version = models.PositiveIntegerField()
    text = models.TextField()
    points = models.DecimalField(max_digits=6, decimal_places=2)
    lacks_points = models.BooleanField(default=False)  # Its file gave none, so its scheme may.
    recognised_language = models.CharField(max_length=2, blank=True, default="")  # By a worker.
    # Its other fields, but for its id and references. `rules` reads them as an `engine.rubric.Question`.
    content: Json[dict[str, object]] = models.JSONField(default=dict)
    # An assignment's own version has one of these: the bank's version that its scheme was changed from,
    # or the version that it scales to other points.
    based_on = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    scaled_from = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    created_by = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "version"], name="one_rubric_a_version")]

    def __str__(self) -> str:
        return f"{self.question}, version {self.version}"

    @property
    def as_written(self) -> Rubric:
        """Out of the points that its scheme was written for."""
        return self.scaled_from or self

    @property
    def bank_version(self) -> Rubric:
        return self.as_written.based_on or self.as_written

    @property
    def has_own_scheme(self) -> bool:
        return self.as_written.based_on_id is not None

    @property
    def has_own_points(self) -> bool:
        return self.scaled_from_id is not None or self.points != self.bank_version.points

    @property
    def language(self) -> str:
        """The one that it is graded in. Empty if it names none, and no worker has seen it yet."""
        return str(self.content.get("language") or self.recognised_language)

    def to_engine(self) -> plain.Question:
        references = tuple(reference.to_engine() for reference in self.references.all())
        return replace(self.rules(), id=self.question.key, references=references)

    def rules(self, points: Decimal | None = None) -> plain.Question:
        """All that scoring needs besides a reference, without a query. It can be out of other `points`."""
        columns = {"id": "rules", "text": self.text, "points": str(points or self.points), "references": []}
        return _parsed_question(json.dumps(self.content | columns))


class Reference(models.Model):
    """A mark scheme or model answer. A worker decomposes it into points before anything is graded by it."""

    rubric = models.ForeignKey(Rubric, on_delete=models.CASCADE, related_name="references")
    position = models.PositiveIntegerField()
    text = models.TextField()
    # Its other fields. `to_engine` reads them as an `engine.rubric.Reference`.
    content: Json[dict[str, object]] = models.JSONField(default=dict)
    is_read = models.BooleanField(default=False)  # The column behind `is_decomposed`, for queries.

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.text

    @property
    def is_decomposed(self) -> bool:
        """Whether a worker has turned its text into marking points."""
        return self.is_read

    def to_engine(self) -> plain.Reference:
        return _parsed_reference(json.dumps(self.content | {"text": self.text}))


# A page of feedback sheets asks for the same few rubrics thousands of times.
@lru_cache(maxsize=256)
def _parsed_question(entry: str) -> plain.Question:
    return parse_question(json.loads(entry))


@lru_cache(maxsize=256)
def _parsed_reference(entry: str) -> plain.Reference:
    return parse_reference(json.loads(entry))
