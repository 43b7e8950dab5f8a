"""Where everything stands on a test's pages, in points from the top left corner.

A layout is stored with its printing, as `model_dump(mode="json")`, and holds all that reading a scan needs.
So neither an edit to the assignment nor a change to the measures here moves the boxes of a printed page.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import BaseModel

PaperSize = Literal["a4", "letter"]
PAPER_SIZES: dict[PaperSize, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}

CORNER_INSET = 32  # Clear of the strip that printers leave white.
CORNER_RADIUS = 10
MARGIN = 56
CODE_SIDE = 64
HEADER_LINE = 112
CONTENT_TOP = 126
FONT_SIZE = 12
TEXT_LINE = 15.5
LABEL_COLUMN = 34
MARKS_COLUMN = 40
ABOVE_BOX = 8
BELOW_BOX = 30  # Room for one line that did not fit, where it can be told from the next question.
WRITING_LINE = 26
MOST_WRITING_LINES = 20
LONGEST_SHORT_LABEL = 4


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by: float) -> "Rectangle":
        return Rectangle(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]


@dataclass(frozen=True)
class PrintedQuestion:
    key: str
    label: str
    text: str
    marks: Decimal


class PrintedText(BaseModel):
    """A question, or the part of a long one that is on this page. Only its last part has the marks."""

    label: str
    text: str
    marks: Decimal | None
    rectangle: Rectangle


class AnswerBox(BaseModel):
    key: str
    rectangle: Rectangle
    rules: list[float]
    """How far down the page each line to write on is."""


class PageLayout(BaseModel):
    texts: list[PrintedText] = []
    boxes: list[AnswerBox] = []


class Layout(BaseModel):
    size: PaperSize
    corner_marks: Rectangle
    """Its corners are the marks' centres."""
    code: Rectangle
    name_box: Rectangle
    header_line: Rectangle
    """It has no like at the foot of the page, so it shows which way is up."""
    pages: list[PageLayout]

    @property
    def sheet(self) -> Rectangle:
        return Rectangle(0, 0, *PAPER_SIZES[self.size])

    def page(self, number: int) -> PageLayout:
        """Pages are numbered from 1."""
        if not 1 <= number <= len(self.pages):
            raise IndexError(f"The layout has no page {number}.")
        return self.pages[number - 1]


def lay_out(questions: Sequence[PrintedQuestion], size: PaperSize) -> Layout:
    width, height = PAPER_SIZES[size]
    right = width - MARGIN
    column = _Column(Rectangle(MARGIN, CONTENT_TOP, right, height - MARGIN))
    for question in questions:
        column.add(question)
    return Layout(
        size=size,
        corner_marks=Rectangle(0, 0, width, height).grown(-CORNER_INSET),
        code=Rectangle(right - CODE_SIDE, 36, right, 36 + CODE_SIDE),
        name_box=Rectangle(MARGIN, 64, right - CODE_SIDE - 24, 100),
        header_line=Rectangle(MARGIN, HEADER_LINE, right, HEADER_LINE),
        pages=column.pages,
    )


class _Column:
    """Fills pages from the top down."""

    def __init__(self, area: Rectangle) -> None:
        self.area = area
        self.pages = [PageLayout()]
        self.top = area.top

    def add(self, question: PrintedQuestion) -> None:
        label, text = question.label, question.text.strip()
        if len(label) > LONGEST_SHORT_LABEL:
            label, text = "", f"{label}\n{text}".strip()
        lines = _wrap(text, self.area.right - self.area.left - LABEL_COLUMN - MARKS_COLUMN)
        writing_lines = min(1 + 2 * max(1, math.ceil(question.marks)), MOST_WRITING_LINES)
        box_height = ABOVE_BOX + writing_lines * WRITING_LINE

        if self.pages[-1].texts and len(lines) > self._lines_left(box_height):
            self._turn_page()
        while len(lines) > self._lines_left(box_height):
            # The box keeps at least the question's last line.
            count = min(self._lines_left(0), len(lines) - 1)
            self._add_text(label, lines[:count], None)
            lines = lines[count:]
            self._turn_page()
        self._add_text(label, lines, question.marks)
        self._add_box(question.key, writing_lines)

    def _lines_left(self, reserved: float) -> int:
        return math.floor((self.area.bottom - self.top - reserved) / TEXT_LINE)

    def _turn_page(self) -> None:
        self.pages.append(PageLayout())
        self.top = self.area.top

    def _add_text(self, label: str, lines: list[str], marks: Decimal | None) -> None:
        rectangle = self.area._replace(top=self.top, bottom=self.top + len(lines) * TEXT_LINE)
        text = "".join(lines).rstrip()
        self.pages[-1].texts.append(PrintedText(label=label, text=text, marks=marks, rectangle=rectangle))
        self.top = rectangle.bottom + ABOVE_BOX

    def _add_box(self, key: str, writing_lines: int) -> None:
        rectangle = self.area._replace(top=self.top, bottom=self.top + writing_lines * WRITING_LINE)
        rules = [self.top + line * WRITING_LINE for line in range(1, writing_lines)]
        self.pages[-1].boxes.append(AnswerBox(key=key, rectangle=rectangle, rules=rules))
        self.top = rectangle.bottom + BELOW_BOX


def _wrap(text: str, width: float) -> list[str]:
    """A generous guess at the lines, which join to give the text. Printing breaks them afresh."""
    lines = [""]
    used = 0.0
    # Scripts without spaces come in runs of 20 letters.
    for word in re.findall(r"\n|[^\S\n]+|\S{1,20}", text):
        word_width = sum(map(_letter_width, word))
        if not word.isspace() and used + word_width > width:
            lines.append("")
            used = 0
        lines[-1] += word
        used += word_width
        if word == "\n":
            lines.append("")
            used = 0
    return lines


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return FONT_SIZE
    if letter.isupper() or not letter.isascii():
        return 0.68 * FONT_SIZE
    return 0.46 * FONT_SIZE
