"""A Word document's lines and tables, with its tracked changes accepted."""

import io
import re
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from grader.errors import InputError
from grader.formats.scheme_files import limits
from grader.formats.scheme_files.characters import at_height, clean, in_font
from grader.formats.scheme_files.values import (
    PICTURE,
    Block,
    DocumentTable,
    TableCell,
    TableRow,
    TextLine,
    text_of,
)
from grader.formats.scheme_files.word_equations import equation_text
from grader.formats.scheme_files.word_lists import ListNumbering
from grader.formats.scheme_files.word_xml import (
    W,
    WordStyles,
    find,
    is_on,
    name_of,
    value,
    visible_elements,
    whole_number,
)
from grader.translation import gettext

_TWIPS_IN_A_POINT = 20
_LINE_HEIGHT = 14  # Word stores no positions, so each of a cell's lines is taken to be this many points high.
_SPACING = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_word(data: bytes) -> list[Block]:
    """Takes a ZIP that `formats.archive` has found to be within its limits."""
    # python-docx is slow to import.
    from docx import Document
    from docx.opc.constants import RELATIONSHIP_TYPE

    _check_xml_size(data)
    try:
        document = Document(io.BytesIO(data))
        body = document.element.body
        styles = WordStyles(document.styles.element)
        numbering = None
        for relationship in document.part.rels.values():
            if relationship.reltype == RELATIONSHIP_TYPE.NUMBERING:
                numbering = document.part.numbering_part.element
    except Exception as error:  # python-docx passes on whatever zipfile, lxml or a missing part raises.
        raise _damaged() from error
    if body is None:
        raise _damaged()
    return _WordReader(styles, ListNumbering(numbering)).blocks(body)


def _damaged() -> InputError:
    return InputError(
        gettext(
            "the Word file is damaged, or is a template or has macros. Open it and save it again as a .docx."
        )
    )


def _check_xml_size(data: bytes) -> None:
    """Pictures may be large, but XML takes many times its size in memory."""
    with ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist() if "/media/" not in member.filename)
    if size > limits.MOST_WORD_XML_BYTES:
        raise limits.too_long(
            gettext("{count} MB of text and formatting").format(count=limits.MOST_WORD_XML_BYTES // 1000000)
        )


class _WordReader:
    def __init__(self, styles: WordStyles, lists: ListNumbering) -> None:
        self._styles = styles
        self._lists = lists
        self._paragraph_count = 0

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for element in visible_elements(parent, "p", "tbl"):
            if name_of(element) == "tbl":
                blocks.append(self._table(element))
                continue
            blocks += self._paragraph(element)
            for text_box in visible_elements(element, "txbxContent"):
                blocks += self.blocks(text_box)
        return blocks

    def _table(self, table: Element) -> DocumentTable:
        rows = []
        for element in visible_elements(table, "tr"):
            if find(element, "trPr/del") is not None:
                continue
            row: TableRow = []
            row += [None] * min(whole_number(value(element, "trPr/gridBefore")), limits.MOST_COLUMNS)
            for cell in visible_elements(element, "tc"):
                continues_cell_above = value(cell, "tcPr/vMerge") in ("", "continue")
                row.append(None if continues_cell_above else self._cell(cell))
                width = min(whole_number(value(cell, "tcPr/gridSpan"), 1), limits.MOST_COLUMNS)
                row += [None] * (width - 1)
            rows.append(row)
        return DocumentTable(rows)

    def _cell(self, cell: Element) -> TableCell:
        lines = []
        for block in self.blocks(cell):
            if isinstance(block, TextLine):
                lines.append(block)
                continue
            for row in block.rows:  # A table inside a cell.
                lines.append(TextLine(" | ".join(filter(None, map(text_of, row)))))
        return [replace(line, top=index * _LINE_HEIGHT) for index, line in enumerate(lines)]

    def _paragraph(self, paragraph: Element) -> list[TextLine]:
        self._paragraph_count += 1
        limits.check_lines(self._paragraph_count)
        setting = self._styles.setting
        runs = [run for run in visible_elements(paragraph, "r", "oMath") if not _is_struck_out(run)]
        text = self._text(runs)
        if not text.strip() and find(paragraph, "pPr/rPr/del") is not None:
            return []  # A deleted item takes no number.

        depth = whole_number(setting(paragraph, "pPr/numPr/ilvl"))
        marker = self._lists.next_marker(setting(paragraph, "pPr/numPr/numId") or "", depth)
        twips = value(paragraph, "pPr/ind", "left") or marker.indent or setting(paragraph, "pPr/ind", "left")
        indent = whole_number(twips) / _TWIPS_IN_A_POINT
        if text.strip() or marker.text != "•":
            text = f"{marker.text} {text}"
        is_bold = self._is_bold(paragraph, runs)
        return [TextLine(clean(part), indent, is_bold=is_bold) for part in text.split("\n")]

    def _is_bold(self, paragraph: Element, runs: list[Element]) -> bool:
        setting = self._styles.setting
        if setting(paragraph, "pPr/outlineLvl") not in (None, "9") or is_on(setting(paragraph, "rPr/b")):
            return True
        written = [run for run in runs if _run_text(run).strip()]
        return bool(written) and all(is_on(setting(run, "rPr/b")) for run in written)

    def _text(self, runs: list[Element]) -> str:
        text = ""
        # Word splits text into runs anywhere, even inside one exponent.
        for height, neighbours in groupby(runs, key=lambda run: self._styles.setting(run, "rPr/vertAlign")):
            text += at_height("".join(map(_run_text, neighbours)), height)
        return text


def _is_struck_out(run: Element) -> bool:
    return is_on(value(run, "rPr/strike")) or is_on(value(run, "rPr/dstrike"))


def _run_text(run: Element) -> str:
    if name_of(run) == "oMath":
        return equation_text(run)
    text = ""
    for child in run:
        name = name_of(child)
        if name == "t":
            text += in_font(child.text or "", value(run, "rPr/rFonts", "ascii") or "")
        elif name == "sym":
            code = child.get(f"{W}char", "")
            if re.fullmatch("[0-9A-Fa-f]{2,4}", code):
                text += in_font(chr(int(code, 16)), child.get(f"{W}font", ""))
        elif name == "object" or next(visible_elements(child, "blip", "imagedata"), None) is not None:
            text += f" {PICTURE} "
        else:
            text += _SPACING.get(name, "")
    return text
