"""Typed or pasted text. A table that was pasted has tabs between its cells, or is written in Markdown."""

import re

from grader.formats.scheme_files import limits
from grader.formats.scheme_files.characters import clean, in_font
from grader.formats.scheme_files.table_columns import header_roles
from grader.formats.scheme_files.values import Block, DocumentTable, TableRow, TextLine

_POINTS_IN_A_SPACE = 6
_PAGE_NUMBER = re.compile(r"page \d+( of \d+)?", re.I)
_RULE = re.compile(r"[-_=*|: ]{3,}")
_MARKDOWN_HEADING = re.compile(r"#{1,6} (.+)|\*\*([^*]+)\*\*")
_MARKDOWN_BOLD = re.compile(r"(?<![\w)])\*\*([^\s*][^*]*)\*\*")


def read_plain(text: str) -> list[Block]:
    limits.check_characters(len(text))
    typed_lines = in_font(text, "").splitlines()
    limits.check_lines(len(typed_lines))
    blocks: list[Block] = []
    width = 0  # Of the latest table.
    for typed in typed_lines:
        if _PAGE_NUMBER.fullmatch(typed.strip()) or _RULE.fullmatch(typed.strip()):
            continue
        row = _row(typed)
        table = blocks[-1] if blocks and isinstance(blocks[-1], DocumentTable) else None
        if len(row) > 1 and header_roles(row):
            blocks.append(DocumentTable([row]))
            width = len(row)
        elif table and _continues(table.rows[-1], row, width):
            _extend(table.rows[-1], row)
        elif table and len(row) > 1:
            table.rows.append(row)
        elif len(row) == width > 1:
            blocks.append(DocumentTable([row]))
        else:
            blocks.append(_line(typed))
    return blocks


def _line(typed: str) -> TextLine:
    spaced = typed.expandtabs(4)
    indent = (len(spaced) - len(spaced.lstrip())) * _POINTS_IN_A_SPACE
    text = clean(typed)
    heading = _MARKDOWN_HEADING.fullmatch(text)
    if heading:
        text = heading[1] or heading[2]
    return TextLine(_MARKDOWN_BOLD.sub(r"\1", text), indent, is_bold=bool(heading))


def _row(typed: str) -> TableRow:
    text = typed.strip()
    is_markdown = text.startswith("|") and text.endswith("|")
    cells = text[1:-1].split("|") if is_markdown else typed.split("\t")
    limits.check_columns(len(cells))
    row: TableRow = []
    for cell in cells:
        row.append([_line(part.strip()) for part in re.split("<br ?/?>", cell)])
    return row


def _continues(last_row: TableRow, row: TableRow, width: int) -> bool:
    """A cell with several paragraphs breaks its row over several lines."""
    return len(last_row) < width and len(last_row) + len(row) - 1 <= width


def _extend(last_row: TableRow, row: TableRow) -> None:
    last_row[-1] = [*(last_row[-1] or []), *(row[0] or [])]
    last_row += row[1:]
