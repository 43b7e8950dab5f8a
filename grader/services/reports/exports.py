"""A gradebook as tables for a person to read, and as marks for an LMS."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import prefetch_related_objects
from django.db.models.functions import Coalesce

from grader.formats.amounts import rounded
from grader.formats.gradebooks import Mark
from grader.formats.table import Cell
from grader.models import Reference, Response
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
            return (row.total or Decimal(0)) if self.missing_is_zero else None
        return row.total


def marks(book: Gradebook, policy: Policy) -> list[Mark]:
    prefetch_related_objects([row.student for row in book.rows], "identifiers")
    comments = {}
    commented = Response.objects.filter(item__in=book.items, is_current=True, comment__gt="")
    for response, position, comment in commented.values_list("pk", "item__position", "comment"):
        comments[response] = f"Question {position}: {comment}" if len(book.items) > 1 else comment
    found = []
    for row in book.rows:
        feedback = "\n".join(comments[cell.response_id] for cell in row.cells if cell.response_id in comments)
        found.append(Mark(row.student.as_plain(), policy.total(row), row.possible, row.is_excused, feedback))
    return found


def scores_table(book: Gradebook) -> Table:
    keys = [item.question.key for item in book.items]
    auto = ["auto-marked"] * book.has_auto_points
    table: Table = [["student", "name", "section", *keys, *auto, "total", "out of", "notes"]]
    for row in book.rows:
        notes = [f"{key}: {cell.note}" for key, cell in zip(keys, row.cells, strict=True) if cell.note]
        if row.is_scaled:
            notes.append("total scaled up")
        if row.is_capped:
            notes.append("auto-marked: capped at its maximum")
        if row.is_excused:
            notes = ["excused"]
        amounts = [
            *(cell.score for cell in row.cells),
            *[row.auto_points] * len(auto),
            row.total,
            row.possible,
        ]
        student = row.student
        table.append([student.key, student.name, student.section, *map(_number, amounts), "; ".join(notes)])
    return table


def answers_table(book: Gradebook) -> Table:
    """A row for each answer, with each of its key ideas and who decided."""
    details = _details(book)
    references = Reference.objects.filter(rubric__question__in=[item.question_id for item in book.items])
    points = {reference.pk: reference.as_plain().facets for reference in references}
    rows: Table = []
    for row in book.rows:
        for item, cell in zip(book.items, row.cells, strict=True):
            if cell.status == NOT_GIVEN:
                continue
            detail = details.get(cell.response_id, {})
            if cell.make_up:
                detail = {"decision__teacher__username": cell.make_up.teacher.username, "given": {}}
            judged = cell.score is not None
            # A score that was typed before the question had a scheme has no labels.
            labelled = points[detail["by"]] if judged and detail["given"] else ()
            ideas = [(str(point), detail["given"][point.id]) for point in labelled]
            rows.append(
                [
                    *(
                        row.student.key,
                        row.student.name,
                        row.student.section,
                        item.question.key,
                        detail.get("text"),
                    ),
                    *(_number(cell.score), _number(item.rubric.points), cell.note),
                    detail.get("decision__teacher__username") or ("the grader" if judged else ""),
                    *_written(detail),
                    *(part for idea in ideas for part in idea),
                ]
            )
    headings = ["student", "name", "section", "question", "answer", "score", "out of", "notes", "decided by"]
    headings += ["reason", "comment"]
    width = max(map(len, rows), default=0)
    headings += _idea_headings((width - len(headings)) // 2)
    return [list(headings), *(row + [None] * (width - len(row)) for row in rows)]


def course_table(books: list[Gradebook], rows: list[CourseRow]) -> Table:
    titles = [book.assignment.title for book in books]
    table: Table = [["student", "name", "section", *titles, "total", "out of", "notes"]]
    for row in rows:
        amounts = [*(assignment_row.total for assignment_row in row.rows), row.total, row.possible]
        notes = []
        for book, part in zip(books, row.rows, strict=True):
            if part.total is not None and part.possible != book.points:
                notes.append(f"{book.assignment.title}: out of {rounded(part.possible)}")
            if part.note:
                notes.append(f"{book.assignment.title}: {part.note}")
        student = row.student
        table.append([student.key, student.name, student.section, *map(_number, amounts), "; ".join(notes)])
    return table


def _details(book: Gradebook) -> dict[int | None, dict[str, Any]]:
    responses = Response.objects.filter(item__in=book.items, is_current=True).annotate(
        by=Coalesce("decision__reference", "suggestion__reference"),
        given=Coalesce("decision__labels", "suggestion__labels"),
    )
    decided = ("decision__teacher__username", "reason", "comment")
    return {values["pk"]: dict(values) for values in responses.values("pk", "text", "by", "given", *decided)}


def _written(details: dict[str, Any]) -> list[Cell]:
    """The reason and the comment. Their cells stay empty for an answer that no teacher has touched."""
    written = [details.get("reason"), details.get("comment")]
    return written if any(written) or details.get("decision__teacher__username") else [None, None]


def _idea_headings(count: int) -> Iterator[str]:
    for number in range(1, count + 1):
        yield from (f"key idea {number}", f"label {number}")


def _number(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else rounded(amount)
