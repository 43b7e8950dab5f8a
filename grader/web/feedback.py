"""A student's results in an assignment, as her link and her printed sheet show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.models import NEEDS_REVIEW, UNGRADED, Assignment, Item, Response, Student
from grader.services.reports import gradebook
from grader.services.second_reader import flags
from grader.web.explanation import Explanation, explainable


@dataclass(frozen=True)
class Part:
    item: Item
    cell: gradebook.Cell
    explanation: Explanation | None

    @property
    def is_pending(self) -> bool:
        """A mark that the grader doubts is not shown as final. One that she has seen and questioned stays."""
        return self.cell.status in UNGRADED or (self.cell.status in NEEDS_REVIEW and not self._was_shown)

    @property
    def _was_shown(self) -> bool:
        if not self.explanation:
            return False
        response, assignment = self.explanation.response, self.item.assignment
        if response.appealed_at:
            return True
        caution = assignment.caution
        if assignment.released_caution is not None:
            caution = min(caution, assignment.released_caution)
        return assignment.is_released and response.is_beyond_doubt(caution) and not flags.reasons(response)


@dataclass(frozen=True)
class Sheet:
    book: gradebook.Gradebook
    row: gradebook.Row
    parts: list[Part]

    @property
    def is_pending(self) -> bool:
        return any(part.is_pending for part in self.parts)


def sheets(assignment: Assignment, students: Sequence[Student] | None = None) -> list[Sheet]:
    book = gradebook.build(assignment, students)
    responses = Response.objects.filter(item__in=book.items, is_current=True)
    responses = responses if students is None else responses.filter(student__in=students)
    explained = {response.pk: Explanation(response) for response in explainable(responses)}
    return [
        Sheet(
            book,
            row,
            [
                Part(item, cell, explained.get(cell.response_id))
                for item, cell in zip(book.items, row.cells, strict=True)
                if cell.status != gradebook.NOT_GIVEN
            ],
        )
        for row in book.rows
    ]
