"""What must hold of a table before its rows can be trusted."""

from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.formats.columns import (
    KEY_ROLES,
    MOST_TITLE_ROWS,
    STUDENT_RULES,
    ColumnRole,
    has_student_heading,
    headings_of,
)
from grader.formats.responses.detection import ResponseTable, column_headed
from grader.formats.responses.layouts import PLAIN_LONG
from grader.formats.responses.options import Options
from grader.formats.responses.values import AmbiguityError, AmbiguousOption, FileContents, QuestionKind
from grader.text import excerpt
from grader.translation import gettext, with_thousands

_MOST_ROWS_SEARCHED = 1_000


def check_table(table: ResponseTable, options: Options) -> None:
    if options.student_column and column_headed(table, options.student_column) is None:
        raise no_student_column(
            table, gettext("no column is headed {heading}").format(heading=excerpt(options.student_column))
        )
    if table.layout.homemade and set(KEY_ROLES).isdisjoint(table.roles):
        _check_for_later_headings(table, options)
        raise no_student_column(
            table, gettext("no column is headed “student”, “student id”, “username” or “email”")
        )
    _check_answer_columns(table, options)
    if not table.rows:
        raise InputError(
            gettext("there are no answers below the headings in row {row}.").format(row=table.header.number)
        )
    if not table.sheet:  # Only in text can a stray separator shift the cells.
        _check_widths(table)


def no_student_column(table: ResponseTable, cause: str) -> AmbiguityError:
    choices = possible_student_columns(table)
    if choices:
        message = gettext(
            "row {row}: {cause}. Choose the column that tells who each student is, such as {headings}."
        )
    else:
        message = gettext("row {row}: {cause}. Choose the column that tells who each student is.")
    headings = ", ".join(excerpt(choice, 40) for choice in choices[:4])
    message = message.format(row=table.header.number, cause=cause, headings=headings)
    return AmbiguityError(AmbiguousOption.STUDENT_COLUMN, message, choices)


def possible_student_columns(table: ResponseTable) -> tuple[str, ...]:
    """Their headings: those that sound like an identifier first, then names, then the rest."""
    likeliest = [*KEY_ROLES, ColumnRole.NAME]
    fewest_values = min(2, len(table.rows))
    ranks = {}
    for column, heading in enumerate(headings_of(table.header)):
        if not heading.text or table.roles[column] in (
            ColumnRole.SCORE,
            ColumnRole.SUBMITTED,
            ColumnRole.TOTAL,
        ):
            continue
        # Microsoft Forms numbers its responses in "ID", and fills "Email" with "anonymous".
        if heading.compact == "id" and table.roles[column] is ColumnRole.IGNORE:
            continue
        if len(set(table.cells(column))) < fewest_values:
            continue
        role = heading.role(STUDENT_RULES)
        ranks[heading.text] = likeliest.index(role) if role in likeliest else len(likeliest)
    return tuple(sorted(ranks, key=lambda heading: ranks[heading]))


def check_question_lengths(responses: FileContents) -> None:
    for question in responses.questions:
        if question.kind is QuestionKind.WRITTEN and len(question.text) > MOST_TEXT_CHARACTERS:
            raise InputError(
                gettext(
                    "the question {question} has {count} characters, and a question can have at most "
                    "{most}. Shorten it in the file."
                ).format(
                    question=excerpt(question.text, 40),
                    count=with_thousands(len(question.text)),
                    most=with_thousands(MOST_TEXT_CHARACTERS),
                )
            )


def _check_for_later_headings(table: ResponseTable, options: Options) -> None:
    if (
        options.header_row
        or options.roles
        or has_student_heading(table.header, (ColumnRole.NAME, ColumnRole.LAST_NAME))
    ):
        return
    for row in table.rows[:_MOST_ROWS_SEARCHED]:
        if row.number > MOST_TITLE_ROWS and has_student_heading(row, KEY_ROLES):
            raise InputError(
                gettext(
                    "row {row}: this looks like the headings, which must be within the first {most} rows. "
                    "Delete the rows above it, or give it as the row of the headings."
                ).format(row=row.number, most=MOST_TITLE_ROWS)
            )


def _check_answer_columns(table: ResponseTable, options: Options) -> None:
    row = table.header.number
    answers = table.columns(ColumnRole.ANSWER)
    listed = excerpt(", ".join(table.header.cells))
    guessed_wide = not options.roles and table.layout.otherwise is ColumnRole.ANSWER
    if not answers or (guessed_wide and ColumnRole.QUESTION in table.roles):
        raise InputError(
            gettext(
                "row {row}: no column is headed “answer”, or marked as holding answers. "
                "The headings are {headings}."
            ).format(row=row, headings=listed)
        )
    if options.roles:
        return
    if table.layout.key == PLAIN_LONG.key and len(answers) > 1:
        raise InputError(gettext("row {row}: more than one column is headed “answer”.").format(row=row))
    is_headed_answer = table.heading(answers[0]).match(PLAIN_LONG.rules[ColumnRole.ANSWER])
    if guessed_wide and table.layout.homemade and is_headed_answer:
        raise InputError(
            gettext("row {row}: no column is headed “question”. The headings are {headings}.").format(
                row=row, headings=listed
            )
        )


def _check_widths(table: ResponseTable) -> None:
    for row in table.rows:
        if row.is_wider_than(table.header):
            raise InputError(
                gettext(
                    "row {row}: there are more cells than headings. "
                    'An answer that holds a comma needs quotation marks (") around it.'
                ).format(row=row.number)
            )
