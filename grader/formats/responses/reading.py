"""From a response file's bytes to what was understood."""

from dataclasses import replace

from grader.errors import InputError
from grader.formats.columns import Role, sample_rows
from grader.formats.responses.attempts import AttemptReader
from grader.formats.responses.checks import check_table
from grader.formats.responses.choosing import choose, submissions_of
from grader.formats.responses.identifying import identify
from grader.formats.responses.options import Options
from grader.formats.responses.recognition import Table, best_tables, refuse_wrong_report, with_choices
from grader.formats.responses.slots import find_slots, has_row_for_each_answer
from grader.formats.responses.totals import full_marks, with_scores_from_totals
from grader.formats.responses.values import Doubt, DoubtError, Reading, ResponseRow, Responses, Topic
from grader.formats.sheets import pick_sheets, read_sheets
from grader.text import excerpt

_BY_ROWS = "The file does not say which of some attempts came last, so a lower row was taken as later."
_NO_TEXT = (
    "The file has no question text. If students had the questions in different orders, export it again "
    "with the question text."
)


def understand(data: bytes, options: Options | None = None) -> Reading:
    """Raises InputError only where no choice of hers could help; anything else is the reading's doubt."""
    options = options or Options()
    sheets = read_sheets(data)
    tables = best_tables(pick_sheets(sheets, options.sheet), options)
    refuse_wrong_report(tables[0])
    table = with_choices(tables[0], options)
    reading = Reading(
        layout=table.layout.key,
        layout_name=table.layout.name,
        sheets=tuple(sheet.name for sheet in sheets if sheet.name),
        sheet=table.sheet,
        header_row=table.header.number,
        headings=tuple(table.header.cells),
        samples=sample_rows(table.header, table.rows),
        roles=table.roles,
    )
    try:
        _check_one_sheet(tables)
        return replace(reading, responses=_responses(table, options))
    except DoubtError as error:
        return replace(reading, doubt=error.doubt)
    except InputError as error:  # A row that makes no sense may only be mapped wrongly.
        return replace(reading, doubt=Doubt(Topic.ROLES, str(error)))


def read_responses(data: bytes, student_column: str = "") -> list[ResponseRow]:
    """The answers of each student's latest finished attempt."""
    return understand(data, Options(student_column=student_column)).settled().rows()


def _check_one_sheet(tables: list[Table]) -> None:
    if len(tables) > 1:
        names = tuple(table.sheet for table in tables)
        listed = ", ".join(map(excerpt, names[:8]))
        raise DoubtError(Topic.SHEET, f"several sheets could hold the answers ({listed}). Choose one.", names)


def _responses(table: Table, options: Options) -> Responses:
    check_table(table, options)
    slots = find_slots(table)
    long = has_row_for_each_answer(slots)
    identified = identify(table, options, many_rows_each=long or Role.ATTEMPT in table.roles)
    reader = AttemptReader(table, slots)
    attempts = reader.read(identified.keys)
    choice = choose(attempts, options, table.layout.oldest_first)
    answers = tuple(answer for attempt in choice.attempts for answer in attempt.answers.values())
    if not answers:
        raise InputError(f"there are no finished attempts below the headings in row {table.header.number}.")
    # She would not type multiple-choice answers into a table of her own, row by row.
    questions = reader.catalogue.questions(answers, judge_by_answers=not (long and table.layout.homemade))
    notes = {_BY_ROWS: choice.went_by_rows, _NO_TEXT: not all(question.has_text for question in questions)}
    submitted = {attempt.student for attempt in choice.attempts}
    responses = Responses(
        students=tuple(identified.students),
        questions=questions,
        answers=answers,
        submissions=submissions_of(attempts),
        totals={attempt.student: attempt.total for attempt in choice.attempts if attempt.total is not None},
        without_submission=tuple(
            student.key for student in identified.students if student.key not in submitted
        ),
        repeat_attempts=choice.passed_over,
        unfinished_attempts=sum(not attempt.finished for attempt in attempts),
        notes=(*identified.notes, *_unheaded(table), *(note for note, applies in notes.items() if applies)),
        full_marks=full_marks(table),
        is_homemade=table.layout.homemade,
    )
    if table.layout.homemade and responses.full_marks is None:
        return responses  # Such totals are the teacher's own, and not a form's.
    return with_scores_from_totals(responses)


def _unheaded(table: Table) -> list[str]:
    return [
        f"Column {column + 1} has no heading, so it was not read."
        for column, role in enumerate(table.roles)
        if role is Role.IGNORE and not table.header.at(column) and any(table.cells(column))
    ]
