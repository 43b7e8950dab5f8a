"""How likely each score is, from how likely each point is.

Doubts about one answer's points go together: a teacher who reads one of them kindly reads the others kindly
too. So the points are taken as independent only for a given leniency, and the scores are averaged over all
leniencies. That is a Gaussian copula with one factor, which leaves each point's own chance as it is.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from statistics import NormalDist

from numpy.polynomial.hermite_e import hermegauss

from grader.engine.aggregate import scoring
from grader.engine.results import Label
from grader.engine.rubric import Question, Reference

# The share of the doubt that an answer's points have in common. Chosen by the likelihood of the marks given
# to real university answers and to the written schemes, which is nearly the same from 0.4 to 0.6.
SHARED_DOUBT = 0.5
MOST_OUTCOMES = 64  # Of the ways that the points could fall, only the likeliest are scored.

_NORMAL = NormalDist()
_LENIENCIES, _LENIENCY_WEIGHTS = hermegauss(7)  # These stand in for a normal distribution.

Outcome = tuple[bool, ...]  # Whether each point is expressed.


class ScoreChances:
    """For the answers that are graded by one reference."""

    def __init__(self, question: Question, reference: Reference) -> None:
        self._question = question
        self._reference = reference
        self._scores: dict[Outcome, Decimal] = {}

    def by_score(self, chances_expressed: Sequence[float]) -> dict[Decimal, float]:
        """Only the scores that are possible."""
        by_score: dict[Decimal, float] = {}
        for leniency, weight in zip(_LENIENCIES, _LENIENCY_WEIGHTS / _LENIENCY_WEIGHTS.sum(), strict=True):
            chances = [_given(leniency, chance) for chance in chances_expressed]
            for chance, outcome in _likeliest_outcomes(chances):
                score = self.score(outcome)
                by_score[score] = by_score.get(score, 0) + float(weight) * chance
        return by_score

    def score(self, outcome: Outcome) -> Decimal:
        if outcome not in self._scores:
            labels = {}
            # An outcome may stop short of the extra points.
            for point, is_expressed in zip(self._reference.facets, outcome, strict=False):
                labels[point.id] = Label.EXPRESSED if is_expressed else Label.UNADDRESSED
            self._scores[outcome] = scoring.calculate_score(self._question, self._reference, labels).score
        return self._scores[outcome]


def _given(leniency: float, chance: float) -> float:
    """A point's chance with a teacher of that leniency, in standard deviations."""
    if not 0 < chance < 1:
        return chance
    margin = _NORMAL.inv_cdf(chance) + math.sqrt(SHARED_DOUBT) * leniency
    return _NORMAL.cdf(margin / math.sqrt(1 - SHARED_DOUBT))


def _likeliest_outcomes(chances_expressed: Sequence[float]) -> list[tuple[float, Outcome]]:
    """With their chances, which add up to 1."""
    outcomes: list[tuple[float, Outcome]] = [(1.0, ())]
    for expressed in chances_expressed:
        longer = []
        for chance, outcome in outcomes:
            longer.append((chance * expressed, (*outcome, True)))
            longer.append((chance * (1 - expressed), (*outcome, False)))
        outcomes = sorted(longer, reverse=True)[:MOST_OUTCOMES]
    total = sum(chance for chance, _ in outcomes)
    return [(chance / total, outcome) for chance, outcome in outcomes if chance]
