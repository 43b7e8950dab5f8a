"""Delimited text as rows of text cells, and rows as a CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import clevercsv

from grader.errors import InputError
from grader.formats.text import MOST_BYTES, decode
from grader.formats.unclosed_quotes import swallows_rows
from grader.text import tidy
from grader.translation import gettext, with_thousands

MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
MOST_CELLS = 10_000_000
_DIALECT_SAMPLE = 20_000
# One cell as it is written, quoted or bare, and what ends it.
_TAB_SEPARATED_CELL = re.compile(
    r'(?:(?P<quoted> *"(?:[^"]++|"")*+" *)|(?P<bare>[^\t\r\n]*+))(?P<end>\t|\r\n|\r|\n|\Z)'
)
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@])")

csv.field_size_limit(MOST_BYTES)

Cell = str | Decimal | float | None


class SheetRow(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]

    def at(self, column: int | None) -> str:
        """Spreadsheets leave off the empty cells at the end of a row."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]

    @property
    def filled_count(self) -> int:
        return len(self.cells) - self.cells.count("")

    def is_wider_than(self, header: "SheetRow") -> bool:
        return any(self.cells[len(header.cells) :])


class Worksheet(NamedTuple):
    name: str  # Empty for a text file.
    rows: list[SheetRow]


def read_rows(data: bytes, earlier: Iterable[Worksheet] = ()) -> Iterator[SheetRow]:
    """The rows that are not empty."""
    text = decode(data)
    delimiter = find_delimiter(text)
    _check_size_of_table(text, delimiter)
    return filled_rows(_records(text, delimiter), earlier)


def check_cell_count(cells: int) -> None:
    """For a count that is made before the cells are read, which takes many times the file's size."""
    if cells > MOST_CELLS:
        raise InputError(
            gettext("a file can have at most {most} cells. Split it into smaller files.").format(
                most=with_thousands(MOST_CELLS)
            )
        )


def _check_size_of_table(text: str, delimiter: str) -> None:
    filled = text.rstrip(delimiter + " \n")
    rows = filled.count("\n") + 1
    cells = text.count(delimiter) + rows
    if rows <= MOST_ROWS and cells <= MOST_CELLS:
        return
    for quoted in re.finditer(f'"[^"{delimiter}\n]*+(?P<inside>[^"]++)?"', filled):
        if quoted["inside"]:
            line_ends = quoted["inside"].count("\n")
            rows -= line_ends
            cells -= line_ends + quoted["inside"].count(delimiter)
    check_cell_count(cells)
    if rows > MOST_ROWS:
        raise InputError(
            gettext("a file can have at most {most} rows. Split it into smaller files.").format(
                most=with_thousands(MOST_ROWS)
            )
        )


def find_delimiter(text: str) -> str:
    sample = text[:_DIALECT_SAMPLE]
    if _is_pasted(sample):
        return "\t"
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=",;\t")
    return dialect.delimiter if dialect and dialect.delimiter else ","


def _is_pasted(sample: str) -> bool:
    """Pasted cells are not quoted, so their commas can look as regular as the tabs between them."""
    first_lines = sample.strip("\n").split("\n")[:2]
    first_cell = sample.partition("\t")[0]
    return all("\t" in line for line in first_lines) and '"' not in first_cell


def filled_rows(records: Iterable[list[str]], earlier: Iterable[Worksheet] = ()) -> Iterator[SheetRow]:
    """Numbers the records, trims their cells and holds them, with the `earlier` sheets, to the limits."""
    total = 0
    for sheet in earlier:
        total += sum(len(row.cells) for row in sheet.rows)
    for number, cells in enumerate(records, 1):
        total += len(cells) or 1  # A workbook can claim billions of empty rows.
        is_filled = any(map(str.strip, cells))
        is_out_of_bounds = number > MOST_ROWS or any(cells[MOST_COLUMNS:])
        if total > MOST_CELLS or (is_filled and is_out_of_bounds):
            raise InputError(
                gettext(
                    "row {row}: a file can have at most {rows} rows, {columns} columns and {cells} cells."
                ).format(
                    row=number,
                    rows=with_thousands(MOST_ROWS),
                    columns=with_thousands(MOST_COLUMNS),
                    cells=with_thousands(MOST_CELLS),
                )
            )
        if is_filled:
            yield SheetRow(number, [tidy(cell) for cell in cells[:MOST_COLUMNS]])


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    if delimiter == "\t" and '"' in text:
        text = _TAB_SEPARATED_CELL.sub(_quote_pasted_cell, text)
    number = 0
    width = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            if swallows_rows(cells, delimiter, width):
                raise _unclosed_quote(number)
            width = len(cells) or width
            yield cells
    except csv.Error as error:
        raise _unclosed_quote(number + 1) from error


def _unclosed_quote(row: int) -> InputError:
    return InputError(
        gettext(
            'row {row}: a cell starts with a quotation mark (") that does not close at its end. '
            "Put the whole cell in quotation marks, and double those inside it."
        ).format(row=row)
    )


def _quote_pasted_cell(cell: re.Match[str]) -> str:
    """A spreadsheet's clipboard leaves a one-line cell bare, even one that opens with a quotation."""
    if cell["quoted"]:
        return cell["quoted"].strip() + cell["end"]
    if '"' not in cell["bare"]:
        return cell[0]
    escaped = cell["bare"].replace('"', '""')
    return f'"{escaped}"{cell["end"]}'


def write_csv(rows: Iterable[Sequence[Cell]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    for row in rows:
        writer.writerow(map(_with_formula_guard, row))
    return output.getvalue()


def looks_like_formula(text: str) -> bool:
    """A spreadsheet would run it."""
    return text.lstrip().startswith(("=", "+", "-", "@"))


def _with_formula_guard(cell: Cell) -> Cell:
    if isinstance(cell, str) and (looks_like_formula(cell) or cell.startswith(("\t", "\r"))):
        return f"'{cell}"
    return cell


def without_formula_guard(cell: str) -> str:
    """Undoes the apostrophe that `write_csv`, like Moodle, puts before such text."""
    return _FORMULA_GUARD.sub("", cell)
