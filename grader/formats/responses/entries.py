"""Reading the cells of one slot as the layout writes them."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from grader.errors import InputError
from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import Heading, Role
from grader.formats.markup import html_to_text
from grader.formats.responses.layouts import Layout
from grader.formats.responses.slots import Slot
from grader.formats.responses.values import Kind, QuizQuestion
from grader.formats.stated_points import split_points
from grader.formats.table import Row, without_formula_guard
from grader.text import storable, tidy

# Any other type counts as written: the codes are poorly documented, and a wrong guess must lose no answers.
_AUTO_TYPES = (
    "mc|tf|ms|msa|mat|ord|fib|lik|2\\+2|x10"  # Brightspace's codes.
    "|(multi(ple)?)?choice.*|multi(ple)?(answer|select|dropdown).*|true(or)?false.*|.*fill.*blank.*"
    "|(matching|ordering|categori[sz]ation|numeric|formula|arithmetic|hotspot|fileupload|likert|stimulus).*"
)
_ONE_LINE_TYPES = "sa|shortanswer(question)?"


class Entry(NamedTuple):
    row: int
    question: QuizQuestion  # As this row gives it.
    position: str
    text: str
    score: Decimal | None


class EntryReader:
    def __init__(self, layout: Layout, row_for_each_answer: bool) -> None:
        self._layout, self._long = layout, row_for_each_answer
        # A question's cells repeat for every student.
        self._repeated_text = cache(self.text)
        self._question = cache(QuizQuestion)
        self._kind = cache(_kind)
        self._score = cache(read_score)
        self._split_points = cache(split_points)
        self._first_order = cache(self._as_first_listed)
        self._listings: dict[tuple[str, ...], str] = {}

    def text(self, cell: str) -> str:
        if cell.casefold() == self._layout.blank.casefold():
            return ""
        if self._layout.html:
            return tidy(storable(html_to_text(cell)))
        return without_formula_guard(cell) if self._layout.guards_formulas else cell

    def read(self, row: Row, slot: Slot) -> Entry | None:
        """None where the student was not shown a question."""
        cells = {role: row.at(column) for role, column in slot.columns.items()}
        if self._layout.scores_every_shown and Role.SCORE in cells and not any(cells.values()):
            return None
        question = self._question_in(cells, slot, row.number)
        if question is None:
            return None
        in_a_box = question.kind is Kind.LIKELY_AUTO and Role.TYPED_ANSWER in cells
        text = (
            ""
            if question.kind is Kind.AUTO
            else self.text(cells[Role.TYPED_ANSWER if in_a_box else Role.ANSWER])
        )
        by_hand = read_amount(cells[Role.MANUAL_SCORE]) if cells.get(Role.MANUAL_SCORE) else None
        score = self._score(cells.get(Role.SCORE, ""))[0] if by_hand is None else by_hand
        return Entry(row.number, question, cells.get(Role.POSITION, ""), text, score)

    def _question_in(self, cells: dict[Role, str], slot: Slot, row: int) -> QuizQuestion | None:
        own_id = cells.get(Role.QUESTION_ID) or slot.id
        text = self._wording(cells, slot, row)
        if not text or text == self._layout.not_a_question:
            return None
        earned, out_of = self._score(cells.get(Role.SCORE, ""))
        right = self._repeated_text(cells.get(Role.RIGHT_ANSWER, ""))
        reference = ""
        if self._layout.homemade:  # Nothing has marked the answers by it yet.
            reference, right = right, ""
        kind = self._kind(cells.get(Role.QUESTION_TYPE, ""))
        if kind is Kind.WRITTEN and (right or (self._layout.scores_only_auto and earned)):
            kind = Kind.LIKELY_AUTO
        in_wording = None
        if Role.QUESTION in cells:
            text, in_wording = self._text_and_points(text)
        # A column that is out of 0 is read only if it is wanted after all, so its points are not known.
        given = (self._score(cells.get(Role.POINTS, ""))[0], out_of or None, slot.points or None, in_wording)
        points = next((amount for amount in given if amount is not None), None)
        has_text = Role.QUESTION in cells or not slot.numbered
        return self._question(text, own_id, points, kind, right, has_text, reference)

    def _text_and_points(self, wording: str) -> tuple[str, Decimal | None]:
        """Of a question that stands in a cell. There a bare "(2)" may tell two that read alike apart."""
        if self._layout.lists_options:
            wording = self._first_order(wording)
        stated = self._split_points(wording)
        if not stated.is_sure:
            return wording, None
        return stated.text if self._layout.homemade else wording, stated.points

    def _as_first_listed(self, wording: str) -> str:
        """Moodle writes "Which gas?: Argon; Oxygen" for one student, and the other way round for the next."""
        question, _, options = wording.rpartition(": ")
        identity = (question, *sorted(option.strip() for option in options.split("; ")))
        return self._listings.setdefault(identity, wording) if question else wording

    def _wording(self, cells: dict[Role, str], slot: Slot, row: int) -> str:
        if Role.QUESTION not in cells and (Role.QUESTION_ID not in cells or not self._long):
            # The heading is the question. Where its id has a column too, all are empty if it was not shown.
            shown = Role.QUESTION_ID not in cells or any(cells.values())
            return self._repeated_text(slot.text) if shown else ""
        text = self._repeated_text(cells.get(Role.QUESTION, "")) or cells.get(Role.QUESTION_ID, "")
        if text or not self.text(cells[Role.ANSWER]):
            return text
        if self._layout.homemade:
            raise InputError(f"row {row}: the question is missing.")
        return cells.get(Role.POSITION) or slot.text  # A question that is only a picture.


def _kind(question_type: str) -> Kind:
    name = Heading.of(question_type)
    if name.match(_AUTO_TYPES):
        return Kind.AUTO
    return Kind.LIKELY_AUTO if name.match(_ONE_LINE_TYPES) else Kind.WRITTEN
