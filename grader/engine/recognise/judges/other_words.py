"""A second look, by the network, at answers in which the rules did not find a term.

"The Great War" may earn the point for World War One. The network also takes one famous name for another,
so whatever it finds goes to the teacher, and it settles no doubt of the rules.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import jellyfish

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import earned, is_sure, quote, unsure, whole
from grader.engine.recognise.judges.protocol import Finding, Judge, Setting
from grader.engine.results import Label
from grader.engine.rubric import Point

LONGEST_ANSWER = 25  # Words.
MOST_WORDINGS = 3
LOOKS_ALIKE = 0.78  # Jaro-Winkler similarity.

# For a term's wordings and some answers, the log-odds that each answer gives it.
ReadTerm = Callable[[Sequence[str], Sequence[str]], list[float]]


@dataclass(frozen=True)
class TermInOtherWords:
    rules: Judge
    read: ReadTerm

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        findings = self.rules.judge(point, setting, answers)
        missed = []
        for position, finding in enumerate(findings):
            if _deserves_a_look(point, answers[position], finding):
                missed.append(position)
        if missed:
            odds = self.read(point.wordings[:MOST_WORDINGS], [answers[position] for position in missed])
            for position, log_odds in zip(missed, odds, strict=False):  # None are read if the network fails.
                if log_odds > 0:
                    findings[position] = _reconsidered(findings[position], point, answers[position])
        return findings


def _deserves_a_look(point: Point, answer: str, finding: Finding) -> bool:
    if finding.label is not Label.UNADDRESSED or phrasing.gives_up(answer):
        return False
    if finding.reason and finding.reason.code in (Code.NO_ANSWER, Code.MAY_BE_DENIED):
        return False
    written = answer.lower().split()
    if not 0 < len(written) <= LONGEST_ANSWER:
        return False
    # The rules tell mitosis from meiosis, and the network does not.
    for wording in point.wordings[:MOST_WORDINGS]:
        for word in written:
            if jellyfish.jaro_winkler_similarity(word, wording.lower()) > LOOKS_ALIKE:
                return False
    return True


def _reconsidered(finding: Finding, point: Point, answer: str) -> Finding:
    written = quote(answer, whole(answer))
    if is_sure(finding):
        reason = Reason(Code.MAY_MEAN_TERM, given=written, expected=point.wordings[0])
        return unsure(replace(finding, reason=reason))
    return unsure(
        earned(Reason(Code.SEEMS_TO_MEAN_TERM, given=written, expected=point.wordings[0]), whole(answer))
    )
