"""One question's rows of a table, with its marks and guidance put where they belong among its points."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from decimal import Decimal

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.values import TextLine

_SAME_HEIGHT = 5  # In points.
_PLAIN_MARK = re.compile(r"[(\[]?(\d{1,3}(?:[.,]\d{1,2})?|½)(?: ?(?:marks?|points?|pts?))?[)\]]?", re.I)
_MARK_CODE = re.compile(r"[dD]{0,2}[MABCPE](\d)\*?(?: ?(?:ft|dep|cao|oe))?")
_MOST = re.compile(r"max(?:imum)?\.? ?(\d{1,2})|(\d{1,2}) ?max", re.I)
_BAND = re.compile(r"\d{1,2} ?[-–] ?(\d{1,2})")
_OBJECTIVE = re.compile(r"\(?AO ?\d.*")


@dataclass(frozen=True)
class CellLine:
    """A line of a cell, with what tells which lines of the other cells stand beside it."""

    row: int
    top: float
    text: str


@dataclass
class TableQuestion:
    number: str | None = None  # None where the rows go on with the question before them.
    wording: list[str] = field(default_factory=list)
    points: list[CellLine] = field(default_factory=list)
    guidance: list[CellLine] = field(default_factory=list)
    marks: list[CellLine] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return self == TableQuestion()

    def share_guidance(self, row: int) -> None:
        """A cell that reaches down to this row is about all the points that it stands beside."""
        for index in reversed(range(len(self.guidance))):
            if self.guidance[index].row != row - 1:
                break
            self.guidance[index] = replace(self.guidance[index], row=row, top=float("inf"))

    def lines(self) -> list[TextLine]:
        lines = []
        if self.number is not None:
            lines.append(TextLine(self.number, in_table=True, is_number=True))
        lines += [TextLine(text, in_table=True, is_question=True) for text in self.wording]
        marks = _separate_marks(self.marks)
        lines += [TextLine(text, in_table=True) for text in self._scheme(marks)]
        total = _total(marks)
        if total is not None:
            lines.append(TextLine("", in_table=True, total=total))
        return lines

    def _scheme(self, marks: list[CellLine]) -> list[str]:
        if not self.points:
            return [line.text for line in self.guidance]
        texts = [point.text for point in self.points]
        is_only_a_total = len(marks) == 1 and _PLAIN_MARK.fullmatch(marks[0].text)
        if not is_only_a_total:
            for mark, index in zip(marks, self._points_of_marks(marks), strict=True):
                if not cues.has_mark(self.points[index].text):
                    texts[index] += f" {_as_written_on_a_point(mark.text)}"

        guidance = defaultdict(list)
        for line in self.guidance:
            guidance[self._point_beside(line)].append(line.text)
        scheme = []
        for index, text in enumerate(texts):
            scheme += [text, *guidance[index]]
        return scheme

    def _points_of_marks(self, marks: list[CellLine]) -> list[int]:
        """The point that each mark is for."""
        points_in_row = defaultdict(list)
        for index, point in enumerate(self.points):
            points_in_row[point.row].append(index)
        marks_in_row = defaultdict(list)
        for mark in marks:
            marks_in_row[mark.row].append(mark)

        indexes = []
        for row, row_marks in marks_in_row.items():
            row_points = points_in_row[row]
            credited = [index for index in row_points if not cues.GUIDANCE.match(self.points[index].text)]
            if len(credited) == len(row_marks):
                indexes += credited
            elif len(row_marks) == 1 and credited:
                indexes.append(credited[0])
            else:
                indexes += map(self._point_beside, row_marks)
        return indexes

    def _point_beside(self, line: CellLine) -> int:
        """The lowest point that starts no lower than the line, or else the first of its row."""
        height = (line.row, line.top + _SAME_HEIGHT)
        below = bisect_right(self.points, height, key=lambda point: (point.row, point.top))
        is_above_its_row = below == 0 or self.points[below - 1].row != line.row
        if is_above_its_row and below < len(self.points) and self.points[below].row == line.row:
            return below
        return max(below - 1, 0)


def _separate_marks(lines: list[CellLine]) -> list[CellLine]:
    """A line such as "M1 A1" holds two marks. An assessment objective under a mark is not one."""
    marks = []
    for line in lines:
        words = line.text.split()
        if all(_PLAIN_MARK.fullmatch(word) or _MARK_CODE.fullmatch(word) for word in words):
            marks += [replace(line, text=word) for word in words]
        elif not _OBJECTIVE.fullmatch(line.text):
            marks.append(line)
    return marks


def _as_written_on_a_point(mark: str) -> str:
    if plain := _PLAIN_MARK.fullmatch(mark):
        return f"({plain[1]})"
    if _MARK_CODE.fullmatch(mark):
        return mark
    if _BAND.fullmatch(mark):
        return f"({mark} marks)"
    return f"({mark.strip('()[]')})"


def _total(marks: list[CellLine]) -> Decimal | None:
    """None where some mark is not understood, since the sum would be too low."""
    amounts = []
    ceilings = []
    for mark in marks:
        if amount := _PLAIN_MARK.fullmatch(mark.text) or _MARK_CODE.fullmatch(mark.text):
            amounts.append(Decimal(amount[1].replace(",", ".").replace("½", "0.5")))
        elif ceiling := _MOST.fullmatch(mark.text.strip("()[]")) or _BAND.fullmatch(mark.text):
            ceilings.append(Decimal(ceiling[1] or ceiling[2]))
        else:
            return None
    if ceilings:
        return max(ceilings)
    return sum(amounts, Decimal(0)) if amounts else None
