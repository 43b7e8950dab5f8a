"""Where the cells of a block from a spreadsheet would go. It stores nothing: the teacher checks it first."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.amounts import read_amount
from grader.models import Course, Item, Student
from grader.services.pen_marks.row_owners import RowOwners, is_wordy
from grader.text import squeeze, storable

MOST_CELLS = 50_000

_Row = list[str]


@dataclass(frozen=True)
class PasteTarget:
    """The grid as the teacher's page has it, which a change to the class list since must not shift."""

    student_ids: list[int]
    items: list[Item]
    student_id: int  # These two are of the focused cell.
    item: Item

    @property
    def items_onward(self) -> list[Item]:
        return self.items[self.items.index(self.item) :]


@dataclass
class PastedBlock:
    row_count: int
    items: list[Item]
    is_by_name: bool
    unused_columns: int
    may_begin_with_ids: bool  # It goes by position, though its first column could be students' numbers.
    marks: dict[Student, list[str]] = field(default_factory=dict)  # A text for each of the items.
    unplaced: list[str] = field(default_factory=list)  # The rows that go to nobody.


def place(course: Course, text: str, target: PasteTarget) -> PastedBlock:
    owners = RowOwners(course)
    rows = _read_rows(text)
    headed = _columns_by_heading(rows[0], target.items) if len(rows) > 1 else {}
    if headed:
        rows = rows[1:]
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    labels = _label_columns(columns, headed, owners, target)
    mark_columns = _mark_columns(len(columns), labels)
    items = headed or dict(zip(mark_columns, target.items_onward, strict=False))
    block = PastedBlock(
        row_count=len(rows),
        items=list(items.values()),
        is_by_name=bool(labels),
        unused_columns=len(set(mark_columns) - set(items)),
        may_begin_with_ids=not labels and 0 not in headed and _begins_with_ids(columns, owners),
    )
    students = _by_name(rows, labels, owners) if labels else _by_position(len(rows), owners, target)
    for row, student in zip(rows, students, strict=True):
        if student and student.pk in target.student_ids:
            block.marks[student] = [row[column] for column in items]
        elif any(row):
            block.unplaced.append(" · ".join(filter(None, row)))
    return block


def _read_rows(text: str) -> list[_Row]:
    """All of one length. Empty rows stay, since each stands for a student who has no mark."""
    try:
        rows = list(csv.reader(io.StringIO(storable(text)), delimiter="\t", strict=True))
    except csv.Error:
        rows = []
    width = max(map(len, rows), default=0)
    if not 0 < width * len(rows) <= MOST_CELLS:
        raise InputError(
            gettext("That could not be read as marks. Copy just the cells with names and marks.")
        )
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]


def _columns_by_heading(first_row: _Row, items: Sequence[Item]) -> dict[int, Item]:
    """Empty unless the row names questions, as in “Q2”."""
    unused = list(items)
    columns = {}
    for column, heading in enumerate(first_row):
        for item in unused:
            names = (item.short_name, f"Q{item.position}", f"Question {item.position}", item.question.key)
            if read_amount(heading) is None and squeeze(heading) in map(squeeze, names):
                columns[column] = item
                unused.remove(item)
                break
    return columns


def _label_columns(
    columns: list[list[str]], headed: dict[int, Item], owners: RowOwners, target: PasteTarget
) -> list[int]:
    """Those that say whose a row is, even if they fit nobody: such a block must not go by position."""
    highest = max(item.rubric.points for item in target.items)
    labels: list[int] = []
    for number, cells in enumerate(columns):
        if number in headed:
            continue
        texts = [cell for cell in cells if read_amount(cell) is None]
        too_high = [cell for cell in cells if (read_amount(cell) or 0) > highest]
        is_mostly_not_marks = 2 * (len(texts) + len(too_high)) > len(cells)
        is_leading = number == len(labels) and number < len(columns) - 1
        names_a_student = any(map(owners.known_as, texts))
        is_distinct = len(set(cells)) == len(cells)
        has_ids = is_mostly_not_marks and is_distinct and any(map(owners.known_as, too_high))
        has_names = is_mostly_not_marks and len(set(filter(is_wordy, texts))) > max(1, len(cells) // 2)
        has_no_room = bool(too_high or headed) or len(columns) > len(target.items_onward)
        has_short_ids = number == 0 and has_no_room and _begins_with_ids(columns, owners)
        if names_a_student or has_ids or has_names or has_short_ids or (is_leading and is_mostly_not_marks):
            labels.append(number)
    return labels


def _begins_with_ids(columns: list[list[str]], owners: RowOwners) -> bool:
    first = columns[0]
    known = [cell for cell in first if owners.known_as(cell)]
    return len(columns) > 1 and len(set(first)) == len(first) and 2 * len(known) > len(first)


def _mark_columns(width: int, labels: list[int]) -> list[int]:
    """The last run of other columns, so that a row number before the names is not taken for a mark."""
    run: list[int] = []
    for column in reversed(range(width)):
        if column not in labels:
            run.insert(0, column)
        elif run:
            break
    return run


def _by_name(rows: list[_Row], labels: list[int], owners: RowOwners) -> list[Student | None]:
    """Of two rows for one student, neither is used."""
    telling = [column for column in labels if any(owners.known_as(row[column]) for row in rows)]
    students = []
    for row in rows:
        ids = [row[column] for column in telling if row[column] and not is_wordy(row[column])]
        # A known name with a stranger's id is a namesake from another class.
        has_known_ids = all(map(owners.known_as, ids))
        students.append(owners.of_row([row[column] for column in labels]) if has_known_ids else None)
    counts = Counter(students)
    return [student if counts[student] == 1 else None for student in students]


def _by_position(row_count: int, owners: RowOwners, target: PasteTarget) -> list[Student | None]:
    start = target.student_ids.index(target.student_id)
    ids = target.student_ids[start : start + row_count]
    return [owners.students.get(student_id) for student_id in ids] + [None] * (row_count - len(ids))
