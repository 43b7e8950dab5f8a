"""Gathering rows into attempts: what one student handed in at one time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from grader.errors import InputError
from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import Role
from grader.formats.responses.catalogue import Catalogue
from grader.formats.responses.entries import Entry, EntryReader
from grader.formats.responses.recognition import Table
from grader.formats.responses.slots import Slot, has_row_for_each_answer
from grader.formats.responses.values import Answer
from grader.formats.table import Row
from grader.text import excerpt, squeeze

_UNFINISHED = {"in progress", "overdue", "never submitted", "abandoned", "incomplete", "not submitted"}
_NOT_STARTED = {"-", "not started", "not attempted"}


@dataclass(slots=True)
class Attempt:
    student: str
    row: int
    number: Decimal | None
    submitted: str
    finished: bool
    total: Decimal | None
    # A table with a row for each answer may not say which rows were handed in together. Each row is
    # then an attempt at this one question.
    only_question: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)


class AttemptReader:
    def __init__(self, table: Table, slots: list[Slot]) -> None:
        self.catalogue = Catalogue()
        self._table, self._slots = table, slots
        self._long = has_row_for_each_answer(slots)
        self._entries = EntryReader(table.layout, self._long)
        # Of a starting and a finishing time, the later column is the finish.
        self._columns = {role: column for column, role in enumerate(table.roles)}
        self._has_times = any(self._cell(row, Role.SUBMITTED) not in ("", "-") for row in table.rows)
        self._open: dict[tuple[str, object], Attempt] = {}
        self._visits: Counter[tuple[str, str]] = Counter()
        self._numbered: dict[str, dict[bool, int]] = {}  # A student's first row with a number, and without.
        self._places: dict[tuple[int, str], list[object]] = {}

    def read(self, students: Mapping[int, str]) -> list[Attempt]:
        """Takes the key of the student in each row."""
        for row in self._table.rows:
            if row.number in students and self._was_started(row):
                (self._read_answer if self._long else self._read_whole)(row, students[row.number])
        return list(self._open.values())

    def _read_whole(self, row: Row, student: str) -> None:
        attempt = self._attempt(row, student, row.number)
        entries = [entry for slot in self._slots if (entry := self._entries.read(row, slot))]
        for place, entry in enumerate(entries):
            self._add(attempt, entry, place)
        self._places.clear()

    def _read_answer(self, row: Row, student: str) -> None:
        entry = self._entries.read(row, self._slots[0])
        if entry is None:
            return
        number = self._attempt_number(row, student)
        if entry.position and not number:  # Positions start again with each attempt.
            self._visits[student, entry.position] += 1
            number = f"visit {self._visits[student, entry.position]}"
        attempt = self._attempt(row, student, number or row.number)
        label = self._add(attempt, entry, entry.position)
        attempt.only_question = "" if number else label
        if not entry.position and attempt.answers[label].text != entry.text:
            rival = self._attempt(row, student, row.number)  # Left to `choosing` to order, or to ask about.
            answer = Answer(row.number, student, label, entry.text, submitted=rival.submitted)
            rival.answers = attempt.answers | {label: answer}

    def _attempt_number(self, row: Row, student: str) -> str:
        """A row without one, among rows with one, could belong to any of the student's attempts."""
        cell = self._cell(row, Role.ATTEMPT)
        if Role.ATTEMPT not in self._columns:
            return cell
        amount = read_amount(cell)
        rows = self._numbered.setdefault(student, {})
        rows.setdefault(amount is not None, row.number)
        if len(rows) > 1:
            raise InputError(
                f"row {rows[False]}: the attempt number is missing or is not a number, though "
                f"{excerpt(student)} has one in row {rows[True]}. Fill it in."
            )
        return cell if amount is None else str(amount.normalize())

    def _add(self, attempt: Attempt, entry: Entry, place: object) -> str:
        question = entry.question
        places = self._places.setdefault((attempt.row, question.id or question.text), [])
        if place not in places:
            places.append(place)
        label = self.catalogue.label(question, places.index(place))
        # Brightspace has a row for each option, all with the same score.
        if label not in attempt.answers or (entry.position and not attempt.answers[label].text):
            attempt.answers[label] = Answer(
                entry.row, attempt.student, label, entry.text, entry.score, attempt.submitted
            )
        return label

    def _attempt(self, row: Row, student: str, which: object) -> Attempt:
        if (student, which) not in self._open:
            self._open[student, which] = Attempt(
                student,
                row.number,
                read_amount(self._cell(row, Role.ATTEMPT)),
                self._cell(row, Role.SUBMITTED),
                self._is_finished(row),
                read_score(self._cell(row, Role.TOTAL))[0],
            )
        self._open[student, which].rows.append(row.number)
        return self._open[student, which]

    def _is_finished(self, row: Row) -> bool:
        status, submitted = squeeze(self._cell(row, Role.STATUS)), self._cell(row, Role.SUBMITTED)
        if status in _UNFINISHED:
            return False
        # An LMS gives every finished attempt a time, whatever language the status is in.
        keeps_drafts = self._has_times and (self._long or Role.STATUS in self._columns)
        untimed = submitted == "-" or (not submitted and keeps_drafts and not self._table.layout.homemade)
        return status in ("finished", "submitted") or not untimed

    def _was_started(self, row: Row) -> bool:
        if any(
            row.at(slot.columns[Role.ANSWER]) not in ("", self._table.layout.blank) for slot in self._slots
        ):
            return True
        status = squeeze(self._cell(row, Role.STATUS))
        if status:
            return status not in _NOT_STARTED
        return self._long or not self._has_times or self._cell(row, Role.SUBMITTED) not in ("", "-")

    def _cell(self, row: Row, role: Role) -> str:
        return row.at(self._columns.get(role))
