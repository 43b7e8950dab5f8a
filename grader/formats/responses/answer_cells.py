"""Reading the cells of one slot as the layout writes them."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from grader.errors import InputError
from grader.formats.amounts import read_amount, read_score
from grader.formats.columns import ColumnRole, Heading
from grader.formats.html_text import html_to_text
from grader.formats.responses.layouts import Layout
from grader.formats.responses.slots import Slot
from grader.formats.responses.values import QuestionKind, QuizQuestion
from grader.formats.stated_points import split_points
from grader.formats.table import SheetRow, without_formula_guard
from grader.text import storable, tidy
from grader.translation import gettext

# Any other type counts as written: the codes are poorly documented, and a wrong guess must lose no answers.
_AUTO_TYPES = (
    "mc|tf|ms|msa|mat|ord|fib|lik|2\\+2|x10"  # Brightspace's codes.
    "|(multi(ple)?)?choice.*|multi(ple)?(answer|select|dropdown).*|true(or)?false.*|.*fill.*blank.*"
    "|(matching|ordering|categori[sz]ation|numeric|formula|arithmetic|hotspot|fileupload|likert|stimulus).*"
)
_ONE_LINE_TYPES = "sa|shortanswer(question)?"


class ParsedAnswer(NamedTuple):
    row: int
    question: QuizQuestion  # As this row gives it.
    position: str
    text: str
    score: Decimal | None


class AnswerReader:
    def __init__(self, layout: Layout, row_per_answer: bool) -> None:
        self._layout = layout
        self._row_per_answer = row_per_answer
        self._first_listings: dict[tuple[str, ...], str] = {}
        # A question's cells repeat for every student, so each is read once.
        self._question_text = cache(self._text)
        self._make_question = cache(QuizQuestion)
        self._kind_of = cache(_kind_of)
        self._read_score = cache(read_score)
        self._split_wording = cache(self._text_and_points)

    def read(self, row: SheetRow, slot: Slot) -> ParsedAnswer | None:
        """None where the student was not shown a question."""
        cells = {role: row.at(column) for role, column in slot.columns.items()}
        if self._layout.scores_every_shown and ColumnRole.SCORE in cells and not any(cells.values()):
            return None
        question = self._question(cells, slot, row.number)
        if question is None:
            return None
        position = cells.get(ColumnRole.POSITION, "")
        return ParsedAnswer(row.number, question, position, self._answer(cells, question), self._score(cells))

    def _text(self, cell: str) -> str:
        if cell.casefold() == self._layout.blank.casefold():
            return ""
        if self._layout.html:
            return tidy(storable(html_to_text(cell)))
        return without_formula_guard(cell) if self._layout.guards_formulas else cell

    def _answer(self, cells: dict[ColumnRole, str], question: QuizQuestion) -> str:
        if question.kind is QuestionKind.AUTO:
            return ""
        if question.kind is QuestionKind.LIKELY_AUTO and ColumnRole.TYPED_ANSWER in cells:
            return self._text(cells[ColumnRole.TYPED_ANSWER])
        return self._text(cells[ColumnRole.ANSWER])

    def _score(self, cells: dict[ColumnRole, str]) -> Decimal | None:
        if cells.get(ColumnRole.MANUAL_SCORE):
            by_hand = read_amount(cells[ColumnRole.MANUAL_SCORE])
            if by_hand is not None:
                return by_hand
        earned, _ = self._read_score(cells.get(ColumnRole.SCORE, ""))
        return earned

    def _question(self, cells: dict[ColumnRole, str], slot: Slot, row: int) -> QuizQuestion | None:
        text = self._wording(cells, slot, row)
        if not text or text == self._layout.not_a_question:
            return None
        points_in_wording = None
        if ColumnRole.QUESTION in cells:
            text, points_in_wording = self._split_wording(text)

        right_answer = self._question_text(cells.get(ColumnRole.RIGHT_ANSWER, ""))
        reference = ""
        if self._layout.homemade:  # Nothing has marked the answers by it yet.
            reference = right_answer
            right_answer = ""

        earned, out_of = self._read_score(cells.get(ColumnRole.SCORE, ""))
        kind = self._kind_of(cells.get(ColumnRole.QUESTION_TYPE, ""))
        if kind is QuestionKind.WRITTEN and (right_answer or (self._layout.scores_only_auto and earned)):
            kind = QuestionKind.LIKELY_AUTO

        points, _ = self._read_score(cells.get(ColumnRole.POINTS, ""))
        if points is None:
            # A column that is out of 0 is read only if it is wanted after all, so its points are not known.
            points = out_of or slot.points or points_in_wording

        own_id = cells.get(ColumnRole.QUESTION_ID) or slot.id
        has_text = ColumnRole.QUESTION in cells or not slot.numbered
        return self._make_question(text, own_id, points, kind, right_answer, has_text, reference)

    def _wording(self, cells: dict[ColumnRole, str], slot: Slot, row: int) -> str:
        is_in_a_cell = ColumnRole.QUESTION in cells or (
            ColumnRole.QUESTION_ID in cells and self._row_per_answer
        )
        if not is_in_a_cell:
            # The heading is the question. Where its id has a column too, all are empty if it was not shown.
            was_shown = ColumnRole.QUESTION_ID not in cells or any(cells.values())
            return self._question_text(slot.text) if was_shown else ""
        text = self._question_text(cells.get(ColumnRole.QUESTION, "")) or cells.get(
            ColumnRole.QUESTION_ID, ""
        )
        if text or not self._text(cells[ColumnRole.ANSWER]):
            return text
        if self._layout.homemade:
            raise InputError(gettext("row {row}: the question is missing.").format(row=row))
        return cells.get(ColumnRole.POSITION) or slot.text  # A question that is only a picture.

    def _text_and_points(self, wording: str) -> tuple[str, Decimal | None]:
        """Of a question that stands in a cell. There a bare "(2)" may tell two that read alike apart."""
        if self._layout.lists_options:
            wording = self._as_first_listed(wording)
        stated = split_points(wording)
        if not stated.is_sure:
            return wording, None
        if self._layout.homemade:
            return stated.text, stated.points
        return wording, stated.points

    def _as_first_listed(self, wording: str) -> str:
        """Moodle writes "Which gas?: Argon; Oxygen" for one student, and the other way round for the next."""
        question, _, listed = wording.rpartition(": ")
        if not question:
            return wording
        options = sorted(option.strip() for option in listed.split("; "))
        return self._first_listings.setdefault((question, *options), wording)


def _kind_of(question_type: str) -> QuestionKind:
    name = Heading.of(question_type)
    if name.match(_AUTO_TYPES):
        return QuestionKind.AUTO
    return QuestionKind.LIKELY_AUTO if name.match(_ONE_LINE_TYPES) else QuestionKind.WRITTEN
