"""What a judge of marking points is given, and what it says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.engine.reasons import Reason
from grader.engine.results import Label, Vote
from grader.engine.rubric import Facet, Point, Reference
from grader.engine.text.spans import Span

# Chances that a teacher gives the same label. An answer with an UNSURE finding on it goes to review.
SURE = 0.99
UNSURE = 0.55


@dataclass(frozen=True)
class Finding:
    """A judge's view of one point in one answer."""

    label: Label
    chance: float  # That a teacher gives this label.
    evidence: tuple[Span, ...] = ()
    reason: Reason | None = None
    # Only a point in prose has these:
    facet: Facet | None = None  # Of the wording that the answer comes nearest to.
    votes: tuple[Vote, ...] = ()
    nearest: tuple[Span, ...] = ()  # Where the network looked, even if it found nothing there.
    warnings: tuple[Reason, ...] = ()  # Reasons for review, however sure the judge is.


@dataclass(frozen=True)
class Setting:
    """What surrounds a point: a number's unit may be another point, and the question may ask for a form."""

    question: str
    reference: Reference


class Judge(Protocol):
    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        """A finding for each answer, in order."""
