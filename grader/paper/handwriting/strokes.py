"""Grouping inked pixels into the strokes that they form."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.paper.handwriting.writing import Mask


@dataclass(frozen=True)
class Stroke:
    """Pixels that touch one another, from top to bottom."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]

    @property
    def height(self) -> int:
        return int(self.rows[-1] - self.rows[0]) + 1


def find_strokes(is_inked: Mask, smallest: int) -> list[Stroke]:
    """Each row's runs of ink are joined to those that they touch in the row above."""
    edges = np.diff(is_inked.astype(np.int8), axis=1, prepend=0, append=0)
    rows, starts = np.nonzero(edges == 1)
    ends = np.nonzero(edges == -1)[1]
    # Counted along the rows laid end to end, so that one search finds the runs above every run.
    row_length = is_inked.shape[1] + 2
    first_above = np.searchsorted(rows * row_length + ends, (rows - 1) * row_length + starts)
    end_above = np.searchsorted(rows * row_length + starts, (rows - 1) * row_length + ends, side="right")
    joined_to = list(range(len(rows)))
    for run, (first, end) in enumerate(zip(first_above.tolist(), end_above.tolist(), strict=True)):
        for above in range(first, end):
            joined_to[_root(joined_to, above)] = _root(joined_to, run)

    stroke_of_run = np.array([_root(joined_to, run) for run in range(len(rows))], np.intp)
    stroke_of_pixel = np.repeat(stroke_of_run, ends - starts)
    pixel_rows, pixel_columns = np.nonzero(is_inked)
    by_stroke = np.argsort(stroke_of_pixel, kind="stable")
    boundaries = np.flatnonzero(np.diff(stroke_of_pixel[by_stroke])) + 1
    strokes = []
    for pixels in np.split(by_stroke, boundaries):
        if len(pixels) >= smallest:
            strokes.append(Stroke(pixel_rows[pixels], pixel_columns[pixels]))
    return strokes


def _root(joined_to: list[int], run: int) -> int:
    while joined_to[run] != run:
        joined_to[run] = joined_to[joined_to[run]]
        run = joined_to[run]
    return run
