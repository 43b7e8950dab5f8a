"""Finding the student of each row of a response table."""

from dataclasses import dataclass

from grader.formats.columns import KEY_ROLES, ColumnRole
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.options import Options
from grader.formats.responses.validation import no_student_column, possible_student_columns
from grader.formats.responses.values import AmbiguityError, AmbiguousOption
from grader.formats.students import (
    FileStudent,
    SharedKeyError,
    StudentColumns,
    distinct_students,
    is_summary,
)
from grader.formats.table import SheetRow
from grader.translation import gettext

_MOST_ROWS_LISTED = 5


@dataclass(frozen=True)
class IdentifiedStudents:
    students: list[FileStudent]
    keys: dict[int, str]  # By row.
    notes: list[str]


def identify_students(table: ResponseTable, options: Options, many_rows_each: bool) -> IdentifiedStudents:
    columns = StudentColumns(table.header, table.rows, table.roles, table.layout.keys)
    row_students = {}
    unnamed_rows = []
    total_rows = []
    for row in table.rows:
        if _is_summary(table, row):
            if _has_answers(table, row):
                total_rows.append(row.number)
        elif row_student := columns.read(row):
            row_students[row.number] = row_student
        elif _has_answers(table, row):
            unnamed_rows.append(row.number)

    has_only_names = all(row_student.kind == "name" for row_student in row_students.values())
    if not row_students or (has_only_names and ColumnRole.STUDENT not in table.roles):
        raise no_student_column(
            table, gettext("no column gives the students' ids, usernames or e-mail addresses")
        )
    if unnamed_rows and not options.skip_unnamed:
        raise AmbiguityError(
            AmbiguousOption.SKIP_UNNAMED,
            gettext(
                "row {row}: the student is missing. "
                "Fill that in, or leave out the rows with no student ({count} in all)."
            ).format(row=unnamed_rows[0], count=len(unnamed_rows)),
            ("on",),
        )
    try:
        students, keys = distinct_students(row_students, join_names=many_rows_each)
    except SharedKeyError as error:
        raise AmbiguityError(
            AmbiguousOption.STUDENT_COLUMN, str(error), possible_student_columns(table)
        ) from error

    notes = []
    if unnamed_rows:
        notes.append(
            gettext("Rows with no student were left out: {rows}.").format(rows=_listed(unnamed_rows))
        )
    if total_rows:
        notes.append(
            gettext("Rows that look like totals were left out: {rows}.").format(rows=_listed(total_rows))
        )
    return IdentifiedStudents(students, keys, notes)


def _is_summary(table: ResponseTable, row: SheetRow) -> bool:
    """A question can be called "mean", and "sum" can be the answer to one."""
    if not is_summary(row):
        return False
    filled = [role for role, cell in zip(table.roles, row.cells, strict=False) if cell]
    if set(KEY_ROLES).isdisjoint(filled):
        return True
    return filled[0] not in (ColumnRole.QUESTION, ColumnRole.QUESTION_ID, ColumnRole.ANSWER)


def _has_answers(table: ResponseTable, row: SheetRow) -> bool:
    return any(row.at(column) not in ("", table.layout.blank) for column in table.columns(ColumnRole.ANSWER))


def _listed(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:_MOST_ROWS_LISTED]))
    if len(rows) > _MOST_ROWS_LISTED:
        return gettext("{rows} and {count} more").format(rows=listed, count=len(rows) - _MOST_ROWS_LISTED)
    return listed
