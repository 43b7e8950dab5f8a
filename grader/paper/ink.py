"""Telling ink from paper and shadow."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Ink = NDArray[np.float32]
"""How much darker each pixel is than the paper around it, from 0 to 1."""

FAINTEST_INK = 0.07
DEEPEST_SHADOW = 0.3  # As a share of the brightest paper. Whatever is darker counts as ink.
RIM = 0.08  # As a share of a sheet's width.
GRAIN = 1.0  # The blur that evens out noise and the ripples of JPEG. In pixels, as are the next two.
HALO = 7
SPECK = 36
SHRINK = 4
WIDEST_STROKE = 9  # In shrunken pixels.


def measure_ink(picture: Image.Image, blur: float = 0) -> Ink:
    # Closing paints over the strokes and keeps the edges of shadows.
    small = np.asarray(picture.reduce(SHRINK))
    paper = spread(spread(small, WIDEST_STROKE, np.maximum), WIDEST_STROKE, np.minimum)
    paper = np.maximum(paper, np.uint8(max(1, DEEPEST_SHADOW * np.percentile(paper, 95))))
    area = (0, 0, picture.width / SHRINK, picture.height / SHRINK)
    paper_picture = Image.fromarray(paper).resize(picture.size, Image.Resampling.BILINEAR, area)
    if blur:
        picture = picture.filter(ImageFilter.GaussianBlur(blur))
    lightness = np.asarray(picture, np.float32) / np.asarray(paper_picture, np.float32)
    ink: Ink = np.clip(1 - lightness, 0, 1)
    return ink


def strokes(ink: Ink) -> NDArray[np.bool_]:
    """Where there is ink, without the halo that would make a speck of dust as large as a faint digit."""
    levels = (ink * 255).astype(np.uint8)
    return (ink > FAINTEST_INK) & (levels > spread(levels, HALO, np.maximum) // 2)


def is_empty_sheet(picture: Image.Image) -> bool:
    """Whether it is light and has nothing on it, apart from a rim with shadows and punched holes."""
    width, height = picture.size
    long_edge_rim = round(RIM * min(width, height))
    short_edge_rim = long_edge_rim // 3
    across, down = (long_edge_rim, short_edge_rim) if width < height else (short_edge_rim, long_edge_rim)
    middle = picture.crop((across, down, width - across, height - down))
    if np.median(np.asarray(middle)) < 128:
        return False
    return most_in_one_place(strokes(measure_ink(middle, blur=GRAIN)), side=60) < SPECK


def spread(levels: NDArray[np.uint8], side: int, choose: np.ufunc) -> NDArray[np.uint8]:
    """The maximum or minimum of the square around each pixel. Pillow's rank filters are far slower."""
    height, width = levels.shape
    padded = np.pad(levels, side // 2, mode="edge")
    rows = reduce(choose, [padded[shift : shift + height] for shift in range(side)])
    squares: NDArray[np.uint8] = reduce(choose, [rows[:, shift : shift + width] for shift in range(side)])
    return squares


def most_in_one_place(is_inked: NDArray[np.bool_], side: int) -> int:
    """The most inked pixels in a square of about that side. Dust is scattered, and writing is not."""
    half = side // 2
    height, width = is_inked.shape
    padded = np.pad(is_inked, ((0, 2 * half - height % half), (0, 2 * half - width % half)))
    tiles = padded.reshape(padded.shape[0] // half, half, -1, half).sum(axis=(1, 3))
    return int((tiles[1:, 1:] + tiles[1:, :-1] + tiles[:-1, 1:] + tiles[:-1, :-1]).max())
