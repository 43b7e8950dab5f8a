"""Marking by schemes as teachers type them: how often the mark is right, and whether the grader knows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import fmean

from grader.engine.grading import Engine
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.evaluation.answer_set import read_answer_set
from grader.evaluation.metrics import calibration_error


@dataclass(frozen=True)
class MarkedAnswer:
    """An answer with the mark that it should get."""

    question: Question
    kind: str
    answer: str
    mark: Decimal
    letters: str = ""  # Where known, E, U or C for each marking point.


def read_marked(folder: Path) -> list[MarkedAnswer]:
    """The folder's expected.csv has student, question, points and kind."""
    return read_answer_set(folder, _marked)


def _marked(question: Question, answer: str, row: dict[str, str]) -> MarkedAnswer:
    return MarkedAnswer(question, row["kind"], answer, Decimal(row["points"]))


def grade_all(engine: Engine, marked: Sequence[MarkedAnswer]) -> list[tuple[MarkedAnswer, Grade]]:
    by_question = defaultdict(list)
    for example in marked:
        by_question[example.question].append(example)
    graded: list[tuple[MarkedAnswer, Grade]] = []
    for question, examples in by_question.items():
        graded += zip(examples, engine.grade(question, [example.answer for example in examples]), strict=True)
    return graded


def report(graded: Sequence[tuple[MarkedAnswer, Grade]]) -> str:
    by_kind = defaultdict(list)
    for example, grade in graded:
        by_kind[example.kind].append((example, grade))
    headings = ("answers", "exact mark", "too low", "flagged", "wrong unflagged", "calibration")
    lines = [f"{'kind':<24}" + "".join(f"{heading:>17}" for heading in headings)]
    for kind, examples in [*by_kind.items(), ("all", graded)]:
        right = [grade.score == example.mark for example, grade in examples]
        unflagged = [(example, grade) for example, grade in examples if not grade.flagged]
        wrong = [example for example, grade in unflagged if grade.score != example.mark]
        cells = (
            len(examples),
            f"{fmean(right):.3f}",
            f"{fmean(grade.score < example.mark for example, grade in examples):.3f}",
            f"{1 - len(unflagged) / len(examples):.3f}",
            f"{len(wrong)} of {len(unflagged)}",
            f"{calibration_error([grade.confidence for _, grade in examples], right):.3f}",
        )
        lines.append(f"{kind:<24}" + "".join(f"{cell:>17}" for cell in cells))
    return "\n".join(lines)
