"""From the picture of a page to whose it is and its answers.

Nothing is guessed. The code says which page it is, the corner marks say how it lies, and the page counts as
placed only if every box's edges are then found where that page has them.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from PIL import Image

from grader.paper.codes import PageCode, read_codes
from grader.paper.corners import CornerMark, find_corner_marks
from grader.paper.cutting import PICTURE_MARGIN, crop, cut_boxes
from grader.paper.geometry import marks_of_other_sheets, possible_poses
from grader.paper.ink import GRAIN, is_empty_sheet, measure_ink
from grader.paper.layout import Layout
from grader.paper.lines import trace_box, trace_line
from grader.paper.pictures import as_jpeg
from grader.paper.results import CutBox, PlacedPage, Unplaced, UnplacedCause

MOST_POSES = 8
MOST_MARKS_ON_ONE_SHEET = 5  # Its own four, and a drawing that looks like one.


def place(image: Image.Image, layout_for: Callable[[str], Layout | None]) -> PlacedPage | Unplaced:
    """`image` comes from `read_page`. `layout_for` gives None for a token that it does not know."""
    codes = read_codes(image)
    if not codes:
        cause = UnplacedCause.BLANK if is_empty_sheet(image) else UnplacedCause.NO_CODE
        return Unplaced(cause, as_jpeg(image))
    if len(codes) > 1:
        return Unplaced(UnplacedCause.SEVERAL_SHEETS, as_jpeg(image))

    code = codes[0]
    layout = layout_for(code.token)
    if layout is None or not 1 <= code.page_number <= len(layout.pages):
        return Unplaced(UnplacedCause.UNKNOWN_CODE, as_jpeg(image), code.token, code.page_number)
    marks = find_corner_marks(measure_ink(image))
    outcome = _straighten_and_cut(image, marks, layout, code.page_number, code)
    if isinstance(outcome, UnplacedCause):
        return Unplaced(outcome, as_jpeg(image), code.token, code.page_number)
    return outcome


def place_as(image: Image.Image, layout: Layout, page_number: int) -> PlacedPage | Unplaced:
    """For a page that the teacher has named. If its boxes cannot be found, each answer is the whole scan.

    The only refusal is SEVERAL_SHEETS, since one student would be shown another's work.
    """
    image = image.convert("L")
    marks = find_corner_marks(measure_ink(image))
    outcome = _straighten_and_cut(image, marks, layout, page_number, None)
    whole = as_jpeg(image)
    if outcome is UnplacedCause.SEVERAL_SHEETS or len(read_codes(image)) > 1:
        return Unplaced(UnplacedCause.SEVERAL_SHEETS, whole)
    if isinstance(outcome, PlacedPage):
        return outcome
    keys = [box.key for box in layout.page(page_number).boxes]
    boxes = [CutBox(key, whole, is_blank=False, runs_outside=False) for key in keys]
    return PlacedPage("", page_number, whole, whole, boxes, is_cut=False)


def _straighten_and_cut(
    image: Image.Image, marks: Sequence[CornerMark], layout: Layout, number: int, code: PageCode | None
) -> PlacedPage | UnplacedCause:
    for pose in islice(possible_poses(marks, layout, code), MOST_POSES):
        page = pose.straighten(image, layout.sheet)
        ink = measure_ink(page, blur=GRAIN)
        boxes = [trace_box(ink, box) for box in layout.page(number).boxes]
        edges = [trace_line(ink, layout.header_line)] + [edge for box in boxes for edge in box.edges]
        if not all(edge.is_whole for edge in edges):
            continue
        if marks_of_other_sheets(marks, pose, layout, number):
            return UnplacedCause.SEVERAL_SHEETS
        return PlacedPage(
            token=code.token if code else "",
            page_number=number,
            picture=as_jpeg(page),
            name_picture=crop(page, layout.name_box.grown(PICTURE_MARGIN)),
            boxes=cut_boxes(page, ink, boxes, layout, number),
        )
    if len(marks) > MOST_MARKS_ON_ONE_SHEET:
        return UnplacedCause.SEVERAL_SHEETS
    return UnplacedCause.BOXES_NOT_FOUND
