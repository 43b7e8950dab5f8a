"""Telling the numbers of questions from those of marking points, which often look just the same."""

from dataclasses import dataclass

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.labels import Label, read_label
from grader.formats.scheme_files.totals import named_total, stated_marks
from grader.formats.scheme_files.values import Line

_SAME_INDENT = 9  # In points. Numbers that are set flush right differ by a digit's width.
_LOOK_AHEAD = 40
_LARGEST_GAP = 3  # Between the numbers of two questions, unless the second is plainly a question.
_SHORTEST_INSTRUCTION = 4  # In words.


@dataclass(frozen=True)
class Numbered:
    place: int  # Among the document's lines.
    line: Line
    label: Label
    reads_as_question: bool
    follows_gap: bool
    opens_a_part: bool  # It is the first number after a heading such as "Section B".

    @property
    def marks_style(self) -> str:
        marks = stated_marks(self.label.rest)
        return marks.style if marks else ""

    def is_set_like(self, other: "Numbered") -> bool:
        return (
            self.label.sign == other.label.sign
            and self.line.is_bold == other.line.is_bold
            and abs(self.line.indent - other.line.indent) < _SAME_INDENT
        )


def question_starts(lines: list[Line]) -> dict[int, Label]:
    """The lines that start with a question's own number. Parts that stand alone are not among them."""
    numbered = _numbered_lines(lines)
    sure = [one for one in numbered if _is_sure(one)]
    if sure:
        numbered = [one for one in numbered if _is_sure(one) or _may_join(one, sure[0], sure[-1])]
    numbered = _after_instructions(numbered, lines)

    questions: list[Numbered] = []
    last_point = None
    for position, one in enumerate(numbered):
        following = numbered[position + 1 : position + _LOOK_AHEAD]
        question = questions[-1] if questions else None
        if _is_sure(one) or _starts_question(one, question, last_point, following):
            questions.append(one)
            last_point = None
        else:
            last_point = one
    return {question.place: question.label for question in questions}


def _numbered_lines(lines: list[Line]) -> list[Numbered]:
    numbered = []
    opens_a_part = False
    for place, line in enumerate(lines):
        if line.in_table and not line.is_number:
            continue
        opens_a_part = opens_a_part or bool(cues.PART_OF_THE_TEST.match(line.text))
        label = read_label(line.text) or Label()
        if not label.main and not line.is_number:
            continue
        next_text = next((other.text for other in lines[place + 1 : place + 4] if other.text), "")
        reads_as_question = _reads_as_question(label.rest, next_text)
        if _is_a_quantity(line, label, reads_as_question):
            continue
        follows_gap = place > 0 and not lines[place - 1].text
        numbered.append(Numbered(place, line, label, reads_as_question, follows_gap, opens_a_part))
        opens_a_part = False
    return numbered


def _reads_as_question(text: str, next_text: str) -> bool:
    marks = stated_marks(text)
    if marks and marks.amount > 1 and marks.style != "(":
        return True
    next_label = read_label(next_text)
    has_parts = bool(next_label and not next_label.main and next_label.letter == "a")
    return cues.asks(text) or has_parts or bool(named_total(text) or cues.ANSWER_LABEL.match(next_text))


def _is_a_quantity(line: Line, label: Label, reads_as_question: bool) -> bool:
    """Such as "12.5 m/s", "2 marks for both" or "3a + 2", or a mark on a line of its own."""
    if line.is_number or label.is_named:
        return False
    if label.sign == "(":
        return not cues.asks(label.rest)
    if label.sign:
        return False
    is_like_a_board_number = label.main.startswith("0") and label.count > 0
    if line.is_bold or is_like_a_board_number:
        return label.rest[:1].islower() and not is_like_a_board_number
    is_a_choice = len(label.rest) == 1 and label.rest in "ABCDE"
    return not is_a_choice and not (reads_as_question and label.rest[:1].isupper())


def _is_sure(one: Numbered) -> bool:
    label = one.label
    has_part = bool(label.letter or label.numeral)
    return one.line.is_number or label.is_named or (has_part and label.sign == ")")


def _may_join(one: Numbered, first_sure: Numbered, last_sure: Numbered) -> bool:
    """Where questions are named or stand in a table, a bare number among them is nearly always a point's."""
    if not first_sure.label.is_named and not first_sure.line.is_number:
        return True
    if one.place < first_sure.place:
        return one.label.count < first_sure.label.count
    if one.opens_a_part or (one.place > last_sure.place and last_sure.line.is_number):
        return True
    return "." in one.label.main or (one.label.count > 1 and cues.asks(one.label.rest))


def _after_instructions(numbered: list[Numbered], lines: list[Line]) -> list[Numbered]:
    """General marking instructions may be numbered too. The questions then start again from 1."""
    if not numbered or _is_sure(numbered[0]):
        return numbered
    first = numbered[0]
    if not any(cues.INSTRUCTIONS.fullmatch(line.text) for line in lines[: first.place + 1]):
        return numbered
    is_a_sentence = len(first.label.rest.split()) >= _SHORTEST_INSTRUCTION
    if not cues.INSTRUCTIONS.fullmatch(first.line.text) and (first.reads_as_question or not is_a_sentence):
        return numbered
    for position, one in enumerate(numbered[1:], start=1):
        if one.label.count == 1:
            return numbered[position:]
    return numbered


def _starts_question(
    one: Numbered, question: Numbered | None, last_point: Numbered | None, following: list[Numbered]
) -> bool:
    if question is None or one.opens_a_part:
        return True
    step = one.label.count - question.label.count
    if "." in one.label.main or one.label.letter:
        return step in (0, 1) and one.label.number != question.label.number
    if step <= 0:
        return False
    continues_points = one.label.count == (last_point.label.count if last_point else 0) + 1
    if not _is_sure(question) and not one.is_set_like(question):
        is_set_like_the_points = continues_points or one.line.indent > question.line.indent + _SAME_INDENT
        return not is_set_like_the_points and (step == 1 or one.reads_as_question)
    if not continues_points:
        return step <= _LARGEST_GAP or one.reads_as_question
    if step > 1:
        return False
    # The question's number has its marks after it, as this one has, and the point's has not.
    if last_point and one.marks_style and one.marks_style == question.marks_style != last_point.marks_style:
        return True
    return _ends_the_points(one, question, following)


def _ends_the_points(one: Numbered, question: Numbered, following: list[Numbered]) -> bool:
    """The number would suit the next question as well as the next point."""
    if one.reads_as_question and not cues.has_mark(one.label.rest):
        return True
    for ahead, later in enumerate(following, start=1):
        if later.label.count == one.label.count:
            return False  # That one is the question.
        if later.label.count != one.label.count + ahead:
            break
    if one.reads_as_question or one.follows_gap:
        return True
    return not question.reads_as_question and not _is_sure(question)
