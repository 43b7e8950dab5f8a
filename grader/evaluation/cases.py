"""Answers written to fool graders, each with the outcome that it should get."""

from collections import Counter
from pathlib import Path

from grader.engine.aggregate.mechanisms import CALIBRATED
from grader.engine.grading import Engine
from grader.engine.results import Verdict
from grader.errors import InputError
from grader.evaluation.schemes import rows_of
from grader.formats.questions import read_questions


def report_cases(engine: Engine, folder: Path) -> str:
    """Reads questions.json, responses.csv and expected.csv (student, question, kind, full_credit)."""
    try:
        questions = {
            question.id: question for question in read_questions((folder / "questions.json").read_bytes())
        }
        answers = {
            (row["student"], row["question"]): row["answer"] for row in rows_of(folder / "responses.csv")
        }
        cases = [
            (
                questions[row["question"]],
                answers[row["student"], row["question"]],
                row["kind"],
                row["full_credit"],
            )
            for row in rows_of(folder / "expected.csv")
        ]
    except (OSError, KeyError, UnicodeError) as error:
        raise InputError(
            f"{folder}: expected questions.json, responses.csv and expected.csv ({error})."
        ) from error
    counts: Counter[str] = Counter()
    mistakes = []
    for question, answer, kind, full_credit in cases:
        (grade,) = engine.grade(question, [answer], CALIBRATED)
        counts["flagged"] += grade.flagged
        if (grade.verdict is Verdict.CORRECT) != (full_credit == "yes"):
            counts["missed"] += not grade.flagged
            flag = "flagged" if grade.flagged else "NOT flagged"
            mistakes.append(f"  {question.id}, {kind}: graded {grade.verdict}, {flag}")
    summary = (
        f"Hard cases: {len(cases) - len(mistakes)} of {len(cases)} right, {counts['flagged']} flagged, "
        f"{counts['missed']} wrong and not flagged."
    )
    return "\n".join([summary, *mistakes])
