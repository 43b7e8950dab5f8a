"""Scores, student by question. Pages, exports, feedback and the API all read their totals here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext_noop

from grader.formats.amounts import rounded
from grader.models import (
    NEEDS_REVIEW,
    UNGRADED,
    Assignment,
    Item,
    MakeUp,
    Participation,
    Response,
    Status,
    Student,
    effective,
)
from grader.services.reports.external_points import ExternalPoints, ExternalScore, pool_item_ids

MISSING = "missing"
NOT_GIVEN = "not_given"  # A random pool did not draw the question for this student.
# Notes are in English, as exports and the API give them. Pages translate them.
_NOTES: dict[str, str] = {
    Status.UNREADY: gettext_noop("needs a reference answer"),
    Status.WAITING: gettext_noop("being graded"),
    Status.FAILED: gettext_noop("could not be graded"),
    Status.UNMARKED: gettext_noop("to review"),
    Status.FLAGGED: gettext_noop("to review"),
    Status.EXCUSED: gettext_noop("excused"),
    MISSING: gettext_noop("missing"),
    NOT_GIVEN: gettext_noop("not given"),
}

_CellKey = tuple[int, int]  # A student's id and an item's.


class Cell(NamedTuple):
    status: str = MISSING
    score: Decimal | None = None
    response_id: int | None = None
    blank: bool = False
    is_outdated: bool = False  # Marked out of a different maximum than the question has now.
    make_up: MakeUp | None = None
    is_remembered: bool = False  # The score is one that a teacher gave to the same answer before.
    is_unseen_paper: bool = False  # The score rests on a scan, and no teacher has looked at its picture.

    @property
    def is_in_pen(self) -> bool:
        return self.make_up is not None and self.make_up.is_in_pen and self.status == Status.DECIDED

    @property
    def note(self) -> str:
        """What a reader should know before trusting the score."""
        if self.status in _NOTES:
            return _NOTES[self.status]
        if self.make_up and not self.is_in_pen:
            return gettext_noop("make-up")
        return gettext_noop("blank") if self.blank else ""


@dataclass(frozen=True)
class GradebookRow:
    student: Student
    cells: list[Cell]
    is_excused: bool  # From the whole assignment, or from every question of it.
    auto_points: Decimal | None  # External points, never this grader's. None unless they count.
    auto_possible: Decimal
    total: Decimal | None  # None, not zero, for a student with no score at all.
    possible: Decimal  # Of the questions that the student was given.
    is_scaled: bool  # Up to those points, for an excused question.
    is_capped: bool  # The LMS gave more auto-marked points than there are.

    @property
    def lacks_auto_points(self) -> bool:
        return bool(self.auto_possible) and self.auto_points is None

    @property
    def has_missing(self) -> bool:
        if self.is_excused:
            return False
        return self.lacks_auto_points or any(cell.status == MISSING for cell in self.cells)

    @property
    def has_ungraded(self) -> bool:
        if self.is_excused:
            return False
        return any(cell.status in UNGRADED or cell.is_unseen_paper for cell in self.cells)

    @property
    def has_outdated(self) -> bool:
        return not self.is_excused and any(cell.is_outdated for cell in self.cells)

    @property
    def has_unreviewed(self) -> bool:
        return not self.is_excused and any(cell.status in NEEDS_REVIEW for cell in self.cells)

    @property
    def note(self) -> str:
        return ", ".join(self.notes)

    @property
    def notes(self) -> list[str]:
        if self.is_excused:
            return [_NOTES[Status.EXCUSED]]
        is_unfinished = self.has_ungraded or self.has_outdated
        if self.total is None:
            return [gettext_noop("not graded yet") if is_unfinished else _NOTES[MISSING]]
        notes = {
            gettext_noop("incomplete"): self.has_missing or is_unfinished,
            _NOTES[Status.FLAGGED]: self.has_unreviewed,
            gettext_noop("scaled"): self.is_scaled,
            gettext_noop("capped"): self.is_capped,
        }
        return [note for note, applies in notes.items() if applies]


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    items: list[Item]  # Those that count.
    external: ExternalPoints
    rows: list[GradebookRow]

    @property
    def points(self) -> Decimal:
        """What most students are marked out of. Each row has its own `possible`."""
        return self.external.points_graded_here + self.external.possible

    @property
    def differs_from_full_marks(self) -> bool:
        return self.assignment.full_marks not in (None, self.points)

    @cached_property
    def has_auto_points(self) -> bool:
        return bool(self.external.possible) or any(row.auto_possible for row in self.rows)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells are in each status."""
        counts: Counter[str] = Counter()
        for row in self.rows:
            if not row.is_excused:
                counts.update(cell.status for cell in row.cells)
        return dict(counts)

    def cells_by_ids(self) -> dict[_CellKey, Cell]:
        cells = {}
        for row in self.rows:
            for item, cell in zip(self.items, row.cells, strict=True):
                cells[row.student.pk, item.pk] = cell
        return cells


