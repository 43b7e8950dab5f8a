"""What the engine says about an answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, StrEnum

from grader.engine.reasons import Reason
from grader.engine.rubric import Facet, Reference
from grader.engine.text.spans import Span

# Of expressed, unaddressed and contradicted; or of the verdicts that go with them.
Chances = tuple[float, float, float]


class Label(StrEnum):
    EXPRESSED = "expressed"
    UNADDRESSED = "unaddressed"
    CONTRADICTED = "contradicted"


Labels = Mapping[str, Label]  # By the point's id.


class Verdict(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    CONTRADICTORY = "contradictory"
    INCORRECT = "incorrect"
    BLANK = "blank"


class Caution(IntEnum):
    """How much a teacher asks to review. Each level adds to the one before."""

    LIGHT = 1
    STANDARD = 2
    CAREFUL = 3
    EVERYTHING = 4
    NEVER = 5  # Not a setting: what a blank answer would need.


@dataclass(frozen=True)
class Vote:
    """One module's view of one facet. A module that failed has no label."""

    module: str
    label: Label | None
    strength: float = 0.0  # From 0 to 1: how near the module came to finding the facet.
    evidence: tuple[Span, ...] = ()
    explanation: tuple[Reason, ...] = ()

    @property
    def expressed(self) -> bool:
        return self.label is Label.EXPRESSED


@dataclass(frozen=True)
class FacetResult:
    facet: Facet
    label: Label
    evidence: tuple[Span, ...] = ()
    votes: tuple[Vote, ...] = ()
    reason: Reason | None = None  # Where a rule settled it, and not the modules' votes.


@dataclass(frozen=True)
class Belief:
    """What the calibrated mechanism believes of an answer. Kept, so that learning can revise it cheaply."""

    verdict: Chances
    facets: tuple[Chances, ...]
    spans: tuple[tuple[Span, ...], ...]  # Each facet's evidence, should it be needed.
    meaning: bytes  # The answer's embedding, as float16.
    settled: tuple[int, ...] = ()  # The positions of points that a rule decided, which learning leaves alone.


def _labels(reference: Reference, results: tuple[FacetResult, ...]) -> dict[str, Label]:
    return {point.id: result.label for point, result in zip(reference.facets, results, strict=True)}


@dataclass(frozen=True)
class ReferenceResult:
    """A mechanism's part of a grade, by one reference. The verdict and the score follow from it."""

    facets: tuple[FacetResult, ...]
    caution: Caution
    chance_correct: float
    is_calibrated: bool = True  # Else `chance_correct` only ranks the references.
    confidence: float = 0.5
    warnings: tuple[Reason, ...] = ()
    doubts: tuple[Reason, ...] = ()
    belief: Belief | None = None
    # What the judges were sure is a number, a date or a choice, right or wrong.
    values_read: tuple[Span, ...] = ()

    def labels_in(self, reference: Reference) -> dict[str, Label]:
        return _labels(reference, self.facets)


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    score: Decimal
    reference: int  # The position of the reference that the answer fits best.
    best_reference: Reference  # That reference, with its points.
    facets: tuple[FacetResult, ...]  # One for each of them.
    mechanism: str
    confidence: float
    caution: Caution  # The lowest setting that sends it to review, so LIGHT is the most doubtful.
    warnings: tuple[Reason, ...] = ()  # Reasons for review, however sure the grader is.
    doubts: tuple[Reason, ...] = ()  # Why it is not surer.
    misconceptions: tuple[FacetResult, ...] = ()  # Expressed, for those that the answer shows.
    belief: Belief | None = None

    @property
    def labels(self) -> dict[str, Label]:
        return _labels(self.best_reference, self.facets)

    @property
    def flagged(self) -> bool:
        return self.caution <= Caution.STANDARD

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self.warnings + self.doubts if self.flagged else ()

    @property
    def misconception_ids(self) -> list[int]:
        return [
            position for position, result in enumerate(self.misconceptions) if result.label is Label.EXPRESSED
        ]
