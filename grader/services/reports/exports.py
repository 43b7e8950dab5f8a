"""A gradebook as tables for a person to read, and as marks for an LMS.

Programs read these files, so only the comments, which students read, are translated.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, prefetch_related_objects
from django.utils import translation

from grader.engine.rubric import Point
from grader.formats.amounts import rounded
from grader.formats.gradebooks import StudentGrade
from grader.formats.table import Cell
from grader.models import Item, Reference, Response, Student, effective
from grader.models.responses import OWN_WORDS
from grader.services import feedback_language
from grader.services.reports import gradebook
from grader.services.reports.gradebook import NOT_GIVEN, CourseRow, Gradebook, GradebookRow

Table = list[list[Cell]]


@dataclass(frozen=True)
class Policy:
    """What to do with totals that may not be final. One that is left out stays as it is in the LMS."""

    missing_is_zero: bool = False
    holds_unreviewed: bool = False

    def total(self, row: GradebookRow) -> Decimal | None:
        if row.has_ungraded or row.has_outdated or (row.has_unreviewed and self.holds_unreviewed):
            return None
        if row.has_missing:
            if not self.missing_is_zero:
                return None
            return row.total or Decimal(0)
        return row.total


class _ExportedAnswer(NamedTuple):
    """A response with the grade that counts. The defaults are for a student who has none."""

    text: str | None = None
    reference_id: int | None = None
    labels: dict[str, str] | None = None
    teacher: str | None = None  # A username.
    reason: str | None = None
    comment: str | None = None


def student_grades(book: Gradebook, policy: Policy) -> list[StudentGrade]:
    prefetch_related_objects([row.student for row in book.rows], "identifiers")
    comments = {}
    commented = Response.objects.filter(item__in=book.items, is_current=True, comment__gt="")
    with translation.override(feedback_language.for_handing_out(book.assignment)):  # Students read it.
        numbered = translation.gettext("Question {number}: {comment}")
    for response, position, comment in commented.values_list("pk", "item__position", "comment"):
        comments[response] = (
            numbered.format(number=position, comment=comment) if len(book.items) > 1 else comment
        )
    student_marks = []
    for row in book.rows:
        feedback = "\n".join(comments[cell.response_id] for cell in row.cells if cell.response_id in comments)
        student_marks.append(
            StudentGrade(
                row.student.to_file_student(), policy.total(row), row.possible, row.is_excused, feedback
            )
        )
    return student_marks


def scores_table(book: Gradebook) -> Table:
    keys = [item.question.key for item in book.items]
    headings: list[Cell] = ["student", "name", "section", *keys]
    if book.has_auto_points:
        headings.append("auto-marked")
    table: Table = [[*headings, "total", "out of", "notes"]]
    for row in book.rows:
        amounts = [cell.score for cell in row.cells]
        if book.has_auto_points:
            amounts.append(row.auto_points)
        amounts += [row.total, row.possible]
        table.append(_totals_row(row.student, amounts, _notes(row, keys)))
    return table


def answers_table(book: Gradebook) -> Table:
    """A row for each answer, with each of its key ideas and who decided."""
    answers = _answers(book)
    references = Reference.objects.filter(rubric__question__in=[item.question_id for item in book.items])
    points = {reference.pk: reference.to_engine().facets for reference in references}
    rows: Table = []
    for row in book.rows:
        for item, cell in zip(book.items, row.cells, strict=True):
            if cell.status == NOT_GIVEN:
                continue
            if cell.make_up:
                answer = _ExportedAnswer(teacher=cell.make_up.teacher.username)
            else:
                answer = answers.get(cell.response_id, _ExportedAnswer())
            rows.append(_answer_row(row.student, item, cell, answer, points))

    headings: list[Cell] = ["student", "name", "section", "question", "answer", "score", "out of", "notes"]
    headings += ["decided by", "reason", "comment"]
    width = max(map(len, rows), default=0)
    most_ideas = (width - len(headings)) // 2
    for number in range(1, most_ideas + 1):
        headings += [f"key idea {number}", f"label {number}"]
    for cells in rows:
        cells += [None] * (width - len(cells))
    return [headings, *rows]


def course_table(books: list[Gradebook], rows: list[CourseRow]) -> Table:
    titles = [book.assignment.title for book in books]
    table: Table = [["student", "name", "section", *titles, "total", "out of", "notes"]]
    for row in rows:
        amounts = [part.total for part in row.rows]
        amounts += [row.total, row.possible]
        notes = []
        for book, part in zip(books, row.rows, strict=True):
            if part.total is not None and part.possible != book.points:
                notes.append(f"{book.assignment.title}: out of {rounded(part.possible)}")
            if part.note:
                notes.append(f"{book.assignment.title}: {part.note}")
        table.append(_totals_row(row.student, amounts, notes))
    return table


def _totals_row(student: Student, amounts: Sequence[Decimal | None], notes: Sequence[str]) -> list[Cell]:
    return [student.key, student.name, student.section, *map(_number, amounts), "; ".join(notes)]


def _notes(row: GradebookRow, question_keys: Sequence[str]) -> list[str]:
    if row.is_excused:
        return ["excused"]
    notes = []
    for key, cell in zip(question_keys, row.cells, strict=True):
        if cell.note:
            notes.append(f"{key}: {cell.note}")
    if row.is_scaled:
        notes.append("total scaled up")
    if row.is_capped:
        notes.append("auto-marked: capped at its maximum")
    return notes


def _answers(book: Gradebook) -> dict[int | None, _ExportedAnswer]:
    """By the response's id."""
    responses = Response.objects.filter(item__in=book.items, is_current=True)
    rows = responses.values_list(
        "pk",
        "text",
        effective("reference"),
        effective("labels"),
        "decision__teacher__username",
        "reason",
        "comment",
    )
    answers: dict[int | None, _ExportedAnswer] = {row[0]: _ExportedAnswer(*row[1:]) for row in rows}
    handwritten = responses.filter(is_handwritten=True).filter(~OWN_WORDS | Q(text=""))
    for response_id, text in handwritten.values_list("pk", "text"):
        described = f"[handwritten, draft transcript] {text}" if text else "[handwritten]"
        answers[response_id] = answers[response_id]._replace(text=described)
    return answers


def _answer_row(
    student: Student,
    item: Item,
    cell: gradebook.Cell,
    answer: _ExportedAnswer,
    points: Mapping[int, Sequence[Point]],
) -> list[Cell]:
    """`points` has the marking points of each reference, by its id."""
    has_score = cell.score is not None
    row: list[Cell] = [student.key, student.name, student.section, item.question.key, answer.text]
    row += [_number(cell.score), _number(item.rubric.points), cell.note]
    if answer.teacher:
        row.append(answer.teacher)
    elif cell.is_remembered:
        row.append("marked before")
    elif has_score:
        row.append("the grader")
    else:
        row.append("")
    if answer.teacher or answer.reason or answer.comment:
        row += [answer.reason, answer.comment]
    else:
        row += [None, None]
    # A score that was typed before the question had a scheme has no labels.
    if has_score and answer.reference_id and answer.labels:
        for point in points[answer.reference_id]:
            row += [str(point), answer.labels[point.id]]
    return row


def _number(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else rounded(amount)
