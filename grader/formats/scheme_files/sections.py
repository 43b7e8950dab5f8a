"""Telling a question's wording, its scheme and its total apart."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.marks import MarksStyle, StatedMarks, named_total, stated_marks
from grader.formats.scheme_files.number_labels import read_label
from grader.formats.scheme_files.outline import OutlineItem
from grader.formats.scheme_files.values import SchemeQuestion, TextLine


def to_sections(questions: list[OutlineItem]) -> list[SchemeQuestion]:
    shared_totals = _parts_with_a_shared_total(questions)
    sections = []
    openings: list[SchemeQuestion] = []  # What stands before the parts of the question at hand.
    for index, question in enumerate(questions):
        number = question.label.number
        openings = [opening for opening in openings if _is_inside(number, opening.number)]
        section = _section(question, total_is_shared=index in shared_totals)
        has_parts = index + 1 < len(questions) and _is_inside(questions[index + 1].label.number, number)
        if has_parts and _is_only_wording(section):
            openings.append(section)
            continue
        wording = []
        for opening in openings:
            wording += [opening.question, opening.scheme]
        wording.append(section.question)
        if number or section.question or section.scheme:
            sections.append(replace(section, question="\n".join(filter(None, wording))))
    return sections


def _parts_with_a_shared_total(questions: list[OutlineItem]) -> set[int]:
    """Their indexes. A single "Total" under the last of several parts is the whole question's."""
    totals: Counter[int] = Counter()
    for question in questions:
        if _is_part(question) and _has_named_total(question):
            totals[question.label.ordinal] += 1
    shared = set()
    for ordinal, run in groupby(range(len(questions)), key=lambda index: questions[index].label.ordinal):
        *earlier, last = run
        if earlier and _is_part(questions[last]) and totals[ordinal] == 1:
            shared.add(last)
    return shared


def _is_part(question: OutlineItem) -> bool:
    return bool(question.label.number) and not question.label.number.isdecimal()


def _is_inside(number: str, outer: str) -> bool:
    """As "2(a)" and "02.1" are inside "2"."""
    if not outer:
        return False
    stem = outer.lstrip("0")
    return number.lstrip("0").startswith((f"{stem}(", f"{stem}."))


def _has_named_total(question: OutlineItem) -> bool:
    return any(named_total(line.text) for line in question.lines)


def _is_only_wording(section: SchemeQuestion) -> bool:
    return not any(cues.is_scheme(text) for text in section.scheme.splitlines())


def _section(question: OutlineItem, total_is_shared: bool) -> SchemeQuestion:
    table_totals = [line.total for line in question.lines if line.total is not None]
    lines, named_totals = _without_named_totals(question, total_is_shared)
    wording, scheme = _split(lines)
    wording, marks = _without_marks(wording)
    if marks is None and not table_totals and not named_totals:
        scheme, marks = _without_total(scheme)
    elif scheme and _is_bare_total(scheme[-1], [marks, sum(table_totals), *named_totals]):
        scheme = scheme[:-1]

    if marks is None and table_totals:
        marks = sum(table_totals, Decimal(0))
    if marks is None and named_totals:
        marks = named_totals[0]
    return SchemeQuestion(question.label.number, "\n".join(wording), "\n".join(_marks_joined(scheme)), marks)


def _without_named_totals(
    question: OutlineItem, total_is_shared: bool
) -> tuple[list[TextLine], list[Decimal]]:
    """The lines that are left, and those of the totals that are this question's or part's own."""
    lines = []
    totals = []
    for line in question.lines:
        total = named_total(line.text)
        if total and not _is_working(line):
            covers_other_parts = total.style is MarksStyle.QUESTION_TOTAL and _is_part(question)
            if not total_is_shared and not covers_other_parts:
                totals.append(total.amount)
            line = replace(line, text=total.rest)
        if line.text:
            lines.append(line)
    return lines, totals


def _is_working(line: TextLine) -> bool:
    """Without brackets or the word "marks", "Total = 12" may well be the result of a calculation."""
    return line.text.casefold().startswith("total =") and line.text[-1].isdecimal()


def _split(lines: list[TextLine]) -> tuple[list[str], list[str]]:
    """The question's wording, and its scheme."""
    if any(line.in_table for line in lines):
        return _split_table(lines)

    texts = [line.text for line in lines]
    for index, text in enumerate(texts):
        if label := cues.ANSWER_LABEL.search(text):
            wording = [*texts[:index], text[: label.start()].strip()]
            scheme = [text[label.end() :], *texts[index + 1 :]]
            return list(filter(None, wording)), list(filter(None, scheme))
        if index > 0 and cues.has_mark(text) and cues.is_scheme(text) and not _is_bare_mark(text):
            break  # A later "Answer:" is the last step of the working.

    length = _wording_length(lines)
    if length == len(texts) and texts:
        return _split_last_line(texts)
    return texts[:length], texts[length:]


