"""What each column of a question sheet holds, told by its heading or else by its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.formats.banks.sheet_headings import (
    KEYWORDS,
    LONGEST_HEADING,
    MISLEADING_WORDS,
    REFERENCE_ROLES,
    SheetRole,
    compact,
    role_of_heading,
)
from grader.formats.columns import MOST_TITLE_ROWS, likely_header, rows_below
from grader.formats.most_cells import most
from grader.formats.scheme_files.cues import asks
from grader.formats.table import SheetRow
from grader.text import excerpt
from grader.translation import gettext, pgettext

_CITATION = re.compile(r"https?:|\b(pp?|pg|pages?|ch|chapter|section|slide|unit|lecture)\.? ?\d", re.I)
_STUDENTS = "(student|pupil|candidate)(id|name|number)?|username|email(address)?"
_LABEL = re.compile(r"(q|question)?\.? ?\d{1,3}(\.\d{1,2})?\.?( ?\(?[a-h]\)?)?( ?\(?[ivx]{1,4}\)?)?", re.I)
_TOTAL = re.compile(r"((grand|sub) ?)?totals?( marks| points)?:?|end of (test|quiz|paper|exam)", re.I)
_SECTION = re.compile(r"(section|part|paper) (\d{1,2}|[a-h]|[ivx]{1,4})( ?[-–—:][^?]*)?", re.I)
_LEAST_WORDS = 3  # In the average cell of a column that is taken for answers though its heading is unknown.


@dataclass
class QuestionTable:
    header: SheetRow
    rows: list[SheetRow]
    roles: list[SheetRole]  # For each column.
    notes: list[str] = field(default_factory=list)

    def columns(self, *wanted: SheetRole) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in wanted]

    def cells(self, column: int) -> list[str]:
        """Those that are filled, other than a section's title or the word Total."""
        cells = [row.at(column) for row in self.rows]
        return [cell for cell in cells if cell and not is_title_or_total(cell)]

    def heading(self, column: int) -> str:
        """In the form in which it is compared."""
        return compact(self.header.at(column))

    def name(self, column: int) -> str:
        if self.header.at(column):
            return excerpt(self.header.at(column))
        return pgettext("a column with no heading", "number {number}").format(number=column + 1)


def is_title_or_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell) or _SECTION.fullmatch(cell))


def find_table(rows: Sequence[SheetRow]) -> QuestionTable | None:
    """None where no row can be the headings of questions."""
    widest = likely_header(rows)
    for row in rows[:MOST_TITLE_ROWS]:
        roles = [role_of_heading(cell) for cell in row.cells]
        known = set(roles) - {SheetRole.UNKNOWN, SheetRole.OTHER}
        if len(known) < 2 and row is not widest:
            continue
        if not known and any(cell.endswith("?") for cell in row.cells):
            continue  # A question, and not a heading.
        below = rows_below(row, rows)
        width = max(len(other.cells) for other in [row, *below])
        table = QuestionTable(row, below, roles + [SheetRole.UNKNOWN] * (width - len(roles)))
        if known and _holds_responses(table):
            raise InputError(
                gettext("row {row}: this is a file of students' answers, not of questions.").format(
                    row=row.number
                )
            )
        _tell_numbers_from_questions(table)
        _tell_schemes_from_points(table)
        _drop_repeated_roles(table)
        _drop_citations(table)
        _assign_roles_by_keywords(table)
        if _find_questions(table):
            _find_references(table)
            _note_unused_columns(table)
            return table
    return _without_headings(rows)


def _without_headings(rows: Sequence[SheetRow]) -> QuestionTable | None:
    """Cells pasted without their headings: questions, their answers and perhaps their points."""
    for row in rows:
        if not asks(row.at(0)) or asks(row.at(1)) or not row.at(1) or any(row.cells[3:]):
            return None
        if row.at(2) and read_amount(row.at(2)) is None:
            return None
    header = SheetRow(0, ["question", "answer", "points"])
    return QuestionTable(header, list(rows), [SheetRole.QUESTION, SheetRole.ANSWER, SheetRole.POINTS])


def _holds_responses(table: QuestionTable) -> bool:
    """Under "Name" there are students, and not questions' names, if one question has several."""
    headings = [compact(cell) for cell in table.header.cells]
    if any(re.fullmatch(_STUDENTS, heading) for heading in headings):
        return True
    if "name" not in headings or not table.columns(SheetRole.QUESTION):
        return False
    name = headings.index("name")
    question = table.columns(SheetRole.QUESTION)[0]
    first_names: dict[str, str] = {}
    for row in table.rows:
        if row.at(question) and row.at(name):
            first_name = first_names.setdefault(row.at(question), row.at(name))
            if row.at(name) != first_name:
                return True
    return False


def _tell_numbers_from_questions(table: QuestionTable) -> None:
    """Under "Question" or "Q" there can be either."""
    for column in table.columns(SheetRole.QUESTION):
        cells = table.cells(column)
        can_be_numbers = len(table.columns(SheetRole.QUESTION)) > 1 or not table.columns(
            SheetRole.ID, SheetRole.NUMBER
        )
        if can_be_numbers and cells and all(map(_LABEL.fullmatch, cells)):
            table.roles[column] = SheetRole.NUMBER
    for column in table.columns(SheetRole.NUMBER):
        if not table.columns(SheetRole.QUESTION) and _are_sentences(table.cells(column)):
            table.roles[column] = SheetRole.QUESTION


def _tell_schemes_from_points(table: QuestionTable) -> None:
    """Under "Points" there can be the points to be made."""
    for column in table.columns(SheetRole.POINTS):
        cells = table.cells(column)
        if not table.columns(*REFERENCE_ROLES) and _are_sentences(cells) and not any(map(read_amount, cells)):
            table.roles[column] = SheetRole.SCHEME


