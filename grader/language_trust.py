"""Whether a teacher's marks bear the grader out in a language that it has not been measured in."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

FEWEST_MARKS = 30
FEWEST_ON_OTHER_QUESTIONS = 5  # Than the most marked one, since one question can be easy.
LATEST_MARKS = 50  # Only these count, so that early agreement cannot hide later disagreement.
DEVIATIONS = 1.282  # For a bound that holds nine times in ten.
EARNED_AT = 0.82  # Of the bound. That takes 28 of 30, or 45 of 50.
LOST_BELOW = 0.78  # Lower, so that the answers are not graded again after every mark. That is 42 of 50.
RUN = 10
MOST_DISAGREEMENTS_IN_A_RUN = 3  # The bound is slow to notice a question that the grader fails on.


@dataclass(frozen=True)
class Comparison:
    """A teacher's mark for an answer that the grader was sure of."""

    question: int
    agreed: bool


@dataclass(frozen=True)
class Trust:
    is_earned: bool = False
    # Of the latest marks:
    compared: int = 0
    agreed: int = 0
    needs_another_question: bool = False  # And nothing else.


def trust_after(comparisons: Sequence[Comparison]) -> Trust:
    """They are in the order in which the marks were given."""
    trust = Trust()
    by_question: Counter[int] = Counter()
    outcomes = []
    for comparison in comparisons:
        by_question[comparison.question] += 1
        outcomes.append(comparison.agreed)
        latest = outcomes[-LATEST_MARKS:]
        agrees = _agrees(latest, LOST_BELOW if trust.is_earned else EARNED_AT)
        is_broad = len(outcomes) - max(by_question.values()) >= FEWEST_ON_OTHER_QUESTIONS
        trust = Trust(agrees and is_broad, len(latest), sum(latest), agrees and not is_broad)
    return trust


def _agrees(outcomes: list[bool], least: float) -> bool:
    if len(outcomes) < FEWEST_MARKS or outcomes[-RUN:].count(False) > MOST_DISAGREEMENTS_IN_A_RUN:
        return False
    return _lower_bound(sum(outcomes), len(outcomes)) >= least


def _lower_bound(agreed: int, compared: int) -> float:
    """Wilson's, of the chance of agreement."""
    share = agreed / compared
    widening = DEVIATIONS**2 / compared
    margin = math.sqrt(widening * share * (1 - share) + widening**2 / 4)
    return (share + widening / 2 - margin) / (1 + widening)
