"""The question bank. Saving a change adds a rubric version, so old grades keep what they refer to."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db import models
from django.utils import timezone

from grader.engine import rubric as plain
from grader.engine.fields import MOST_ID_CHARACTERS
from grader.formats.questions import parse_question, parse_reference
from grader.models.people import User
from grader.text import squeeze


class QuestionQuerySet(models.QuerySet["Question"]):
    def search(self, words: str) -> "QuestionQuerySet":
        """Each word must be in the id, the text or a reference."""
        found = self
        for word in words.split()[:20]:
            references = Reference.objects.filter(rubric=models.OuterRef("current"), text__icontains=word)
            own = models.Q(key__icontains=word) | models.Q(current__text__icontains=word)
            found = found.filter(own | models.Exists(references))
        return found


class Question(models.Model):
    key = models.CharField(max_length=MOST_ID_CHARACTERS)  # Its id in files.
    lookup = models.TextField(unique=True, editable=False)
    current = models.OneToOneField("Rubric", null=True, on_delete=models.SET_NULL, related_name="+")

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["lookup"]

    def __str__(self) -> str:
        return self.key

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.lookup = squeeze(self.key)
        super().save(*args, **kwargs)

    @property
    def rubric(self) -> "Rubric":
        assert self.current, "A question is saved together with its first rubric."
        return self.current


class Rubric(models.Model):
    """One version of a question. `engine.rubric` says what it holds. Only what is queried has a column."""

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="versions")
    version = models.PositiveIntegerField()
    text = models.TextField()
    points = models.DecimalField(max_digits=6, decimal_places=2)
    lacks_points = models.BooleanField(default=False)  # Its file gave none, so its scheme may.
    content = models.JSONField(default=dict)  # Its other fields, but for its id and references.
    created_by = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "version"], name="one_rubric_a_version")]

    def __str__(self) -> str:
        return f"{self.question}, version {self.version}"

    def as_plain(self) -> plain.Question:
        references = tuple(reference.as_plain() for reference in self.references.all())
        return replace(self.rules(), id=self.question.key, references=references)

    def rules(self) -> plain.Question:
        """All that scoring needs besides a reference, without a query."""
        own = {"id": "rules", "text": self.text, "points": str(self.points), "references": []}
        return _parsed_question(json.dumps(self.content | own))


class Reference(models.Model):
    """Saved unread, it gets its points from a worker before anything is graded by it."""

    rubric = models.ForeignKey(Rubric, on_delete=models.CASCADE, related_name="references")
    position = models.PositiveIntegerField()
    text = models.TextField()
    content = models.JSONField(default=dict)  # Its other fields.
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.text

    def as_plain(self) -> plain.Reference:
        return _parsed_reference(json.dumps(self.content | {"text": self.text}))


# A page of feedback sheets asks for the same few rubrics thousands of times.
@lru_cache(maxsize=256)
def _parsed_question(entry: str) -> plain.Question:
    return parse_question(json.loads(entry))


@lru_cache(maxsize=256)
def _parsed_reference(entry: str) -> plain.Reference:
    return parse_reference(json.loads(entry))
