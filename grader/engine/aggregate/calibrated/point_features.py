"""An answer against each wording of a mark scheme's points, as named numbers."""

import math
from statistics import fmean

from grader.engine.aggregate.calibrated.features import Features, content_lemmas, log_odds
from grader.engine.recognise.observation import Observation
from grader.engine.recognise.probes import Probe, ProbeRole, Probes
from grader.engine.text.facet_terms import CONTENT_POS, has_word, same_word
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Word


def point_features(seen: Observation, probes: Probes, lexicon: Lexicon, has_spare: bool) -> list[Features]:
    """For each probe."""
    whole = log_odds("whole", seen.prediction.whole.tolist())
    is_one_point = len({probe.point_id for probe in probes.members if probe.role is ProbeRole.EARNS}) == 1
    by_probe = []
    for probe, chances, votes in zip(probes.members, seen.prediction.facets, seen.votes, strict=True):
        features = log_odds("neural", chances.tolist())
        for vote in votes:
            features[f"{vote.module}.strength"] = vote.strength
        features["whole.expressed"] = 0.0 if has_spare else whole["whole.expressed"]
        features |= _word_features(probe, seen, lexicon)
        features["scheme.has_spare"] = float(has_spare)
        features["point.length"] = math.log(len(probe.parsed.statement.words))
        features["whole.alone"] = whole["whole.expressed"] if is_one_point else 0.0
        by_probe.append(features)
    _add_rival_feature(by_probe, probes)
    return by_probe


def _word_features(probe: Probe, observation: Observation, lexicon: Lexicon) -> Features:
    answer = observation.answer
    words = probe.parsed.content_words
    in_question = content_lemmas(observation.question)
    new_words = [word for word in words if word.lemma not in in_question] or words
    nearness = [_nearness(word, answer, lexicon) for word in new_words]
    return {
        "words.same": nearness.count(1) / len(nearness),
        "words.near": fmean(nearness),
        "words.none": float(max(nearness) < 1),
        "words.opposite": float(any(_is_opposed(word, answer, lexicon) for word in words)),
    }


def _add_rival_feature(by_probe: list[Features], probes: Probes) -> None:
    """How much likelier the network finds a wording of some other point."""
    for probe, features in zip(probes.members, by_probe, strict=True):
        rival_odds = []
        for rival, rival_features in zip(probes.members, by_probe, strict=True):
            if rival.role is ProbeRole.EARNS and rival.point_id != probe.point_id:
                rival_odds.append(rival_features["neural.expressed"])
        features["neural.rival"] = max(0.0, max(rival_odds, default=0.0) - features["neural.expressed"])


def _nearness(wanted: Word, answer: Parse, lexicon: Lexicon) -> float:
    nearest = 0.0
    for word in answer.words:
        if same_word(wanted, word):
            return 1.0
        if word.pos in CONTENT_POS:
            nearest = max(nearest, lexicon.similarity(wanted.lemma, word.lemma))
    return nearest


def _is_opposed(wanted: Word, answer: Parse, lexicon: Lexicon) -> bool:
    """The answer has the word's opposite, and not the word."""
    if has_word(answer.words, wanted):
        return False
    return any(lexicon.opposite(wanted.lemma, word.lemma) for word in answer.words if word.pos in CONTENT_POS)
