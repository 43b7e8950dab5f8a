"""XLSX workbooks as sheets of text cells, and rows as a workbook that runs no formula."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils.escape import unescape

from grader.errors import InputError
from grader.formats.table import Cell, Worksheet, filled_rows
from grader.text import printable, storable
from grader.translation import gettext

_MOST_TITLE_CHARACTERS = 31
_MOST_CELL_CHARACTERS = 32_767
_CUT_SHORT = " [cut short: too long for a spreadsheet cell]"


def read_workbook(data: bytes) -> list[Worksheet]:
    """The visible sheets. The caller has checked the archive's size."""
    sheets: list[Worksheet] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            for sheet in load_workbook(io.BytesIO(data), read_only=True, keep_links=False).worksheets:
                if sheet.sheet_state == "visible":
                    sheets.append(Worksheet(sheet.title, list(filled_rows(_records(data, sheet), sheets))))
        return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise InputError(gettext("the workbook is damaged. Export it again, or save it as CSV.")) from error


def _records(data: bytes, sheet: Any) -> Iterator[list[str]]:
    results: dict[str, Any] | None = None
    for row in _cells(sheet):
        texts = []
        for cell in row:
            if cell.data_type == "f":
                if results is None:
                    results = _formula_results(data, sheet.title)
                # An answer that starts with "=" becomes a formula with no result; its text is the answer.
                cell = results.get(cell.coordinate, cell)
            texts.append(_cell_text(cell))
        yield texts


def _formula_results(data: bytes, title: str) -> dict[str, Any]:
    """Cells by their coordinates. openpyxl reads formulas or results, so this is a second pass."""
    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[title]
    results = {}
    for row in _cells(sheet):
        for cell in row:
            if cell.data_type != "e" and cell.value is not None:
                results[cell.coordinate] = cell
    return results


def _cells(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would hide rows.
    yield from sheet.iter_rows()


def _cell_text(cell: Any) -> str:
    """The cell as the spreadsheet shows it, where that changes what an id or an answer means."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return storable(unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value)
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"
    if set(cell.number_format) == {"0"}:  # A format such as 000000 shows leading zeros.
        return digits.zfill(len(cell.number_format))
    return digits


def write_xlsx(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """A sheet for each title. The first row of each is its headings."""
    workbook = Workbook(write_only=True)
    for title, rows in sheets.items():
        allowed = re.sub(r"[\[\]:*?/\\'\s]+", " ", printable(title)).strip()
        sheet = workbook.create_sheet(allowed[:_MOST_TITLE_CHARACTERS] or "Sheet")
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows):
            sheet.append([_cell_to_write(sheet, value, bold=number == 0) for value in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _cell_to_write(sheet: Any, value: Cell, bold: bool) -> object:
    if not isinstance(value, str):
        return value
    if len(value) > _MOST_CELL_CHARACTERS:
        value = value[: _MOST_CELL_CHARACTERS - len(_CUT_SHORT)] + _CUT_SHORT
    cell = WriteOnlyCell(sheet, printable(value))
    cell.data_type = "s"  # openpyxl would store "=1+1" as a formula and "#N/A" as an error.
    if value.startswith(("=", "+", "-", "@", "0")):
        cell.quotePrefix = True  # So that it stays text when the teacher edits the cell.
    if bold:
        cell.font = Font(bold=True)
    return cell
