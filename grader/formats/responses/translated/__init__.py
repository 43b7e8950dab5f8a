"""Exports in any language, known by their shape: the order of their columns, and what the cells hold.

Each function here gives the roles of the export's own columns, or nothing if the table has another shape.
"""

from collections.abc import Callable

from grader.formats.columns import ColumnRole, has_all, has_heading
from grader.formats.responses.grid import Grid
from grader.formats.responses.layouts import LAYOUTS, PLAIN_WIDE, Layout
from grader.formats.responses.translated import forms, lms, moodle

_SHAPES: dict[str, Callable[[Grid], dict[int, ColumnRole]]] = {
    "canvas_classic": lms.canvas_classic,
    "canvas_new_quizzes": lms.canvas_new_quizzes,
    "blackboard_wide": lms.blackboard_wide,
    "blackboard_long": lms.blackboard_long,
    "d2l_attempt_details": lms.brightspace,
    "microsoft_forms": forms.microsoft,
    "google_forms": forms.google_download,
    "moodle_responses": moodle.responses,
    "google_sheets": forms.google_sheet,
}


def detect_layout(grid: Grid, by_headings: Layout, is_chosen: bool) -> tuple[Layout, dict[int, ColumnRole]]:
    """The layout, and the roles that come from its shape. An export with English headings has none."""
    for key in _candidate_layouts(grid, by_headings, is_chosen):
        if roles := _SHAPES[key](grid):
            return LAYOUTS[key], roles
    # Microsoft Forms can head its first columns in one language, and its scores in another.
    score = by_headings.rules.get(ColumnRole.SCORE, "")
    if by_headings.key == "microsoft_forms" and not has_heading(grid.headings, score):
        return by_headings, forms.microsoft_score_columns(grid)
    return by_headings, {}


def _candidate_layouts(grid: Grid, layout: Layout, is_chosen: bool) -> list[str]:
    if is_chosen:
        is_translated = layout.key in _SHAPES and not has_all(grid.headings, layout.signature)
        return [layout.key] if is_translated else []
    if layout.key == "google_sheets":  # Its signature is only the first heading, which a download has too.
        return ["google_forms", "google_sheets"]
    if layout.key == "canvas_classic" and not has_heading(grid.headings, "submitted"):
        return [layout.key]  # A translation can leave "section_id" as it is.
    if layout.key == "microsoft_forms" and not has_heading(grid.headings, "completiontime"):
        return [layout.key]  # Not all of its translated headings are known.
    # No export has a column headed "student", so that table is the teacher's own.
    if not layout.homemade or has_heading(grid.headings, "student"):
        return []
    return [key for key in _SHAPES if key != "google_sheets" or layout is PLAIN_WIDE]
