"""The rows among the students that are the teacher's: an answer key, and each question's points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache

from grader.engine.fields import MOST_POINTS
from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.formats.columns import KEY_ROLES, Heading, Role
from grader.formats.responses.attempts import AttemptReader
from grader.formats.responses.recognition import Table
from grader.formats.responses.slots import Slot
from grader.formats.responses.values import QuizQuestion
from grader.formats.table import Row
from grader.text import squeeze

_LONGEST_LABEL = 40
_NAME_ROLES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
_NO_STUDENTS_NAME = re.compile(
    r"(the)?(teachers?)?(answers?key|keyanswers?|mark(ing)?(scheme|guide|key)|teachers?(key|copy|answers?)"
    r"|(model|correct|right|expected|ideal|reference|sample|example|suggested|exemplar)"
    r"(answers?|responses?|solutions?)|master(key|copy)|solutions?key|memorandum|answersheet"
    r"|musterlösung(en)?|lösungsschlüssel|erwartungshorizont|corrigétype|clavederespuestas|solucionario"
    r"|respuestas?(correctas?|modelo)|gabarito|antwoordmodel|kluczodpowiedzi)(row|donot(grade|mark))?\d?"
)
_KEY_BESIDE_A_NAME = re.compile(r"\b(answer key|mark scheme|model answers?)\b|( [-–] |[(\[])key\W*$", re.I)
# Each could also be a surname or a username.
_PERHAPS_A_NAME = re.compile(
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


def take_answer_key(table: Table, slots: list[Slot]) -> tuple[Table, AnswerKey]:
    """The table with only the students' rows, and what the others say."""
    finder = _RowFinder(table, slots)
    student_rows, key_rows, points_rows = [], [], []
    for row in table.rows:
        if finder.gives_points(row):
            points_rows.append(row)
        elif finder.is_key(row):
            key_rows.append(row)
        else:
            student_rows.append(row)
    if not student_rows:
        raise InputError(f"there are no students' answers below the headings in row {table.header.number}.")

    references: dict[str, list[str]] = {}
    for question, text in _read(table, slots, key_rows):
        if text not in references.setdefault(question, []):
            references[question].append(text)
    points = {}
    for question, text in _read(table, slots, points_rows):
        if (amount := _points_in(text)) is not None:
            points[question] = amount
    # With an address beside it, the row could be that of a student who typed such a name.
    notes = [
        f"Row {row.number} is taken as your answer key, and not as the answers of {address}."
        for row in key_rows
        if "@" in (address := row.at(table.column(Role.EMAIL)))
    ]
    return replace(table, rows=student_rows), AnswerKey(references, points, tuple(dict.fromkeys(notes)))


def _read(table: Table, slots: list[Slot], rows: list[Row]) -> Iterator[tuple[str, str]]:
    """Reads the rows as a student's would be, so that their questions get the same texts."""
    reader = AttemptReader(replace(table, rows=rows), slots)
    for attempt in reader.read({row.number: "key" for row in rows}):
        for answer in attempt.answers.values():
            if answer.text:
                yield squeeze(answer.question), answer.text


class _RowFinder:
    def __init__(self, table: Table, slots: list[Slot]) -> None:
        self._answers = [slot.columns[Role.ANSWER] for slot in slots]
        self._names = [column for column, role in enumerate(table.roles) if role in _NAME_ROLES]
        self._keys = [column for column, role in enumerate(table.roles) if role in KEY_ROLES]
        self._number = table.column(Role.ID)
        self._has_whole_names = Role.NAME in table.roles or len(self._names) > 1
        # The label is often typed into the first column, whatever that holds.
        self._first = None if any(0 in slot.columns.values() for slot in slots) else 0

    def is_key(self, row: Row) -> bool:
        names = [row.at(column) for column in self._names]
        keys = [row.at(column) for column in self._keys]
        for label in (*keys, *names, " ".join(names), " ".join(reversed(names)), row.at(self._first)):
            if _fits(_NO_STUDENTS_NAME, label) or _KEY_BESIDE_A_NAME.search(label):
                return True
        if _fits(_PERHAPS_A_NAME, row.at(self._number)):
            return True
        if any(names):
            is_whole = all(names) or not any(keys)
            is_label = all(_fits(_PERHAPS_A_NAME, name) for name in names if name)
            return is_label and ((self._has_whole_names and is_whole) or self._has_no_identifier(keys))
        return self._has_no_identifier(keys) and any(
            _fits(_PERHAPS_A_NAME, label) for label in (*keys, row.at(self._first))
        )

    def gives_points(self, row: Row) -> bool:
        labels = [row.at(column) for column in (self._first, *self._keys, *self._names)]
        if any(labels) and not any(_fits(_POINTS_ROW, label) for label in labels):
            return False
        cells = [row.at(column) for column in self._answers if row.at(column)]
        if not cells or any(_points_in(cell) is None for cell in cells):
            return False
        if not any(labels):  # Bare numbers could be the answers of a student who gave no name.
            return all(re.search(r"[a-z\[(/]", cell, re.I) for cell in cells)
        # Max and Marks are names too, but a student has an identifier.
        filled = [row.at(column) for column in (*self._keys, *self._names) if row.at(column)]
        return all(_fits(_POINTS_ROW, cell) and cell.casefold() != "max" for cell in filled)

    def _has_no_identifier(self, keys: list[str]) -> bool:
        return all(not key.strip("0-") or _fits(_PERHAPS_A_NAME, key) for key in keys)


def _points_in(cell: str) -> Decimal | None:
    amount = read_amount(cell.strip("()[]/ "))
    return amount if amount is not None and 0 <= amount <= MOST_POINTS else None


def _fits(pattern: re.Pattern[str], cell: str) -> bool:
    return 0 < len(cell) <= _LONGEST_LABEL and bool(pattern.fullmatch(_compact(cell)))


@lru_cache(maxsize=64)  # A student has many rows, and each cell is tried against several patterns.
def _compact(cell: str) -> str:
    return Heading.of(cell).compact
