"""Finding the corner marks: a dot inside a ring, which no punched hole or staple looks like."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.paper.ink import Ink

# The width of a mark's bands in pixels, from a page far away to one that fills the picture.
BAND_WIDTHS = np.geomspace(2.6, 12, 18)
# The circles to try around a centre: the radius in bands, and whether it is dark.
CIRCLES = [(1.5, False), (2.5, True), (3.8, False)]
# Opposite sides come first, since they rule most places out. The diagonals rule out a QR code's squares.
ANGLES = np.radians([first + turn for first in (0, 45, 22.5, 67.5) for turn in (0, 180, 90, 270)])
DARK = 0.35
LEAST_CONTRAST = 0.15
MOST_MARKS = 12


@dataclass(frozen=True)
class CornerMark:
    x: float
    y: float
    band_width: float


def find_corner_marks(ink: Ink) -> list[CornerMark]:
    """The clearest first."""
    border = math.ceil(4 * BAND_WIDTHS[-1])
    padded = np.pad(ink, border)
    dark_places = np.flatnonzero(padded > DARK)
    found = []
    for band_width in BAND_WIDTHS:
        places, contrasts = _centres(padded, dark_places, band_width)
        rows, columns = np.divmod(places, padded.shape[1])
        widths = np.full(len(places), band_width)
        found.append(np.column_stack([columns - border + 0.5, rows - border + 0.5, widths, contrasts]))
    return _merge(np.concatenate(found))


def _centres(ink: Ink, places: NDArray[np.intp], band_width: float) -> tuple[NDArray[np.intp], Ink]:
    """The places at which every dark point of a mark is darker than every light one, and by how much."""
    levels = ink.ravel()
    palest_dark = levels[places]
    darkest_light = np.zeros_like(palest_dark)
    for angle in ANGLES:
        for bands, is_dark in CIRCLES:
            radius = bands * band_width
            step = round(radius * math.sin(angle)) * ink.shape[1] + round(radius * math.cos(angle))
            if is_dark:
                palest_dark = np.minimum(palest_dark, levels[places + step])
            else:
                darkest_light = np.maximum(darkest_light, levels[places + step])
            fits = palest_dark - darkest_light > LEAST_CONTRAST
            places, palest_dark, darkest_light = places[fits], palest_dark[fits], darkest_light[fits]
    return places, palest_dark - darkest_light


def _merge(centres: NDArray[np.float64]) -> list[CornerMark]:
    """Each row has x, y, band width and contrast. A mark is found at several pixels and widths."""
    marks: list[CornerMark] = []
    while len(centres) and len(marks) < MOST_MARKS:
        x, y, band_width, _ = centres[centres[:, 3].argmax()]
        is_same = np.hypot(centres[:, 0] - x, centres[:, 1] - y) < 3 * band_width
        mean = np.average(centres[is_same, :3], axis=0, weights=centres[is_same, 3])
        marks.append(CornerMark(*map(float, mean)))
        centres = centres[~is_same]
    return marks
