"""A Moodle report without question text, where "Response 1" can hold another question for each student."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

from grader.errors import InputError
from grader.formats.columns import ColumnRole
from grader.formats.responses.detection import ResponseTable
from grader.formats.responses.options import Options
from grader.formats.responses.slots import Slot
from grader.formats.table import SheetRow
from grader.text import excerpt, squeeze
from grader.translation import gettext

_ROWS_COMPARED = 40
_SLOTS_COMPARED = 20
_FEWEST_WORDS = 2
_CLOSE_SIMILARITY = 0.25
_FEWEST_MOVED = 4
_SHARE_MOVED = 0.35


def restore_question_order(table: ResponseTable, slots: list[Slot], options: Options) -> ResponseTable:
    """Regroups the answers where their right answers tell how. Raises InputError where they are mixed."""
    if table.layout.key != "moodle_responses" or any(ColumnRole.QUESTION in slot.columns for slot in slots):
        return table
    if all(ColumnRole.RIGHT_ANSWER in slot.columns for slot in slots):
        table = _regrouped(table, slots)
    if not options.layout:  # Choosing it is how the teacher says that all had the same questions.
        _check_wording(table, slots)
    return table


def _regrouped(table: ResponseTable, slots: list[Slot]) -> ResponseTable:
    rows = []
    first: SheetRow | None = None
    for row in table.rows:
        if _was_shown_questions(row, slots):
            first = first or row
            row = _in_order_of(first, row, slots)
        rows.append(row)
    return replace(table, rows=rows)


def _was_shown_questions(row: SheetRow, slots: list[Slot]) -> bool:
    for slot in slots:
        for column in slot.columns.values():
            if row.at(column) not in ("", "-"):
                return True
    return False


def _in_order_of(first: SheetRow, row: SheetRow, slots: list[Slot]) -> SheetRow:
    wanted = _right_answers(first, slots)
    found = _right_answers(row, slots)
    if wanted == found:
        return row
    has_same_questions = Counter(wanted) == Counter(found)
    width = max(slots[-1].columns.values()) + 1
    cells = row.cells + [""] * (width - len(row.cells))
    for slot, right_answer, own in zip(slots, wanted, found, strict=True):
        if right_answer == own:
            continue
        # Essays have no right answer, so two of them cannot be told apart.
        if wanted.count(right_answer) != 1 or not has_same_questions:
            raise InputError(
                gettext(
                    "rows {first} and {second}: these students had different questions under {heading}, "
                    "and the file does not say which. "
                    "In Moodle's Responses report, tick “question text” and download it again."
                ).format(first=first.number, second=row.number, heading=excerpt(slot.text))
            )
        source = slots[found.index(right_answer)]
        for role in (ColumnRole.ANSWER, ColumnRole.RIGHT_ANSWER):
            cells[slot.columns[role]] = row.at(source.columns[role])
    return SheetRow(row.number, cells)


def _right_answers(row: SheetRow, slots: list[Slot]) -> list[frozenset[str]]:
    """The parts of one, such as pairs to match, are listed in the order in which the student saw them."""
    answers = []
    for slot in slots:
        parts = row.at(slot.columns[ColumnRole.RIGHT_ANSWER]).split(";")
        answers.append(frozenset(map(squeeze, parts)) - {"", "-"})
    return answers


def _check_wording(table: ResponseTable, slots: list[Slot]) -> None:
    """Two students' answers to one question share words. In a fixed quiz those stand in one column."""
    columns = [slot.columns[ColumnRole.ANSWER] for slot in slots[:_SLOTS_COMPARED]]
    words = {}
    for row in table.rows[:_ROWS_COMPARED]:
        words[row.number] = [_words(row.at(column)) for column in columns]
    in_place = 0
    moved = []
    for one, other in combinations(words, 2):
        for place, answer in enumerate(words[one]):
            match = _clear_match(answer, words[other])
            if match == place:
                in_place += 1
            elif match is not None and _clear_match(words[other][match], words[one]) == place:
                moved.append((one, other, place, match))
    if len(moved) >= _FEWEST_MOVED and len(moved) >= _SHARE_MOVED * (in_place + len(moved)):
        one, other, place, match = moved[0]
        raise InputError(
            gettext(
                "rows {first} and {second}: {one} of one and {other} of the other seem to answer the same "
                "question, and so do many more. In Moodle's Responses report, tick “question text” and "
                "download it again. If everyone did have the same questions in the same order, say that "
                "the file is from Moodle."
            ).format(
                first=one, second=other, one=excerpt(slots[place].text), other=excerpt(slots[match].text)
            )
        )


def _words(answer: str) -> set[str]:
    """Short words are mostly those that any answer has."""
    words = set(re.findall(r"\w{4,}", answer[:1000].casefold()))
    return words if len(words) >= _FEWEST_WORDS else set()


def _clear_match(answer: set[str], others: list[set[str]]) -> int | None:
    """The place of the one among the others that is like the answer, if just one is."""
    answered = [other for other in others if other]
    if not answer or len(answered) < 2:
        return None
    similarity = [len(answer & other) / len(answer | other) for other in others]
    second, best = sorted(similarity)[-2:]
    if best < _CLOSE_SIMILARITY or best < 3 * second:
        return None
    return similarity.index(best)
