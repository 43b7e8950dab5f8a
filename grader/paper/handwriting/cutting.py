"""Cutting a box's picture into lines of writing, since the model reads one line at a time."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from grader.paper.handwriting.ink import Grey, Mask, find_ink

# In pixels, at the width that `ink` gives every picture.
SHORTEST_LETTER = 9
CLOSEST_LINES = 30
ROW_BLUR = 6
PADDING = 8
SHORTEST_PIECE = 40

VALLEY = 0.5  # Between two lines, the ink thins to this share of the lighter one's.
FULL = 0.75  # A line that ends this far across the box had no room for another word.
LONGEST_PIECE = 16  # Times its height. The model squashes every picture to a square.


@dataclass(frozen=True)
class WrittenLine:
    pieces: list[Grey]  # From left to right, each short enough for the model.
    is_full: bool


def lines(picture: bytes) -> list[WrittenLine]:
    """From top to bottom, and the same every time. Empty lines are left out: the model invents text for them."""
    ink = find_ink(picture)
    found = []
    for mask in _line_masks(ink.mask):
        with_soft_edges = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
        shades = np.where(with_soft_edges, ink.shades, 255).astype(np.uint8)
        columns = np.flatnonzero(mask.any(0))
        is_full = bool(columns[-1] > FULL * mask.shape[1])
        found.append(WrittenLine(_pieces(shades, mask), is_full))
    return found


def _line_masks(mask: Mask) -> list[Mask]:
    """Each stroke goes whole to its nearest line, so that a tail is not cut off and read with the next line."""
    count, labels, stats, centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    is_letter = stats[:, cv2.CC_STAT_HEIGHT] >= SHORTEST_LETTER
    is_letter[0] = False  # The paper.
    middles = _line_middles(is_letter[labels])
    if not middles:
        return []
    nearest_line = np.abs(np.arange(len(mask))[:, None] - middles).argmin(1)
    line_of_pixel = np.full(mask.shape, -1, np.int16)
    for stroke in range(1, count):
        left, top, width, height, _ = stats[stroke]
        window = np.s_[top : top + height, left : left + width]
        centre = round(centres[stroke][1])
        if not is_letter[stroke] and not _is_beside_a_letter(is_letter[labels[_around(window)]]):
            continue
        joins_two_lines = sum(top <= middle < top + height for middle in middles) > 1
        line = nearest_line[top : top + height, None] if joins_two_lines else nearest_line[centre]
        line_of_pixel[window] = np.where(labels[window] == stroke, line, line_of_pixel[window])
    masks = [line_of_pixel == line for line in range(len(middles))]
    return [line_mask for line_mask in masks if is_letter[labels[line_mask]].any()]


def _around(window: tuple[slice, slice]) -> tuple[slice, slice]:
    rows, columns = window
    return np.s_[max(0, rows.start - 15) : rows.stop + 15, max(0, columns.start - 40) : columns.stop + 40]


def _is_beside_a_letter(letters: Mask) -> bool:
    return bool(letters.any())


def _line_middles(letters: Mask) -> list[int]:
    """The rows where ink peaks, with a valley between each and the next."""
    ink_by_row = letters.sum(1, dtype=np.float32)[:, None]
    profile = cv2.GaussianBlur(ink_by_row, (1, 0), sigmaX=ROW_BLUR, sigmaY=ROW_BLUR).ravel()
    middles: list[int] = []
    for row in np.argsort(-profile, kind="stable").tolist():
        if letters[row].any() and all(_are_apart(profile, row, middle) for middle in middles):
            middles.append(row)
    return sorted(middles)


def _are_apart(profile: np.ndarray, row: int, heavier_row: int) -> bool:
    top, bottom = sorted((row, heavier_row))
    return bool(bottom - top >= CLOSEST_LINES and profile[top:bottom].min() < VALLEY * profile[row])


def _pieces(shades: Grey, mask: Mask) -> list[Grey]:
    rows = np.flatnonzero(mask.any(1))
    columns = np.flatnonzero(mask.any(0))
    line = np.s_[rows[0] : rows[-1] + 1]
    height = max(SHORTEST_PIECE, rows[-1] + 1 - rows[0])
    pieces = []
    for start, end in _spans(columns.tolist(), LONGEST_PIECE * height):
        pieces.append(_framed(shades[line, start:end]))
    return pieces


def _spans(columns: list[int], longest: int) -> list[tuple[int, int]]:
    """Inked columns, halved at the widest gap near the middle until each part is short enough."""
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


def _framed(piece: Grey) -> Grey:
    """With a margin, and with pencil made as dark as pen."""
    darkest = min(int(piece.min()), 254)
    stretched = (piece.astype(np.float32) - darkest) * 255 / (255 - darkest)
    return np.pad(stretched.astype(np.uint8), PADDING, constant_values=255)
