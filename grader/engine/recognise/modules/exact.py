"""Exact Match: every word of the facet is among the answer's tokens and lemmas."""

from collections.abc import Sequence

from grader.engine.reasons import Code, Reason
from grader.engine.results import Label, Vote
from grader.engine.text.facet_terms import (
    ParsedFacet,
    Relation,
    WordMatch,
    closest_together,
    evidence,
    same_word,
)
from grader.engine.text.parse import Parse


class ExactMatch:
    name = "exact"

    def recognize(self, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
        return [self._vote(answer, facet) for facet in facets]

    def _vote(self, answer: Parse, facet: ParsedFacet) -> Vote:
        written = [word for word in answer.words if not word.respelled]
        options = []
        missing = []
        for wanted in facet.words:
            matches = [WordMatch(wanted, word, Relation.SAME) for word in written if same_word(wanted, word)]
            options.append(matches)
            if not matches:
                missing.append(wanted)
        if missing:
            explanation = tuple(Reason(Code.WORD_NOT_FOUND, word=word.text) for word in missing)
            return Vote(
                self.name, Label.UNADDRESSED, 1 - len(missing) / len(options), explanation=explanation
            )
        chosen = closest_together(options)
        explanation = tuple(match.describe() for match in chosen)
        return Vote(self.name, Label.EXPRESSED, 1.0, evidence(match.found for match in chosen), explanation)
