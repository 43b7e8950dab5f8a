"""The judge of points in prose. It hands out the findings that `aggregate.prose_findings` has made."""

from collections.abc import Mapping, Sequence

from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.rubric import Point


class ProseJudge:
    """The network reads an answer once for all the points, so their findings are made together beforehand."""

    def __init__(self, findings: Mapping[str, Mapping[str, Finding]]) -> None:
        self._findings = findings  # By answer, then by the point's id.

    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        return [self._findings[answer][point.id] for answer in answers]
