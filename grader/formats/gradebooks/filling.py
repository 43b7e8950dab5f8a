"""An upload made from the teacher's own gradebook export, which is the surest way into an LMS.

It holds only the students who get a grade, the columns that identify them and the chosen column.
Anything else in the export could be older than what the LMS has by now.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.formats.amounts import read_amount
from grader.formats.columns import KEY_ROLES, columns_with, headings_of
from grader.formats.gradebooks.csv_writer import GradeRow
from grader.formats.gradebooks.matching import pair_students
from grader.formats.gradebooks.reading import (
    NOT_ASSIGNED,
    GradebookExport,
    GradeColumn,
    is_grade,
    moodles_column,
)
from grader.formats.gradebooks.scales import Scale
from grader.formats.gradebooks.systems import BLACKBOARD_COMMENTS, BLACKBOARD_TEXT_FORMAT, Lms, StudentGrade
from grader.formats.students import FileStudent
from grader.formats.table import SheetRow
from grader.text import squeeze


@dataclass(frozen=True)
class Overwrite:
    student: FileStudent
    old: str
    new: str


@dataclass
class FilledGradebook:
    data: bytes = b""
    comments: bytes = b""  # A second file, where the comments cannot go with the grades.
    # The students of the marks:
    filled: list[FileStudent] = field(default_factory=list)
    overwritten: list[Overwrite] = field(default_factory=list)  # Left out instead, with `keep_existing`.
    without_grade: list[FileStudent] = field(default_factory=list)
    excused: list[FileStudent] = field(default_factory=list)  # Where the LMS cannot be told so.
    not_assigned: list[FileStudent] = field(default_factory=list)
    not_in_file: list[FileStudent] = field(default_factory=list)  # Includes any whose row is doubtful.
    # The students as the file has them:
    only_in_file: list[FileStudent] = field(default_factory=list)
    doubtful: list[FileStudent] = field(
        default_factory=list
    )  # Their identifiers fit several, or only in part.


class _Graded(NamedTuple):
    row: SheetRow  # Of the export.
    grade: str
    comment: str


def fill_gradebook(
    export: GradebookExport,
    column: GradeColumn,
    scale: Scale,
    marks: Sequence[StudentGrade],
    keep_existing: bool = False,
) -> FilledGradebook:
    filled = FilledGradebook()
    graded = []
    for row, mark in _pair(export, marks, filled):
        old = row.at(column.index)
        new = export.system.grade(mark, scale, export.decimal_mark)
        if old == NOT_ASSIGNED:
            filled.not_assigned.append(mark.student)
            continue
        if not new:
            left_out = filled.excused if mark.excused else filled.without_grade
            left_out.append(mark.student)
            continue
        if is_grade(old) and not _is_same(old, new):
            filled.overwritten.append(Overwrite(mark.student, old, new))
            if keep_existing:
                continue
        filled.filled.append(mark.student)
        graded.append(_Graded(row, new, mark.feedback))
    filled.data, filled.comments = _write(export, column, graded)
    return filled


def _pair(
    export: GradebookExport, marks: Sequence[StudentGrade], filled: FilledGradebook
) -> list[tuple[SheetRow, StudentGrade]]:
    """Notes in `filled` whoever is left over on either side."""
    pairing = pair_students(export.students, [mark.student for mark in marks])
    pairs = []
    for position, student in enumerate(export.students):
        if position in pairing.pairs:
            pairs.append((export.rows[position], marks[pairing.pairs[position]]))
        elif position in pairing.doubtful:
            filled.doubtful.append(student)
        else:
            filled.only_in_file.append(student)
    found = set(pairing.pairs.values())
    filled.not_in_file = [mark.student for position, mark in enumerate(marks) if position not in found]
    return pairs


def _is_same(old: str, new: str) -> bool:
    amount = read_amount(old.rstrip("%"))
    return old == new or (amount is not None and amount == read_amount(new.rstrip("%")))


def _write(export: GradebookExport, column: GradeColumn, graded: list[_Graded]) -> tuple[bytes, bytes]:
    kept = sorted([*_identifying_columns(export), column.index])
    top_rows = [[export.header.at(index) for index in kept]]
    if export.points_row:
        top_rows.append([export.points_row.at(index) for index in kept])
    comment_columns = _CommentColumns(export, column)
    has_comments = any(student.comment for student in graded)
    rows = []
    for row, grade, comment in graded:
        cells = [grade if index == column.index else row.at(index) for index in kept]
        comment_cells = comment_columns.cells(row, comment) if has_comments else []
        rows.append(GradeRow(cells, comment_cells))
    return export.writer.files(top_rows, comment_columns.headings, rows)


def _identifying_columns(export: GradebookExport) -> list[int]:
    """The first under each heading, since a column of the teacher's own can repeat one."""
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings_of(export.header)):
        if heading.match(export.system.identifying):
            columns.setdefault(heading.compact, index)
    identifying = list(columns.values())
    keys = columns_with(export.system.roles(export.header, export.rows), *KEY_ROLES)
    if set(keys).isdisjoint(identifying):  # Under headings that the LMS's own list lacks.
        return identifying + keys
    return identifying


class _CommentColumns:
    """The comment columns of one grade column, with what the export has in them."""

    def __init__(self, export: GradebookExport, column: GradeColumn) -> None:
        self._lms = export.system.lms
        self.headings: list[str] = []
        self._first: int | None = None  # None where the export lacks these columns.
        if self._lms is Lms.MOODLE:
            self._first = moodles_column(column.title, export.system.feedback, export.header)
            self.headings = [export.header.at(self._first) or f"{column.title} (Feedback)"]
        elif self._lms is Lms.BLACKBOARD:
            self.headings = BLACKBOARD_COMMENTS
            start = column.index + 1
            if export.header.cells[start : start + len(self.headings)] == self.headings:
                self._first = start

    def cells(self, row: SheetRow, comment: str) -> list[str]:
        if not self.headings or (self._first is None and not comment):
            return []
        old = [""] * len(self.headings)
        if self._first is not None:
            old = [row.at(self._first + offset) for offset in range(len(self.headings))]
        if self._lms is Lms.MOODLE:
            return [_with_comment(old[0], comment)]
        notes, notes_format, feedback, feedback_format = old
        if comment and not feedback_format:
            feedback_format = BLACKBOARD_TEXT_FORMAT
        return [notes, notes_format, _with_comment(feedback, comment), feedback_format]


def _with_comment(feedback: str, comment: str) -> str:
    """The LMS's feedback stays. It can end with the comment already, from an earlier upload."""
    if not comment or f" {squeeze(feedback)}".endswith(f" {squeeze(comment)}"):
        return feedback
    return f"{feedback}\n{comment}".strip()
