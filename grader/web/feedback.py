"""A student's results in an assignment, as their link and their printed sheet show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext

from grader.models import UNGRADED, Assignment, Item, Response, Status, Student
from grader.services.reports import finality, gradebook
from grader.web.explanation import Explanation, explainable


@dataclass(frozen=True)
class SheetPart:
    item: Item
    cell: gradebook.Cell
    explanation: Explanation | None

    @property
    def instead_of_score(self) -> str:
        """Why a part that is not pending has no score."""
        if self.cell.status == gradebook.MISSING:
            return pgettext("no answer", "Missing")
        if self.cell.status == Status.EXCUSED:
            return pgettext("feedback", "Excused")
        return pgettext("feedback", "To review")

    @property
    def is_pending(self) -> bool:
        """A mark that the grader doubts is not shown as final. One that the student has seen stays."""
        if self.cell.status != Status.FLAGGED or not self.explanation:
            return self.cell.status in UNGRADED
        assignment = self.item.assignment
        return not finality.stays_final(self.explanation.response, assignment, assignment.is_released)


@dataclass(frozen=True)
class FeedbackSheet:
    book: gradebook.Gradebook
    row: gradebook.GradebookRow
    parts: list[SheetPart]

    @property
    def has_answers(self) -> bool:
        return any(part.explanation or part.cell.is_in_pen for part in self.parts)

    @property
    def is_on_paper(self) -> bool:
        return any(part.explanation and part.explanation.response.box_id for part in self.parts)

    @property
    def is_pending(self) -> bool:
        return any(part.is_pending for part in self.parts)


def sheets(assignment: Assignment, students: Sequence[Student] | None = None) -> list[FeedbackSheet]:
    book = gradebook.build(assignment, students)
    responses = Response.objects.filter(item__in=book.items, is_current=True)
    if students is not None:
        responses = responses.filter(student__in=students)
    explanations = {response.pk: Explanation(response) for response in explainable(responses)}
    all_sheets = []
    for row in book.rows:
        parts = []
        for item, cell in zip(book.items, row.cells, strict=True):
            if cell.status != gradebook.NOT_GIVEN:
                parts.append(SheetPart(item, cell, explanations.get(cell.response_id)))
        all_sheets.append(FeedbackSheet(book, row, parts))
    return all_sheets
