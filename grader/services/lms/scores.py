"""Each student's score for the LMS, or why there is none. Only what the student sees as final is sent."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db import models
from django.db.models import Max
from django.utils.translation import gettext_lazy

from grader.models import Assignment, Delivery, Response, Student
from grader.services.reports import exports, finality, gradebook


class Hold(models.TextChoices):
    NOT_RELEASED = "not released", gettext_lazy("The grades are not released.")
    OTHER_POINTS = "other points", gettext_lazy("Under Export, say what else counts in this quiz's grade.")
    EXCUSED = "excused", gettext_lazy("Excused. Mark that in the LMS yourself.")
    UNFINISHED = "unfinished", gettext_lazy("An answer is still to be graded or reviewed.")
    MISSING = "missing", gettext_lazy("An answer is missing.")


@dataclass(frozen=True)
class LmsScore:
    """With no score, it takes back whatever was sent."""

    score: Decimal | None = None
    out_of: Decimal | None = None
    comment: str = ""
    handed_in_at: datetime | None = None
    hold: Hold | None = None

    def is_in(self, delivery: Delivery) -> bool:
        return (self.score, self.out_of, self.comment) == (delivery.score, delivery.out_of, delivery.comment)


def of_assignment(assignment: Assignment, missing_is_zero: bool) -> dict[Student, LmsScore]:
    if not assignment.is_released:
        return dict.fromkeys(assignment.course.students.all(), LmsScore(hold=Hold.NOT_RELEASED))
    book = gradebook.build(assignment)
    if book.external.needs_answer:
        return {row.student: LmsScore(hold=Hold.OTHER_POINTS) for row in book.rows}
    pending = finality.pending_once_released(assignment)
    typed_here = Response.objects.filter(item__in=book.items, is_current=True, upload=None, box=None)
    handed_in = dict(typed_here.values_list("student").annotate(Max("created_at")).order_by())
    scores = {}
    for row, grade in zip(
        book.rows, exports.student_grades(book, exports.Policy(missing_is_zero)), strict=True
    ):
        if row.is_excused:
            score = LmsScore(hold=Hold.EXCUSED)
        elif row.has_ungraded or row.has_outdated or any(cell.response_id in pending for cell in row.cells):
            score = LmsScore(hold=Hold.UNFINISHED)
        elif grade.total is None or not grade.out_of:
            score = LmsScore(hold=Hold.MISSING)
        else:
            score = LmsScore(grade.total, grade.out_of, grade.feedback, handed_in.get(row.student.pk))
        scores[row.student] = score
    return scores
