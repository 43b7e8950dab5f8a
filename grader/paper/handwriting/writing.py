"""Telling the writing in a box's picture from its ruled lines, its frame and its question."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.errors import InputError
from grader.paper.ink import measure_ink, spread
from grader.paper.layout import Rectangle

# In pixels, at the scale of a straightened page.
LARGEST_PICTURE = (1600, 2200)
SHORTEST_RULE = 121  # Longer than a dash or the bar of a fraction.
RULE_DRIFT = 5  # How far a rule may rise over that length: straightened paper is never quite level.
WIDEST_CROSSING = 11
FRAME_MARGIN = 0.12  # The frame's sides are within this share of the width from either edge.

# In darkness, from 0 for paper to 255.
FAINTEST_RULE = 18
FAINTEST_STROKE = 30
DARKER_THAN_RULE = 45

Levels = NDArray[np.uint8]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Writing:
    darkness: Levels
    is_inked: Mask
    frame: Rectangle  # The whole picture, if no frame is seen.


def find_writing(picture: bytes) -> Writing:
    darkness = (measure_ink(_decoded(picture)) * 255).astype(np.uint8)
    rules = _level_lines(darkness)
    uprights = _level_lines(darkness.T).T
    margin = round(FRAME_MARGIN * darkness.shape[1])
    uprights[:, margin:-margin] = 0
    # A printed line is uneven, so ink on one counts only where it leads to ink that is clear of them all.
    is_printed = spread(np.maximum(rules, uprights), 3, np.maximum) > FAINTEST_RULE
    is_clear = (darkness > FAINTEST_STROKE) & ~is_printed
    is_reached = _down(is_clear.astype(np.uint8), WIDEST_CROSSING, np.maximum) > 0
    darkness = np.where(is_printed & ~is_reached, np.uint8(0), _without(rules, darkness))
    return Writing(darkness, darkness > FAINTEST_STROKE, _frame(uprights > FAINTEST_RULE, margin))


def _frame(is_upright: Mask, margin: int) -> Rectangle:
    height, width = is_upright.shape
    rows = np.flatnonzero(is_upright[:, :margin].any(1) & is_upright[:, -margin:].any(1))
    if not len(rows):
        return Rectangle(0, 0, width, height)
    columns = np.flatnonzero(is_upright[rows].any(0))
    return Rectangle(columns[0], rows[0], columns[-1], rows[-1])


def _decoded(picture: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(picture)).convert("L")
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError("This answer's picture cannot be read.") from error
    image.thumbnail(LARGEST_PICTURE)
    return image


def _level_lines(darkness: Levels) -> Levels:
    """How dark each long horizontal line is, on it and just beside it."""
    thickened = _down(darkness, RULE_DRIFT, np.maximum).T
    return _down(_down(thickened, SHORTEST_RULE, np.minimum), SHORTEST_RULE, np.maximum).T


def _without(level_lines: Levels, darkness: Levels) -> Levels:
    """Where a stroke crosses a line, it is kept if it is the darker, or if it goes on above and below."""
    is_line = (level_lines > FAINTEST_RULE) & (darkness < level_lines.astype(np.int16) + DARKER_THAN_RULE)
    left = np.where(is_line, np.uint8(0), darkness)
    bridged = _down(_down(left, WIDEST_CROSSING, np.maximum), WIDEST_CROSSING, np.minimum)
    return np.where(is_line, np.minimum(bridged, darkness), darkness)


def _down(levels: Levels, length: int, choose: np.ufunc) -> Levels:
    """The maximum or minimum of that many pixels of a column, around each. The reach doubles at each pass."""
    chosen = np.pad(levels, ((length // 2, length // 2), (0, 0)))
    reach = 1
    while reach < length:
        shift = min(reach, length - reach)
        chosen = choose(chosen[:-shift], chosen[shift:])
        reach += shift
    return chosen
