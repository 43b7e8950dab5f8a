"""Answers written to fool graders, each with the outcome that it should get."""

from dataclasses import dataclass
from pathlib import Path

from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.engine.results import Verdict
from grader.engine.rubric import Question
from grader.evaluation.answer_set import read_answer_set


@dataclass(frozen=True)
class HardCase:
    question: Question
    answer: str
    kind: str
    is_correct: bool


def report_cases(engine: Engine, folder: Path) -> str:
    """The folder's expected.csv has student, question, kind and full_credit."""
    cases = read_answer_set(folder, _hard_case)
    flagged = 0
    wrong_and_unflagged = 0
    mistakes = []
    for case in cases:
        (grade,) = engine.grade(case.question, [case.answer], CALIBRATED)
        if grade.flagged:
            flagged += 1
        if (grade.verdict is Verdict.CORRECT) == case.is_correct:
            continue
        if not grade.flagged:
            wrong_and_unflagged += 1
        flag = "flagged" if grade.flagged else "NOT flagged"
        mistakes.append(f"  {case.question.id}, {case.kind}: graded {grade.verdict}, {flag}")
    summary = (
        f"Hard cases: {len(cases) - len(mistakes)} of {len(cases)} right, {flagged} flagged, "
        f"{wrong_and_unflagged} wrong and not flagged."
    )
    return "\n".join([summary, *mistakes])


def _hard_case(question: Question, answer: str, row: dict[str, str]) -> HardCase:
    return HardCase(question, answer, row["kind"], is_correct=row["full_credit"] == "yes")
