"""What each column of a question sheet holds, told by its heading or else by its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.formats.banks.headings import (
    LONGEST_HEADING,
    MISLEADING,
    REFERENCES,
    TELLING_WORDS,
    Holds,
    compact,
    named_by,
)
from grader.formats.columns import MOST_TITLE_ROWS, likely_header, rows_below
from grader.formats.scheme_files.cues import asks
from grader.formats.table import Row
from grader.text import excerpt

_CITATION = re.compile(r"https?:|\b(pp?|pg|pages?|ch|chapter|section|slide|unit|lecture)\.? ?\d", re.I)
_STUDENTS = "(student|pupil|candidate)(id|name|number)?|username|email(address)?"
_LABEL = re.compile(r"(q|question)?\.? ?\d{1,3}(\.\d{1,2})?\.?( ?\(?[a-h]\)?)?( ?\(?[ivx]{1,4}\)?)?", re.I)
_TOTAL = re.compile(r"((grand|sub) ?)?totals?( marks| points)?:?|end of (test|quiz|paper|exam)", re.I)
_SECTION = re.compile(r"(section|part|paper) (\d{1,2}|[a-h]|[ivx]{1,4})( ?[-–—:][^?]*)?", re.I)
_LEAST_WORDS = 3  # In the average cell of a column that is taken for answers though its heading is unknown.


@dataclass
class Table:
    header: Row
    rows: list[Row]
    holds: list[Holds]  # For each column.
    notes: list[str] = field(default_factory=list)

    def columns(self, *wanted: Holds) -> list[int]:
        return [column for column, holds in enumerate(self.holds) if holds in wanted]

    def cells(self, column: int) -> list[str]:
        """Those that are filled, other than a section's title or the word Total."""
        return [cell for row in self.rows if (cell := row.at(column)) and not is_title_or_total(cell)]

    def name(self, column: int) -> str:
        return excerpt(self.header.at(column)) if self.header.at(column) else f"number {column + 1}"


def is_title_or_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell) or _SECTION.fullmatch(cell))


def find_table(rows: Sequence[Row]) -> Table | None:
    """None where no row can be the headings of questions."""
    widest = likely_header(rows)
    for row in rows[:MOST_TITLE_ROWS]:
        holds = [named_by(cell) for cell in row.cells]
        known = set(holds) - {Holds.UNKNOWN, Holds.OTHER}
        if len(known) < 2 and row is not widest:
            continue
        if not known and any(cell.endswith("?") for cell in row.cells):
            continue  # A question, and not a heading.
        below = rows_below(row, rows)
        width = max(len(other.cells) for other in [row, *below])
        table = Table(row, below, holds + [Holds.UNKNOWN] * (width - len(holds)))
        if known and _is_of_students(table):
            raise InputError(f"row {row.number}: this is a file of students' answers, not of questions.")
        _tell_numbers_from_questions(table)
        _choose_among_alike(table)
        _look_at_cells(table)
        if _find_questions(table):
            _find_references(table)
            _name_those_left_out(table)
            return table
    return _without_headings(rows)


def _without_headings(rows: Sequence[Row]) -> Table | None:
    """Cells pasted without their headings: questions, their answers and perhaps their points."""
    for row in rows:
        if not asks(row.at(0)) or asks(row.at(1)) or not row.at(1) or any(row.cells[3:]):
            return None
        if row.at(2) and read_amount(row.at(2)) is None:
            return None
    header = Row(0, ["question", "answer", "points"])
    return Table(header, list(rows), [Holds.QUESTION, Holds.ANSWER, Holds.POINTS])


def _is_of_students(table: Table) -> bool:
    """Under "Name" there are students, and not questions' names, if one question has several."""
    headings = [compact(cell) for cell in table.header.cells]
    if any(re.fullmatch(_STUDENTS, heading) for heading in headings):
        return True
    if "name" not in headings or not table.columns(Holds.QUESTION):
        return False
    name = headings.index("name")
    question = table.columns(Holds.QUESTION)[0]
    pairs = {(row.at(question), row.at(name)) for row in table.rows if row.at(question) and row.at(name)}
    return len(pairs) > len(dict(pairs))


def _tell_numbers_from_questions(table: Table) -> None:
    """Under "Question" or "Q" there can be either."""
    for column in table.columns(Holds.QUESTION):
        cells = table.cells(column)
        can_be_numbers = len(table.columns(Holds.QUESTION)) > 1 or not table.columns(Holds.ID, Holds.NUMBER)
        if can_be_numbers and cells and all(map(_LABEL.fullmatch, cells)):
            table.holds[column] = Holds.NUMBER
    for column in table.columns(Holds.NUMBER):
        if not table.columns(Holds.QUESTION) and _is_wordy(table.cells(column)):
            table.holds[column] = Holds.QUESTION


