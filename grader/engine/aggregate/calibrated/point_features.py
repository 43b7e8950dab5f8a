"""An answer against each wording of a mark scheme's points, as named numbers."""

from statistics import fmean

from grader.engine.aggregate.calibrated.features import Features, Observation, content_lemmas, log_odds
from grader.engine.recognise.probes import ProbeRole, Probes
from grader.engine.text.facet_terms import CONTENT_POS, same_word
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Word


def point_features(seen: Observation, probes: Probes, lexicon: Lexicon, has_spare: bool) -> list[Features]:
    """For each probe."""
    whole = log_odds("whole", seen.prediction.whole.tolist())
    given = content_lemmas(seen.question)
    features = []
    for probe, chances, votes in zip(probes.members, seen.prediction.facets, seen.votes, strict=True):
        words = [
            word for word in probe.parsed.statement.words if word.pos in CONTENT_POS
        ] or probe.parsed.words
        new = [word for word in words if word.lemma not in given] or words
        nearness = [_nearness(word, seen.answer, lexicon) for word in new]
        own = log_odds("neural", chances.tolist())
        own |= {f"{vote.module}.strength": vote.strength for vote in votes}
        own["whole.expressed"] = 0.0 if has_spare else whole["whole.expressed"]
        own["words.same"] = fmean(near == 1 for near in nearness)
        own["words.near"] = fmean(nearness)
        own["words.none"] = float(max(nearness) < 1)
        own["words.opposite"] = float(any(_is_opposed(word, seen.answer, lexicon) for word in words))
        own["scheme.has_spare"] = float(has_spare)
        features.append(own)
    for probe, own in zip(probes.members, features, strict=True):
        rivals = [
            other["neural.expressed"]
            for rival, other in zip(probes.members, features, strict=True)
            if rival.role is ProbeRole.EARNS and rival.point_id != probe.point_id
        ]
        own["neural.rival"] = max(0.0, max(rivals, default=0.0) - own["neural.expressed"])
    return features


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
    if any(same_word(wanted, word) for word in answer.words):
        return False
    return any(lexicon.opposite(wanted.lemma, word.lemma) for word in answer.words if word.pos in CONTENT_POS)
