"""What the exact judges share: they read a point once, then check each answer against it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.protocol import SURE, UNSURE, Finding, Setting
from grader.engine.recognise.judges.rejected import RejectedWordings
from grader.engine.results import Label
from grader.engine.rubric import Kind, Point
from grader.engine.text.spans import Span
from grader.text import excerpt

logger = logging.getLogger(__name__)

LONGEST_ANSWER = 4_000  # Characters. It bounds the time that any judge can take.

Check = Callable[[str], Finding]


class UnreadableError(ValueError):
    """Text that is not of the kind being read."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class ExactJudge:
    prepare: Callable[[Point, Setting], Check]

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        try:
            check = self.prepare(point, setting)
        except Exception as error:
            if not isinstance(error, UnreadableError):
                logger.exception("A marking point could not be read.")
            reason = Reason(Code.UNREADABLE_POINT, point=excerpt(str(point)), kind=point.kind)
            return [unsure(missed(reason))] * len(answers)
        rejected = RejectedWordings(point)
        findings = {}
        for answer in set(answers):
            finding = _checked(check, answer)
            if is_earned(finding) and (span := rejected.around(answer, finding.evidence)):
                finding = contradicted(Reason(Code.REJECTED, given=quote(answer, span)), span)
            findings[answer] = finding
        return [findings[answer] for answer in answers]


def _checked(check: Check, answer: str) -> Finding:
    if not answer.strip():
        return missed(Reason(Code.BLANK))
    if len(answer) > LONGEST_ANSWER:
        return unsure(missed(Reason(Code.TOO_LONG_TO_JUDGE)))
    try:
        return check(answer)
    except UnreadableError as error:
        return unsure(missed(error.reason))
    except Exception:
        # One odd answer must go to review, and not stop the class from being marked.
        logger.exception("An answer could not be checked.")
        return unsure(missed(Reason(Code.JUDGE_FAILED)))


def earned(reason: Reason, *evidence: Span) -> Finding:
    return Finding(Label.EXPRESSED, SURE, evidence, reason)


def missed(reason: Reason, *evidence: Span) -> Finding:
    return Finding(Label.UNADDRESSED, SURE, evidence, reason)


def contradicted(reason: Reason, *evidence: Span) -> Finding:
    return Finding(Label.CONTRADICTED, SURE, evidence, reason)


def unsure(finding: Finding) -> Finding:
    return replace(finding, chance=UNSURE)


def is_earned(finding: Finding) -> bool:
    return finding.label is Label.EXPRESSED


def is_sure(finding: Finding) -> bool:
    return finding.chance == SURE


def merit(finding: Finding) -> tuple[int, bool]:
    """Orders findings from plainly wrong to plainly right."""
    if is_earned(finding):
        return (3 if is_sure(finding) else 2), True
    return (0 if is_sure(finding) else 1), finding.label is Label.CONTRADICTED


def best(findings: Sequence[Finding]) -> Finding:
    """Of the findings for a point's several wordings, the one that does most for the student."""
    return max(findings, key=merit)


def siblings(point: Point, setting: Setting, *kinds: Kind) -> list[Point]:
    """The reference's other points: those of the given kinds, or all of them."""
    others = [other for other in setting.reference.facets if other.id != point.id and other != point]
    if not kinds:
        return others
    return [other for other in others if other.kind in kinds]


def quote(answer: str, span: Span) -> str:
    return excerpt(answer[span[0] : span[1]], 60)


def whole(answer: str) -> Span:
    """The span of the answer without the space around it."""
    return len(answer) - len(answer.lstrip()), len(answer.rstrip())
