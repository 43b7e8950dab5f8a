"""Marking by schemes as teachers type them: how often the mark is right, and whether the grader knows."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import fmean

from grader.engine.grading import Engine
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.errors import InputError
from grader.evaluation.metrics import calibration_error
from grader.formats.questions import read_questions


@dataclass(frozen=True)
class Marked:
    """An answer with the mark that it should get."""

    question: Question
    kind: str
    answer: str
    mark: Decimal
    letters: str = ""  # Where known, E, U or C for each marking point.


def read_marked(folder: Path) -> list[Marked]:
    """From questions.json, responses.csv and expected.csv (student, question, points, kind)."""
    try:
        questions = {
            question.id: question for question in read_questions((folder / "questions.json").read_bytes())
        }
        answers = {
            (row["student"], row["question"]): row["answer"] for row in rows_of(folder / "responses.csv")
        }
        return [
            Marked(
                questions[row["question"]],
                row["kind"],
                answers[row["student"], row["question"]],
                Decimal(row["points"]),
            )
            for row in rows_of(folder / "expected.csv")
        ]
    except (OSError, KeyError, UnicodeError, ArithmeticError) as error:
        raise InputError(
            f"{folder}: expected questions.json, responses.csv and expected.csv ({error})."
        ) from error


def rows_of(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def grade_all(engine: Engine, marked: Sequence[Marked]) -> list[tuple[Marked, Grade]]:
    by_question = defaultdict(list)
    for one in marked:
        by_question[one.question].append(one)
    graded: list[tuple[Marked, Grade]] = []
    for question, own in by_question.items():
        graded += zip(own, engine.grade(question, [one.answer for one in own]), strict=True)
    return graded


def report(graded: Sequence[tuple[Marked, Grade]]) -> str:
    by_kind = defaultdict(list)
    for one, grade in graded:
        by_kind[one.kind].append((one, grade))
    headings = ("answers", "exact mark", "too low", "flagged", "wrong unflagged", "calibration")
    lines = [f"{'kind':<24}" + "".join(f"{heading:>17}" for heading in headings)]
    for kind, own in [*by_kind.items(), ("all", graded)]:
        right = [grade.score == one.mark for one, grade in own]
        unflagged = [grade.score != one.mark for one, grade in own if not grade.flagged]
        cells = (
            len(own),
            f"{fmean(right):.3f}",
            f"{fmean(grade.score < one.mark for one, grade in own):.3f}",
            f"{1 - len(unflagged) / len(own):.3f}",
            f"{sum(unflagged)} of {len(unflagged)}",
            f"{calibration_error([grade.confidence for _, grade in own], right):.3f}",
        )
        lines.append(f"{kind:<24}" + "".join(f"{cell:>17}" for cell in cells))
    return "\n".join(lines)
