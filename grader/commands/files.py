"""Reading the files named on the command line, and printing rows."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.responses import Options, QuestionFinder, Reading, ResponseRow, Topic, understand
from grader.formats.responses.layouts import PLAIN_LONG
from grader.formats.text import MOST_BYTES
from grader.text import excerpt


@contextmanager
def reading(path: Path) -> Iterator[bytes]:
    """The file's bytes. Any complaint raised meanwhile is prefixed with its name."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    try:
        yield data
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def settled_reading(data: bytes, options: Namespace) -> Reading:
    """A command cannot ask, so a doubt is an error that names the option that settles it."""
    reading = understand(data, Options.from_fields(vars(options)))
    if doubt := reading.doubt:
        value = {Topic.DATE_ORDER: " " + " or ".join(doubt.choices), Topic.SKIP_UNNAMED: ""}
        option = f" (Use --{doubt.topic.replace('_', '-')}{value.get(doubt.topic, ' NAME')}.)"
        raise InputError(doubt.message + ("" if doubt.topic is Topic.ROLES else option))
    print_notes(reading.responses.notes)
    if reading.responses.left_out:
        print_notes(["Columns left out: " + ", ".join(map(excerpt, reading.responses.left_out))])
    return reading


def pair_with_questions(
    reading: Reading, questions: Iterable[Question]
) -> list[tuple[ResponseRow, Question]]:
    """The answers that can be graded, saying which questions cannot."""
    finder = QuestionFinder((question.id, question.text, question) for question in questions)
    rows = reading.responses.rows()
    asked = {row.question: row.question_id for row in rows}
    unknown = {text for text, own_id in asked.items() if not finder.candidates(text, own_id)}
    # An export holds the whole quiz, but in a table typed row by row an unknown question is a slip.
    if reading.layout == PLAIN_LONG.key or unknown == set(asked):
        unknown = set()
    pairs = finder.match([row for row in rows if row.question not in unknown])
    waiting = dict.fromkeys(question.text for _, question in pairs if not question.references)
    print_notes(f"Not graded, as it is not in the question file: {excerpt(text)}" for text in sorted(unknown))
    print_notes(f"Not graded, as it has no reference answer: {excerpt(text)}" for text in waiting)
    gradable = [(row, question) for row, question in pairs if question.references]
    if not gradable:
        raise InputError("none of its questions is a written one with a reference answer to grade by.")
    return gradable


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(_harmless(note), file=sys.stderr)


def print_lines(records: Iterable[dict[str, object]]) -> None:
    for record in records:
        print(json.dumps(record))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(_harmless(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def _harmless(text: str) -> str:
    """Control characters in a file could otherwise drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
