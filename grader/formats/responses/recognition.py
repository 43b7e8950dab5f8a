"""Finding the table in a file: its sheet, its row of headings, its layout and each column's role."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    MOST_TITLE_ROWS,
    STUDENT_RULES,
    Heading,
    Role,
    has_all,
    headings_of,
    likely_header,
    rows_below,
)
from grader.formats.responses.layouts import LAYOUTS, WRONG_REPORTS, Layout
from grader.formats.responses.options import Options
from grader.formats.students import holds_names
from grader.formats.table import Row, Sheet
from grader.text import excerpt

_DATE_AND_TIME = re.compile(r"\d{1,4}[-/. ]+\w+[-/. ]+\d{1,4}[ ,T]+\d{1,2}:\d\d.{0,20}")


@dataclass(frozen=True)
class Table:
    sheet: str
    layout: Layout
    header: Row
    rows: list[Row]
    roles: tuple[Role, ...] = ()

    def column(self, role: Role) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def cells(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows]


def best_tables(sheets: Sequence[Sheet], options: Options) -> list[Table]:
    """The table that is most surely one of answers, and any on other sheets that are as likely."""
    tables = [_with_guessed_roles(_find_table(sheet, options)) for sheet in sheets]
    best = min(map(_unlikeliness, tables))
    return [table for table in tables if _unlikeliness(table) == best]


def refuse_wrong_report(table: Table) -> None:
    if table.layout.homemade or Role.ANSWER not in table.roles:
        headings = headings_of(table.header)
        for signature, advice in WRONG_REPORTS.items():
            if has_all(headings, signature):
                raise InputError(advice)


def named_column(table: Table, name: str) -> int | None:
    """The heading as given, else in any letter case or spacing."""
    wanted, headings = Heading.of(name), headings_of(table.header)
    exact = [column for column, heading in enumerate(headings) if heading.text == wanted.text]
    loose = [column for column, heading in enumerate(headings) if heading.compact == wanted.compact]
    return next(iter(exact + loose), None) if name else None


def with_choices(table: Table, options: Options) -> Table:
    """Her mapping in place of the guess. One made for a table of another width cannot be meant."""
    roles = list(options.roles if len(options.roles) == len(table.roles) else table.roles)
    chosen = named_column(table, options.student_column)
    if chosen is None:
        return replace(table, roles=tuple(roles))
    key = roles[chosen] if roles[chosen] in KEY_ROLES else Role.STUDENT
    roles = [Role.IGNORE if role in (key, Role.STUDENT) else role for role in roles]
    roles[chosen] = key
    return replace(table, roles=tuple(roles), layout=replace(table.layout, keys=(key, *table.layout.keys)))


def _find_table(sheet: Sheet, options: Options) -> Table:
    if options.layout and options.layout not in LAYOUTS:
        raise InputError(f"there is no layout called {excerpt(options.layout)}.")
    chosen = [row for row in sheet.rows if row.number == options.header_row]
    candidates = [(row, headings_of(row)) for row in chosen or sheet.rows[:MOST_TITLE_ROWS]]
    layouts = [LAYOUTS[options.layout]] if options.layout else list(LAYOUTS.values())
    fitting = (
        (layout, row)
        for layout in layouts
        for row, headings in candidates
        if layout.signature and sum(map(bool, row.cells)) > 1 and has_all(headings, layout.signature)
    )
    layout, header = next(fitting, None) or (layouts[-1], likely_header(chosen or sheet.rows))
    return Table(sheet.name, layout, header, rows_below(header, sheet.rows))


def _unlikeliness(table: Table) -> tuple[bool, int, bool]:
    has_answers = Role.ANSWER in table.roles and bool(table.rows)
    return not has_answers, list(LAYOUTS).index(table.layout.key), set(KEY_ROLES).isdisjoint(table.roles)


def _with_guessed_roles(table: Table) -> Table:
    layout = table.layout
    roles = [
        heading.role(layout.rules, STUDENT_RULES, otherwise=layout.otherwise) if heading.text else Role.IGNORE
        for heading in headings_of(table.header)
    ]
    if layout.homemade:
        roles = [_role_by_cells(table, column, roles) for column in range(len(roles))]
        roles = [_unless_row_number(table, column, roles) for column in range(len(roles))]
    return replace(table, roles=tuple(roles))


def _role_by_cells(table: Table, column: int, roles: Sequence[Role]) -> Role:
    role = roles[column]
    if role is Role.STUDENT and sum(other in KEY_ROLES for other in roles) > 1:
        return Role.NAME if holds_names(table.header.at(column), table.cells(column)) else role
    if role is Role.ANSWER and table.layout.otherwise is Role.ANSWER:
        filled = list(filter(None, table.cells(column)))
        return Role.SUBMITTED if filled and all(map(_DATE_AND_TIME.fullmatch, filled)) else role
    return role


def _unless_row_number(table: Table, column: int, roles: Sequence[Role]) -> Role:
    """Beside another key, a bare "ID" may well number the responses."""
    if Heading.of(table.header.at(column)).compact == "id" and sum(role in KEY_ROLES for role in roles) > 1:
        return Role.IGNORE
    return roles[column]
