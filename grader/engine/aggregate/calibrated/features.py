"""An answer and the modules' opinions of it, as named numbers. A name starts with its source."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from grader.engine.recognise.neural.prediction import CONTRADICTED, EXPRESSED, UNADDRESSED, Prediction
from grader.engine.results import Vote
from grader.engine.text.facet_terms import CONTENT_POS, ParsedFacet
from grader.engine.text.parse import Parse

Features = dict[str, float]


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


def facet_features(seen: Observation) -> list[Features]:
    whole = _whole_features(seen)
    return [
        log_odds("neural", chances.tolist())
        | {f"{vote.module}.strength": vote.strength for vote in votes}
        | whole
        for chances, votes in zip(seen.prediction.facets, seen.votes, strict=True)
    ]


def answer_features(seen: Observation, may_say_more: bool = False) -> Features:
    """Where the reference may say more than is wanted, a missing facet counts only as the whole shows it."""
    facets = facet_features(seen)
    expressed = [facet["neural.expressed"] for facet in facets]
    given, written = content_lemmas(seen.question), content_lemmas(seen.answer)
    wanted = content_lemmas(seen.reference)
    new = wanted - given or wanted
    whole = _whole_features(seen)
    weakest = min(expressed)
    return {
        **whole,
        "neural.weakest": max(weakest, whole["whole.expressed"]) if may_say_more else weakest,
        "neural.mean": fmean(expressed),
        "neural.contradicted": max(facet["neural.contradicted"] for facet in facets),
        **{name: fmean(facet[name] for facet in facets) for name in facets[0] if name.endswith(".strength")},
        "words.covered": len(new & written) / max(len(new), 1),
        "words.from_question": len(written & given - wanted) / max(len(written), 1),
        "words.length": max(-2.0, min(1.0, math.log((len(written) + 1) / (len(wanted) + 1)))),
    }


def term_log_odds(prediction: Prediction) -> float:
    """The mean of the two opinions: of the term's likeliest wording, and of the whole."""
    best = prediction.facets[prediction.facets[:, EXPRESSED].argmax()]
    return fmean(log_odds("", chances.tolist())[".expressed"] for chances in (best, prediction.whole))


def content_lemmas(text: Parse) -> set[str]:
    return {word.lemma for word in text.words if word.pos in CONTENT_POS}


def _whole_features(seen: Observation) -> Features:
    return log_odds("whole", seen.prediction.whole.tolist())


def log_odds(source: str, chances: Sequence[float]) -> Features:
    expressed, unaddressed, contradicted = (
        max(chances[at], 1e-4) for at in (EXPRESSED, UNADDRESSED, CONTRADICTED)
    )
    return {
        f"{source}.expressed": math.log(expressed / (unaddressed + contradicted)),
        f"{source}.contradicted": math.log(contradicted / unaddressed),
    }
