"""What the four modules saw of one answer, and the network's chances as log-odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, UNADDRESSED, Prediction
from grader.engine.results import Vote
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse

LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Observation:
    """Everything known about one answer against one reference."""

    question: Parse
    answer: Parse
    reference: Parse  # A full answer in prose.
    facets: Sequence[ParsedFacet]
    votes: Sequence[Sequence[Vote]]  # Of the paper's modules, by facet.
    prediction: Prediction

    def only(self, positions: list[int]) -> "Observation":
        """Of those facets alone."""
        prediction = replace(
            self.prediction,
            facets=self.prediction.facets[positions],
            attention=self.prediction.attention[positions],
        )
        facets = [self.facets[at] for at in positions]
        return replace(self, facets=facets, votes=[self.votes[at] for at in positions], prediction=prediction)


def term_log_odds(prediction: Prediction) -> float:
    """The mean of the two opinions: of the term's likeliest wording, and of the whole."""
    best = prediction.facets[prediction.facets[:, EXPRESSED].argmax()]
    return fmean(log_odds_expressed(chances.tolist()) for chances in (best, prediction.whole))


def log_odds_expressed(chances: Sequence[float]) -> float:
    floored = [max(chance, LEAST_CHANCE) for chance in chances]
    return math.log(floored[EXPRESSED] / (floored[UNADDRESSED] + floored[CONTRADICTED]))


def log_odds_contradicted(chances: Sequence[float]) -> float:
    """Given that it is not expressed."""
    floored = [max(chance, LEAST_CHANCE) for chance in chances]
    return math.log(floored[CONTRADICTED] / floored[UNADDRESSED])
