"""Finding the table in a file: its sheet, its row of headings, its layout and each column's role."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    STUDENT_RULES,
    Heading,
    Role,
    has_all,
    headings_of,
    likely_header,
    rows_below,
    top_rows,
    with_name_in_parts,
)
from grader.formats.responses import edited, own_columns, translated
from grader.formats.responses.grid import Grid
from grader.formats.responses.layouts import LAYOUTS, WRONG_REPORTS, Layout
from grader.formats.responses.options import Options
from grader.formats.table import Row, Sheet
from grader.text import excerpt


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
    tables = [_with_guessed_roles(_find_table(sheet, options), options) for sheet in sheets]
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
    """The teacher's mapping in place of the guess. One made for a table of another width cannot be meant."""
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
    candidates = [(row, headings_of(row)) for row in chosen or top_rows(sheet.rows)]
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


def _with_guessed_roles(table: Table, options: Options) -> Table:
    """The headings speak first, then the shape of a translated export, and then the cells."""
    grid = Grid(headings_of(table.header), table.rows)
    layout, by_shape = translated.recognise(grid, table.layout, is_chosen=bool(options.layout))
    roles = []
    for column, heading in enumerate(grid.headings):
        by_heading = heading.role(layout.rules, STUDENT_RULES, otherwise=layout.otherwise)
        roles.append(by_shape.get(column, by_heading if heading.text else Role.IGNORE))
    if layout.key == "canvas_classic":
        roles = edited.canvas_roles(grid, roles)
    elif layout.form and Role.SCORE in roles:
        roles = edited.quiz_form_roles(grid, roles)
    elif layout.form or layout.homemade:
        roles = own_columns.roles_by_cells(grid, roles, layout)
    return replace(table, layout=layout, roles=tuple(with_name_in_parts(roles, table.rows)))