def build(assignment: Assignment, students: Sequence[Student] | None = None) -> Gradebook:
    """Adds up each student's scores. It covers the whole course, unless some `students` are given."""
    all_items = list(assignment.items.select_related("question", "rubric"))
    items = [item for item in all_items if not item.is_dropped]
    participations = {
        participation.student_id: participation for participation in assignment.participations.all()
    }
    external = ExternalPoints(assignment, all_items, list(participations.values()))
    book = Gradebook(assignment, items, external, rows=[])
    if students is None:
        students = list(assignment.course.students.all())
    only_student = students[0] if len(students) == 1 else None
    cells = _cells(items, participations, only_student)
    pool = pool_item_ids(participations.values())
    for student in students:
        own_cells = [cells.get((student.pk, item.pk), Cell()) for item in items]
        if pool and any(cell.make_up for cell in own_cells):
            own_cells = _without_the_rest_of_the_pool(book, own_cells, pool)
        book.rows.append(_row(book, student, own_cells, participations.get(student.pk)))
    return book


def _cells(
    items: list[Item], participations: dict[int, Participation], only: Student | None
) -> dict[_CellKey, Cell]:
    """Every cell but those that are missing. An answer replaces "not given", and a make-up replaces both."""
    max_scores = {item.pk: item.rubric.points for item in items}
    responses = Response.objects.filter(item__in=items)
    make_ups = MakeUp.objects.filter(item__in=items).select_related("teacher")
    if only:
        responses = responses.filter(student=only)
        make_ups = make_ups.filter(student=only)

    cells = {}
    for student_id, participation in participations.items():
        for item_id in participation.not_given or ():
            cells[student_id, item_id] = Cell(status=NOT_GIVEN)

    decided = set()
    rows = responses.with_status().values_list(
        "student",
        "item",
        "pk",
        "upload",
        "box",
        "status",
        effective("score"),
        "decision__rubric__points",
        "suggestion__verdict",
        "suggestion__is_remembered",
    )
    for student_id, item_id, response_id, upload_id, box_id, *grade in rows:
        status, score, decided_out_of, verdict, is_remembered = grade
        key = (student_id, item_id)
        was_not_given = key in cells
        is_from_a_file = upload_id is not None
        if was_not_given and is_from_a_file:
            continue  # From an earlier attempt, which drew other questions.
        has_decision = decided_out_of is not None
        if has_decision:
            decided.add(key)
        has_score = status not in (Status.EXCUSED, *UNGRADED)
        cell = Cell(
            status=status,
            score=score if has_score else None,
            response_id=response_id,
            blank=verdict == "blank",
            is_remembered=bool(is_remembered) and has_score and not has_decision,
            is_unseen_paper=box_id is not None and not has_decision,
        )
        cells[key] = _flag_if_outdated(cell, decided_out_of, max_scores[item_id])

    for make_up in make_ups:
        key = (make_up.student_id, make_up.item_id)
        if key not in decided:  # It holds until a teacher marks an answer that came later.
            status = Status.EXCUSED if make_up.score is None else Status.DECIDED
            cell = Cell(status=status, score=make_up.score, make_up=make_up)
            cells[key] = _flag_if_outdated(cell, make_up.out_of, max_scores[make_up.item_id])
    return cells


