"""A plain table of questions: question, reference and points, and an id if she likes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.engine.rubric import Question
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.formats.banks.drafts import Draft, check_count, checked, id_from_text
from grader.formats.columns import MOST_TITLE_ROWS, has_all, headings_of, likely_header, rows_below
from grader.formats.table import Cell, Row, Sheet, without_formula_guard, write_csv
from grader.text import excerpt, squeeze

_HEADINGS = {
    "id": "(question)?id",
    "question": "questions?(text)?|prompt",
    "reference": r"(reference|(reference|model|correct|right|expected|sample)?answer)s?\d*"
    "|answerkey|solutions?",
    "points": "(max(imum)?)?(points?|marks?|pts)(possible)?",
}
_Columns = dict[str, list[int]]


def read(sheets: Sequence[Sheet]) -> list[Question]:
    """From every sheet that has the headings. Rows with the same question give it several references."""
    drafts: dict[str, tuple[str, Draft]] = {}
    tables = [(sheet, *found) for sheet in sheets if (found := _find_header(sheet))]
    if not tables:
        header = likely_header(sheets[0].rows)
        raise InputError(
            f"row {header.number}: the headings should be question, reference and points, but they are "
            f"{excerpt(', '.join(header.cells))}. Question files can also be JSON, Moodle XML, GIFT or QTI."
        )
    for sheet, header, columns in tables:
        for row in rows_below(header, sheet.rows):
            place = (f"sheet {excerpt(sheet.name)}, " if len(tables) > 1 else "") + f"row {row.number}"
            if any(row.cells[len(header.cells) :]) and not sheet.name:
                raise InputError(
                    f"{place}: there are more cells than headings. "
                    'Text that holds a comma needs quotation marks (") around it.'
                )
            _add(drafts, place, _draft(row, columns))
    check_count(len(drafts))
    return _checked(drafts.values())


def has_headings(text: str) -> bool:
    """A glance at a file's first lines, which need not be a table at all."""
    lines = text[:5000].split("\n")[:MOST_TITLE_ROWS]
    rows = [headings_of(Row(0, re.split("[,;\t]", line))) for line in lines if "{" not in line]
    return any(has_all(headings, [_HEADINGS["question"]]) for headings in rows if len(headings) > 1)


def _find_header(sheet: Sheet) -> tuple[Row, _Columns] | None:
    for row in sheet.rows[:MOST_TITLE_ROWS]:
        headings = headings_of(row)
        columns = {
            name: [column for column, heading in enumerate(headings) if heading.match(pattern)]
            for name, pattern in _HEADINGS.items()
        }
        if columns["question"] and any(heading.match("student(id)?|username|email") for heading in headings):
            raise InputError(f"row {row.number}: this is a file of students' answers, not of questions.")
        # Another column could be the reference under an unknown heading, which must not be lost silently.
        known = sum(map(len, columns.values())) == sum(map(bool, row.cells))
        if columns["question"] and (columns["reference"] or (known and row == likely_header(sheet.rows))):
            return row, columns
    return None


def _draft(row: Row, columns: _Columns) -> Draft:
    cells = {
        name: [without_formula_guard(cell) for column in its if (cell := row.at(column))]
        for name, its in columns.items()
    }
    name, text, points = (next(iter(cells[name]), "") for name in ("id", "question", "points"))
    amount = read_amount(points)
    exact = amount is not None and rounded(amount) == amount and "000" not in points.partition(",")[2]
    return Draft(name, text, "", tuple(cells["reference"]), str(amount) if exact else points)


def _add(drafts: dict[str, tuple[str, Draft]], place: str, draft: Draft) -> None:
    if not draft.references and squeeze(draft.text or draft.name) in ("", "total"):
        return
    key = f"id {squeeze(draft.name)}" if draft.name else f"text {squeeze(draft.text)}"
    if key not in drafts:
        drafts[key] = place, draft
        return
    first, known = drafts[key]
    if draft.text and squeeze(draft.text) != squeeze(known.text):
        raise InputError(f"{place}: the question in {first} has the same id.")
    if draft.points and known.points and read_amount(draft.points) != read_amount(known.points):
        raise InputError(f"{place}: the same question has other points in {first}.")
    drafts[key] = (
        first,
        replace(known, references=known.references + draft.references, points=known.points or draft.points),
    )


def _checked(drafts: Iterable[tuple[str, Draft]]) -> list[Question]:
    questions: dict[str, Question] = {}
    for place, draft in drafts:
        if not draft.text:
            raise InputError(f"{place}: the question is missing.")
        try:
            question = checked(replace(draft, name=draft.name or id_from_text(draft.text, questions)))
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        if questions.setdefault(squeeze(question.id), question) is not question:
            raise InputError(f"{place}: an earlier question has the same id.")
    return list(questions.values())


def write(questions: Iterable[Question]) -> bytes:
    rows: list[list[Cell]] = [list(_HEADINGS)]
    for question in questions:
        references = [reference.text for reference in question.references] or [""]
        rows += [[question.id, question.text, text, rounded(question.points)] for text in references]
    return write_csv(rows).encode("utf-8-sig")  # Excel needs the mark to show accents.
