"""A second look, by the network, at answers in which the rules did not find a term.

"Erythrocytes" for red blood cells, or "fairo" for pharaoh, may earn the point. The network cannot tell two
terms that look alike apart, so where the rules are sure it only sends the answer to the teacher.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.engine.judges import phrasing
from grader.engine.judges.exact import is_sure, quote, unsure, whole
from grader.engine.judges.protocol import UNSURE, Finding, Judge, Setting
from grader.engine.results import Label
from grader.engine.rubric import Point

LONGEST_ANSWER = 25  # Words.
MOST_WORDINGS = 3
SLOPE = 0.7  # From the network's log-odds to the teacher's.
SUREST = 0.9  # The rules had a doubt, which the network does not wholly remove.

# For a term's wordings and some answers, the log-odds that each answer gives it.
ReadTerm = Callable[[Sequence[str], Sequence[str]], list[float]]


@dataclass(frozen=True)
class TermInOtherWords:
    rules: Judge
    read: ReadTerm

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        findings = self.rules.judge(point, setting, answers)
        missed = [at for at, finding in enumerate(findings) if _deserves_a_look(answers[at], finding)]
        if missed:
            odds = self.read(point.wordings[:MOST_WORDINGS], [answers[at] for at in missed])
            for at, log_odds in zip(missed, odds, strict=False):  # None are read if the network fails.
                findings[at] = _reconsidered(findings[at], point, answers[at], log_odds)
        return findings


def _deserves_a_look(answer: str, finding: Finding) -> bool:
    if finding.label is not Label.UNADDRESSED or phrasing.gives_up(answer):
        return False
    return 0 < len(answer.split()) <= LONGEST_ANSWER


def _reconsidered(finding: Finding, point: Point, answer: str, log_odds: float) -> Finding:
    chance = 1 / (1 + math.exp(-SLOPE * log_odds))
    if chance <= 0.5:
        return finding if is_sure(finding) else replace(finding, chance=max(UNSURE, min(1 - chance, SUREST)))
    written = quote(answer, whole(answer))
    if is_sure(finding):
        reason = f"{written} does not have “{point.wordings[0]}”, but may mean the same."
        return unsure(replace(finding, reason=reason))
    reason = f"{written} seems to mean “{point.wordings[0]}”."
    return Finding(Label.EXPRESSED, min(chance, SUREST), (whole(answer),), reason)
