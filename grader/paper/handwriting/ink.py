"""Telling the writing in a box from its paper, its ruled lines and its frame."""

import io
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.errors import InputError

WIDTH = 1400  # Boxes span the page, so this is about 200 dpi. The sizes below are pixels at this width.
TALLEST = 2 * WIDTH
WIDEST_STROKE = 25
FAINTEST_INK = 200  # Paper is 255.
FAINTEST_RULE = 235
SHORTEST_RULE = 150  # Longer than a dash or the bar of a fraction.
SHORTEST_FRAME = 50
FRAME_MARGIN = 25
SMALLEST_DOT = 6  # In area.

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Ink:
    shades: Grey  # The picture on evenly white paper.
    mask: Mask  # Where the writing is.


def find_ink(picture: bytes) -> Ink:
    shades = _on_white_paper(_decoded(picture))
    shades = _without_rules(shades)
    mask = (shades < FAINTEST_INK) & ~_frame(shades)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    is_large = stats[:, cv2.CC_STAT_AREA] >= SMALLEST_DOT
    return Ink(shades, mask & is_large[labels])


def _decoded(picture: bytes) -> Grey:
    try:
        image = Image.open(io.BytesIO(picture)).convert("L")
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError("This answer's picture cannot be read.") from error
    scale = min(WIDTH / image.width, TALLEST / image.height)
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    return np.asarray(image.resize(size, Image.Resampling.BICUBIC))


def _on_white_paper(grey: Grey) -> Grey:
    smooth = cv2.GaussianBlur(grey, (5, 5), 0)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, _block(WIDEST_STROKE, WIDEST_STROKE))
    return np.asarray(cv2.divide(grey, paper, scale=255), np.uint8)


def _without_rules(shades: Grey) -> Grey:
    """A rule's own darkness is taken away, so a stroke that is darker survives where it crosses."""
    darkness = 255 - shades
    thickened = cv2.dilate(darkness, _block(3, 3))  # Straightened paper is never quite level.
    rules = cv2.morphologyEx(thickened, cv2.MORPH_OPEN, _block(1, SHORTEST_RULE))
    on_rule = rules > 255 - FAINTEST_RULE
    left = np.where(on_rule & (darkness < rules.astype(int) + 40), 0, darkness).astype(np.uint8)
    # A copier makes rules as black as ink. Then a stroke is joined up again from above and below.
    bridged = cv2.morphologyEx(left, cv2.MORPH_CLOSE, _block(9, 1))
    return np.asarray(255 - np.where(on_rule, np.minimum(bridged, darkness), darkness), np.uint8)


def _frame(shades: Grey) -> Mask:
    """The box's sides, where the cut has left them in the picture."""
    thickened = cv2.dilate((shades < FAINTEST_RULE).astype(np.uint8), _block(9, 3))
    upright = cv2.morphologyEx(
        thickened, cv2.MORPH_OPEN, _block(max(SHORTEST_FRAME, len(shades) * 2 // 3), 1)
    )
    upright[:, FRAME_MARGIN:-FRAME_MARGIN] = 0
    return np.asarray(upright, bool)


def _block(height: int, width: int) -> Grey:
    return np.ones((height, width), np.uint8)
