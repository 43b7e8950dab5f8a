"""Finding the printed lines on a straightened page.

Paper curls, so a line is followed in short pieces, each of which may lie a little off its place.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.paper.geometry import PIXELS_PER_POINT, pixels
from grader.paper.ink import FAINTEST_INK, Ink
from grader.paper.layout import AnswerBox, Rectangle

PIECE = 16  # In points, as are the next three.
FURTHEST_OFF = 7
SHARPEST_BEND = 1.2
HALF_THICKNESS = 1.8
LEAST_SEEN = 0.85  # The share of a line's pieces that must be found.
LONGEST_GAP = 1  # In pieces.


@dataclass(frozen=True)
class TracedLine:
    is_upright: bool
    start: int
    middles: NDArray[np.intp]
    """The row of each of its pixels from `start` on, or the column if it is upright."""
    is_whole: bool

    def erase(self, is_inked: NDArray[np.bool_]) -> None:
        page = is_inked.T if self.is_upright else is_inked
        reach = pixels(HALF_THICKNESS)
        middles = np.pad(self.middles, reach, mode="edge")
        along = np.arange(len(middles)) + self.start - reach
        for offset in range(-reach, reach + 1):
            page[middles + offset, along] = False


@dataclass(frozen=True)
class TracedBox:
    box: AnswerBox
    edges: list[TracedLine]
    """Top, bottom, left and right."""
    rules: list[TracedLine]

    @property
    def bounds(self) -> Rectangle:
        top, bottom, left, right = (edge.middles / PIXELS_PER_POINT for edge in self.edges)
        return Rectangle(left.min(), top.min(), right.max(), bottom.max())

    def shifts_along_top(self, columns: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """How many pixels down and to the right of its place the top edge lies, at each of those columns."""
        top, _, left, right = self.edges
        printed = self.box.rectangle
        along = np.clip(columns - top.start, 0, len(top.middles) - 1)
        at_ends = [left.middles[0] - pixels(printed.left), right.middles[0] - pixels(printed.right)]
        across = np.interp(along, [0, len(top.middles)], at_ends).round().astype(np.intp)
        return top.middles[along] - pixels(printed.top), across


def trace_box(ink: Ink, box: AnswerBox) -> TracedBox:
    left, top, right, bottom = box.rectangle
    sides = [(left, top, right, top), (left, bottom, right, bottom)]
    sides += [(left, top, left, bottom), (right, top, right, bottom)]
    edges = [trace_line(ink, Rectangle(*side)) for side in sides]
    rules = [trace_line(ink, Rectangle(left, y, right, y)) for y in box.rules]
    return TracedBox(box, edges, rules)


def trace_line(ink: Ink, line: Rectangle) -> TracedLine:
    """`line` has no width, or no height."""
    is_upright = line.left == line.right
    if is_upright:
        ink, line = ink.T, Rectangle(line.top, line.left, line.bottom, line.right)
    start, end = pixels(line.left), pixels(line.right)
    first_row = pixels(line.top - FURTHEST_OFF)
    strip = ink[first_row : pixels(line.top + FURTHEST_OFF) + 1, start:end]

    pieces = np.array_split(strip, max(1, (end - start) // pixels(PIECE)), axis=1)
    # A printed line is dark all along a piece, and writing is not.
    darkness = np.array([_lower_quartile(piece) for piece in pieces])
    rows = _darkest_path(darkness)
    is_seen = darkness[np.arange(len(pieces)), rows] - _lower_quartile(darkness) > FAINTEST_INK / 2

    piece_middles = (np.arange(len(pieces)) + 0.5) * (end - start) / len(pieces)
    middles = np.interp(np.arange(end - start), piece_middles, rows).round().astype(np.intp)
    return TracedLine(is_upright, start, middles + first_row, _is_whole(is_seen))


def _lower_quartile(rows: Ink) -> Ink:
    return np.sort(rows, axis=1)[:, rows.shape[1] // 4]


def _darkest_path(darkness: Ink) -> list[int]:
    """A row for each piece, near that of the piece before, with the most ink in all."""
    rows = np.arange(darkness.shape[1])
    steps = np.abs(rows[:, None] - rows[None, :])
    costs = np.where(steps <= pixels(SHARPEST_BEND), 0.005 * steps**2, np.inf)
    totals = darkness[0]
    came_from = []
    for piece in darkness[1:]:
        choices = totals[None, :] - costs
        came_from.append(choices.argmax(axis=1))
        totals = choices.max(axis=1) + piece
    path = [int(totals.argmax())]
    for earlier in reversed(came_from):
        path.append(int(earlier[path[-1]]))
    return path[::-1]


def _is_whole(is_seen: NDArray[np.bool_]) -> bool:
    gap = 0
    for piece_is_seen in is_seen:
        gap = 0 if piece_is_seen else gap + 1
        if gap > LONGEST_GAP:
            return False
    return bool(is_seen.mean() >= LEAST_SEEN)
