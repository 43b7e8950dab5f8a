"""Scores, student by question. Pages, exports, feedback and the API all read their totals here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count
from django.db.models.functions import Coalesce

from grader.formats.amounts import rounded
from grader.models import NEEDS_REVIEW, UNGRADED, Assignment, Item, Response, Status, Student

MISSING = "missing"
_NOTES = {MISSING: MISSING} | {
    its.value: its.label.lower() for its in (*UNGRADED, Status.FLAGGED, Status.EXCUSED)
}


class Cell(NamedTuple):
    status: str = MISSING
    score: Decimal | None = None
    response_id: int | None = None
    blank: bool = False

    @property
    def note(self) -> str:
        """What a reader should know before trusting the score."""
        return _NOTES.get(self.status) or ("blank" if self.blank else "")


@dataclass(frozen=True)
class Row:
    student: Student
    cells: list[Cell]
    is_excused: bool  # From the whole assignment, or from every question of it.
    auto_points: Decimal | None  # None unless they count.
    total: Decimal | None  # None, not zero, for a student with no score at all.
    is_scaled: bool  # Up to the full points, for an excused question.
    lacks_auto_points: bool

    @property
    def has_missing(self) -> bool:
        return not self.is_excused and (
            self.lacks_auto_points or any(its.status == MISSING for its in self.cells)
        )

    @property
    def has_ungraded(self) -> bool:
        return not self.is_excused and any(its.status in UNGRADED for its in self.cells)

    @property
    def has_unreviewed(self) -> bool:
        return not self.is_excused and any(its.status in NEEDS_REVIEW for its in self.cells)

    @property
    def note(self) -> str:
        if self.is_excused:
            return "excused"
        if self.total is None:
            return "not graded yet" if self.has_ungraded else MISSING
        notes = {
            "incomplete": self.has_missing or self.has_ungraded,
            "to review": self.has_unreviewed,
            "scaled": self.is_scaled,
        }
        return ", ".join(note for note, applies in notes.items() if applies)


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    items: list[Item]  # Those that count.
    points: Decimal
    rows: list[Row]

    @property
    def differs_from_full_marks(self) -> bool:
        return self.assignment.full_marks not in (None, self.points)

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict(Counter(cell.status for row in self.rows if not row.is_excused for cell in row.cells))


def build(assignment: Assignment, students: Sequence[Student] | None = None) -> Gradebook:
    """For the whole course, unless some `students` are given."""
    items = list(assignment.items.filter(is_dropped=False).select_related("question", "rubric"))
    responses = Response.objects.filter(item__in=items)
    responses = responses.filter(student=students[0]) if students and len(students) == 1 else responses
    found = responses.with_status().values_list(
        "student",
        "item",
        "pk",
        "status",
        Coalesce("decision__score", "suggestion__score"),
        "suggestion__verdict",
    )
    cells = {
        (student, item): Cell(
            status, None if status in (Status.EXCUSED, *UNGRADED) else score, pk, verdict == "blank"
        )
        for student, item, pk, status, score, verdict in found
    }
    standings = {
        its[0]: its[1:] for its in assignment.standings.values_list("student", "is_excused", "auto_points")
    }
    points = [item.rubric.points for item in items]
    auto_possible = assignment.auto_points if assignment.adds_auto_points else Decimal(0)
    rows = [
        _row(
            student,
            [cells.get((student.pk, item.pk), Cell()) for item in items],
            points,
            auto_possible,
            *standings.get(student.pk, (False, None)),
        )
        for student in (assignment.course.students.all() if students is None else students)
    ]
    return Gradebook(assignment, items, sum(points, auto_possible), rows)


def _row(
    student: Student,
    cells: list[Cell],
    points: Sequence[Decimal],
    auto_possible: Decimal,
    is_excused: bool,
    auto_points: Decimal | None,
) -> Row:
    auto_points = auto_points if auto_possible else None
    possible = sum(points, auto_possible)
    waived = sum(its for cell, its in zip(cells, points, strict=True) if cell.status == Status.EXCUSED)
    is_excused = is_excused or bool(waived and waived == possible)
    scores = [score for score in (*(cell.score for cell in cells), auto_points) if score is not None]
    total = sum(scores, Decimal(0)) if scores and not is_excused else None
    if total is not None and waived:
        total = rounded(total * possible / (possible - waived))
    lacks_auto_points = bool(auto_possible) and auto_points is None
    return Row(student, cells, is_excused, auto_points, total, bool(waived), lacks_auto_points)


@dataclass(frozen=True)
class CourseRow:
    student: Student
    rows: list[Row]  # One for each assignment.
    total: Decimal | None
    possible: Decimal  # Of the assignments in which the student has a total.


def build_course(
    assignments: Sequence[Assignment], students: Sequence[Student]
) -> tuple[list[Gradebook], list[CourseRow]]:
    books = [book for assignment in assignments if (book := build(assignment, students)).items]
    course_rows = []
    for at, student in enumerate(students):
        counted = [(total, book.points) for book in books if (total := book.rows[at].total) is not None]
        earned = sum((total for total, _ in counted), Decimal(0)) if counted else None
        possible = sum((points for _, points in counted), Decimal(0))
        course_rows.append(CourseRow(student, [book.rows[at] for book in books], earned, possible))
    return books, course_rows


def tally(assignment: Assignment) -> dict[int, Counter[str]]:
    """For each item, how many answers are in each status."""
    counts: dict[int, Counter[str]] = {}
    responses = Response.objects.filter(item__assignment=assignment).with_status()
    for item, status, count in responses.values_list("item", "status").annotate(count=Count("pk")).order_by():
        counts.setdefault(item, Counter())[status] = count
    return counts