def _choose_among_alike(table: Table) -> None:
    for column in table.columns(Holds.POINTS):
        cells = table.cells(column)
        if not table.columns(*REFERENCES) and _is_wordy(cells) and not any(map(read_amount, cells)):
            table.holds[column] = Holds.SCHEME  # The points to be made.
    unused = table.columns(Holds.ID)[1:] + table.columns(Holds.NUMBER)[1:] + table.columns(Holds.PART)[1:]
    if table.columns(Holds.ID):
        unused += table.columns(Holds.NUMBER, Holds.PART)
    elif not table.columns(Holds.NUMBER):
        unused += table.columns(Holds.PART)
    # Beside "Out of", "Score" is what somebody earned. Beside "Marks", "Total" is a sum over several rows.
    points = sorted(table.columns(Holds.POINTS), key=lambda column: _points_rank(table, column))
    unused += points[1:]
    # Beside "Correct answer", "Answer 1" to "Answer 4" are a multiple-choice question's options.
    answers = {column: compact(table.header.at(column)) for column in table.columns(Holds.ANSWER)}
    if any(heading.startswith(("correct", "right", "key")) for heading in answers.values()):
        unused += [column for column, heading in answers.items() if re.fullmatch(r"answer[\da-f]", heading)]
    for column in unused:
        table.holds[column] = Holds.OTHER


def _points_rank(table: Table, column: int) -> tuple[int, bool]:
    is_maximum = re.search("max|outof|possible|available", compact(table.header.at(column)))
    return -len(table.cells(column)), not is_maximum


def _look_at_cells(table: Table) -> None:
    """Where a heading can mean two things, or only one word of it is known."""
    for column in table.columns(Holds.ANSWER):
        cells = table.cells(column)
        is_reference = compact(table.header.at(column)).startswith("reference")
        if is_reference and len(table.columns(*REFERENCES)) > 1 and all(map(_CITATION.search, cells)):
            table.holds[column] = Holds.OTHER  # To a textbook.
    for holds, words in TELLING_WORDS.items():
        fitting = []
        for column in table.columns(Holds.UNKNOWN, Holds.OTHER):
            heading = compact(table.header.at(column))
            if re.search(words, heading) and _can_hold(holds, heading, table.cells(column)):
                fitting.append(column)
        is_wanted = not table.columns(*REFERENCES) if holds is Holds.ANSWER else not table.columns(holds)
        if is_wanted and len(fitting) == 1:
            table.holds[fitting[0]] = holds


def _can_hold(holds: Holds, heading: str, cells: list[str]) -> bool:
    if not cells or len(heading) > LONGEST_HEADING:
        return False
    if holds is Holds.QUESTION:
        return _mostly_ask(cells)
    if re.search(MISLEADING, heading):
        return False
    return all(map(read_amount, cells)) if holds is Holds.POINTS else _has_words(cells)


def _find_questions(table: Table) -> bool:
    """A mark scheme can have its questions' numbers and not their wording."""
    if table.columns(Holds.QUESTION):
        return True
    asking = []
    for column in table.columns(Holds.UNKNOWN):
        if table.header.at(column) and _mostly_ask(table.cells(column)):
            asking.append(column)
    if len(asking) == 1 and not asks(table.header.at(asking[0])):
        table.holds[asking[0]] = Holds.QUESTION
        table.notes.append(f"The column {table.name(asking[0])} was read as the questions.")
        return True
    may_be_wording = any(_is_wordy(table.cells(column)) for column in table.columns(Holds.UNKNOWN))
    return bool(table.columns(Holds.NUMBER) and table.columns(*REFERENCES) and not may_be_wording)


def _find_references(table: Table) -> None:
    """A column under an unknown heading could be the references, which must not be lost."""
    if table.columns(*REFERENCES):
        return
    headings = [compact(cell) for cell in table.header.cells]
    if "a" in headings and "b" not in headings:  # As in Q and A.
        table.holds[headings.index("a")] = Holds.ANSWER
        return
    if guidance := table.columns(Holds.GUIDANCE, Holds.VERDICT):
        table.holds[guidance[0]] = Holds.SCHEME
        return
    possible = [column for column in table.columns(Holds.UNKNOWN) if _has_words(table.cells(column))]
    wordy = [column for column in possible if _is_wordy(table.cells(column))]
    if len(wordy) == 1 and table.header.at(wordy[0]):
        table.holds[wordy[0]] = Holds.ANSWER
        table.notes.append(f"The column {table.name(wordy[0])} was read as the reference answers.")
    elif possible:
        names = " or ".join(map(table.name, (wordy or possible)[:5]))
        raise InputError(
            f"row {table.header.number}: the reference answers could be in the column {names}. "
            "Change the heading of their column to “Answer”, or add an empty column with that heading."
        )


def _name_those_left_out(table: Table) -> None:
    unused = [column for column in table.columns(Holds.OTHER, Holds.UNKNOWN) if table.cells(column)]
    if unused:
        table.notes.append(f"Columns left out: {', '.join(map(table.name, unused))}.")


def _mostly_ask(cells: list[str]) -> bool:
    return 2 * sum(map(asks, cells)) > len(cells)


def _has_words(cells: list[str]) -> bool:
    return any(any(map(str.isalpha, cell)) for cell in cells)


def _is_wordy(cells: list[str]) -> bool:
    """Sentences, and not labels that repeat, as topics do."""
    words = sum(len(cell.split()) for cell in cells)
    return bool(cells) and words >= _LEAST_WORDS * len(cells) and len(set(cells)) > 0.8 * len(cells)
