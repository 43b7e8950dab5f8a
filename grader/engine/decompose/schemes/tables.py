"""A table that was pasted as text, with tabs or bars between its cells, becomes plain lines."""

import re
from enum import Enum, auto

from grader.engine.decompose.schemes import guidance
from grader.engine.decompose.schemes.marks import CODE, FIGURE, MARKS
from grader.engine.decompose.schemes.rewriting import Piece, Rewritten
from grader.engine.text.spans import Span


class PastedColumn(Enum):
    CONTENT = auto()
    MARKS = auto()
    GUIDANCE = auto()
    REJECT = auto()
    LEFT_OUT = auto()


_HEADINGS = {
    PastedColumn.MARKS: r"marks?(?: available| awarded)?|pts|points|score|level",
    PastedColumn.GUIDANCE: r"(?:extra|additional|further) \w+|guidance|notes?|comments?",
    PastedColumn.REJECT: r"reject|do not (?:accept|allow)|unacceptable\b.*",
    PastedColumn.LEFT_OUT: r"q|qu|question.*|part|section|step|no\.?|ao\b.*|spec\b.*",
    PastedColumn.CONTENT: r"(?:\w+ )?(?:answers?|responses?|criteri(?:a|on)|descriptors?|description|details)"
    r"|accept|marking points?|what to look for",
}
# A tab straight after a bullet or a number is only a list's.
_ROW = re.compile(r"^(?! *\S{0,3}\t[^\t\n]*$)(?=[^\n]*?(?:\t|(?:^| )\|(?: |$))).*", re.M)
# Under a heading of marks, such a line is a row after all.
_MARKS_FIRST = re.compile(r"\A(?:marks?|score|points)\t[\w ]+\n(?=\d)", re.I)
_RULE = re.compile(r"^(?=.*---)[ |:-]*$", re.M)
_TOTAL_ROW = re.compile(r"^[ |\t]*(?:question )?total[ |\t][\d |\t]*$", re.M | re.I)
_AMOUNT = re.compile(rf"(?P<amount>{FIGURE}(?: ?[-–] ?\d+)?)(?: ?{MARKS})?", re.I)
# The answer, its marks, then guidance. One such row is a table by itself.
_ANSWER_ROW = re.compile(
    rf"[^|\t\n]+(?: \| |\t)[1-6](?: \| |\t)(?:(?-i:{CODE})|{guidance.STARTS.pattern})", re.I
)


def flatten_tables(scheme: Rewritten) -> Rewritten:
    if _MARKS_FIRST.match(scheme.text):
        scheme = scheme.substituted(re.compile(r"^(\d+(?:[-–]\d+)?)\t", re.M), r"\1 marks: ")
        return scheme.substituted(_MARKS_FIRST, "")
    if len(_ROW.findall(scheme.text)) < 2 and not _ANSWER_ROW.match(scheme.text):
        return scheme
    scheme = scheme.substituted(_RULE, "").substituted(_TOTAL_ROW, "")
    return scheme.replaced(_ROW, _Table(scheme.text).line_for)


class _Table:
    def __init__(self, text: str) -> None:
        self._text = text
        self._columns: list[PastedColumn] = []
        self._is_first_row = True
        self._has_outer_bars = False

    def line_for(self, row: re.Match[str]) -> list[Piece]:
        if self._is_first_row:
            self._has_outer_bars = row[0].lstrip().startswith("|")
        cells = self._cells(row)
        if self._is_first_row:
            self._is_first_row = False
            headings = [_column(self._text[start:end]) for start, end in cells]
            if headings.count(None) < len(headings) / 2:
                self._columns = [column or PastedColumn.CONTENT for column in headings]
                return []
        columns = self._columns or self._columns_of(cells)
        if not self._columns and _ANSWER_ROW.match(row[0]):
            columns = [PastedColumn.CONTENT, PastedColumn.MARKS] + [PastedColumn.GUIDANCE] * len(cells)
        filled = []
        for (start, end), column in zip(cells, columns, strict=False):
            if start < end:
                filled.append(((start, end), column))
        return self._line(filled)

    def _cells(self, row: re.Match[str]) -> list[Span]:
        cells = []
        start = row.start()
        for cell in re.split(r"[\t|]", row[0]):
            left = start + len(cell) - len(cell.lstrip())
            cells.append((left, left + len(cell.strip())))
            start += len(cell) + 1
        return cells[1:-1] if self._has_outer_bars else cells

    def _columns_of(self, cells: list[Span]) -> list[PastedColumn]:
        """Without headings, only a figure at either end is known for marks."""
        columns = [PastedColumn.CONTENT] * len(cells)
        if len(cells) < 2:
            return columns
        for position in (-1, 0):
            start, end = cells[position]
            if _AMOUNT.fullmatch(self._text[start:end]):
                columns[position] = PastedColumn.MARKS
                break
        return columns

    def _line(self, cells: list[tuple[Span, PastedColumn]]) -> list[Piece]:
        content: list[Piece] = []
        notes: list[Piece] = []
        tag: list[Piece] = []
        for (start, end), column in cells:
            amount = _AMOUNT.fullmatch(self._text[start:end])
            if column is PastedColumn.MARKS and amount and not content:
                content.append((f"{amount['amount']} marks:", start))
            elif column is PastedColumn.MARKS and amount:
                tag = [(f" ({amount['amount']} marks)", start)]
            elif column in (PastedColumn.CONTENT, PastedColumn.MARKS):
                separator = ", " if any(isinstance(piece[0], int) for piece in content) else " "
                if content:
                    content.append((separator, start))
                content.append((start, end))
            elif column is not PastedColumn.LEFT_OUT:
                notes += [("\nreject " if column is PastedColumn.REJECT else "\n", start), (start, end)]
        return content + tag + notes


def _column(heading: str) -> PastedColumn | None:
    for column, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, heading, re.I):
            return column
    return None
