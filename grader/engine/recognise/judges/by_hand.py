"""The judge of a point that the teacher marks by hand."""

from collections.abc import Sequence

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.exact import missed, unsure
from grader.engine.recognise.judges.protocol import Finding, Setting
from grader.engine.rubric import Point


class ByHandJudge:
    def judge(self, point: Point, setting: Setting, answers: Sequence[str]) -> list[Finding]:
        return [unsure(missed(Reason(Code.POINT_BY_HAND)))] * len(answers)
