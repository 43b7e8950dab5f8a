"""The rows among the students that are the teacher's: an answer key, and each question's points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache

from grader.engine.fields import MOST_POINTS
from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.formats.columns import KEY_ROLES, NAME_ROLES, ColumnRole, Heading
from grader.formats.responses.attempts import AttemptReader
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.slots import Slot
from grader.formats.responses.values import QuizQuestion
from grader.formats.table import SheetRow
from grader.text import squeeze
from grader.translation import gettext

_LONGEST_LABEL = 40
_KEY_LABEL = re.compile(
    r"(the)?(teachers?)?(answers?key|keyanswers?|mark(ing)?(scheme|guide|key)|teachers?(key|copy|answers?)"
    r"|(model|correct|right|expected|ideal|reference|sample|example|suggested|exemplar)"
    r"(answers?|responses?|solutions?)|master(key|copy)|solutions?key|memorandum|answersheet"
    r"|musterlösung(en)?|lösungsschlüssel|erwartungshorizont|corrigétype|clavederespuestas|solucionario"
    r"|respuestas?(correctas?|modelo)|gabarito|antwoordmodel|kluczodpowiedzi)(row|donot(grade|mark))?\d?"
)
_KEY_BESIDE_A_NAME = re.compile(r"\b(answer key|mark scheme|model answers?)\b|( [-–] |[(\[])key\W*$", re.I)
# Each could also be a surname or a username.
_AMBIGUOUS_KEY_LABEL = re.compile(
    r"(key|answers?|solutions?|model|master|teacher|exemplar|reference|correct|expected|rubric|memo"
    r"|lösung(en)?|corrigé|clave|soluci[oó]n(es)?|soluzion[ei]|facit|klucz|ключ|ответы)"
)
_POINTS_ROW = re.compile(
    r"(points|marks)(possible|available)?|(possible|available)(points|marks)|outof"
    r"|max(imum)?(points|marks?|score)?|fullmarks"
)


@dataclass(frozen=True)
class AnswerKey:
    """By the squeezed text of each question."""

    references: dict[str, list[str]] = field(default_factory=dict)
    points: dict[str, Decimal] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def added_to(self, questions: Sequence[QuizQuestion]) -> tuple[QuizQuestion, ...]:
        completed = []
        for question in questions:
            text = squeeze(question.text)
            reference = "\nOR\n".join(self.references.get(text, [])) or question.reference
            points = self.points.get(text) if question.points is None else question.points
            completed.append(replace(question, reference=reference, points=points))
        return tuple(completed)


def take_answer_key(table: ResponseTable, slots: list[Slot]) -> tuple[ResponseTable, AnswerKey]:
    """The table with only the students' rows, and what the others say."""
    detector = _TeacherRowDetector(table, slots)
    student_rows = []
    key_rows = []
    points_rows = []
    for row in table.rows:
        if detector.is_points_row(row):
            points_rows.append(row)
        elif detector.is_key_row(row):
            key_rows.append(row)
        else:
            student_rows.append(row)
    if not student_rows:
        raise InputError(
            gettext("there are no students' answers below the headings in row {row}.").format(
                row=table.header.number
            )
        )

    references: dict[str, list[str]] = {}
    for question, text in _read(table, slots, key_rows):
        if text not in references.setdefault(question, []):
            references[question].append(text)
    points = {}
    for question, text in _read(table, slots, points_rows):
        if (amount := _points_in(text)) is not None:
            points[question] = amount
    return replace(table, rows=student_rows), AnswerKey(references, points, _notes(table, key_rows))


def _notes(table: ResponseTable, key_rows: list[SheetRow]) -> tuple[str, ...]:
    """With an address beside it, the row could be that of a student who typed such a name."""
    notes = []
    for row in key_rows:
        address = row.at(table.column(ColumnRole.EMAIL))
        if "@" in address:
            notes.append(
                gettext("Row {row} is taken as your answer key, and not as the answers of {address}.").format(
                    row=row.number, address=address
                )
            )
    return tuple(notes)


def _read(table: ResponseTable, slots: list[Slot], rows: list[SheetRow]) -> Iterator[tuple[str, str]]:
    """Reads the rows as a student's would be, so that their questions get the same texts."""
    reader = AttemptReader(replace(table, rows=rows), slots)
    for attempt in reader.read({row.number: "key" for row in rows}):
        for answer in attempt.answers.values():
            if answer.text:
                yield squeeze(answer.question), answer.text


class _TeacherRowDetector:
    def __init__(self, table: ResponseTable, slots: list[Slot]) -> None:
        self._answer_columns = [slot.columns[ColumnRole.ANSWER] for slot in slots]
        self._name_columns = table.columns(*NAME_ROLES)
        self._identifier_columns = table.columns(*KEY_ROLES)
        self._number_column = table.column(ColumnRole.ID)
        self._has_whole_names = ColumnRole.NAME in table.roles or len(self._name_columns) > 1
        # The label is often typed into the first column, whatever that holds.
        starts_with_a_question = any(0 in slot.columns.values() for slot in slots)
        self._label_column = None if starts_with_a_question else 0

    def is_key_row(self, row: SheetRow) -> bool:
        names = [row.at(column) for column in self._name_columns]
        identifiers = [row.at(column) for column in self._identifier_columns]
        first_cell = row.at(self._label_column)
        for label in (*identifiers, *names, " ".join(names), " ".join(reversed(names)), first_cell):
            if _fits(_KEY_LABEL, label) or _KEY_BESIDE_A_NAME.search(label):
                return True

        # A label such as "Key" counts only where it cannot be a student's name or username.
        if _fits(_AMBIGUOUS_KEY_LABEL, row.at(self._number_column)):
            return True
        if any(names):
            if not all(_fits(_AMBIGUOUS_KEY_LABEL, name) for name in names if name):
                return False
            return (self._has_whole_names and all(names)) or _identify_nobody(identifiers)
        if not _identify_nobody(identifiers):
            return False
        return any(_fits(_AMBIGUOUS_KEY_LABEL, label) for label in (*identifiers, first_cell))

    def is_points_row(self, row: SheetRow) -> bool:
        student_cells = _filled(row, [*self._identifier_columns, *self._name_columns])
        labels = student_cells + _filled(row, [self._label_column])
        if labels and not any(_fits(_POINTS_ROW, label) for label in labels):
            return False
        cells = _filled(row, self._answer_columns)
        if not cells or any(_points_in(cell) is None for cell in cells):
            return False
        if not labels:  # Bare numbers could be the answers of a student who gave no name.
            return all(re.search(r"[a-z\[(/]", cell, re.I) for cell in cells)
        # Max and Marks are names too, but a student has an identifier.
        return all(_fits(_POINTS_ROW, cell) and cell.casefold() != "max" for cell in student_cells)


def _filled(row: SheetRow, columns: Sequence[int | None]) -> list[str]:
    return [row.at(column) for column in columns if row.at(column)]


def _identify_nobody(identifiers: list[str]) -> bool:
    return all(not cell.strip("0-") or _fits(_AMBIGUOUS_KEY_LABEL, cell) for cell in identifiers)


def _points_in(cell: str) -> Decimal | None:
    amount = read_amount(cell.strip("()[]/ "))
    return amount if amount is not None and 0 <= amount <= MOST_POINTS else None


def _fits(pattern: re.Pattern[str], cell: str) -> bool:
    return 0 < len(cell) <= _LONGEST_LABEL and bool(pattern.fullmatch(_compact(cell)))


@lru_cache(maxsize=64)  # A student has many rows, and each cell is tried against several patterns.
def _compact(cell: str) -> str:
    return Heading.of(cell).compact
