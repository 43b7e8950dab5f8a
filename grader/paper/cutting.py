"""Each box's picture, and whether it is blank or its writing runs outside. In doubt, it is not blank."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.paper.geometry import PIXELS_PER_POINT, pixels, region
from grader.paper.ink import Ink, most_in_one_place, spread, strokes
from grader.paper.layout import CORNER_RADIUS, Layout, Rectangle
from grader.paper.lines import TracedBox
from grader.paper.pictures import as_jpeg
from grader.paper.printing import picture_of_page
from grader.paper.results import CutBox

# In points.
PICTURE_MARGIN = 6  # Tails of letters cross the edge, and are no overflow.
AROUND_PRINT = 3
AROUND_CORNER = 24  # The mark, and any staple.
LEFT_ROOM = 13  # Holes are punched further out.
RIGHT_ROOM = 36
ONE_PLACE = 20
# In square points, within one place. A small "1" in sharp pencil has about 8, and a speck of dust 2.
LEAST_WRITING = 3
LEAST_OVERFLOW = 5


def cut_boxes(
    page: Image.Image, ink: Ink, boxes: Sequence[TracedBox], layout: Layout, number: int
) -> list[CutBox]:
    rooms = _rooms(layout, number)
    is_written = _without_print(strokes(ink), boxes, layout, number)
    cut = []
    for traced, room in zip(boxes, rooms, strict=True):
        inside = traced.bounds.grown(PICTURE_MARGIN)
        is_outside = is_written.copy()
        is_outside[region(inside)] = False
        runs_outside = _inked_area(is_outside, room) >= LEAST_OVERFLOW
        # A copier or a glare that lost the rules would have lost pencil too.
        shows_pencil = all(rule.is_whole for rule in traced.rules)
        is_blank = shows_pencil and _inked_area(is_written, room) < LEAST_WRITING
        picture = crop(page, room._replace(left=room.left - 2 * LEFT_ROOM) if runs_outside else inside)
        cut.append(CutBox(traced.box.key, picture, is_blank, runs_outside))
    return cut


def crop(page: Image.Image, rectangle: Rectangle) -> bytes:
    rows, columns = region(rectangle)
    return as_jpeg(page.crop((columns.start, rows.start, columns.stop, rows.stop)))


def _rooms(layout: Layout, number: int) -> list[Rectangle]:
    """The part of the page that belongs to each box: from the top of its question to the top of the next."""
    page = layout.page(number)
    ends = [text.rectangle.top for text in page.texts[1:]] + [layout.corner_marks.bottom + CORNER_RADIUS]
    rooms = []
    for box, text, end in zip(page.boxes, page.texts, ends, strict=False):
        left, _, right, _ = box.rectangle
        rooms.append(Rectangle(left - LEFT_ROOM, text.rectangle.top, right + RIGHT_ROOM, end))
    return rooms


def _without_print(
    is_inked: NDArray[np.bool_], boxes: Sequence[TracedBox], layout: Layout, number: int
) -> NDArray[np.bool_]:
    """Only the letters of a question are taken away, since students fill in gaps and write beside them."""
    page = layout.page(number)
    printed = np.asarray(picture_of_page(layout, number, PIXELS_PER_POINT))
    for traced, text in zip(boxes, page.texts, strict=False):
        for line in traced.edges + traced.rules:
            line.erase(is_inked)
        area = text.rectangle.grown(AROUND_PRINT + 1)
        is_letter = spread(printed[region(area)], 2 * pixels(AROUND_PRINT) + 1, np.minimum) < 200
        # Curled paper moves a question as it moves the top of its box.
        rows, columns = np.nonzero(is_letter)
        rows, columns = rows + pixels(area.top), columns + pixels(area.left)
        row_shifts, column_shifts = traced.shifts_along_top(columns)
        is_inked[rows + row_shifts, columns + column_shifts] = False
    for x, y in layout.corner_marks.corners():
        is_inked[region(Rectangle(x, y, x, y).grown(AROUND_CORNER))] = False
    return is_inked


def _inked_area(is_inked: NDArray[np.bool_], rectangle: Rectangle) -> float:
    return most_in_one_place(is_inked[region(rectangle)], pixels(ONE_PLACE)) / PIXELS_PER_POINT**2
