"""The cells of the big tables. A template takes seconds over 15,000 of them, so they are joined here."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from grader.engine.results import Label
from grader.models import Status, Student
from grader.services.reports.gradebook import NOT_GIVEN, Cell, GradebookRow
from grader.services.reports.insight import IdeaSummary
from grader.web.filters import LABEL_NAMES, points

_SIGNS = {Label.EXPRESSED: "✓", Label.UNADDRESSED: "–", Label.CONTRADICTED: "✕"}
_HEAT: dict[str | None, str] = {None: "<td></td>"} | {
    label: f'<td class="{label}"><span role="img" aria-label="{LABEL_NAMES[label]}">{sign}</span></td>'
    for label, sign in _SIGNS.items()
}


class ScoreCells:
    """Only numbers and our own words go into these, never a user's text."""

    def __init__(self) -> None:
        self._before, self._after = reverse("response", args=[0]).rsplit("0", 1)

    def __call__(self, row: GradebookRow) -> SafeString:
        return mark_safe("".join(self._cell(cell, row.student) for cell in row.cells))

    def _cell(self, cell: Cell, student: Student) -> str:
        note = " ".join(filter(None, ["✓" * (cell.status == Status.DECIDED), cell.note]))
        shown = points(cell.score) + (f" <small>{note}</small>" if note else "")
        if cell.response_id:
            shown = f'<a href="{self._before}{cell.response_id}{self._after}">{shown}</a>'
        elif cell.status != NOT_GIVEN:
            shown = f'<a href="../students/{student.pk}/#make-up">{shown}</a>'
        return f'<td class="{cell.status}">{shown}</td>'


def heat_cells(student: Student, ideas: Sequence[IdeaSummary]) -> SafeString:
    return mark_safe("".join(_HEAT[idea.labels.get(student.pk)] for idea in ideas))
