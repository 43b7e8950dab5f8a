"""Grouping each answer column with the columns that go with it, such as its question and its score."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.formats.amounts import read_amount
from grader.formats.columns import STUDENT_ROLES, Heading, Role, headings_of
from grader.formats.responses.edited import fields_of
from grader.formats.responses.layouts import Layout
from grader.formats.responses.recognition import Table
from grader.formats.stated_points import split_points
from grader.text import squeeze

_BEFORE_THE_ANSWER = (Role.POSITION, Role.QUESTION_ID, Role.QUESTION_TYPE, Role.QUESTION)
_AFTER_THE_ANSWER = (Role.TYPED_ANSWER, Role.RIGHT_ANSWER, Role.POINTS, Role.SCORE, Role.MANUAL_SCORE)


@dataclass(frozen=True)
class Slot:
    """A place for an answer in a row. With random questions, it holds another in each row."""

    columns: dict[Role, int]
    numbered: bool  # Headed "Response 1" or the like.
    # What the headings say about the question:
    text: str
    id: str
    points: Decimal | None


def find_slots(table: Table) -> list[Slot]:
    groups = {column: {Role.ANSWER: column} for column in _columns(table, Role.ANSWER)}
    for role in (*_BEFORE_THE_ANSWER, *_AFTER_THE_ANSWER):
        for column, answer in _owners(table, role, list(groups)):
            groups[answer].setdefault(role, column)
    slots = [_slot(table, columns) for columns in groups.values()]
    return _with_stated_points(slots, table.layout)


def has_row_for_each_answer(slots: list[Slot]) -> bool:
    first, *others = slots
    # New Quizzes has an id and a type beside each answer, but the question is in the heading.
    by_id = Role.QUESTION_ID in first.columns and Role.QUESTION_TYPE not in first.columns
    return not others and not first.numbered and (Role.QUESTION in first.columns or by_id)


def left_out(table: Table, slots: list[Slot]) -> tuple[str, ...]:
    """The headings of the columns that are not used. A form's field is named once, without its score."""
    used = _used_columns(table, slots)
    headings = []
    for column, role in enumerate(table.roles):
        if column in used:
            continue
        heading = Heading.of(table.header.at(column)).text
        is_a_fields_score = role is Role.SCORE and not table.layout.homemade
        is_a_fields_feedback = table.layout.form and table.roles[column - 1 : column] == (Role.SCORE,)
        is_unused_space = (is_a_fields_feedback or not heading) and not any(table.cells(column))
        if not is_a_fields_score and not is_unused_space:
            headings.append(heading or f"Column {column + 1}")
    return tuple(dict.fromkeys(headings))


def _used_columns(table: Table, slots: list[Slot]) -> set[int]:
    used = {column for slot in slots for column in slot.columns.values()}
    for role in STUDENT_ROLES:
        columns = _columns(table, role)
        used.update(columns[:1] if role is Role.SECTION else columns)
    for role in (Role.ATTEMPT, Role.SUBMITTED, Role.STATUS, Role.TOTAL):
        used.update(_columns(table, role)[-1:])
    return used


def _owners(table: Table, role: Role, answers: list[int]) -> Iterator[tuple[int, int]]:
    """Each column of the role with its answer column: by the label in its heading, else by position."""
    if table.layout.form and role is Role.SCORE:
        fields = fields_of(headings_of(table.header), _columns(table, role))
        yield from ((score, field) for score, field in fields.items() if table.roles[field] is Role.ANSWER)
        return
    # A French Moodle has "Question 1" as an English one does, but not "Response 1".
    is_translated = table.layout.numbered and not any(_said(table, answer) for answer in answers)
    by_label = defaultdict(list)
    for column in _columns(table, role):
        label = "" if is_translated else squeeze(_said(table, column).get("slot", ""))
        by_label[label].append(column)
    labelled = defaultdict(list, {"": answers})
    for answer in answers if by_label else ():
        if label := squeeze(_said(table, answer).get("slot") or table.header.at(answer)):
            labelled[label].append(answer)
    for label, columns in by_label.items():
        yield from _by_position(columns, labelled[label], before=role in _BEFORE_THE_ANSWER)


def _by_position(columns: list[int], answers: list[int], before: bool) -> Iterator[tuple[int, int]]:
    if len(columns) == len(answers):
        yield from zip(columns, answers, strict=True)
        return
    # Nearest first, so that the companion of a question that she left out does not take another's place.
    for column in reversed(columns) if before else columns:
        index = bisect(answers, column) - (0 if before else 1)
        if 0 <= index < len(answers):
            yield column, answers[index]


def _slot(table: Table, columns: dict[Role, int]) -> Slot:
    answer = columns[Role.ANSWER]
    said = _said(table, answer)
    points = _said(table, columns[Role.SCORE]).get("points", "") if Role.SCORE in columns else ""
    return Slot(
        columns,
        numbered=table.layout.numbered,
        text=said.get("text") or Heading.of(table.header.at(answer)).text or f"Column {answer + 1}",
        id=said.get("id", ""),
        points=read_amount(points),
    )


def _with_stated_points(slots: list[Slot], layout: Layout) -> list[Slot]:
    """Takes the points from headings such as "Why? (2 marks)". Those that the file itself gives go first."""
    if layout.numbered:
        return slots
    wordings = [split_points(slot.text) for slot in slots]
    uses = Counter(squeeze(wording.text) for wording in wordings)
    settled = []
    for slot, wording in zip(slots, wordings, strict=True):
        # "Reason (1)" and "Reason (2)" are two questions.
        if wording.is_sure or uses[squeeze(wording.text)] == 1:
            points = slot.points or wording.points
            # An LMS's wording stays whole, as its question bank has it.
            text = wording.text if layout.form or layout.homemade else slot.text
            slot = replace(slot, text=text, points=points)
        settled.append(slot)
    return settled


def _columns(table: Table, role: Role) -> list[int]:
    return [column for column, held in enumerate(table.roles) if held is role]


def _said(table: Table, column: int) -> dict[str, str]:
    """The named groups of the layout's pattern for this column."""
    pattern = table.layout.rules.get(table.roles[column])
    match = Heading.of(table.header.at(column)).match(pattern) if pattern else None
    return match.groupdict("") if match else {}