def _drop_repeated_roles(table: QuestionTable) -> None:
    unused = []
    for role in (SheetRole.ID, SheetRole.NUMBER, SheetRole.PART):
        unused += table.columns(role)[1:]
    if table.columns(SheetRole.ID):
        unused += table.columns(SheetRole.NUMBER, SheetRole.PART)
    elif not table.columns(SheetRole.NUMBER):
        unused += table.columns(SheetRole.PART)
    # Beside "Out of", "Score" is what somebody earned. Beside "Marks", "Total" is a sum over several rows.
    points = sorted(table.columns(SheetRole.POINTS), key=lambda column: _points_rank(table, column))
    unused += points[1:]
    # Beside "Correct answer", "Answer 1" to "Answer 4" are a multiple-choice question's options.
    answers = table.columns(SheetRole.ANSWER)
    if any(table.heading(column).startswith(("correct", "right", "key")) for column in answers):
        unused += [column for column in answers if re.fullmatch(r"answer[\da-f]", table.heading(column))]
    for column in unused:
        table.roles[column] = SheetRole.OTHER


def _points_rank(table: QuestionTable, column: int) -> tuple[int, bool]:
    is_maximum = re.search("max|outof|possible|available", table.heading(column))
    return -len(table.cells(column)), not is_maximum


def _drop_citations(table: QuestionTable) -> None:
    """Under "Reference" there can be a page of a textbook."""
    for column in table.columns(SheetRole.ANSWER):
        if not table.heading(column).startswith("reference") or len(table.columns(*REFERENCE_ROLES)) == 1:
            continue
        if all(map(_CITATION.search, table.cells(column))):
            table.roles[column] = SheetRole.OTHER


def _assign_roles_by_keywords(table: QuestionTable) -> None:
    """For a role that is still missing, one word of a heading is enough if the cells agree."""
    for role, keywords in KEYWORDS.items():
        equivalent_roles = REFERENCE_ROLES if role is SheetRole.ANSWER else (role,)
        if table.columns(*equivalent_roles):
            continue
        fitting = []
        for column in table.columns(SheetRole.UNKNOWN, SheetRole.OTHER):
            heading = table.heading(column)
            if re.search(keywords, heading) and _can_hold(role, heading, table.cells(column)):
                fitting.append(column)
        if len(fitting) == 1:
            table.roles[fitting[0]] = role


def _can_hold(role: SheetRole, heading: str, cells: list[str]) -> bool:
    if not cells or len(heading) > LONGEST_HEADING:
        return False
    if role is SheetRole.QUESTION:
        return most(map(asks, cells))
    if re.search(MISLEADING_WORDS, heading):
        return False
    if role is SheetRole.POINTS:
        return all(map(read_amount, cells))
    return _has_words(cells)


def _find_questions(table: QuestionTable) -> bool:
    """A mark scheme can have its questions' numbers and not their wording."""
    if table.columns(SheetRole.QUESTION):
        return True
    asking = []
    for column in table.columns(SheetRole.UNKNOWN):
        if table.header.at(column) and most(map(asks, table.cells(column))):
            asking.append(column)
    if len(asking) == 1 and not asks(table.header.at(asking[0])):
        table.roles[asking[0]] = SheetRole.QUESTION
        table.notes.append(
            gettext("The column {column} was read as the questions.").format(column=table.name(asking[0]))
        )
        return True
    may_be_wording = any(_are_sentences(table.cells(column)) for column in table.columns(SheetRole.UNKNOWN))
    return bool(table.columns(SheetRole.NUMBER) and table.columns(*REFERENCE_ROLES) and not may_be_wording)


def _find_references(table: QuestionTable) -> None:
    """A column under an unknown heading could be the references, which must not be lost."""
    if table.columns(*REFERENCE_ROLES):
        return
    headings = [compact(cell) for cell in table.header.cells]
    if "a" in headings and "b" not in headings:  # As in Q and A.
        table.roles[headings.index("a")] = SheetRole.ANSWER
        return
    if guidance := table.columns(SheetRole.GUIDANCE, SheetRole.ACCEPT_OR_REJECT):
        table.roles[guidance[0]] = SheetRole.SCHEME
        return
    possible = [column for column in table.columns(SheetRole.UNKNOWN) if _has_words(table.cells(column))]
    wordy = [column for column in possible if _are_sentences(table.cells(column))]
    if len(wordy) == 1 and table.header.at(wordy[0]):
        table.roles[wordy[0]] = SheetRole.ANSWER
        table.notes.append(
            gettext("The column {column} was read as the reference answers.").format(
                column=table.name(wordy[0])
            )
        )
    elif possible:
        conjunction = pgettext("between columns", "or")
        names = f" {conjunction} ".join(map(table.name, (wordy or possible)[:5]))
        raise InputError(
            gettext(
                "row {row}: the reference answers could be in the column {columns}. "
                "Change the heading of their column to “Answer”, or add an empty column with that heading."
            ).format(row=table.header.number, columns=names)
        )


def _note_unused_columns(table: QuestionTable) -> None:
    unused = [column for column in table.columns(SheetRole.OTHER, SheetRole.UNKNOWN) if table.cells(column)]
    if unused:
        table.notes.append(
            gettext("Columns left out: {columns}.").format(columns=", ".join(map(table.name, unused)))
        )


def _has_words(cells: list[str]) -> bool:
    return any(map(str.isalpha, "".join(cells)))


def _are_sentences(cells: list[str]) -> bool:
    """Sentences, and not labels that repeat, as topics do."""
    words = sum(len(cell.split()) for cell in cells)
    return bool(cells) and words >= _LEAST_WORDS * len(cells) and len(set(cells)) > 0.8 * len(cells)
