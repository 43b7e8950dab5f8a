"""Any file that holds tables, told by its content: a file's extension is often wrong."""

from grader.errors import InputError
from grader.formats.archive import (
    OLD_OFFICE_SIGNATURE,
    count_in_members,
    has_folder,
    is_archive,
    member_names,
    read_members,
)
from grader.formats.table import Worksheet, check_cell_count, read_rows
from grader.text import excerpt
from grader.translation import gettext

_OPEN_DOCUMENT = b"vnd.oasis.opendocument.spreadsheet"


def read_sheets(data: bytes) -> list[Worksheet]:
    """The sheets that are not empty. Each CSV in a ZIP counts as a sheet."""
    sheets = [sheet for sheet in _all_sheets(data) if sheet.rows]
    if not sheets:
        raise InputError(gettext("the file is empty."))
    return sheets


def sheet_names(sheets: list[Worksheet]) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in sheets if sheet.name)


def pick_sheets(sheets: list[Worksheet], only: str) -> list[Worksheet]:
    """The one named, or all of them."""
    if not only:
        return sheets
    named = [sheet for sheet in sheets if sheet.name.strip().casefold() == only.strip().casefold()]
    if not named:
        raise InputError(
            gettext("the file has no sheet named {name} with anything on it.").format(name=excerpt(only))
        )
    return named


def is_spreadsheet(data: bytes) -> bool:
    """A spreadsheet program's own file, whether or not it can be read."""
    return data.startswith(OLD_OFFICE_SIGNATURE) or _is_workbook(data) or _OPEN_DOCUMENT in data[:200]


def _is_workbook(data: bytes) -> bool:
    return has_folder(data, "xl/")


def _all_sheets(data: bytes) -> list[Worksheet]:
    if data.startswith(OLD_OFFICE_SIGNATURE):
        raise InputError(
            gettext(
                "this is an old or password-protected Office file. "
                "Open it and save it as XLSX or CSV, with no password."
            )
        )
    if _is_workbook(data):
        from grader.formats.workbook import read_workbook  # openpyxl is slow to import, and loads NumPy.

        parts = [name for name in member_names(data) if name.startswith("xl/worksheets/")]
        check_cell_count(count_in_members(data, parts, b"</c>"))
        return read_workbook(data)
    if is_archive(data):
        return _zipped_sheets(data)
    return [Worksheet("", list(read_rows(data)))]


def _zipped_sheets(data: bytes) -> list[Worksheet]:
    names = [name for name in member_names(data) if name.lower().endswith((".csv", ".tsv"))]
    if not names:
        raise InputError(
            gettext(
                "this is neither an XLSX workbook nor a ZIP that holds a CSV. "
                "If it is a spreadsheet, open it and save it as XLSX or CSV (File, Save as)."
            )
        )
    sheets: list[Worksheet] = []
    for name, member in zip(names, read_members(data, names), strict=True):
        sheets.append(Worksheet(name, list(read_rows(member, sheets))))
    return sheets
