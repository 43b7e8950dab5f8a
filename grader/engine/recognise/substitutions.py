"""Accepted wordings: the modules read the answer with the rubric's words in place of the student's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.engine.reasons import Code, Reason
from grader.engine.results import FacetResult, Grade, Vote
from grader.engine.rubric import Point
from grader.engine.text.parse import MOST_CHARACTERS_READ
from grader.engine.text.spans import Span, overlap, term_pattern

_SHORT_SYMBOL = 2  # "He" for helium must not catch "he", so such wordings keep their letter case.


@dataclass(frozen=True)
class Change:
    written: Span  # In the student's text.
    read: Span  # In the text that the modules read.
    note: Reason


@dataclass(frozen=True)
class Reworded:
    text: str
    changes: tuple[Change, ...] = ()

    def restore(self, grade: Grade) -> Grade:
        """The grade with its evidence pointing into the answer as it was written."""
        if not self.changes:
            return grade
        belief = grade.belief
        if belief:
            belief = replace(belief, spans=tuple(self._spans(spans) for spans in belief.spans))
        return replace(
            grade,
            facets=tuple(self._result(result) for result in grade.facets),
            misconceptions=tuple(self._result(result) for result in grade.misconceptions),
            belief=belief,
        )

    def _result(self, result: FacetResult) -> FacetResult:
        votes = tuple(self._vote(vote) for vote in result.votes)
        return replace(result, evidence=self._spans(result.evidence), votes=votes)

    def _vote(self, vote: Vote) -> Vote:
        notes = []
        for change in self.changes:
            if change.note not in notes and any(overlap(span, change.read) for span in vote.evidence):
                notes.append(change.note)
        return replace(vote, evidence=self._spans(vote.evidence), explanation=(*notes, *vote.explanation))

    def _spans(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        return tuple(sorted({(self._start(start), self._end(end)) for start, end in spans}))

    def _start(self, offset: int) -> int:
        """Where a span starts in the student's text. Within a change, it grows to take in all of that."""
        for change in reversed(self.changes):
            if offset >= change.read[1]:
                return change.written[1] + offset - change.read[1]
            if offset >= change.read[0]:
                return change.written[0]
        return offset

    def _end(self, offset: int) -> int:
        for change in reversed(self.changes):
            if offset > change.read[0]:
                return change.written[1] + max(offset - change.read[1], 0)
        return offset


class Reworder:
    def __init__(self, points: Sequence[Point]) -> None:
        meanings = {}
        for point in points:
            for accepted in point.accepted:
                meanings[accepted.text] = accepted.stands_for or point.statement.rstrip(".")
        # "Carbon" for "carbon dioxide" must leave "carbon dioxide" itself alone, so that has no meaning.
        meanings = dict.fromkeys(meanings.values(), "") | meanings
        wordings = sorted(meanings, key=len, reverse=True)
        # The pattern has a group for each wording, in the order of the meanings.
        self._meanings = [meanings[wording] for wording in wordings]
        self._pattern = re.compile("|".join(_group(wording) for wording in wordings))

    def __call__(self, answer: str) -> Reworded:
        if not self._meanings:
            return Reworded(answer)
        text = ""
        changes = []
        copied_to = 0
        for match in self._pattern.finditer(answer, 0, MOST_CHARACTERS_READ):
            meaning = self._meanings[(match.lastindex or 0) - 1]
            if not meaning:
                continue
            text += answer[copied_to : match.start()]
            note = Reason(Code.ACCEPTED_FOR, given=match[0], expected=meaning)
            changes.append(Change(match.span(), (len(text), len(text) + len(meaning)), note))
            text += meaning
            copied_to = match.end()
        return Reworded(text + answer[copied_to:], tuple(changes))


def _group(wording: str) -> str:
    if len(wording) > _SHORT_SYMBOL or wording.islower():
        return f"((?i:{term_pattern(wording)}))"
    return f"({term_pattern(wording)})"
