"""Cutting a box's picture into lines of writing, since the model reads one line at a time."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grader.paper.handwriting.strokes import Stroke, find_strokes
from grader.paper.handwriting.writing import Levels, Mask, Writing, find_writing
from grader.paper.ink import spread

# In pixels, at the scale of a straightened page, where the rules are 65 apart.
SMALLEST_DOT = 6
SHORTEST_LETTER = 10
CLOSEST_LINES = 30
SMOOTHED_ROWS = 25
BESIDE_ROWS = 12
BESIDE_COLUMNS = 40
SHORTEST_PIECE = 36
PADDING = 8
PAST_THE_FRAME = 45

FAINTEST_CORE = 45  # In darkness. JPEG's ripples around print are fainter.
VALLEY = 0.5  # Between two lines, the ink thins to this share of the lighter one's.
FULL = 0.8  # A line that ends this far across the box had no room for another word.
LONGEST_PIECE = 16  # Times its height. The model squashes every picture to a square.


@dataclass(frozen=True)
class WrittenLine:
    pieces: list[Levels]  # Dark on white, from left to right, each short enough for the model.
    is_full: bool


def lines(picture: bytes) -> list[WrittenLine]:
    """From top to bottom, and the same every time. The model invents text for an empty line, so none is."""
    writing = find_writing(picture)
    strokes = find_strokes(writing.is_inked, SMALLEST_DOT)
    strokes = [stroke for stroke in strokes if _is_answer(stroke, writing)]
    found = []
    for is_line in _line_masks(strokes, writing.is_inked.shape):
        with_soft_edges = spread(is_line.astype(np.uint8), 3, np.maximum)
        pieces = _pieces(writing.darkness * with_soft_edges, is_line)
        last_column = np.flatnonzero(is_line.any(0))[-1]
        found.append(WrittenLine(pieces, is_full=bool(last_column > FULL * is_line.shape[1])))
    return found


def _is_answer(stroke: Stroke, writing: Writing) -> bool:
    """A picture of writing that runs outside also holds the question, and may hold holes and corner marks."""
    frame = writing.frame
    row = stroke.rows.mean()
    column = stroke.columns.mean()
    if row < frame.top or column < frame.left - PAST_THE_FRAME:
        return False
    if row > frame.bottom and column > frame.right + PAST_THE_FRAME:
        return False
    return bool(writing.darkness[stroke.rows, stroke.columns].max() >= FAINTEST_CORE)


def _line_masks(strokes: list[Stroke], shape: tuple[int, ...]) -> list[Mask]:
    """A stroke goes whole to its nearest line, so that its tail is not read with the next one."""
    is_letter = np.zeros(shape, bool)
    for stroke in strokes:
        is_letter[stroke.rows, stroke.columns] = stroke.height >= SHORTEST_LETTER
    middles = _line_middles(is_letter)
    if not middles:
        return []
    nearest_line = np.abs(np.arange(shape[0])[:, None] - middles).argmin(1)
    line_of_pixel = np.full(shape, -1, np.int16)
    for stroke in strokes:
        if _is_near(stroke, is_letter):  # A dot or a dash by itself is dust.
            joins_two_lines = sum(stroke.rows[0] <= middle <= stroke.rows[-1] for middle in middles) > 1
            rows = stroke.rows if joins_two_lines else round(stroke.rows.mean())
            line_of_pixel[stroke.rows, stroke.columns] = nearest_line[rows]
    masks = [line_of_pixel == line for line in range(len(middles))]
    return [is_line for is_line in masks if is_letter[is_line].any()]


def _is_near(stroke: Stroke, is_letter: Mask) -> bool:
    top = max(0, stroke.rows[0] - BESIDE_ROWS)
    bottom = stroke.rows[-1] + BESIDE_ROWS
    left = max(0, stroke.columns.min() - BESIDE_COLUMNS)
    right = stroke.columns.max() + BESIDE_COLUMNS
    return bool(is_letter[top:bottom, left:right].any())


def _line_middles(is_letter: Mask) -> list[int]:
    """The rows where the ink peaks, with a valley between each and the next."""
    ink_by_row = is_letter.sum(1)
    smoothed = np.convolve(np.pad(ink_by_row, SMOOTHED_ROWS // 2), np.hanning(SMOOTHED_ROWS), "valid")
    middles: list[int] = []
    for row in np.argsort(-smoothed, kind="stable").tolist():
        if ink_by_row[row] and all(_are_apart(smoothed, row, middle) for middle in middles):
            middles.append(row)
    return sorted(middles)


def _are_apart(ink_by_row: NDArray[np.floating], row: int, heavier_row: int) -> bool:
    top, bottom = sorted((row, heavier_row))
    return bottom - top >= CLOSEST_LINES and bool(ink_by_row[top:bottom].min() < VALLEY * ink_by_row[row])


def _pieces(darkness: Levels, is_line: Mask) -> list[Levels]:
    rows = np.flatnonzero(is_line.any(1))
    columns = np.flatnonzero(is_line.any(0)).tolist()
    line = darkness[rows[0] : rows[-1] + 1]
    longest = LONGEST_PIECE * max(SHORTEST_PIECE, len(line))
    return [_on_white(line[:, start:end]) for start, end in _spans(columns, longest)]


def _spans(columns: list[int], longest: int) -> list[tuple[int, int]]:
    """The inked columns, halved at the widest gap near the middle until each part is short enough."""
    start = columns[0]
    end = columns[-1] + 1
    if end - start <= longest:
        return [(start, end)]
    quarter = (end - start) // 4
    gaps = {}
    for index, (before, after) in enumerate(pairwise(columns), start=1):
        if after > start + quarter and before < end - quarter:
            gaps[index] = after - before
    cut = max(gaps, key=lambda index: gaps[index])
    return _spans(columns[:cut], longest) + _spans(columns[cut:], longest)


def _on_white(darkness: Levels) -> Levels:
    """With a margin, and with pencil made as dark as pen."""
    lightness = 255 - darkness * (255 / darkness.max())
    return np.pad(lightness.round().astype(np.uint8), PADDING, constant_values=255)
