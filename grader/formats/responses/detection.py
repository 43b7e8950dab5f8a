"""Finding the table in a file: its sheet, its row of headings, its layout and each column's role."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    STUDENT_RULES,
    ColumnRole,
    Heading,
    columns_with,
    has_all,
    headings_of,
    likely_header,
    rows_below,
    top_rows,
    with_name_in_parts,
)
from grader.formats.responses import homemade_columns, scored_columns, translated
from grader.formats.responses.grid import Grid
from grader.formats.responses.layouts import LAYOUTS, WRONG_REPORTS, Layout
from grader.formats.responses.options import Options
from grader.formats.table import SheetRow, Worksheet
from grader.text import excerpt
from grader.translation import gettext


@dataclass(frozen=True)
class ResponseTable:
    sheet: str
    layout: Layout
    header: SheetRow
    rows: list[SheetRow]
    roles: tuple[ColumnRole, ...] = ()

    def column(self, role: ColumnRole) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def columns(self, *wanted: ColumnRole) -> list[int]:
        return columns_with(self.roles, *wanted)

    def heading(self, column: int) -> Heading:
        return Heading.of(self.header.at(column))

    def cells(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows]


def best_tables(sheets: Sequence[Worksheet], options: Options) -> list[ResponseTable]:
    """The table that is most surely one of answers, and any on other sheets that are as likely."""
    tables = [_with_guessed_roles(_find_table(sheet, options), options) for sheet in sheets]
    best = min(map(_rank, tables))
    return [table for table in tables if _rank(table) == best]


def refuse_wrong_report(table: ResponseTable) -> None:
    if table.layout.homemade or ColumnRole.ANSWER not in table.roles:
        headings = headings_of(table.header)
        for signature, advice in WRONG_REPORTS.items():
            if has_all(headings, signature):
                raise InputError(gettext(advice))


def column_headed(table: ResponseTable, name: str) -> int | None:
    """The heading as given, else in any letter case or spacing."""
    if not name:
        return None
    wanted = Heading.of(name)
    headings = headings_of(table.header)
    for column, heading in enumerate(headings):
        if heading.text == wanted.text:
            return column
    for column, heading in enumerate(headings):
        if heading.compact == wanted.compact:
            return column
    return None


def apply_options(table: ResponseTable, options: Options) -> ResponseTable:
    """The teacher's mapping in place of the guess. One made for a table of another width cannot be meant."""
    roles = list(options.roles if len(options.roles) == len(table.roles) else table.roles)
    chosen = column_headed(table, options.student_column)
    if chosen is None:
        return replace(table, roles=tuple(roles))
    key = roles[chosen] if roles[chosen] in KEY_ROLES else ColumnRole.STUDENT
    for column in columns_with(roles, key, ColumnRole.STUDENT):
        roles[column] = ColumnRole.IGNORE
    roles[chosen] = key
    layout = replace(table.layout, keys=(key, *table.layout.keys))
    return replace(table, roles=tuple(roles), layout=layout)


def _find_table(sheet: Worksheet, options: Options) -> ResponseTable:
    if options.layout and options.layout not in LAYOUTS:
        raise InputError(gettext("there is no layout called {name}.").format(name=excerpt(options.layout)))
    layouts = [LAYOUTS[options.layout]] if options.layout else list(LAYOUTS.values())
    chosen_rows = [row for row in sheet.rows if row.number == options.header_row]
    layout, header = _find_header(chosen_rows or sheet.rows, layouts)
    return ResponseTable(sheet.name, layout, header, rows_below(header, sheet.rows))


def _find_header(rows: list[SheetRow], layouts: list[Layout]) -> tuple[Layout, SheetRow]:
    """The first layout whose signature some row has, or else the last."""
    candidates = [(row, headings_of(row)) for row in top_rows(rows) if row.filled_count > 1]
    for layout in layouts:
        for row, headings in candidates:
            if layout.signature and has_all(headings, layout.signature):
                return layout, row
    return layouts[-1], likely_header(rows)


def _rank(table: ResponseTable) -> tuple[bool, int, bool]:
    """Lowest for the table that is likeliest to hold the answers."""
    lacks_answers = ColumnRole.ANSWER not in table.roles or not table.rows
    lacks_students = not table.columns(*KEY_ROLES)
    return lacks_answers, list(LAYOUTS).index(table.layout.key), lacks_students


def _with_guessed_roles(table: ResponseTable, options: Options) -> ResponseTable:
    """The headings speak first, then the shape of a translated export, and then the cells."""
    grid = Grid(headings_of(table.header), table.rows)
    layout, by_shape = translated.detect_layout(grid, table.layout, is_chosen=bool(options.layout))
    roles = []
    for column, heading in enumerate(grid.headings):
        if column in by_shape:
            roles.append(by_shape[column])
        elif heading.text:
            roles.append(heading.role(layout.rules, STUDENT_RULES, otherwise=layout.otherwise))
        else:
            roles.append(ColumnRole.IGNORE)
    if layout.key == "canvas_classic":
        roles = scored_columns.canvas_roles(grid, roles)
    elif layout.form and ColumnRole.SCORE in roles:
        roles = scored_columns.quiz_form_roles(grid, roles)
    elif layout.form or layout.homemade:
        roles = homemade_columns.roles_by_cells(grid, roles, layout)
    return replace(table, layout=layout, roles=tuple(with_name_in_parts(roles, table.rows)))
