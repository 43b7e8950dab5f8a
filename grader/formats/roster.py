"""A class list: a plain table, a pasted list, or any LMS's gradebook export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    STUDENT_ROLES,
    STUDENT_RULES,
    ColumnRole,
    Heading,
    headings_of,
    likely_header,
    rows_below,
    sample_rows,
    with_name_in_parts,
)
from grader.formats.gradebooks.systems import detect_system
from grader.formats.names import name_words
from grader.formats.sheets import pick_sheets, read_sheets, sheet_names
from grader.formats.students import (
    FileStudent,
    RowStudent,
    StudentColumns,
    distinct_students,
    holds_names,
    is_summary,
)
from grader.formats.table import SheetRow, Worksheet
from grader.text import excerpt, squeeze
from grader.translation import gettext

ROSTER_ROLES = (ColumnRole.IGNORE, *STUDENT_ROLES)
_ADDRESS = r"[^\s@<>]+@[^\s@<>]+"
_RECIPIENT = re.compile(rf"(?:(?P<name>[^<>@]*)<)?(?P<address>{_ADDRESS})>?")


@dataclass(frozen=True)
class Roster:
    """While there is a `problem`, `students` is empty and the rest draws the mapping form."""

    source: str  # The LMS whose gradebook it is, if any.
    sheets: tuple[str, ...]
    sheet: str
    headings: tuple[str, ...]
    samples: tuple[tuple[str, ...], ...]
    roles: tuple[ColumnRole, ...]
    students: tuple[FileStudent, ...] = ()  # One whose row has no identifier has only a name.
    problem: str = ""


def read_roster(data: bytes, roles: Sequence[ColumnRole] = (), sheet: str = "") -> Roster:
    sheets = read_sheets(data)
    rosters = [_read_sheet(picked, roles) for picked in pick_sheets(sheets, sheet)]
    usable = [roster for roster in rosters if not roster.problem]
    first = usable[0] if usable else rosters[0]
    first = replace(first, sheets=sheet_names(sheets))
    if len(usable) > 1:
        names = ", ".join(excerpt(roster.sheet) for roster in usable[:8])
        problem = gettext("several sheets list students ({names}). Choose one.").format(names=names)
        return replace(first, students=(), problem=problem)
    return first


def _read_sheet(sheet: Worksheet, chosen_roles: Sequence[ColumnRole]) -> Roster:
    all_rows = _rows_of_recipients(sheet.rows) or sheet.rows
    header = _header(all_rows)
    rows = [row for row in rows_below(header, all_rows) if not is_summary(row)]
    system = detect_system(header)
    if system:
        rows = system.student_rows(rows)
        roles = system.roles(header, rows)
    else:
        roles = _guess_roles(header, rows)
    if len(chosen_roles) == len(roles):
        roles = tuple(chosen_roles)
    roster = Roster(
        source=system.name if system else "",
        sheets=(),
        sheet=sheet.name,
        headings=tuple(header.cells),
        samples=sample_rows(header, rows),
        roles=roles,
    )
    try:
        return replace(roster, students=_students(header, rows, roles))
    except InputError as error:
        return replace(roster, problem=str(error))


def _rows_of_recipients(rows: list[SheetRow]) -> list[SheetRow]:
    """An e-mail's recipients, "Ann Sample <ann@…>, bo@…", as a table. Empty for any other list."""
    table = [SheetRow(0, ["Name", "Email"])]
    for row in rows:
        for cell in filter(None, row.cells):
            recipient = _RECIPIENT.fullmatch(cell)
            if not recipient:
                return []
            name = (recipient["name"] or "").strip()
            table.append(SheetRow(len(table), [name, recipient["address"]]))
    return table


def _header(rows: list[SheetRow]) -> SheetRow:
    """A pasted list may have none. Addresses and names are known by their look, and the rest is asked."""
    first = likely_header(rows)
    has_known_heading = any(heading.role(STUDENT_RULES) in STUDENT_ROLES for heading in headings_of(first))
    has_address = any(map(_is_address, first.cells))
    has_number = any(map(str.isdecimal, first.cells))
    if has_address or (has_number and not has_known_heading):
        headings = [_heading_for(rows, first, column) for column in range(len(first.cells))]
        return SheetRow(first.number - 1, headings)
    return first


def _heading_for(rows: list[SheetRow], first: SheetRow, column: int) -> str:
    if _is_address(first.at(column)):
        return "Email"
    if holds_names("", rows, column):
        return "Name"
    return f"Column {column + 1}"


def _is_address(cell: str) -> bool:
    return bool(re.fullmatch(_ADDRESS, cell))


def _guess_roles(header: SheetRow, rows: list[SheetRow]) -> tuple[ColumnRole, ...]:
    roles = [heading.role(STUDENT_RULES) for heading in headings_of(header)]
    for column, heading in enumerate(header.cells):
        if roles[column] is ColumnRole.STUDENT and holds_names(heading, rows, column):
            roles[column] = ColumnRole.NAME
        elif Heading.of(heading).compact == "id" and roles.count(ColumnRole.ID) > 1:
            roles[column] = ColumnRole.IGNORE
    return tuple(with_name_in_parts(roles, rows))


def _students(header: SheetRow, rows: list[SheetRow], roles: Sequence[ColumnRole]) -> tuple[FileStudent, ...]:
    if set(KEY_ROLES).isdisjoint(roles):
        raise InputError(
            gettext(
                "row {row}: no column is headed “student id”, “username” or “email”. Names are not enough, "
                "since two students can share one. Choose the column that tells them apart."
            ).format(row=max(header.number, 1))
        )
    columns = StudentColumns(header, rows, roles)
    row_students = {}
    for row in rows:
        if row_student := columns.read(row):
            row_students[row.number] = row_student
    students, _ = distinct_students(row_students)
    _check_one_name_each(row_students)
    if not students:
        raise InputError(
            gettext("there are no students below the headings in row {row}.").format(row=header.number)
        )
    return tuple(students)


def _check_one_name_each(row_students: dict[int, RowStudent]) -> None:
    """A class list is what settles whose a number is, so it cannot give one to two students."""
    first_rows: dict[str, int] = {}
    for row, row_student in row_students.items():
        student = row_student.student
        if not student.name:
            continue
        first_row = first_rows.setdefault(squeeze(student.key), row)
        known_name = row_students[first_row].student.name
        if name_words(known_name) != name_words(student.name):
            raise InputError(
                gettext(
                    "rows {first} and {second}: {key} stands for two students, {one} and {other}. "
                    "Give each their own, or remove one row."
                ).format(
                    first=first_row,
                    second=row,
                    key=excerpt(student.key),
                    one=excerpt(known_name),
                    other=excerpt(student.name),
                )
            )