def _flag_if_outdated(cell: Cell, marked_out_of: Decimal | None, points: Decimal) -> Cell:
    """A mark out of a different maximum is no final grade, and one above this one is no score at all."""
    if cell.score is None or (cell.score <= points and marked_out_of in (None, points)):
        return cell
    score = cell.score if cell.score <= points else None
    return cell._replace(status=Status.FLAGGED, score=score, is_outdated=True)


def _without_the_rest_of_the_pool(book: Gradebook, cells: list[Cell], pool: set[int]) -> list[Cell]:
    """A student who was absent makes up as many points as the others were given, not the whole pool."""
    shortened = []
    points = Decimal(0)
    for item, cell in zip(book.items, cells, strict=True):
        if cell.status == NOT_GIVEN or (cell.status == MISSING and item.pk in pool):
            shortened.append(Cell(NOT_GIVEN))
        else:
            shortened.append(cell)
            points += item.rubric.points
    return shortened if points >= book.external.points_graded_here else cells


def _row(
    book: Gradebook, student: Student, cells: list[Cell], participation: Participation | None
) -> GradebookRow:
    external = book.external.of(participation)
    auto_points = _capped(external)
    possible = external.possible
    waived = Decimal(0)
    for item, cell in zip(book.items, cells, strict=True):
        if cell.status != NOT_GIVEN:
            possible += item.rubric.points
        if cell.status == Status.EXCUSED:
            waived += item.rubric.points
    if all(cell.status == MISSING for cell in cells):
        possible = book.external.points_graded_here + external.possible  # Not the whole of a pool.

    is_excused = waived > 0 and waived == possible
    if participation and participation.is_excused:
        is_excused = True
    scores = [cell.score for cell in cells if cell.score is not None]
    if auto_points is not None:
        scores.append(auto_points)
    total = sum(scores, Decimal(0)) if scores and not is_excused else None
    if total is not None and waived:
        total = rounded(total * possible / (possible - waived))
    return GradebookRow(
        student,
        cells,
        is_excused,
        auto_points,
        external.possible,
        total,
        possible,
        is_scaled=bool(waived),
        is_capped=auto_points != external.earned,
    )


def _capped(external: ExternalScore) -> Decimal | None:
    return None if external.earned is None else min(external.earned, external.possible)


@dataclass(frozen=True)
class CourseRow:
    student: Student
    rows: list[GradebookRow]  # One for each assignment.
    total: Decimal | None
    possible: Decimal  # Of the assignments in which the student has a total.


def build_course(
    assignments: Sequence[Assignment], students: Sequence[Student]
) -> tuple[list[Gradebook], list[CourseRow]]:
    books = []
    for assignment in assignments:
        book = build(assignment, students)
        if book.items:
            books.append(book)
    course_rows = []
    for position, student in enumerate(students):
        rows = [book.rows[position] for book in books]
        totals = [row.total for row in rows if row.total is not None]
        earned = sum(totals, Decimal(0)) if totals else None
        possible = sum((row.possible for row in rows if row.total is not None), Decimal(0))
        course_rows.append(CourseRow(student, rows, earned, possible))
    return books, course_rows


def tally(assignment: Assignment) -> dict[int, Counter[str]]:
    """For each item, how many answers are in each status."""
    counts: dict[int, Counter[str]] = {}
    responses = Response.objects.filter(item__assignment=assignment).with_status()
    for item, status, count in responses.values_list("item", "status").annotate(count=Count("pk")).order_by():
        counts.setdefault(item, Counter())[status] = count
    return counts
