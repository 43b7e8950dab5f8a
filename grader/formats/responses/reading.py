"""From a response file's bytes to what was understood."""

from dataclasses import replace

from grader.errors import InputError
from grader.formats.columns import ColumnRole, sample_rows
from grader.formats.responses.answer_key.rows import AnswerKey, take_answer_key
from grader.formats.responses.attempt_choice import choose_attempts, submissions_of
from grader.formats.responses.attempts import AttemptReader
from grader.formats.responses.auto_marked import flag_auto_marked
from grader.formats.responses.detection import ResponseTable, apply_options, best_tables, refuse_wrong_report
from grader.formats.responses.moodle_order import restore_question_order
from grader.formats.responses.options import Options
from grader.formats.responses.row_students import identify_students
from grader.formats.responses.slots import Slot, find_slots, has_row_for_each_answer, left_out
from grader.formats.responses.totals import full_marks, with_scores_from_totals
from grader.formats.responses.validation import check_question_lengths, check_table
from grader.formats.responses.values import (
    Ambiguity,
    AmbiguityError,
    AmbiguousOption,
    FileAnswer,
    FileContents,
    ParsedResponseFile,
    ResponseRow,
)
from grader.formats.sheets import pick_sheets, read_sheets, sheet_names
from grader.text import excerpt
from grader.translation import gettext, gettext_noop

_BY_ROWS = gettext_noop(
    "The file does not say which of some attempts came last, so a lower row was taken as later."
)


def parse_response_file(data: bytes, options: Options | None = None) -> ParsedResponseFile:
    """Reads the students, questions and answers in an exported file.

    Raises InputError only where no choice could help; anything else is the result's `ambiguity`.
    """
    options = options or Options()
    sheets = read_sheets(data)
    tables = best_tables(pick_sheets(sheets, options.sheet), options)
    refuse_wrong_report(tables[0])
    table = apply_options(tables[0], options)
    parsed = ParsedResponseFile(
        layout=table.layout.key,
        layout_name=table.layout.name,
        sheets=sheet_names(sheets),
        sheet=table.sheet,
        header_row=table.header.number,
        headings=tuple(table.header.cells),
        samples=sample_rows(table.header, table.rows),
        roles=table.roles,
    )
    try:
        _check_one_sheet(tables)
        return replace(parsed, responses=_responses(table, options))
    except AmbiguityError as error:
        return replace(parsed, ambiguity=error.ambiguity)
    except InputError as error:  # A row that makes no sense may only be mapped wrongly.
        return replace(parsed, ambiguity=Ambiguity(AmbiguousOption.ROLES, str(error)))


def read_responses(data: bytes, student_column: str = "") -> list[ResponseRow]:
    """The answers of each student's latest finished attempt."""
    return parse_response_file(data, Options(student_column=student_column)).require_responses().rows()


def _check_one_sheet(tables: list[ResponseTable]) -> None:
    if len(tables) > 1:
        names = tuple(table.sheet for table in tables)
        listed = ", ".join(map(excerpt, names[:8]))
        raise AmbiguityError(
            AmbiguousOption.SHEET,
            gettext("several sheets could hold the answers ({names}). Choose one.").format(names=listed),
            names,
        )


def _responses(table: ResponseTable, options: Options) -> FileContents:
    check_table(table, options)
    slots = find_slots(table)
    table, answer_key = take_answer_key(table, slots)
    table = restore_question_order(table, slots, options)
    responses = _read_student_rows(table, slots, answer_key, options)

    # Totals with no full marks in a homemade table are the teacher's own, and not a form's.
    has_quiz_totals = not table.layout.homemade or responses.full_marks is not None
    # Nobody types multiple-choice answers into a table row by row.
    may_have_choices = not (table.layout.homemade and has_row_for_each_answer(slots))
    responses = flag_auto_marked(responses, has_quiz_totals, may_have_choices)
    if has_quiz_totals:
        responses = with_scores_from_totals(responses)
    check_question_lengths(responses)
    return responses


def _read_student_rows(
    table: ResponseTable, slots: list[Slot], answer_key: AnswerKey, options: Options
) -> FileContents:
    many_rows_each = has_row_for_each_answer(slots) or ColumnRole.ATTEMPT in table.roles
    identified = identify_students(table, options, many_rows_each)
    reader = AttemptReader(table, slots)
    attempts = reader.read(identified.keys)
    chosen = choose_attempts(attempts, options, table.layout.oldest_first)

    answers: list[FileAnswer] = []
    totals = {}
    for attempt in chosen.attempts:
        answers += attempt.answers.values()
        if attempt.total is not None:
            totals[attempt.student] = attempt.total
    if not answers:
        raise InputError(
            gettext("there are no finished attempts below the headings in row {row}.").format(
                row=table.header.number
            )
        )

    notes = [*identified.notes, *answer_key.notes]
    if chosen.went_by_rows:
        notes.append(gettext(_BY_ROWS))
    submitted = {attempt.student for attempt in chosen.attempts}
    without_submission = [student.key for student in identified.students if student.key not in submitted]
    unfinished = [attempt for attempt in attempts if not attempt.finished]
    return FileContents(
        students=tuple(identified.students),
        questions=answer_key.added_to(reader.labels.questions(answers)),
        answers=tuple(answers),
        submissions=submissions_of(attempts),
        totals=totals,
        without_submission=tuple(without_submission),
        repeat_attempts=chosen.passed_over,
        unfinished_attempts=len(unfinished),
        row_notes=tuple(notes),
        left_out=left_out(table, slots),
        full_marks=full_marks(table),
        is_homemade=table.layout.homemade,
    )
