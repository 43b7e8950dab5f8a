"""Reading a folder of questions.json, responses.csv and expected.csv, which has the right outcomes."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.questions import read_questions

Case = TypeVar("Case")


def read_answer_set(folder: Path, make_case: Callable[[Question, str, dict[str, str]], Case]) -> list[Case]:
    """`make_case` is given each row of expected.csv, after its question and its answer."""
    try:
        listed = read_questions((folder / "questions.json").read_bytes())
        questions = {question.id: question for question in listed}
        answers = {}
        for row in _rows(folder / "responses.csv"):
            answers[row["student"], row["question"]] = row["answer"]
        cases = []
        for row in _rows(folder / "expected.csv"):
            cases.append(make_case(questions[row["question"]], answers[row["student"], row["question"]], row))
        return cases
    except (OSError, KeyError, UnicodeError, ArithmeticError) as error:
        raise InputError(
            f"{folder}: expected questions.json, responses.csv and expected.csv ({error})."
        ) from error


def _rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))
