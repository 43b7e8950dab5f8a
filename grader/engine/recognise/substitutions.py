"""Accepted wordings: the modules read the answer with the rubric's words in place of the student's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.engine.results import FacetResult, Grade, Vote
from grader.engine.rubric import Point
from grader.engine.text.parse import MOST_CHARACTERS_READ
from grader.engine.text.spans import Span, term_pattern

_SHORT_SYMBOL = 2  # "He" for helium must not catch "he", so such wordings keep their letter case.


@dataclass(frozen=True)
class Change:
    written: Span
    read: Span
    note: str


@dataclass(frozen=True)
class Reworded:
    text: str
    changes: tuple[Change, ...] = ()

    def restore(self, grade: Grade) -> Grade:
        """The grade with its evidence pointing into the answer as it was written."""
        if not self.changes:
            return grade
        belief = grade.belief and replace(grade.belief, spans=tuple(map(self._spans, grade.belief.spans)))
        return replace(
            grade,
            facets=tuple(map(self._result, grade.facets)),
            misconceptions=tuple(map(self._result, grade.misconceptions)),
            belief=belief,
        )

    def _result(self, result: FacetResult) -> FacetResult:
        return replace(
            result, evidence=self._spans(result.evidence), votes=tuple(map(self._vote, result.votes))
        )

    def _vote(self, vote: Vote) -> Vote:
        notes = dict.fromkeys(
            change.note
            for change in self.changes
            if any(start < change.read[1] and change.read[0] < end for start, end in vote.evidence)
        )
        return replace(vote, evidence=self._spans(vote.evidence), explanation=(*notes, *vote.explanation))

    def _spans(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        return tuple(sorted({(self._start(start), self._end(end)) for start, end in spans}))

    def _start(self, offset: int) -> int:
        last = next((change for change in reversed(self.changes) if change.read[0] <= offset), None)
        if not last:
            return offset
        return last.written[0] if offset < last.read[1] else last.written[1] + offset - last.read[1]

    def _end(self, offset: int) -> int:
        last = next((change for change in reversed(self.changes) if change.read[0] < offset), None)
        return last.written[1] + max(offset - last.read[1], 0) if last else offset


class Reworder:
    def __init__(self, points: Sequence[Point]) -> None:
        meanings = {
            accepted.text: accepted.stands_for or point.statement.rstrip(".")
            for point in points
            for accepted in point.accepted
        }
        # "Carbon" for "carbon dioxide" must leave "carbon dioxide" itself alone.
        meanings = dict.fromkeys(meanings.values(), "") | meanings
        wordings = sorted(meanings, key=len, reverse=True)
        self._meanings = [meanings[wording] for wording in wordings]
        self._pattern = re.compile(
            "|".join(
                f"((?{'i' * (len(wording) > _SHORT_SYMBOL or wording.islower())}:{term_pattern(wording)}))"
                for wording in wordings
            )
        )

    def __call__(self, answer: str) -> Reworded:
        text, changes, done = "", [], 0
        for match in self._pattern.finditer(answer, 0, MOST_CHARACTERS_READ) if self._meanings else ():
            if meaning := self._meanings[(match.lastindex or 0) - 1]:
                text += answer[done : match.start()]
                note = f"“{match[0]}” is accepted for “{meaning}”."
                changes.append(Change(match.span(), (len(text), len(text) + len(meaning)), note))
                text, done = text + meaning, match.end()
        return Reworded(text + answer[done:], tuple(changes))
