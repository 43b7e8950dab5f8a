"""A class list: a plain table, a pasted list, or any LMS's gradebook export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    STUDENT_ROLES,
    STUDENT_RULES,
    Heading,
    Role,
    headings_of,
    likely_header,
    rows_below,
    sample_rows,
    with_name_in_parts,
)
from grader.formats.gradebooks.systems import recognise
from grader.formats.names import name_words
from grader.formats.sheets import pick_sheets, read_sheets
from grader.formats.students import (
    Mention,
    Student,
    StudentColumns,
    distinct_students,
    holds_names,
    is_summary,
)
from grader.formats.table import Row, Sheet
from grader.text import excerpt, squeeze

ROSTER_ROLES = (Role.IGNORE, *STUDENT_ROLES)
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
    roles: tuple[Role, ...]
    students: tuple[Student, ...] = ()  # One with no identifier in her row has only a name.
    problem: str = ""


def read_roster(data: bytes, roles: Sequence[Role] = (), sheet: str = "") -> Roster:
    sheets = read_sheets(data)
    candidates = [_read_sheet(each, roles) for each in pick_sheets(sheets, sheet)]
    usable = [roster for roster in candidates if not roster.problem]
    roster = replace((usable or candidates)[0], sheets=tuple(each.name for each in sheets if each.name))
    if len(usable) > 1:
        names = ", ".join(excerpt(each.sheet) for each in usable[:8])
        return replace(roster, students=(), problem=f"several sheets list students ({names}). Choose one.")
    return roster


def _read_sheet(sheet: Sheet, chosen: Sequence[Role]) -> Roster:
    sheet = _as_table(sheet)
    header = _header(sheet.rows)
    system = recognise(header)
    rows = [row for row in rows_below(header, sheet.rows) if not is_summary(row)]
    if system:
        rows = [row for row in rows if system.is_student(row)]
    roles = system.roles(header) if system else _guess_roles(header, rows)
    roles = tuple(chosen) if len(chosen) == len(roles) else roles
    name = system.name if system else ""
    roster = Roster(name, (), sheet.name, tuple(header.cells), sample_rows(header, rows), roles)
    try:
        return replace(roster, students=_students(header, rows, roles))
    except InputError as error:
        return replace(roster, problem=str(error))


def _as_table(sheet: Sheet) -> Sheet:
    """Recipients of an e-mail, "Ann Sample <ann@…>, bo@…", are a student each, however many share a line."""
    rows = [Row(0, ["Name", "Email"])]
    for cell in (cell for row in sheet.rows for cell in row.cells if cell):
        recipient = _RECIPIENT.fullmatch(cell)
        if not recipient:
            return sheet
        rows.append(Row(len(rows), [(recipient["name"] or "").strip(), recipient["address"]]))
    return Sheet(sheet.name, rows)


def _header(rows: list[Row]) -> Row:
    """A pasted list may have none. Addresses and names are known by their look, and the rest is asked."""
    header = likely_header(rows)
    familiar = any(heading.role(STUDENT_RULES) in STUDENT_ROLES for heading in headings_of(header))
    if any(map(_is_address, header.cells)) or (not familiar and any(map(str.isdecimal, header.cells))):
        return Row(header.number - 1, [_heading_for(rows, header, at) for at in range(len(header.cells))])
    return header


def _heading_for(rows: list[Row], first: Row, column: int) -> str:
    if _is_address(first.at(column)):
        return "Email"
    return "Name" if holds_names("", [row.at(column) for row in rows]) else f"Column {column + 1}"


def _is_address(cell: str) -> bool:
    return bool(re.fullmatch(_ADDRESS, cell))


def _guess_roles(header: Row, rows: list[Row]) -> tuple[Role, ...]:
    roles = [heading.role(STUDENT_RULES) for heading in headings_of(header)]
    for column, heading in enumerate(header.cells):
        if roles[column] is Role.STUDENT and holds_names(heading, [row.at(column) for row in rows]):
            roles[column] = Role.NAME
        elif Heading.of(heading).compact == "id" and roles.count(Role.ID) > 1:
            roles[column] = Role.IGNORE
    return tuple(with_name_in_parts(roles, rows))


def _students(header: Row, rows: list[Row], roles: Sequence[Role]) -> tuple[Student, ...]:
    if set(KEY_ROLES).isdisjoint(roles):
        raise InputError(
            f"row {max(header.number, 1)}: no column is headed “student id”, “username” or “email”. "
            "Names are not enough, since two students can share one. Choose the column that tells them apart."
        )
    columns = StudentColumns(header, rows, roles)
    mentions = [(row.number, who) for row in rows if (who := columns.read(row))]
    students, _ = distinct_students(mentions)
    _check_one_name_each(mentions)
    if not students:
        raise InputError(f"there are no students below the headings in row {header.number}.")
    return tuple(students)


def _check_one_name_each(mentions: list[tuple[int, Mention]]) -> None:
    """A class list is what settles whose a number is, so it cannot give one to two students."""
    firsts: dict[str, tuple[int, str]] = {}
    for row, mention in mentions:
        if name := mention.student.name:
            first, known = firsts.setdefault(squeeze(mention.student.key), (row, name))
            if name_words(known) != name_words(name):
                raise InputError(
                    f"rows {first} and {row}: {excerpt(mention.student.key)} stands for two students, "
                    f"{excerpt(known)} and {excerpt(name)}. Give each their own, or remove one row."
                )
