"""Grouping each answer column with the columns that go with it, such as its question and its score."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from grader.formats.amounts import read_amount
from grader.formats.columns import Heading, Role
from grader.formats.responses.recognition import Table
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
    return [_slot(table, columns) for columns in groups.values()]


def has_row_for_each_answer(slots: list[Slot]) -> bool:
    first, *others = slots
    # New Quizzes has an id and a type beside each answer, but the question is in the heading.
    by_id = Role.QUESTION_ID in first.columns and Role.QUESTION_TYPE not in first.columns
    return not others and not first.numbered and (Role.QUESTION in first.columns or by_id)


def _owners(table: Table, role: Role, answers: list[int]) -> Iterator[tuple[int, int]]:
    """Each column of the role with its answer column: by the label in its heading, else by position."""
    by_label = defaultdict(list)
    for column in _columns(table, role):
        by_label[squeeze(_said(table, column).get("slot", ""))].append(column)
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
        numbered="slot" in said,
        text=said.get("text") or Heading.of(table.header.at(answer)).text or f"Column {answer + 1}",
        id=said.get("id", ""),
        points=read_amount(points),
    )


def _columns(table: Table, role: Role) -> list[int]:
    return [column for column, its in enumerate(table.roles) if its is role]


def _said(table: Table, column: int) -> dict[str, str]:
    """The named groups of the layout's pattern for this column."""
    pattern = table.layout.rules.get(table.roles[column])
    match = Heading.of(table.header.at(column)).match(pattern) if pattern else None
    return match.groupdict("") if match else {}
