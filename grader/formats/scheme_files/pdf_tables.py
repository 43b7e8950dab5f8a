"""A PDF's tables: those with ruled cells, and those whose columns are only lined up under headings."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.formats.scheme_files.pdf_lines import Character, group_by_line, paragraphs, printed_lines
from grader.formats.scheme_files.table_columns import SchemeRole, header_roles, number_in
from grader.formats.scheme_files.values import DocumentTable, TableCell, TableRow, TextLine, text_of

if TYPE_CHECKING:
    from pdfplumber.page import Page

Box = tuple[float, float, float, float]  # Left, top, right and bottom.

_MOST_EDGES = 1500  # More are a drawing, in which looking for cells takes very long.
_GUTTER = 1.0  # Between columns that are not ruled, times the size of the font.
_PADDING = 6


class PageTable(NamedTuple):
    top: float
    table: DocumentTable


def ruled_tables(page: "Page", characters: list[Character]) -> tuple[list[PageTable], list[Character]]:
    """The tables, and the characters outside them."""
    rules = page.filter(_is_not_shading)
    if len(rules.edges) > _MOST_EDGES:
        return [], characters
    found = []
    for table in rules.find_tables():
        if max(len(row.cells) for row in table.rows) < 2:
            continue  # A frame around some text.
        rows = []
        for boxes in table.rows:
            row: TableRow = []
            for box in boxes.cells:
                if box is None:
                    row.append(None)
                    continue
                inside, characters = _split(characters, box)
                row.append(_cell(inside, box[0], box[2]))
            rows.append(row)
        found.append(PageTable(table.bbox[1], DocumentTable(rows)))
    return found, characters


def unruled_columns(line: Sequence[Character]) -> list[float]:
    """Where each column starts, if the line is a row of headings."""
    phrases = _phrases(line)
    if len(phrases) < 2:
        return []
    roles = header_roles([_cell(phrase, 0, float("inf")) for phrase in phrases])
    if not roles or roles[0] is not SchemeRole.NUMBER:
        return []
    return [phrase[0]["x0"] for phrase in phrases]


def unruled_table(characters: list[Character], columns: list[float], right_edge: float) -> DocumentTable:
    """A row starts at each number in the first column, and at each row of headings."""
    rows: list[list[list[Character]]] = []
    for line in group_by_line(characters):
        cells: list[list[Character]] = [[] for _ in columns]
        for phrase in _phrases(line):
            column = bisect_right(columns, phrase[0]["x0"] + _PADDING) - 1
            cells[max(column, 0)] += phrase
        first_cell = text_of(_cell(cells[0], 0, float("inf")))
        follows_headings = len(rows) == 1
        if not rows or follows_headings or number_in(first_cell):
            rows.append(cells)
            continue
        for cell, more in zip(rows[-1], cells, strict=True):
            cell += more

    edges = [*columns, right_edge + _PADDING]
    table = DocumentTable([])
    for cells in rows:
        row: TableRow = []
        for column, cell in enumerate(cells):
            row.append(_cell(cell, edges[column], edges[column + 1]))
        table.rows.append(row)
    return table


def _is_not_shading(drawn: Character) -> bool:
    """A filled box is a rule only when it is thin."""
    if drawn["object_type"] != "rect" or drawn["stroke"]:
        return True
    return bool(min(drawn["width"], drawn["height"]) < 3)


def _split(characters: list[Character], box: Box) -> tuple[list[Character], list[Character]]:
    left, top, right, bottom = box
    inside = []
    outside = []
    for character in characters:
        across = (character["x0"] + character["x1"]) / 2
        down = (character["top"] + character["bottom"]) / 2
        if left <= across < right and top <= down < bottom:
            inside.append(character)
        else:
            outside.append(character)
    return inside, outside


def _cell(characters: Sequence[Character], left: float, right: float) -> TableCell:
    lines = printed_lines(characters)
    if all(len(line.text) <= 2 for line in lines):  # Marks, one under the other, in a narrow column.
        return [TextLine(line.text, top=line.top) for line in lines]
    padding = max(min(line.left for line in lines) - left, _PADDING / 2)
    return paragraphs(lines, right - min(padding, 2 * _PADDING))


def _phrases(line: Sequence[Character]) -> list[list[Character]]:
    phrases: list[list[Character]] = []
    right = float("-inf")
    for character in line:
        if not character["text"].isspace():
            if character["x0"] - right > _GUTTER * character["size"]:
                phrases.append([])
            right = character["x1"]
        if phrases:
            phrases[-1].append(character)
    return phrases
