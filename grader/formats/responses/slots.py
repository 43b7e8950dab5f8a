"""Grouping each answer column with the columns that go with it, such as its question and its score."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.formats.amounts import read_amount
from grader.formats.columns import STUDENT_ROLES, ColumnRole, headings_of
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.layouts import Layout
from grader.formats.responses.scored_columns import form_fields_of_scores
from grader.formats.stated_points import split_points
from grader.text import squeeze
from grader.translation import gettext

_BEFORE_THE_ANSWER = (
    ColumnRole.POSITION,
    ColumnRole.QUESTION_ID,
    ColumnRole.QUESTION_TYPE,
    ColumnRole.QUESTION,
)
_AFTER_THE_ANSWER = (
    ColumnRole.TYPED_ANSWER,
    ColumnRole.RIGHT_ANSWER,
    ColumnRole.POINTS,
    ColumnRole.SCORE,
    ColumnRole.MANUAL_SCORE,
)


@dataclass(frozen=True)
class Slot:
    """A place for an answer in a row. With random questions, it holds another in each row."""

    columns: dict[ColumnRole, int]
    numbered: bool  # Headed "Response 1" or the like.
    # What the headings say about the question:
    text: str
    id: str
    points: Decimal | None


def find_slots(table: ResponseTable) -> list[Slot]:
    groups = {column: {ColumnRole.ANSWER: column} for column in table.columns(ColumnRole.ANSWER)}
    for role in (*_BEFORE_THE_ANSWER, *_AFTER_THE_ANSWER):
        for column, answer in _pair_with_answers(table, role, list(groups)):
            groups[answer].setdefault(role, column)
    slots = [_slot(table, columns) for columns in groups.values()]
    return _with_stated_points(slots, table.layout)


def has_row_for_each_answer(slots: list[Slot]) -> bool:
    first, *others = slots
    # New Quizzes has an id and a type beside each answer, but the question is in the heading.
    by_id = ColumnRole.QUESTION_ID in first.columns and ColumnRole.QUESTION_TYPE not in first.columns
    return not others and not first.numbered and (ColumnRole.QUESTION in first.columns or by_id)


def left_out(table: ResponseTable, slots: list[Slot]) -> tuple[str, ...]:
    """The headings of the columns that are not used. A form's field is named once, without its score."""
    used = _used_columns(table, slots)
    headings = []
    for column, role in enumerate(table.roles):
        if column in used:
            continue
        heading = table.heading(column).text
        is_a_fields_score = role is ColumnRole.SCORE and not table.layout.homemade
        is_a_fields_feedback = table.layout.form and table.roles[column - 1 : column] == (ColumnRole.SCORE,)
        is_unused_space = (is_a_fields_feedback or not heading) and not any(table.cells(column))
        if not is_a_fields_score and not is_unused_space:
            headings.append(heading or gettext("Column {number}").format(number=column + 1))
    return tuple(dict.fromkeys(headings))


def _used_columns(table: ResponseTable, slots: list[Slot]) -> set[int]:
    used: set[int] = set()
    for slot in slots:
        used.update(slot.columns.values())
    for role in STUDENT_ROLES:
        columns = table.columns(role)
        used.update(columns[:1] if role is ColumnRole.SECTION else columns)
    for role in (ColumnRole.ATTEMPT, ColumnRole.SUBMITTED, ColumnRole.STATUS, ColumnRole.TOTAL):
        used.update(table.columns(role)[-1:])
    return used


def _pair_with_answers(
    table: ResponseTable, role: ColumnRole, answers: list[int]
) -> Iterator[tuple[int, int]]:
    """Each column of the role with its answer column: by the label in its heading, else by position."""
    columns = table.columns(role)
    if not columns:
        return
    if table.layout.form and role is ColumnRole.SCORE:
        for score, field in form_fields_of_scores(headings_of(table.header), columns).items():
            if table.roles[field] is ColumnRole.ANSWER:
                yield score, field
        return

    # A French Moodle has "Question 1" as an English one does, but not "Response 1".
    is_translated = table.layout.numbered and not any(_heading_groups(table, answer) for answer in answers)
    columns_by_label = defaultdict(list)
    for column in columns:
        label = "" if is_translated else squeeze(_heading_groups(table, column).get("slot", ""))
        columns_by_label[label].append(column)
    answers_by_label = defaultdict(list)
    for answer in answers:
        label = squeeze(_heading_groups(table, answer).get("slot") or table.header.at(answer))
        answers_by_label[label].append(answer)

    for label, labelled in columns_by_label.items():
        candidates = answers_by_label[label] if label else answers
        yield from _by_position(labelled, candidates, before=role in _BEFORE_THE_ANSWER)


def _by_position(columns: list[int], answers: list[int], before: bool) -> Iterator[tuple[int, int]]:
    if len(columns) == len(answers):
        yield from zip(columns, answers, strict=True)
        return
    # So that a column of a question that the teacher left out does not take another's place.
    nearest_first = columns[::-1] if before else columns
    for column in nearest_first:
        next_answer = bisect(answers, column)
        index = next_answer if before else next_answer - 1
        if 0 <= index < len(answers):
            yield column, answers[index]


def _slot(table: ResponseTable, columns: dict[ColumnRole, int]) -> Slot:
    answer = columns[ColumnRole.ANSWER]
    groups = _heading_groups(table, answer)
    points = ""
    if ColumnRole.SCORE in columns:
        points = _heading_groups(table, columns[ColumnRole.SCORE]).get("points", "")
    # The text is stored and matched at the next upload, so it is the same in every language.
    return Slot(
        columns,
        numbered=table.layout.numbered,
        text=groups.get("text") or table.heading(answer).text or f"Column {answer + 1}",
        id=groups.get("id", ""),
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


def _heading_groups(table: ResponseTable, column: int) -> dict[str, str]:
    """The named groups of the layout's pattern for this column."""
    pattern = table.layout.rules.get(table.roles[column])
    if pattern and (match := table.heading(column).match(pattern)):
        return match.groupdict(default="")
    return {}
