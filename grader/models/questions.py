"""The question bank. Saving a change adds a rubric version, so old grades keep what they refer to."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import timezone

from grader.engine import rubric as plain
from grader.formats.questions import MOST_ID_CHARACTERS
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
    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="versions")
    version = models.PositiveIntegerField()
    text = models.TextField()
    points = models.DecimalField(max_digits=6, decimal_places=2)
    scoring = models.CharField(max_length=20, default=plain.Scoring.WEIGHTED.value)
    needed = models.PositiveSmallIntegerField(default=1)
    contradiction_cost = models.DecimalField(max_digits=6, decimal_places=2, default=0)
    rounding = models.DecimalField(max_digits=6, decimal_places=2, default=plain.HUNDREDTH)
    misconceptions = models.JSONField(default=list)  # As the question file has them.
    mechanism = models.CharField(max_length=20, blank=True)
    created_by = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "version"], name="one_rubric_a_version")]

    def __str__(self) -> str:
        return f"{self.question}, version {self.version}"

    def as_plain(self) -> plain.Question:
        models.prefetch_related_objects([self], "references__facets")
        references = tuple(
            plain.Reference(reference.text, tuple(facet.as_plain() for facet in reference.facets.all()))
            for reference in self.references.all()
        )
        return replace(self.rules(), id=self.question.key, references=references)

    def rules(self) -> plain.Question:
        """All that scoring needs, without a query."""
        return plain.Question(
            id="",
            text=self.text,
            references=(),
            points=self.points,
            scoring=plain.Scoring(self.scoring),
            mechanism=self.mechanism,
            needed=self.needed,
            contradiction_cost=self.contradiction_cost,
            rounding=self.rounding,
            misconceptions=tuple(
                plain.Misconception(
                    its["statement"], its.get("feedback", ""), Decimal(str(its.get("deduction", 0)))
                )
                for its in self.misconceptions
            ),
        )


class Reference(models.Model):
    """Saved without facets, it gets proposed ones from a worker before anything is graded by it."""

    rubric = models.ForeignKey(Rubric, on_delete=models.CASCADE, related_name="references")
    position = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.text

    def plain_facets(self) -> list[plain.Facet]:
        return [facet.as_plain() for facet in self.facets.all()]


class Facet(models.Model):
    reference = models.ForeignKey(Reference, on_delete=models.CASCADE, related_name="facets")
    position = models.PositiveIntegerField()
    w1 = models.TextField()
    w2 = models.TextField(blank=True)
    w1_at = models.PositiveIntegerField(null=True)
    w2_at = models.PositiveIntegerField(null=True)
    statement = models.TextField(blank=True)
    weight = models.DecimalField(max_digits=6, decimal_places=2, default=1)
    required = models.BooleanField(default=False)
    accepted = models.JSONField(default=list)  # The fields of each `Wording`.

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["reference", "position"], name="one_facet_a_position")]

    def __str__(self) -> str:
        return self.statement or self.terms

    @property
    def terms(self) -> str:
        return f"{self.w1} + {self.w2}" if self.w2 else self.w1

    @property
    def identity(self) -> tuple[str, str]:
        """What makes it the same key idea in another version."""
        return squeeze(self.w1), squeeze(self.w2)

    def as_plain(self) -> plain.Facet:
        accepted = tuple(plain.Wording(**wording) for wording in self.accepted)
        return plain.Facet(
            self.w1, self.w2, self.statement, self.weight, self.w1_at, self.w2_at, self.required, accepted
        )
