"""Telling the numbers of questions from those of marking points, which often look just the same."""

from dataclasses import dataclass

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.marks import MarksStyle, named_total, stated_marks
from grader.formats.scheme_files.number_labels import NumberLabel, read_label
from grader.formats.scheme_files.values import TextLine

_SAME_INDENT = 9  # In points. Numbers that are set flush right differ by a digit's width.
_LOOK_AHEAD = 40
_LARGEST_GAP = 3  # Between the numbers of two questions, unless the second is plainly a question.
_SHORTEST_INSTRUCTION = 4  # In words.


@dataclass(frozen=True)
class NumberedLine:
    index: int  # Among the document's lines.
    line: TextLine
    label: NumberLabel
    reads_as_question: bool
    follows_gap: bool
    opens_a_part: bool  # It is the first number after a heading such as "Section B".

    @property
    def marks_style(self) -> MarksStyle | None:
        marks = stated_marks(self.label.rest)
        return marks.style if marks else None

    def is_formatted_like(self, other: "NumberedLine") -> bool:
        return (
            self.label.sign == other.label.sign
            and self.line.is_bold == other.line.is_bold
            and abs(self.line.indent - other.line.indent) < _SAME_INDENT
        )


def find_question_starts(lines: list[TextLine]) -> dict[int, NumberLabel]:
    """The lines that start with a question's own number. Parts that stand alone are not among them."""
    numbered = _numbered_lines(lines)
    certain = [candidate for candidate in numbered if _is_certain(candidate)]
    if certain:
        numbered = [line for line in numbered if _may_be_question(line, certain[0], certain[-1])]
    numbered = _after_instructions(numbered, lines)

    questions: list[NumberedLine] = []
    last_point = None
    for position, candidate in enumerate(numbered):
        following = numbered[position + 1 : position + _LOOK_AHEAD]
        question = questions[-1] if questions else None
        if _is_certain(candidate) or _starts_question(candidate, question, last_point, following):
            questions.append(candidate)
            last_point = None
        else:
            last_point = candidate
    return {question.index: question.label for question in questions}


def _numbered_lines(lines: list[TextLine]) -> list[NumberedLine]:
    numbered = []
    opens_a_part = False
    for index, line in enumerate(lines):
        if line.in_table and not line.is_number:
            continue
        opens_a_part = opens_a_part or bool(cues.PART_OF_THE_TEST.match(line.text))
        label = read_label(line.text) or NumberLabel()
        if not label.main and not line.is_number:
            continue
        reads_as_question = _reads_as_question(label.rest, _next_text(lines, index))
        if _is_a_quantity(line, label, reads_as_question):
            continue
        follows_gap = index > 0 and not lines[index - 1].text
        numbered.append(NumberedLine(index, line, label, reads_as_question, follows_gap, opens_a_part))
        opens_a_part = False
    return numbered


def _next_text(lines: list[TextLine], index: int) -> str:
    """Past a gap of up to two lines."""
    for line in lines[index + 1 : index + 4]:
        if line.text:
            return line.text
    return ""


def _reads_as_question(text: str, next_text: str) -> bool:
    marks = stated_marks(text)
    if marks and marks.amount > 1 and marks.style is not MarksStyle.PARENTHESES:
        return True
    next_label = read_label(next_text)
    has_parts = bool(next_label and not next_label.main and next_label.letter == "a")
    return cues.asks(text) or has_parts or bool(named_total(text) or cues.ANSWER_LABEL.match(next_text))


def _is_a_quantity(line: TextLine, label: NumberLabel, reads_as_question: bool) -> bool:
    """Such as "12.5 m/s", "2 marks for both" or "3a + 2", or a mark on a line of its own."""
    if line.is_number or label.is_named:
        return False
    if label.sign == "(":
        return not cues.asks(label.rest)
    if label.sign:
        return False
    if label.main.startswith("0") and label.ordinal > 0:  # An exam board's "01.3".
        return False
    if line.is_bold:
        return label.rest[:1].islower()
    is_a_choice = len(label.rest) == 1 and label.rest in "ABCDE"
    return not is_a_choice and not (reads_as_question and label.rest[:1].isupper())


def _is_certain(candidate: NumberedLine) -> bool:
    label = candidate.label
    has_part = bool(label.letter or label.numeral)
    return candidate.line.is_number or label.is_named or (has_part and label.sign == ")")


def _may_be_question(
    candidate: NumberedLine, first_certain: NumberedLine, last_certain: NumberedLine
) -> bool:
    """Where questions are named or stand in a table, a bare number among them is nearly always a point's."""
    if _is_certain(candidate):
        return True
    if not first_certain.label.is_named and not first_certain.line.is_number:
        return True
    if candidate.index < first_certain.index:
        return candidate.label.ordinal < first_certain.label.ordinal
    if candidate.opens_a_part or (candidate.index > last_certain.index and last_certain.line.is_number):
        return True
    return "." in candidate.label.main or (candidate.label.ordinal > 1 and cues.asks(candidate.label.rest))


def _after_instructions(numbered: list[NumberedLine], lines: list[TextLine]) -> list[NumberedLine]:
    """General marking instructions may be numbered too. The questions then start again from 1."""
    if not numbered or _is_certain(numbered[0]):
        return numbered
    first = numbered[0]
    if not any(cues.INSTRUCTIONS.fullmatch(line.text) for line in lines[: first.index + 1]):
        return numbered
    is_a_sentence = len(first.label.rest.split()) >= _SHORTEST_INSTRUCTION
    if not cues.INSTRUCTIONS.fullmatch(first.line.text) and (first.reads_as_question or not is_a_sentence):
        return numbered
    for position, candidate in enumerate(numbered[1:], start=1):
        if candidate.label.ordinal == 1:
            return numbered[position:]
    return numbered


def _starts_question(
    candidate: NumberedLine,
    question: NumberedLine | None,
    last_point: NumberedLine | None,
    following: list[NumberedLine],
) -> bool:
    if question is None or candidate.opens_a_part:
        return True
    step = candidate.label.ordinal - question.label.ordinal
    if "." in candidate.label.main or candidate.label.letter:
        return step in (0, 1) and candidate.label.number != question.label.number
    if step <= 0:
        return False
    next_point = last_point.label.ordinal + 1 if last_point else 1
    continues_points = candidate.label.ordinal == next_point
    if not _is_certain(question) and not candidate.is_formatted_like(question):
        is_indented = candidate.line.indent > question.line.indent + _SAME_INDENT
        if continues_points or is_indented:
            return False
        return step == 1 or candidate.reads_as_question
    if not continues_points:
        return step <= _LARGEST_GAP or candidate.reads_as_question
    if step > 1:
        return False
    # The question's number has its marks after it, as this one has, and the point's has not.
    style = candidate.marks_style
    if style and last_point and style is question.marks_style and style is not last_point.marks_style:
        return True
    return _ends_the_points(candidate, question, following)


def _ends_the_points(candidate: NumberedLine, question: NumberedLine, following: list[NumberedLine]) -> bool:
    """The number would suit the next question as well as the next point."""
    if candidate.reads_as_question and not cues.has_mark(candidate.label.rest):
        return True
    for ahead, later in enumerate(following, start=1):
        if later.label.ordinal == candidate.label.ordinal:
            return False  # That one is the question.
        if later.label.ordinal != candidate.label.ordinal + ahead:
            break
    if candidate.reads_as_question or candidate.follows_gap:
        return True
    return not question.reads_as_question and not _is_certain(question)
