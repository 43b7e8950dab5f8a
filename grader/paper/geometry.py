"""The ways in which a page could lie in a picture, and straightening it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.paper.codes import PageCode
from grader.paper.corners import CornerMark
from grader.paper.layout import CORNER_RADIUS, Layout, Rectangle

Position = tuple[float, float]

PIXELS_PER_POINT = 2.5  # On a straightened page.
CODE_TOLERANCE = 7  # How far a code may be from where the corner marks put it, in points.
SIZE_TOLERANCE = 1.35  # How many times larger or smaller than expected a corner mark may be.
MARKS_TRIED = 7


@dataclass(frozen=True)
class Pose:
    """A homography from points on the page to pixels of the picture."""

    matrix: NDArray[np.float64]

    @classmethod
    def through(cls, on_page: Sequence[Position], in_picture: Sequence[Position]) -> "Pose":
        equations = []
        for (x, y), (u, v) in zip(on_page, in_picture, strict=True):
            equations.append([x, y, 1, 0, 0, 0, -u * x, -u * y])
            equations.append([0, 0, 0, x, y, 1, -v * x, -v * y])
        solution = np.linalg.lstsq(np.array(equations), np.ravel(in_picture))[0]
        return cls(np.append(solution, 1).reshape(3, 3))

    def in_picture(self, position: Position) -> Position:
        u, v, depth = self.matrix @ (*position, 1)
        return u / depth, v / depth

    def on_page(self, position: Position) -> Position:
        x, y, depth = np.linalg.pinv(self.matrix) @ (*position, 1)
        return x / depth, y / depth

    def scale_at(self, position: Position) -> float:
        """Pixels to a point. It is 0 where the page would be mirrored or folded over."""
        depth = self.matrix[2] @ (*position, 1)
        if depth <= 0:
            return 0
        return math.sqrt(max(0, np.linalg.det(self.matrix) / depth**3))

    def straighten(self, picture: Image.Image, sheet: Rectangle) -> Image.Image:
        size = (pixels(sheet.right), pixels(sheet.bottom))
        matrix = self.matrix @ np.diag([1 / PIXELS_PER_POINT, 1 / PIXELS_PER_POINT, 1])
        coefficients = matrix.ravel()[:8].tolist()
        return picture.transform(
            size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR, fillcolor=255
        )


def pixels(points: float) -> int:
    return round(points * PIXELS_PER_POINT)


def region(rectangle: Rectangle) -> tuple[slice, slice]:
    """Its rows and columns on a straightened page."""
    left, top, right, bottom = (max(0, pixels(side)) for side in rectangle)
    return slice(top, bottom), slice(left, right)


def possible_poses(marks: Sequence[CornerMark], layout: Layout, code: PageCode | None) -> Iterator[Pose]:
    """Those that the marks and the code agree on. The printed lines have the last word."""
    corners = layout.corner_marks.corners()
    for four in combinations(marks[:MARKS_TRIED], 4):
        for turned in _turns(four):
            pose = Pose.through(corners, _positions(turned))
            if _fits_marks(pose, corners, turned) and (code is None or _fits_code(pose, layout, code)):
                yield pose
    if code is None:
        return
    # A staple or a thumb hides one mark, and the code stands in for it.
    for three in combinations(marks[:MARKS_TRIED], 3):
        for turned in _turns(three):
            for seen in combinations(corners, 3):
                pose = Pose.through([*seen, *layout.code.corners()], _positions(turned) + code.corners)
                if _fits_marks(pose, seen, turned) and _fits_code(pose, layout, code):
                    yield pose


def marks_of_other_sheets(marks: Sequence[CornerMark], pose: Pose, layout: Layout, number: int) -> int:
    expected = [Rectangle(x, y, x, y).grown(2 * CORNER_RADIUS) for x, y in layout.corner_marks.corners()]
    # A student's atom, a printed symbol or part of the code can look like a mark.
    expected += [layout.code, layout.name_box]
    expected += [part.rectangle for part in layout.page(number).boxes]
    expected += [part.rectangle for part in layout.page(number).texts]
    count = 0
    for mark in marks:
        position = pose.on_page((mark.x, mark.y))
        if _has_printed_size(mark, pose, position) and not any(area.holds(*position) for area in expected):
            count += 1
    return count


def _turns(marks: Sequence[CornerMark]) -> Iterator[list[CornerMark]]:
    """Clockwise, starting from each in turn."""
    middle_x, middle_y = np.mean(_positions(marks), axis=0)
    clockwise = sorted(marks, key=lambda mark: math.atan2(mark.y - middle_y, mark.x - middle_x))
    for start in range(len(clockwise)):
        yield clockwise[start:] + clockwise[:start]


def _positions(marks: Sequence[CornerMark]) -> list[Position]:
    return [(mark.x, mark.y) for mark in marks]


def _fits_marks(pose: Pose, corners: Sequence[Position], marks: Sequence[CornerMark]) -> bool:
    return all(_has_printed_size(mark, pose, corner) for corner, mark in zip(corners, marks, strict=True))


def _has_printed_size(mark: CornerMark, pose: Pose, position: Position) -> bool:
    expected = pose.scale_at(position) * CORNER_RADIUS / 3
    return expected / SIZE_TOLERANCE < mark.band_width < expected * SIZE_TOLERANCE


def _fits_code(pose: Pose, layout: Layout, code: PageCode) -> bool:
    pairs = zip(layout.code.corners(), code.corners, strict=True)
    return all(math.dist(printed, pose.on_page(seen)) < CODE_TOLERANCE for printed, seen in pairs)
