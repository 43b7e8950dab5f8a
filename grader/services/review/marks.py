"""A mark as a value: what a card shows, and what a teacher gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.utils.translation import gettext

from grader.engine.aggregate import scoring
from grader.engine.fields import HUNDREDTH, local_number
from grader.engine.results import Label, Labels
from grader.engine.rubric import Point
from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.models import Decision, Item, Reference, Response, Suggestion
from grader.services.review import outdated


@dataclass(frozen=True)
class Mark:
    """Labels and a score for one answer. It names its reference, so a regrade cannot change its meaning."""

    reference: Reference | None
    labels: Labels = field(default_factory=dict)
    misconception_ids: tuple[int, ...] = ()
    score: Decimal | None = None  # The teacher's own, in place of the one that follows from the labels.
    is_excused: bool = False

    @classmethod
    def on(cls, response: Response, max_score: Decimal | None = None) -> "Mark":
        """Returns the answer's present mark: the teacher's decision, or else the grader's suggestion."""
        if response.decision:
            return cls.of_decision(response.decision, max_score)
        return cls.suggested(response, max_score)

    @classmethod
    def suggested(cls, response: Response, max_score: Decimal | None = None) -> "Mark":
        if response.suggestion:
            return cls.of_suggestion(response.suggestion, max_score)
        return cls.empty(response.item.rubric.references.filter(is_read=True).first())

    @classmethod
    def of_decision(cls, decision: Decision, max_score: Decimal | None = None) -> "Mark":
        """Returns a stored decision's mark. With `max_score`, a typed score is scaled to that maximum."""
        score = decision.score if decision.is_override else None
        if score and max_score:
            score = rounded(score * max_score / decision.rubric.points)
        labels = _labels(decision.labels)
        return cls(decision.reference, labels, tuple(decision.misconception_ids), score, decision.is_excused)

    @classmethod
    def of_suggestion(cls, suggestion: Suggestion, max_score: Decimal | None = None) -> "Mark":
        """A remembered one can have a typed score. With `max_score`, that is scaled to that maximum."""
        score = suggestion.score if suggestion.is_override else None
        if score and max_score:
            score = rounded(score * max_score / suggestion.reference.rubric.points)
        labels = _labels(suggestion.labels)
        return cls(suggestion.reference, labels, tuple(suggestion.misconception_ids), score)

    @classmethod
    def empty(cls, reference: Reference | None) -> "Mark":
        labels = {point.id: Label.UNADDRESSED for point in cls(reference).marking_points}
        return cls(reference, labels)

    @property
    def marking_points(self) -> tuple[Point, ...]:
        """The marking points of its reference."""
        return self.reference.to_engine().facets if self.reference else ()

    @property
    def labels_in_order(self) -> list[Label]:
        return [self.labels[point.id] for point in self.marking_points]

    def with_labels_in_order(self, labels: Sequence[Label]) -> "Mark":
        if len(labels) != len(self.marking_points):
            raise InputError(gettext("The mark needs {count} labels.").format(count=len(self.marking_points)))
        point_ids = [point.id for point in self.marking_points]
        return replace(self, labels=dict(zip(point_ids, labels, strict=True)))

    def afresh(self, response: Response) -> "Mark":
        """The grader's mark by the question as it is now. The teacher's labels stay on points left alone."""
        new = replace(Mark.suggested(response), score=None)
        return self._carried_to(new) if self.score is None else new

    def by_reference(self, reference: Reference, response: Response) -> "Mark":
        """A start for marking by another right answer. The grader has labels only for the best fit."""
        if response.suggestion and response.suggestion.reference_id == reference.pk:
            new = replace(Mark.of_suggestion(response.suggestion), score=None)
        else:
            new = Mark.empty(reference)
        if self.reference and self.reference.rubric_id == reference.rubric_id:
            new = replace(new, misconception_ids=self.misconception_ids)
        return self._carried_to(new)

    def score_breakdown(self, max_score: Decimal) -> scoring.ScoreBreakdown:
        """Scores the mark out of `max_score`, by the scoring rule of its reference's version."""
        if self.score is not None or not self.reference:
            return scoring.ScoreBreakdown(self.score or Decimal(0), ())
        rules = self.reference.rubric.rules(max_score)
        return scoring.calculate_score(rules, self.reference.to_engine(), self.labels, self.misconception_ids)

    def check(self, item: Item) -> None:
        """Refuses a mark that the question cannot have."""
        max_score = item.rubric.points
        if self.score is not None and not (0 <= self.score <= max_score and self.score % HUNDREDTH == 0):
            message = gettext("The score must be from 0 to {most}, with at most two decimals.")
            raise InputError(message.format(most=local_number(max_score)))
        if not self.reference:
            if self.score is None and not self.is_excused:
                raise InputError(gettext("This question has no key ideas yet, so type a score."))
        elif self.reference.rubric.question_id != item.question_id:
            raise InputError(gettext("That reference answer belongs to another question."))
        elif not self.reference.is_decomposed:
            raise InputError(gettext("The grader has yet to read that reference answer."))
        if self.labels.keys() != {point.id for point in self.marking_points}:
            message = gettext("The mark needs a label for each of its {count} key ideas.")
            raise InputError(message.format(count=len(self.marking_points)))
        misconceptions = self.reference.rubric.rules().misconceptions if self.reference else ()
        if not set(self.misconception_ids) <= set(range(len(misconceptions))):
            raise InputError(gettext("The mark may name only the question's own misconceptions."))

    def _carried_to(self, new: "Mark") -> "Mark":
        """The new mark, with this one's labels on the points that both references ask for."""
        if not self.reference or not new.reference:
            return new
        labels = dict(new.labels)
        for point_id in outdated.unchanged_points(self.reference.to_engine(), new.reference.to_engine()):
            labels[point_id] = self.labels[point_id]
        return replace(new, labels=labels)


def _labels(stored: Mapping[str, str]) -> dict[str, Label]:
    return {point_id: Label(label) for point_id, label in stored.items()}
