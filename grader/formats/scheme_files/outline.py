"""Cutting a document's lines into questions and their parts."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.marks import named_total, stated_marks
from grader.formats.scheme_files.number_labels import ROMAN_NUMERALS, NumberLabel, read_label
from grader.formats.scheme_files.question_starts import find_question_starts
from grader.formats.scheme_files.values import TextLine

_CHOICE_KEY = re.compile(r"\d{1,3}[.):] ?[A-Ea-eTF]\b")
_ROW_OF_KEYS = re.compile(rf"(?:{_CHOICE_KEY.pattern}[,;]? ?){{2,}}")


@dataclass
class OutlineItem:
    """A question or one of its parts, with its wording and scheme not yet told apart."""

    label: NumberLabel
    lines: list[TextLine] = field(default_factory=list)  # Without the label, and without gaps.


def find_questions(lines: list[TextLine]) -> list[OutlineItem]:
    lines = [line for line in _one_key_to_a_line(lines) if not cues.END_OF_TEST.fullmatch(line.text)]
    starts = find_question_starts(lines)
    if not starts:
        return _unnumbered(lines)
    questions = []
    for question in _cut(lines, starts):
        questions += _with_parts(question)
    return questions


def _one_key_to_a_line(lines: list[TextLine]) -> list[TextLine]:
    """The key to the choices may be typed as "1. B  2. C  3. A"."""
    separate = []
    for line in lines:
        if _ROW_OF_KEYS.fullmatch(line.text) and not line.in_table:
            separate += [replace(line, text=key) for key in _CHOICE_KEY.findall(line.text)]
        else:
            separate.append(line)
    return separate


def _cut(lines: list[TextLine], starts: dict[int, NumberLabel]) -> list[OutlineItem]:
    questions: list[OutlineItem] = []
    preamble: list[TextLine] = []  # A cover, instructions, or the start of a section of the test.
    current = preamble
    for index, line in enumerate(lines):
        if index in starts:
            label = starts[index]
            # A document that starts at 4 may have the first three in a form that was not recognised.
            if _holds_a_question(preamble) or (not questions and label.ordinal > 1):
                questions += _unnumbered(preamble)
            preamble.clear()
            if not questions or not _is_repeated(label, questions[-1].label):
                questions.append(OutlineItem(label))
            current = questions[-1].lines
            if label.rest and label.rest.strip("()").casefold() not in ("continued", "cont.", "cont"):
                current.append(replace(line, text=label.rest))
        elif cues.PART_OF_THE_TEST.match(line.text) and not line.in_table and not cues.is_scheme(line.text):
            current = preamble
        elif line.text or line.total is not None:
            current.append(line)
    return questions + _unnumbered(preamble)


def _is_repeated(label: NumberLabel, previous: NumberLabel) -> bool:
    """As in a heading above a table's row, or at the top of the next page."""
    return bool(label.number) and label.number == previous.number


def _holds_a_question(preamble: list[TextLine]) -> bool:
    """Text that belongs to no number is left out only when nothing in it looks like a question's."""
    for index, line in enumerate(preamble):
        if cues.INSTRUCTIONS.fullmatch(line.text):
            break
        is_labelled = cues.ANSWER_LABEL.match(line.text) and ":" in line.text.rstrip(":")
        has_mark = cues.has_mark(line.text) and not line.is_bold and index > 0
        if line.in_table or is_labelled or has_mark or line.text.endswith("?"):
            return True
    return False


def _unnumbered(lines: list[TextLine]) -> list[OutlineItem]:
    """A question starts with each paragraph that asks something, or under a heading."""
    questions = [OutlineItem(NumberLabel())]
    has_scheme = False
    for paragraph in _paragraphs(lines):
        opening = _opening_length(paragraph)
        for index, line in enumerate(paragraph):
            is_wording = index < opening or _is_wording(line)
            is_below_a_title = index == 0 and len(questions) == 1 and _is_a_title(questions[0].lines)
            if is_wording and is_below_a_title and opening:
                questions[0].lines.clear()
            elif is_wording and has_scheme:
                questions.append(OutlineItem(NumberLabel()))
            questions[-1].lines.append(line)
            has_scheme = not is_wording
    return [question for question in questions if question.lines]


def _paragraphs(lines: list[TextLine]) -> list[list[TextLine]]:
    paragraphs: list[list[TextLine]] = [[]]
    for line in lines:
        if line.text or line.total is not None:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([])
    return paragraphs


def _opening_length(paragraph: list[TextLine]) -> int:
    """The lines up to the first that asks something, unless the paragraph starts with a scheme."""
    for index, line in enumerate(paragraph):
        if line.in_table or cues.is_scheme(line.text) or cues.ANSWER_LABEL.match(line.text):
            break
        if cues.asks(line.text):
            return index + 1
    return 0


def _is_wording(line: TextLine) -> bool:
    if line.in_table:
        return line.is_question
    is_heading = line.is_bold and not cues.is_scheme(line.text) and not cues.ANSWER_LABEL.match(line.text)
    return is_heading or cues.asks(line.text)


def _is_a_title(lines: list[TextLine]) -> bool:
    if len(lines) != 1:
        return False
    text = lines[0].text
    return not text.endswith(".") and not cues.asks(text) and not cues.is_scheme(text)


def _with_parts(question: OutlineItem) -> list[OutlineItem]:
    """The question's opening lines, and then each part. Letters may instead mark choices or points."""
    pieces = [OutlineItem(question.label)]
    for line in question.lines:
        label = None if line.in_table else read_label(line.text)
        if label and not label.main and _is_next_part(label.under(pieces[-1].label), pieces[-1].label):
            lines = [replace(line, text=label.rest)] if label.rest else []
            pieces.append(OutlineItem(label.under(pieces[-1].label), lines))
        else:
            pieces[-1].lines.append(line)
    return pieces if _are_parts(pieces[0], pieces[1:]) else [question]


def _is_next_part(label: NumberLabel, previous: NumberLabel) -> bool:
    if not label.sign:  # A lone letter, such as the x of an answer.
        return False
    if label.letter != previous.letter:
        expected = chr(ord(previous.letter) + 1) if previous.letter else "a"
        return label.letter == expected and label.numeral in ("", "i")
    if not previous.numeral:
        return label.numeral == "i"
    return (previous.numeral, label.numeral) in pairwise(ROMAN_NUMERALS)


def _are_parts(opening: OutlineItem, parts: list[OutlineItem]) -> bool:
    if not parts or not opening.lines:
        return True
    if parts[0].label.letter != opening.label.letter and opening.label.letter:
        return True  # They go on from a part that had its number in full, as "(b)" does after "1(a)".
    first_lines = [part.lines[0].text if part.lines else "" for part in parts]
    asked = [text for text in first_lines if not text or (cues.asks(text) and not cues.is_scheme(text))]
    if len(asked) > len(parts) / 2:
        return True
    for line in opening.lines:
        if cues.asks(line.text) or cues.LEAD_IN.search(line.text) or cues.ANSWER_LABEL.match(line.text):
            return False
    has_own_total = any(stated_marks(line.text) or named_total(line.text) for line in opening.lines)
    is_a_choice = any(cues.ANSWER_LABEL.match(line.text) for line in parts[-1].lines[1:])
    return bool(asked) or not (has_own_total or is_a_choice)
