"""The cells of the big tables. A template takes seconds over 15,000 of them, so they are joined here."""

from collections.abc import Sequence
from functools import cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from grader.engine.results import Label
from grader.models import Status, Student
from grader.services.reports.gradebook import NOT_GIVEN, Cell, GradebookRow
from grader.services.reports.insight import IdeaSummary
from grader.services.reports.scheme_requirements import Need
from grader.web.feedback_wording import point_name
from grader.web.pen_grid import field_id
from grader.web.template_library import points

_SIGNS = {Label.EXPRESSED: "✓", Label.UNADDRESSED: "–", Label.CONTRADICTED: "✕"}
_SIGNS_OF_NEEDS = {Need.MISSING: "–", Need.OPTION: "○", Need.NOT_NEEDED: "·", Need.IMPLIED: "✓"}


class ScoreCells:
    """Only numbers and our own words go into these, never a user's text."""

    def __init__(self) -> None:
        # Reversing the address for each cell would be slow.
        self._before_id, _, self._after_id = reverse("response", args=[0]).rpartition("0")

    def __call__(self, row: GradebookRow) -> SafeString:
        return mark_safe("".join(self._cell(cell, row.student) for cell in row.cells))

    def _cell(self, cell: Cell, student: Student) -> str:
        note = gettext(cell.note) if cell.note else ""
        if cell.status == Status.DECIDED:
            note = f"✓ {note}".strip()
        shown = points(cell.score)
        if note:
            shown += f" <small>{note}</small>"
        if cell.response_id:
            shown = f'<a href="{self._before_id}{cell.response_id}{self._after_id}">{shown}</a>'
        elif cell.make_up and cell.is_in_pen:
            field = field_id(student.pk, cell.make_up.item_id)
            shown = f'<a href="../marks/?student={student.pk}#{field}">{shown}</a>'
        elif cell.status != NOT_GIVEN:
            shown = f'<a href="../students/{student.pk}/#make-up">{shown}</a>'
        return f'<td class="{cell.status}">{shown}</td>'


def heat_cells(student: Student, ideas: Sequence[IdeaSummary]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_heat_cell(idea.labels.get(student.pk), language) for idea in ideas))


@cache
def _heat_cell(judged: tuple[Label, Need | None] | None, language: str) -> str:
    """`language` is the one in force. It keeps each language's cells apart in the cache."""
    if judged is None:
        return "<td></td>"
    label, need = judged
    style: str = label
    sign = _SIGNS[label]
    if label == Label.UNADDRESSED and need:
        style = need
        sign = _SIGNS_OF_NEEDS[need]
    cell = '<td class="{}"><span role="img" aria-label="{}">{}</span></td>'
    return format_html(cell, style, point_name(label, need), sign)