def _split_table(lines: list[TextLine]) -> tuple[list[str], list[str]]:
    """The wording is what stands above the table, and in its column of questions."""
    wording = []
    scheme = []
    has_reached_table = False
    for line in lines:
        has_reached_table = has_reached_table or line.in_table
        if line.is_question or not has_reached_table:
            wording.append(line.text)
        else:
            scheme.append(line.text)
    return wording, scheme


def _wording_length(lines: list[TextLine]) -> int:
    """How many lines the wording takes: up to the last that asks something, before the scheme starts."""
    length = 0
    has_asked = False
    for index, line in enumerate(lines):
        has_more = index + 1 < len(lines)
        if cues.asks(line.text):
            if _is_one_of_several_steps(lines, index) or (has_asked and not line.text[0].isupper()):
                break
            length = index + 1
            has_asked = True
            if stated_marks(line.text):
                break
        elif _is_bare_mark(line.text) and length == index and has_more:
            length += 1
            if has_asked:
                break
        elif index == 0 and has_more and _is_a_title(line, lines[1]):
            length = 1
        elif has_asked or cues.is_scheme(line.text) or read_label(line.text):
            break
    return length


def _is_one_of_several_steps(lines: list[TextLine], index: int) -> bool:
    """Marking points can be commands too: "Find the gradient (1)", "State the unit (1)"."""
    marks = stated_marks(lines[index].text)
    if not marks or marks.amount > 1 or "?" in marks.rest or marks.rest.endswith("."):
        return False
    return any(cues.has_mark(line.text) for line in lines[index + 1 : index + 3])


def _is_a_title(line: TextLine, next_line: TextLine) -> bool:
    marks = stated_marks(line.text)
    text = marks.rest if marks else line.text
    if cues.is_scheme(text) or cues.GUIDANCE.match(next_line.text):
        return False
    if line.is_bold and not next_line.is_bold:
        return True
    if not marks or (marks.amount == 1 and marks.style is not MarksStyle.WITH_UNIT):
        return False
    next_marks = stated_marks(next_line.text)
    if next_marks and next_marks.style == marks.style:
        return False  # Both are marking points.
    next_label = read_label(next_line.text)
    starts_a_list = bool(cues.BULLET.match(next_line.text) or (next_label and next_label.sign))
    is_a_sentence = marks.style is not MarksStyle.PARENTHESES and marks.rest.endswith(".")
    return starts_a_list or is_a_sentence


def _split_last_line(texts: list[str]) -> tuple[list[str], list[str]]:
    """For an answer on the same line as its question."""
    asked, question_mark, answer = texts[-1].rpartition("? ")
    if question_mark and not cues.asks(answer) and not _is_bare_mark(answer):
        return [*texts[:-1], f"{asked}?"], [answer]
    return texts, []


def _without_marks(wording: list[str]) -> tuple[list[str], Decimal | None]:
    for index in reversed(range(len(wording))):
        if marks := stated_marks(wording[index]):
            return _with_line(wording, index, marks.rest), marks.amount
    return wording, None


def _without_total(scheme: list[str]) -> tuple[list[str], Decimal | None]:
    """Only marks on the first or last line can be the total."""
    if not scheme:
        return scheme, None
    stated = [stated_marks(text) for text in scheme]
    for index in (0, len(scheme) - 1):
        marks = stated[index]
        others = [other for other in stated if other and other is not marks]
        if marks and _is_total(marks, others):
            return _with_line(scheme, index, marks.rest), marks.amount
    return scheme, None


def _is_total(marks: StatedMarks, others: list[StatedMarks]) -> bool:
    """And not one point's marks, as they are where other lines have marks in the same style."""
    highest_other = max((other.amount for other in others), default=0)
    if not marks.rest:
        if len(others) > 1 and marks.amount > highest_other:
            return True
    elif _reads_as_a_point(marks):
        return False
    has_own_style = all(other.style is not marks.style for other in others)
    return has_own_style and marks.amount >= highest_other


def _reads_as_a_point(marks: StatedMarks) -> bool:
    if marks.style is MarksStyle.PARENTHESES and not cues.LEAD_IN.search(marks.rest):
        return True
    if marks.style is MarksStyle.SQUARE_BRACKETS and marks.amount == 1:
        return True
    return bool(cues.GUIDANCE.match(marks.rest))


def _with_line(lines: list[str], index: int, text: str) -> list[str]:
    """In place of the one at that index. Empty lines are dropped."""
    return list(filter(None, [*lines[:index], text, *lines[index + 1 :]]))


def _is_bare_mark(text: str) -> bool:
    marks = stated_marks(text)
    return bool(marks and not marks.rest)


def _is_bare_total(text: str, totals: list[Decimal | int | None]) -> bool:
    marks = stated_marks(text)
    return bool(marks and not marks.rest and marks.amount in totals)


def _marks_joined(scheme: list[str]) -> list[str]:
    """A mark that was pushed onto a line of its own goes back to its point."""
    joined: list[str] = []
    for text in scheme:
        if joined and _is_bare_mark(text):
            joined[-1] += f" {text}"
        else:
            joined.append(text)
    return joined
