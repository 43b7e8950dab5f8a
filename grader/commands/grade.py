import sys
from argparse import Namespace
from collections import defaultdict
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from grader.commands.files import (
    pair_with_questions,
    print_lines,
    print_notes,
    print_table,
    reading,
    settled_reading,
)
from grader.engine.aggregate.mechanisms import CALIBRATED, DEFAULT_MECHANISM
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.formats.banks import read_bank
from grader.formats.responses import ResponseRow
from grader.formats.results import grade_entry
from grader.formats.table import write_csv
from grader.resources import nli_model

BATCH = 256


class GradedResponse(NamedTuple):
    row: ResponseRow
    question: Question
    grade: Grade


def run(options: Namespace) -> None:
    with reading(options.questions) as data:
        bank = read_bank(data)
    print_notes(bank.notes)
    with reading(options.responses) as data:
        pairs = pair_with_questions(settled_reading(data, options), bank.questions)
    graded = _grade(pairs, options.mechanism)
    {"jsonl": _print_jsonl, "csv": _print_csv, "table": _print_table}[options.format](graded)


def _grade(pairs: list[tuple[ResponseRow, Question]], mechanism: str) -> list[GradedResponse]:
    from grader.engine.grading import shared_engine  # Slow to import, so bad files are refused first.

    answers: dict[Question, dict[str, None]] = defaultdict(dict)
    for row, question in pairs:
        answers[question][row.answer] = None
    batches = [
        (question, texts[start : start + BATCH])
        for question, distinct in answers.items()
        for texts in [list(distinct)]
        for start in range(0, len(texts), BATCH)
    ]
    if any((mechanism or question.mechanism or DEFAULT_MECHANISM) == CALIBRATED for question in answers):
        nli_model.install_if_possible()
    engine, console, grades = shared_engine(), Console(stderr=True), {}
    for question, batch in track(
        batches, "Grading", console=console, disable=not console.is_terminal, transient=True
    ):
        for text, grade in zip(batch, engine.grade(question, batch, mechanism), strict=True):
            grades[question.id, text] = grade
    return [GradedResponse(row, question, grades[question.id, row.answer]) for row, question in pairs]


def _print_jsonl(graded: list[GradedResponse]) -> None:
    print_lines(
        {"student": row.student, "question": question.id, "answer": row.answer} | grade_entry(question, grade)
        for row, question, grade in graded
    )


def _print_csv(graded: list[GradedResponse]) -> None:
    headings = [
        "student",
        "question",
        "answer",
        "verdict",
        "score",
        "points",
        "confidence",
        "flagged",
        "reasons",
        "facets",
    ]
    rows = (
        (
            *(
                row.student,
                question.id,
                row.answer,
                grade.verdict,
                grade.score,
                question.points,
                grade.confidence,
            ),
            *(str(grade.flagged).lower(), " ".join(grade.reasons), _facets(grade)),
        )
        for row, question, grade in graded
    )
    sys.stdout.buffer.write(write_csv([headings, *rows]).encode())


def _print_table(graded: list[GradedResponse]) -> None:
    print_table(
        ("student", "question", "answer", "verdict", "score", "key ideas", "review"),
        (
            (
                *(row.student, question.id, row.answer, grade.verdict),
                *(
                    f"{float(grade.score):g}/{float(question.points):g}",
                    _facets(grade),
                    "yes" if grade.flagged else "",
                ),
            )
            for row, question, grade in graded
        ),
    )


def _facets(grade: Grade) -> str:
    return "; ".join(
        f"{' + '.join(filter(None, (result.facet.w1, result.facet.w2)))}: {result.label}"
        for result in grade.facets
    )
