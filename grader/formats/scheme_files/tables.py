"""Reading tables row by row, into the lines that a teacher would have typed instead."""

import re
from dataclasses import replace

from grader.formats.scheme_files.number_labels import NumberLabel
from grader.formats.scheme_files.table_columns import (
    SchemeRole,
    guessed_roles,
    header_roles,
    number_in,
    with_marks_column,
)
from grader.formats.scheme_files.table_questions import CellLine, TableQuestion
from grader.formats.scheme_files.values import Block, TableCell, TableRow, TextLine, text_of

_ROWS_LOOKED_AT = 20
_LEVEL_HEADING = re.compile("level|band", re.I)
_LEVEL_MARKS = re.compile(r"(\d+(?: ?[-–] ?\d+)?)(?: marks?)?", re.I)
_TOTAL_ROW = re.compile(r"(?:question )?total(?: marks)?(?: (?:for )?(?:question|q) ?\d*)?:?", re.I)
# The cells of such a column hold bare answers, which would read as ones to credit.
_ACCEPT_OR_REJECT = re.compile("accept|allow|reject|ignore|do not accept|do not allow", re.I)


def tables_to_lines(blocks: list[Block]) -> list[TextLine]:
    reader = _TableReader()
    for block in blocks:
        if isinstance(block, TextLine):
            reader.add_line(block)
        else:
            reader.add_table(_transposed_if_sideways(block.rows))
    return reader.finish()


def _transposed_if_sideways(rows: list[TableRow]) -> list[TableRow]:
    """A key may run across the page, with a row of numbers above a row of answers."""
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or not rows[0] or header_roles(rows[0]):
        return rows
    columns = [list(column) for column in zip(*rows, strict=True)]
    if header_roles(columns[0]) and len(columns) > 2:
        return columns
    return rows


def _first_cell(row: TableRow) -> str:
    return text_of(row[0]) if row else ""


def _level(row: TableRow) -> str:
    """A row of a table of levels, as "Level 2 (3-4 marks): …"."""
    name = _first_cell(row)
    if name.isdecimal():
        name = f"Level {name}"
    descriptors = []
    for text in filter(None, map(text_of, row[1:])):
        if marks := _LEVEL_MARKS.fullmatch(text):
            name += f" ({marks[1]} marks)"
        else:
            descriptors.append(text)
    return ": ".join(filter(None, [name.strip(), " ".join(descriptors)]))


class _TableReader:
    """Keeps its place between tables, since one that runs over several pages comes as several."""

    def __init__(self) -> None:
        self._lines: list[TextLine] = []
        self._roles: list[SchemeRole] = []
        self._headings: list[str] = []
        self._label = NumberLabel()
        self._question = TableQuestion()
        self._row_count = 0

    def add_line(self, line: TextLine) -> None:
        if line.text:
            self._end_question()
        self._lines.append(line)

    def add_table(self, rows: list[TableRow]) -> None:
        width = max(map(len, rows), default=0)
        if rows and _LEVEL_HEADING.fullmatch(_first_cell(rows[0])):
            for row in rows[1:]:
                self.add_line(TextLine(_level(row)))
            return
        has_header = any(header_roles(row) for row in rows[:3])
        if not has_header and not self._continues_last_table(rows, width):
            self._roles = guessed_roles(rows) or []
            self._headings = []
        for index, row in enumerate(rows):
            if roles := header_roles(row):
                self._roles = with_marks_column(roles, rows[index + 1 : index + _ROWS_LOOKED_AT])
                self._headings = [text_of(cell) for cell in row]
            elif not self._roles or (len(row) > 1 and all(cell is None for cell in row[1:])):
                self._add_plain_row(row)
            else:
                self._add_row(row)

    def finish(self) -> list[TextLine]:
        self._end_question()
        return self._lines

    def _continues_last_table(self, rows: list[TableRow], width: int) -> bool:
        if not width or width != len(self._roles):
            return False
        if not self._question.is_empty:  # No text has come between them.
            return True
        first_cell = _first_cell(rows[0])
        return self._roles[0] is SchemeRole.NUMBER and bool(not first_cell or number_in(first_cell))

    def _add_plain_row(self, row: TableRow) -> None:
        """Of a table that only lays text out, or one that is a part of an answer."""
        cells = [cell for cell in row if cell and text_of(cell)]
        if len(cells) > 1 and all(len(cell) == 1 for cell in cells):
            separator = " " if text_of(cells[0]).endswith(":") else " | "
            cells = [[TextLine(separator.join(map(text_of, cells)))]]
        for cell in cells:
            for line in cell:
                self.add_line(line)

    def _add_row(self, row: TableRow) -> None:
        texts = list(filter(None, map(text_of, row)))
        if len(texts) == 2 and _TOTAL_ROW.fullmatch(texts[0]):
            self.add_line(TextLine(f"{texts[0].rstrip(':')}: {texts[1]}"))
            return
        self._row_count += 1
        numbers: list[TableCell] = []
        roles = self._roles + [SchemeRole.GUIDANCE] * (len(row) - len(self._roles))
        for column, (role, cell) in enumerate(zip(roles, row, strict=False)):
            if role is SchemeRole.NUMBER:
                numbers.append(cell or [])
                continue
            # A key may have several pairs of number and answer side by side.
            self._add_numbers(numbers)
            numbers = []
            self._add_cell(role, cell, column)
        self._add_numbers(numbers)

    def _add_numbers(self, cells: list[TableCell]) -> None:
        """The number may be spread over several cells, and be followed by the question's wording."""
        label = self._label
        wording: list[str] = []
        for cell in cells:
            found = None if wording else number_in(text_of(cell))
            if found and (label is self._label or not found.main):
                label = found.under(label)
                if found.rest:
                    wording.append(found.rest)
            elif text_of(cell):
                wording.append(text_of(cell))
        is_unnumbered_question = label is self._label and wording and not self._label.number
        if label.number != self._label.number or is_unnumbered_question:
            self._end_question()
            self._question.number = label.number
            self._label = label
        self._question.wording += wording

    def _add_cell(self, role: SchemeRole, cell: TableCell | None, column: int) -> None:
        if cell is None:
            if role is SchemeRole.GUIDANCE and self._roles.count(SchemeRole.GUIDANCE) == 1:
                self._question.share_guidance(self._row_count)
            return
        lines = [CellLine(self._row_count, line.top, line.text) for line in cell if line.text]
        if role is SchemeRole.QUESTION:
            self._question.wording += [line.text for line in lines]
        elif role is SchemeRole.ANSWER:
            self._question.points += lines
        elif role is SchemeRole.MARKS:
            self._question.marks += lines
        elif role is SchemeRole.GUIDANCE:
            self._question.guidance += [self._with_heading(line, column) for line in lines]

    def _with_heading(self, line: CellLine, column: int) -> CellLine:
        heading = self._headings[column] if column < len(self._headings) else ""
        if _ACCEPT_OR_REJECT.fullmatch(heading) and not _ACCEPT_OR_REJECT.match(line.text):
            return replace(line, text=f"{heading} {line.text}")
        return line

    def _end_question(self) -> None:
        self._lines += self._question.lines()
        self._question = TableQuestion()
