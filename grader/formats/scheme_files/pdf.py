"""A PDF's lines and tables, in reading order."""

import io
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from grader.errors import InputError
from grader.formats.scheme_files import limits
from grader.formats.scheme_files.pdf_lines import (
    Character,
    PrintedLine,
    group_by_line,
    paragraphs,
    printed_lines,
)
from grader.formats.scheme_files.pdf_margins import without_margins
from grader.formats.scheme_files.pdf_tables import PageTable, ruled_tables, unruled_columns, unruled_table
from grader.formats.scheme_files.values import PICTURE, Block, TextLine
from grader.translation import gettext

if TYPE_CHECKING:
    from pdfplumber.page import Page

_UNREADABLE_SHARE = 0.3
_MOST_BULLETS = 80  # On a page. More are the dots of a graph.
_FEWEST_CHARACTERS = 40  # On a page that is more than a picture with a page number.


@dataclass(frozen=True)
class _PdfPage:
    width: float
    height: float
    tables: list[PageTable]
    characters: list[Character]  # Outside the tables.
    is_scanned: bool


def read_pdf(data: bytes) -> list[Block]:
    pages = _read_pages(data)
    if all(page.is_scanned or not (page.characters or page.tables) for page in pages):
        raise InputError(
            gettext(
                "the PDF holds no text, as when it is a scan or a photo. "
                "Upload the Word file that it was made from, or type or paste the mark scheme."
            )
        )
    all_lines = [printed_lines(page.characters) for page in pages]
    bodies = without_margins(all_lines, [page.height for page in pages])
    right_edge = _right_edge(bodies, pages[0].width)

    in_order: list[PrintedLine | Block] = []
    columns: list[float] = []  # Of a table without rules, which may go on over the next pages.
    for page, lines in zip(pages, bodies, strict=True):
        lines, unruled, columns = _take_unruled_table(page, lines, columns, right_edge)
        on_page: list[PrintedLine | PageTable] = [*lines, *page.tables, *unruled]
        for piece in sorted(on_page, key=lambda piece: piece.top):
            in_order.append(piece.table if isinstance(piece, PageTable) else piece)
        if page.is_scanned:
            in_order.append(TextLine(PICTURE))

    return _with_paragraphs(in_order, right_edge)


def _with_paragraphs(pieces: list[PrintedLine | Block], right_edge: float) -> list[Block]:
    """Each run of printed lines becomes paragraphs, even across the end of a page."""
    blocks: list[Block] = []
    run: list[PrintedLine] = []
    for piece in pieces:
        if isinstance(piece, PrintedLine):
            run.append(piece)
        else:
            blocks += [*paragraphs(run, right_edge), piece]
            run = []
    return [*blocks, *paragraphs(run, right_edge)]


def _read_pages(data: bytes) -> list[_PdfPage]:
    # pdfplumber is slow to import.
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError
    from pdfminer.pdfpage import PDFPage

    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            first_pages = list(islice(PDFPage.create_pages(pdf.doc), limits.MOST_PAGES + 1))
            if len(first_pages) > limits.MOST_PAGES:
                raise limits.too_long(gettext("{count} pages").format(count=limits.MOST_PAGES))
            pages = []
            character_count = 0
            for page in pdf.pages:
                character_count += len(page.chars)
                limits.check_characters(character_count)
                pages.append(_read_page(page))
                page.close()
    except InputError:
        raise
    except Exception as error:  # pdfminer raises errors of every kind on a damaged file.
        if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
            raise InputError(
                gettext("the PDF is locked by a password. Open it and save or print a copy with no password.")
            ) from error
        raise _damaged() from error
    if not pages:
        raise _damaged()
    return pages


def _damaged() -> InputError:
    return InputError(gettext("the PDF is damaged or cut short. Download or export it again."))


def _read_page(page: "Page") -> _PdfPage:
    # Slanted and sideways text is a watermark, or a note in the margin.
    characters = [character for character in page.chars if character["text"] and _is_level(character)]
    if len(characters) < len(page.chars) / 2 and len(page.chars) > _FEWEST_CHARACTERS * 5:
        raise InputError(
            gettext("page {page} is on its side. Rotate it and save the PDF again.").format(
                page=page.page_number
            )
        )
    unreadable = [character for character in characters if character["text"].startswith("(cid:")]
    if len(unreadable) > _UNREADABLE_SHARE * max(len(characters), _FEWEST_CHARACTERS):
        raise InputError(
            gettext(
                "the text of page {page} is in a font that hides its letters. "
                "Upload the Word file that the PDF was made from, or type or paste the mark scheme."
            ).format(page=page.page_number)
        )
    is_scanned = bool(page.images) and len(characters) < _FEWEST_CHARACTERS
    tables, outside = ruled_tables(page, characters + _drawn_bullets(page))
    return _PdfPage(page.width, page.height, tables, outside, is_scanned)


def _drawn_bullets(page: "Page") -> list[Character]:
    """A browser draws a list's bullets as small discs."""
    bullets = []
    for curve in page.curves:
        if 2 < curve["width"] < 7 and abs(curve["width"] - curve["height"]) < 0.3:
            bullets.append({**curve, "text": "•", "size": curve["height"], "fontname": ""})
    return bullets if len(bullets) <= _MOST_BULLETS else []


def _is_level(character: Character) -> bool:
    across, up = character["matrix"][:2]
    return bool(abs(up) <= 0.1 * abs(across))


def _right_edge(pages: list[list[PrintedLine]], width: float) -> float:
    """Where the longest line ends, unless all are short. The margins are then taken to be equal."""
    lines = list(chain.from_iterable(pages))
    longest = max((line.right for line in lines), default=0)
    if longest > 0.8 * width:
        return longest
    return width - min((line.left for line in lines), default=0)


def _take_unruled_table(
    page: _PdfPage, lines: list[PrintedLine], columns: list[float], right_edge: float
) -> tuple[list[PrintedLine], list[PageTable], list[float]]:
    """The lines above the table, the table, and its columns. It runs to the foot of the page."""
    if page.tables:
        return lines, [], []
    line_at = {round(line.top, 1): line for line in lines}  # Headers and footers are not among them.
    above = []
    characters: list[Character] = []
    for printed in group_by_line(page.characters):
        heights = {round(character["top"], 1) for character in printed} & line_at.keys()
        if not heights:
            continue
        columns = unruled_columns(printed) or columns
        if columns:
            characters += printed
        else:
            above.append(line_at[min(heights)])
    if not characters:
        return lines, [], columns
    return above, [PageTable(characters[0]["top"], unruled_table(characters, columns, right_edge))], columns
