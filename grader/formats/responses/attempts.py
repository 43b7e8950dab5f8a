"""Gathering rows into attempts: what one student handed in at one time."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from grader.errors import InputError
from grader.formats import languages
from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import ColumnRole
from grader.formats.responses.answer_cells import AnswerReader, ParsedAnswer
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.question_labels import QuestionLabels
from grader.formats.responses.slots import Slot, has_row_for_each_answer
from grader.formats.responses.values import FileAnswer
from grader.formats.table import SheetRow
from grader.text import excerpt, squeeze
from grader.translation import gettext

_UNFINISHED = {"in progress", "overdue", "never submitted", "abandoned", "incomplete", "not submitted"}
_NOT_STARTED = {"-", "not started", "not attempted"}

_AttemptId = str | int  # Its number as text, or the row that is an attempt by itself.


@dataclass(slots=True)
class ParsedAttempt:
    student: str
    row: int
    number: Decimal | None
    submitted: str
    finished: bool
    total: Decimal | None
    # A table with a row for each answer may not say which rows were handed in together. Each row is
    # then an attempt at this one question.
    only_question: str = ""
    answers: dict[str, FileAnswer] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)


class AttemptReader:
    def __init__(self, table: ResponseTable, slots: list[Slot]) -> None:
        self.labels = QuestionLabels()
        self._table = table
        self._slots = slots
        self._row_per_answer = has_row_for_each_answer(slots)
        self._answer_reader = AnswerReader(table.layout, self._row_per_answer)
        # Of a starting and a finishing time, the later column is the finish.
        self._columns = {role: column for column, role in enumerate(table.roles)}
        self._has_times = any(self._has_time(row) for row in table.rows)
        self._attempts: dict[tuple[str, _AttemptId], ParsedAttempt] = {}
        self._position_counts: Counter[tuple[str, str]] = Counter()  # By student and position.
        # Each student's first row with an attempt number, and first without.
        self._numbered_rows: dict[str, int] = {}
        self._unnumbered_rows: dict[str, int] = {}
        # Where in the quiz each question of an attempt stands, since one can be asked twice.
        self._positions: dict[tuple[int, str], list[int | str]] = {}

    def read(self, students: Mapping[int, str]) -> list[ParsedAttempt]:
        """Takes the key of the student in each row."""
        for row in self._table.rows:
            if row.number not in students or not self._was_started(row):
                continue
            if self._row_per_answer:
                self._read_answer_row(row, students[row.number])
            else:
                self._read_attempt_row(row, students[row.number])
        return list(self._attempts.values())

    def _read_attempt_row(self, row: SheetRow, student: str) -> None:
        attempt = self._attempt(row, student, row.number)
        for position, slot in enumerate(self._slots):
            if parsed := self._answer_reader.read(row, slot):
                self._add(attempt, parsed, position)
        self._positions.clear()

    def _read_answer_row(self, row: SheetRow, student: str) -> None:
        parsed = self._answer_reader.read(row, self._slots[0])
        if parsed is None:
            return
        number = self._attempt_number(row, student)
        if parsed.position and not number:  # Positions start again with each attempt.
            self._position_counts[student, parsed.position] += 1
            number = f"unnumbered {self._position_counts[student, parsed.position]}"
        attempt = self._attempt(row, student, number or row.number)
        label = self._add(attempt, parsed, parsed.position)
        attempt.only_question = "" if number else label
        if not parsed.position and attempt.answers[label].text != parsed.text:
            # A second answer in one attempt is left to `attempt_choice` to order, or to ask about.
            repeat = self._attempt(row, student, row.number)
            answer = FileAnswer(row.number, student, label, parsed.text, submitted=repeat.submitted)
            repeat.answers = attempt.answers | {label: answer}

    def _attempt_number(self, row: SheetRow, student: str) -> str:
        """A row without one, among rows with one, could belong to any of the student's attempts."""
        if ColumnRole.ATTEMPT not in self._columns:
            return ""
        cell = self._cell(row, ColumnRole.ATTEMPT)
        amount = read_amount(cell)
        first_rows = self._unnumbered_rows if amount is None else self._numbered_rows
        first_rows.setdefault(student, row.number)
        if student in self._numbered_rows and student in self._unnumbered_rows:
            raise InputError(
                gettext(
                    "row {row}: the attempt number is missing or is not a number, though {student} has one "
                    "in row {numbered_row}. Fill it in."
                ).format(
                    row=self._unnumbered_rows[student],
                    student=excerpt(student),
                    numbered_row=self._numbered_rows[student],
                )
            )
        return cell if amount is None else str(amount.normalize())

    def _add(self, attempt: ParsedAttempt, parsed: ParsedAnswer, position: int | str) -> str:
        """Returns the label of the answer's question."""
        question = parsed.question
        positions = self._positions.setdefault((attempt.row, question.id or question.text), [])
        if position not in positions:
            positions.append(position)
        label = self.labels.label(question, occurrence=positions.index(position))
        # Brightspace has a row for each option, all with the same score.
        if label not in attempt.answers or (parsed.position and not attempt.answers[label].text):
            attempt.answers[label] = FileAnswer(
                parsed.row, attempt.student, label, parsed.text, parsed.score, attempt.submitted
            )
        return label

    def _attempt(self, row: SheetRow, student: str, attempt_id: _AttemptId) -> ParsedAttempt:
        """The one that the row belongs to, which may start with it."""
        if (student, attempt_id) not in self._attempts:
            total, _ = read_score(self._cell(row, ColumnRole.TOTAL))
            self._attempts[student, attempt_id] = ParsedAttempt(
                student=student,
                row=row.number,
                number=read_amount(self._cell(row, ColumnRole.ATTEMPT)),
                submitted=self._cell(row, ColumnRole.SUBMITTED),
                finished=self._is_finished(row),
                total=total,
            )
        attempt = self._attempts[student, attempt_id]
        attempt.rows.append(row.number)
        return attempt

    def _is_finished(self, row: SheetRow) -> bool:
        status = squeeze(self._cell(row, ColumnRole.STATUS))
        if status in _UNFINISHED:
            return False
        # In a teacher's own table, "en retard" is work that was handed in late.
        if not self._table.layout.homemade and re.fullmatch(languages.UNFINISHED, status):
            return False
        if status in ("finished", "submitted"):
            return True
        if submitted := self._cell(row, ColumnRole.SUBMITTED):
            return submitted != "-"
        # An LMS gives every finished attempt a time, whatever language the status is in.
        lists_drafts = self._has_times and (self._row_per_answer or ColumnRole.STATUS in self._columns)
        return self._table.layout.homemade or not lists_drafts

    def _was_started(self, row: SheetRow) -> bool:
        for slot in self._slots:
            if row.at(slot.columns[ColumnRole.ANSWER]) not in ("", self._table.layout.blank):
                return True
        if status := squeeze(self._cell(row, ColumnRole.STATUS)):
            return status not in _NOT_STARTED
        return self._row_per_answer or not self._has_times or self._has_time(row)

    def _has_time(self, row: SheetRow) -> bool:
        return self._cell(row, ColumnRole.SUBMITTED) not in ("", "-")

    def _cell(self, row: SheetRow, role: ColumnRole) -> str:
        return row.at(self._columns.get(role))
