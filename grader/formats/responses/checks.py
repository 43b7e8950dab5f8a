"""What must hold of a table before its rows can be trusted."""

from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    MOST_TITLE_ROWS,
    STUDENT_RULES,
    Role,
    headings_of,
    names_students,
)
from grader.formats.responses.layouts import PLAIN_LONG
from grader.formats.responses.options import Options
from grader.formats.responses.recognition import Table, named_column
from grader.formats.responses.values import DoubtError, Kind, Responses, Topic
from grader.text import excerpt

_MOST_ROWS_SEARCHED = 1_000


def check_table(table: Table, options: Options) -> None:
    if options.student_column and named_column(table, options.student_column) is None:
        raise no_student_column(table, f"no column is headed {excerpt(options.student_column)}")
    if table.layout.homemade and set(KEY_ROLES).isdisjoint(table.roles):
        _check_for_later_headings(table, options)
        raise no_student_column(table, "no column is headed “student”, “student id”, “username” or “email”")
    _check_answer_columns(table, options)
    if not table.rows:
        raise InputError(f"there are no answers below the headings in row {table.header.number}.")
    if not table.sheet:  # Only in text can a stray separator shift the cells.
        _check_widths(table)


def no_student_column(table: Table, cause: str) -> DoubtError:
    """Offers the headings that sound like an identifier first, then names, then the rest."""
    likeliest = [*KEY_ROLES, Role.NAME]
    ranks = {
        heading.text: likeliest.index(role)
        if (role := heading.role(STUDENT_RULES)) in likeliest
        else len(likeliest)
        for column, heading in enumerate(headings_of(table.header))
        if heading.text
        and table.roles[column] not in (Role.SCORE, Role.SUBMITTED, Role.TOTAL)
        # Microsoft Forms numbers its responses in "ID", and fills "Email" with "anonymous".
        and not (heading.compact == "id" and table.roles[column] is Role.IGNORE)
        and len(set(table.cells(column))) > min(1, len(table.rows) - 1)
    }
    choices = tuple(sorted(ranks, key=ranks.__getitem__))
    offered = ", ".join(excerpt(choice, 40) for choice in choices[:4])
    return DoubtError(
        Topic.STUDENT_COLUMN,
        f"row {table.header.number}: {cause}. Choose the column that tells who each student is"
        + (f", such as {offered}." if offered else "."),
        choices,
    )


def check_question_lengths(responses: Responses) -> None:
    for question in responses.questions:
        if question.kind is Kind.WRITTEN and len(question.text) > MOST_TEXT_CHARACTERS:
            raise InputError(
                f"the question {excerpt(question.text, 40)} has {len(question.text):,} characters, and a "
                f"question can have at most {MOST_TEXT_CHARACTERS:,}. Shorten it in the file."
            )


def _check_for_later_headings(table: Table, options: Options) -> None:
    if options.header_row or options.roles or names_students(table.header, (Role.NAME, Role.LAST_NAME)):
        return
    for row in table.rows[:_MOST_ROWS_SEARCHED]:
        if row.number > MOST_TITLE_ROWS and names_students(row, KEY_ROLES):
            raise InputError(
                f"row {row.number}: this looks like the headings, which must be within the first "
                f"{MOST_TITLE_ROWS} rows. Delete the rows above it, or give it as the row of the headings."
            )


def _check_answer_columns(table: Table, options: Options) -> None:
    place, answers = f"row {table.header.number}", table.roles.count(Role.ANSWER)
    listed = f"The headings are {excerpt(', '.join(table.header.cells))}."
    guessed_wide = not options.roles and table.layout.otherwise is Role.ANSWER
    if not answers or (guessed_wide and Role.QUESTION in table.roles):
        raise InputError(f"{place}: no column is headed “answer”, or marked as holding answers. {listed}")
    if options.roles:
        return
    if table.layout.key == PLAIN_LONG.key and answers > 1:
        raise InputError(f"{place}: more than one column is headed “answer”.")
    only = headings_of(table.header)[table.roles.index(Role.ANSWER)]
    if guessed_wide and table.layout.homemade and only.match(PLAIN_LONG.rules[Role.ANSWER]):
        raise InputError(f"{place}: no column is headed “question”. {listed}")


def _check_widths(table: Table) -> None:
    for row in table.rows:
        if any(row.cells[len(table.header.cells) :]):
            raise InputError(
                f"row {row.number}: there are more cells than headings. "
                'An answer that holds a comma needs quotation marks (") around it.'
            )
