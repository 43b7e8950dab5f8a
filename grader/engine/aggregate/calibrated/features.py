"""An answer and the modules' opinions of it, as named numbers. A name starts with its source."""

import math
from collections.abc import Sequence
from statistics import fmean

from grader.engine.recognise.observation import Observation, log_odds_contradicted, log_odds_expressed
from grader.engine.text.facet_terms import CONTENT_POS
from grader.engine.text.parse import Parse

SHORT_REFERENCE = 8  # Words. It has little to say in passing.

Features = dict[str, float]


def facet_features(observation: Observation) -> list[Features]:
    whole = _whole_features(observation)
    by_facet = []
    for chances, votes in zip(observation.prediction.facets, observation.votes, strict=True):
        features = log_odds("neural", chances.tolist())
        for vote in votes:
            features[f"{vote.module}.strength"] = vote.strength
        by_facet.append(features | whole)
    return by_facet


def answer_features(observation: Observation, may_say_more: bool = False) -> Features:
    """Where the reference may say more than is wanted, a missing facet counts only as the whole shows it."""
    facets = facet_features(observation)
    features = _whole_features(observation)
    expressed = [facet["neural.expressed"] for facet in facets]
    features["neural.weakest"] = min(expressed)
    is_long = len(observation.reference.text.split()) > SHORT_REFERENCE
    features["reference.long_as_typed"] = float(may_say_more and is_long)
    if may_say_more:
        features["neural.weakest"] = max(min(expressed), features["whole.expressed"])
    features["neural.mean"] = fmean(expressed)
    features["neural.contradicted"] = max(facet["neural.contradicted"] for facet in facets)
    for name in facets[0]:
        if name.endswith(".strength"):
            features[name] = fmean(facet[name] for facet in facets)
    return features | _word_features(observation)


def _word_features(observation: Observation) -> Features:
    asked = content_lemmas(observation.question)
    written = content_lemmas(observation.answer)
    wanted = content_lemmas(observation.reference)
    new = (wanted - asked) or wanted
    relative_length = math.log((len(written) + 1) / (len(wanted) + 1))
    return {
        "words.covered": len(new & written) / max(len(new), 1),
        "words.from_question": len(written & (asked - wanted)) / max(len(written), 1),
        "words.length": max(-2.0, min(1.0, relative_length)),
    }


def content_lemmas(text: Parse) -> set[str]:
    return {word.lemma for word in text.words if word.pos in CONTENT_POS}


def _whole_features(observation: Observation) -> Features:
    return log_odds("whole", observation.prediction.whole.tolist())


def log_odds(source: str, chances: Sequence[float]) -> Features:
    return {
        f"{source}.expressed": log_odds_expressed(chances),
        f"{source}.contradicted": log_odds_contradicted(chances),
    }
