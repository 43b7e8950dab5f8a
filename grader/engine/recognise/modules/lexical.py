"""Lexical Inference: every word of the facet, or one that WordNet relates to it, is in the answer.

Unlike in the paper, a word that the question supplies may be left out: "It vibrates" is a full answer.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from grader.engine.reasons import Code, Reason
from grader.engine.results import Label, Vote
from grader.engine.text.facet_terms import (
    ParsedFacet,
    Relation,
    WordMatch,
    closest_together,
    evidence,
    matches,
)
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Word

# Resnik's scale differs between WordNet's deep noun tree and its shallow others, so each kind of word
# has its own threshold. The facet's best-matched word must also reach the one named BEST.
BEST = "best"
THRESHOLDS = ("noun", "verb", "other", "modifier", BEST)


class LexicalInference:
    name = "lexical"

    def __init__(self, lexicon: Lexicon, thresholds: Mapping[str, float]) -> None:
        self._lexicon = lexicon
        self._thresholds = thresholds

    def recognize(self, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
        return [self._vote(answer, facet) for facet in facets]

    def best_matches(self, wanted: Word, answer: Parse, facet: ParsedFacet) -> list[WordMatch]:
        candidates = matches(wanted, facet.reference, answer, self._lexicon)
        best = max((_rank(match) for match in candidates), default=None)
        return [match for match in candidates if _rank(match) == best]

    def _vote(self, answer: Parse, facet: ParsedFacet) -> Vote:
        options = {word: self.best_matches(word, answer, facet) for word in facet.words}
        similarity = {word: best[0].similarity if best else 0.0 for word, best in options.items()}
        needed = [word for word in options if word not in facet.given]
        strength = fmean(similarity[word] for word in needed)
        unmatched = [word for word in options if similarity[word] < self._thresholds[word_class(word, facet)]]
        missing = [word for word in needed if word in unmatched]
        if missing or max(similarity[word] for word in needed) < self._thresholds[BEST]:
            explanation = [Reason(Code.NO_RELATED_WORD, word=word.text) for word in missing or needed]
            return Vote(self.name, Label.UNADDRESSED, strength, explanation=tuple(explanation))
        chosen = closest_together([best for word, best in options.items() if word not in unmatched])
        explanation = [match.describe() for match in chosen]
        explanation += [Reason(Code.WORD_IN_QUESTION, word=word.text) for word in unmatched]
        return Vote(
            self.name,
            Label.EXPRESSED,
            strength,
            evidence(match.found for match in chosen),
            tuple(explanation),
        )


def word_class(word: Word, facet: ParsedFacet) -> str:
    if all(term.head is not word for term in facet.terms):
        return "modifier"
    return {"NOUN": "noun", "PROPN": "noun", "VERB": "verb"}.get(word.pos, "other")


def _rank(match: WordMatch) -> tuple[float, bool]:
    return match.similarity, match.relation is Relation.SAME
