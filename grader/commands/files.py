"""Reading the files named on the command line."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.commands.printing import print_notes
from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.responses import (
    Ambiguity,
    AmbiguousOption,
    Options,
    ParsedResponseFile,
    QuestionFinder,
    ResponseRow,
    parse_response_file,
)
from grader.formats.responses.layouts import PLAIN_LONG
from grader.formats.text import MOST_BYTES
from grader.text import excerpt


@contextmanager
def contents_of(path: Path) -> Iterator[bytes]:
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


def parse_without_asking(data: bytes, options: Namespace) -> ParsedResponseFile:
    """A command cannot ask, so an ambiguity is an error that names the option that settles it."""
    parsed = parse_response_file(data, Options.from_fields(vars(options)))
    if parsed.ambiguity:
        raise InputError(_with_option(parsed.ambiguity))
    print_notes(parsed.responses.notes)
    if parsed.responses.left_out:
        print_notes(["Columns left out: " + ", ".join(map(excerpt, parsed.responses.left_out))])
    return parsed


def _with_option(ambiguity: Ambiguity) -> str:
    if ambiguity.option is AmbiguousOption.ROLES:  # No option settles these.
        return ambiguity.message
    option = "--" + ambiguity.option.replace("_", "-")
    if ambiguity.option is AmbiguousOption.DATE_ORDER:
        option += " " + " or ".join(ambiguity.choices)
    elif ambiguity.option is not AmbiguousOption.SKIP_UNNAMED:
        option += " NAME"
    return f"{ambiguity.message} (Use {option}.)"


def pair_with_questions(
    parsed: ParsedResponseFile, questions: Iterable[Question]
) -> list[tuple[ResponseRow, Question]]:
    """The answers that can be graded, saying which questions cannot."""
    finder = QuestionFinder((question.id, question.text, question) for question in questions)
    rows = parsed.responses.rows()
    asked = {row.question: row.question_id for row in rows}
    unknown = {text for text, own_id in asked.items() if not finder.candidates(text, own_id)}
    # An export holds the whole quiz, but in a table typed row by row an unknown question is a slip.
    if parsed.layout == PLAIN_LONG.key or unknown == set(asked):
        unknown = set()
    pairs = finder.match([row for row in rows if row.question not in unknown])
    waiting = dict.fromkeys(question.text for _, question in pairs if not question.references)
    print_notes(f"Not graded, as it is not in the question file: {excerpt(text)}" for text in sorted(unknown))
    print_notes(f"Not graded, as it has no reference answer: {excerpt(text)}" for text in waiting)
    gradable = [(row, question) for row, question in pairs if question.references]
    if not gradable:
        raise InputError("none of its questions is a written one with a reference answer to grade by.")
    return gradable
