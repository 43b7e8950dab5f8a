"""Finding the student of each row of a response table."""

from dataclasses import dataclass

from grader.formats.columns import KEY_ROLES, Role
from grader.formats.responses.checks import no_student_column
from grader.formats.responses.options import Options
from grader.formats.responses.recognition import Table
from grader.formats.responses.values import DoubtError, Topic
from grader.formats.students import (
    SharedKeyError,
    Student,
    StudentColumns,
    distinct_students,
    is_summary,
)
from grader.formats.table import Row


@dataclass(frozen=True)
class Identified:
    students: list[Student]
    keys: dict[int, str]  # By row.
    notes: list[str]


def identify(table: Table, options: Options, many_rows_each: bool) -> Identified:
    columns = StudentColumns(table.header, table.rows, table.roles, table.layout.keys)
    summaries = {row.number: row for row in table.rows if _is_summary(table, row)}
    read = [(row, columns.read(row)) for row in table.rows if row.number not in summaries]
    mentions = [(row.number, mention) for row, mention in read if mention]
    chose_names = Role.STUDENT in table.roles and bool(mentions)
    if not chose_names and all(mention.kind == "name" for _, mention in mentions):
        raise no_student_column(table, "no column gives the students' ids, usernames or e-mail addresses")
    unnamed = [row.number for row, mention in read if not mention and _has_answers(table, row)]
    if unnamed and not options.skip_unnamed:
        raise DoubtError(
            Topic.SKIP_UNNAMED,
            f"row {unnamed[0]}: the student is missing. Fill that in, or leave out the rows with no student "
            f"({len(unnamed)} in all).",
            ("on",),
        )
    try:
        students, keys = distinct_students(mentions, join_names=many_rows_each)
    except SharedKeyError as error:
        choices = no_student_column(table, "").doubt.choices
        raise DoubtError(Topic.STUDENT_COLUMN, str(error), choices) from error
    notes = [f"Rows with no student were left out: {_some(unnamed)}."] if unnamed else []
    if totals := [number for number, row in summaries.items() if _has_answers(table, row)]:
        notes.append(f"Rows that look like totals were left out: {_some(totals)}.")
    return Identified(students, keys, notes)


def _is_summary(table: Table, row: Row) -> bool:
    """A question can be called "mean", and "sum" can be the answer to one."""
    if not is_summary(row):
        return False
    filled = [role for role, cell in zip(table.roles, row.cells, strict=False) if cell]
    return set(KEY_ROLES).isdisjoint(filled) or filled[0] not in (
        Role.QUESTION,
        Role.QUESTION_ID,
        Role.ANSWER,
    )


def _has_answers(table: Table, row: Row) -> bool:
    return any(
        role is Role.ANSWER and cell not in ("", table.layout.blank)
        for role, cell in zip(table.roles, row.cells, strict=False)
    )


def _some(items: list[int] | list[str], most: int = 5) -> str:
    return ", ".join(map(str, items[:most])) + (f" and {len(items) - most} more" if len(items) > most else "")
