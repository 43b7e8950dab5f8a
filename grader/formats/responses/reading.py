"""From a response file's bytes to what was understood."""

from dataclasses import replace

from grader.errors import InputError
from grader.formats.columns import Role, sample_rows
from grader.formats.responses.answer_key import take_answer_key
from grader.formats.responses.attempts import AttemptReader
from grader.formats.responses.checks import check_question_lengths, check_table
from grader.formats.responses.choosing import choose, submissions_of
from grader.formats.responses.identifying import identify
from grader.formats.responses.kinds import with_kinds
from grader.formats.responses.options import Options
from grader.formats.responses.recognition import Table, best_tables, refuse_wrong_report, with_choices
from grader.formats.responses.shuffling import in_one_order
from grader.formats.responses.slots import find_slots, has_row_for_each_answer, left_out
from grader.formats.responses.totals import full_marks, with_scores_from_totals
from grader.formats.responses.values import Doubt, DoubtError, Reading, ResponseRow, Responses, Topic
from grader.formats.sheets import pick_sheets, read_sheets
from grader.text import excerpt

_BY_ROWS = "The file does not say which of some attempts came last, so a lower row was taken as later."


def understand(data: bytes, options: Options | None = None) -> Reading:
    """Raises InputError only where no choice could help; anything else is the reading's doubt."""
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
    table, key = take_answer_key(table, slots)
    table = in_one_order(table, slots, options)
    long = has_row_for_each_answer(slots)
    identified = identify(table, options, many_rows_each=long or Role.ATTEMPT in table.roles)
    reader = AttemptReader(table, slots)
    attempts = reader.read(identified.keys)
    choice = choose(attempts, options, table.layout.oldest_first)
    answers = tuple(answer for attempt in choice.attempts for answer in attempt.answers.values())
    if not answers:
        raise InputError(f"there are no finished attempts below the headings in row {table.header.number}.")
    questions = key.added_to(reader.catalogue.questions(answers))
    notes = [*identified.notes, *key.notes]
    if choice.went_by_rows:
        notes.append(_BY_ROWS)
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
        notes=tuple(notes),
        left_out=left_out(table, slots),
        full_marks=full_marks(table),
        is_homemade=table.layout.homemade,
    )
    # Totals with no full marks in a homemade table are the teacher's own, and not a form's.
    totals_are_a_forms = not table.layout.homemade or responses.full_marks is not None
    # Nobody types multiple-choice answers into a table row by row.
    responses = with_kinds(responses, totals_are_a_forms, may_be_chosen=not (long and table.layout.homemade))
    if totals_are_a_forms:
        responses = with_scores_from_totals(responses)
    check_question_lengths(responses)
    return responses
