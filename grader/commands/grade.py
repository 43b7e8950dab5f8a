import sys
from argparse import Namespace
from collections import defaultdict
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from grader.commands.files import contents_of, pair_with_questions, parse_without_asking
from grader.commands.printing import print_json_line, print_notes, print_table
from grader.engine.aggregate.mechanisms import CALIBRATED, DEFAULT_MECHANISM
from grader.engine.results import Grade
from grader.engine.rubric import Question
from grader.formats.banks import read_bank
from grader.formats.reason_wording import sentences
from grader.formats.responses import ResponseRow
from grader.formats.results import grade_entry
from grader.formats.table import Cell, write_csv
from grader.resources.nli_model import ENGLISH_MODEL, MULTILINGUAL_MODEL

BATCH = 256


class GradedResponse(NamedTuple):
    row: ResponseRow
    question: Question
    grade: Grade


def run(options: Namespace) -> None:
    with contents_of(options.questions) as data:
        bank = read_bank(data)
    print_notes(bank.notes)
    with contents_of(options.responses) as data:
        pairs = pair_with_questions(parse_without_asking(data, options), bank.questions)
    graded = _grade(pairs, options.mechanism)
    if options.format == "jsonl":
        _print_jsonl(graded)
    elif options.format == "csv":
        _print_csv(graded)
    else:
        _print_table(graded)


def _grade(pairs: list[tuple[ResponseRow, Question]], mechanism: str) -> list[GradedResponse]:
    from grader.engine.grading import shared_engine  # Slow to import, so bad files are refused first.

    batches = _batches(pairs)
    if any((mechanism or question.mechanism or DEFAULT_MECHANISM) == CALIBRATED for question, _ in batches):
        ENGLISH_MODEL.install_if_possible()
    engine = shared_engine()
    if any(engine.needs_multilingual(question, texts, mechanism) for question, texts in batches):
        MULTILINGUAL_MODEL.install_if_possible()
    console = Console(stderr=True)
    with_progress = track(
        batches, "Grading", console=console, disable=not console.is_terminal, transient=True
    )
    grades = {}
    for question, texts in with_progress:
        for text, grade in zip(texts, engine.grade(question, texts, mechanism), strict=True):
            grades[question.id, text] = grade
    return [GradedResponse(row, question, grades[question.id, row.answer]) for row, question in pairs]


def _batches(pairs: list[tuple[ResponseRow, Question]]) -> list[tuple[Question, list[str]]]:
    """Of one question's distinct answers each."""
    answers = defaultdict(list)
    for row, question in pairs:
        answers[question].append(row.answer)
    batches = []
    for question, texts in answers.items():
        distinct = list(dict.fromkeys(texts))
        for start in range(0, len(distinct), BATCH):
            batches.append((question, distinct[start : start + BATCH]))
    return batches


def _print_jsonl(graded: list[GradedResponse]) -> None:
    for row, question, grade in graded:
        response = {"student": row.student, "question": question.id, "answer": row.answer}
        print_json_line({**response, **grade_entry(question, grade)})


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
    rows = []
    for row, question, grade in graded:
        cells: list[Cell] = [row.student, question.id, row.answer]
        cells += [grade.verdict, grade.score, question.points, grade.confidence]
        cells += [str(grade.flagged).lower(), " ".join(sentences(grade.reasons)), _facets(grade)]
        rows.append(cells)
    sys.stdout.buffer.write(write_csv([headings, *rows]).encode())


def _print_table(graded: list[GradedResponse]) -> None:
    rows = []
    for row, question, grade in graded:
        score = f"{float(grade.score):g}/{float(question.points):g}"
        review = "yes" if grade.flagged else ""
        rows.append((row.student, question.id, row.answer, grade.verdict, score, _facets(grade), review))
    print_table(("student", "question", "answer", "verdict", "score", "key ideas", "review"), rows)


def _facets(grade: Grade) -> str:
    labelled = []
    for result in grade.facets:
        words = " + ".join(word for word in (result.facet.w1, result.facet.w2) if word)
        labelled.append(f"{words}: {result.label}")
    return "; ".join(labelled)
