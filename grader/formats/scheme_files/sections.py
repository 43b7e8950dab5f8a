"""Telling a question's wording, its scheme and its total apart."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.labels import read_label
from grader.formats.scheme_files.outline import Question
from grader.formats.scheme_files.totals import named_total, stated_marks
from grader.formats.scheme_files.values import Line, Section


def to_sections(questions: list[Question]) -> list[Section]:
    parts_with_totals = Counter(
        question.label.count for question in questions if _is_part(question) and _has_named_total(question)
    )
    sections = []
    openings: list[Section] = []  # What stands before the parts of the question at hand.
    for place, question in enumerate(questions):
        number = question.label.number
        openings = [opening for opening in openings if _is_inside(number, opening.number)]
        following = questions[place + 1].label if place + 1 < len(questions) else None
        # A single "Total" under the last part is the whole question's.
        is_last_part = _is_part(question) and not (following and following.count == question.label.count)
        has_sibling = place > 0 and questions[place - 1].label.count == question.label.count
        total_is_shared = is_last_part and has_sibling and parts_with_totals[question.label.count] == 1
        section = _section(question, total_is_shared)

        if following and _is_inside(following.number, number) and _is_only_wording(section):
            openings.append(section)
            continue
        wording = []
        for opening in openings:
            wording += [opening.question, opening.scheme]
        wording.append(section.question)
        if number or section.question or section.scheme:
            sections.append(replace(section, question="\n".join(filter(None, wording))))
    return sections


def _is_part(question: Question) -> bool:
    return bool(question.label.number) and not question.label.number.isdecimal()


def _is_inside(number: str, outer: str) -> bool:
    return bool(outer) and number.lstrip("0").startswith((f"{outer.lstrip('0')}(", f"{outer.lstrip('0')}."))


def _has_named_total(question: Question) -> bool:
    return any(named_total(line.text) for line in question.lines)


def _is_only_wording(section: Section) -> bool:
    return not any(cues.is_scheme(text) for text in section.scheme.splitlines())


def _section(question: Question, total_is_shared: bool) -> Section:
    totals = [line.total for line in question.lines if line.total is not None]
    lines = []
    named = []
    for line in question.lines:
        total = named_total(line.text)
        if total and not _is_working(line):
            is_shared = total_is_shared or (total.style == "whole question" and _is_part(question))
            if not is_shared:
                named.append(total.amount)
            line = replace(line, text=total.rest)
        if line.text:
            lines.append(line)

    wording, scheme = _split(lines)
    wording, marks = _without_marks(wording)
    if marks is None and not totals and not named:
        scheme, marks = _without_total(scheme)
    elif scheme and _is_bare_total(scheme[-1], [marks, sum(totals), *named]):
        scheme = scheme[:-1]

    if marks is None and totals:
        marks = sum(totals, Decimal(0))
    if marks is None and named:
        marks = named[0]
    return Section(question.label.number, "\n".join(wording), "\n".join(_marks_joined(scheme)), marks)


def _is_working(line: Line) -> bool:
    """Without brackets or the word "marks", "Total = 12" may well be the result of a calculation."""
    return line.text.casefold().startswith("total =") and line.text[-1].isdecimal()


def _split(lines: list[Line]) -> tuple[list[str], list[str]]:
    """The question's wording, and its scheme."""
    texts = [line.text for line in lines]
    if any(line.in_table for line in lines):
        wording_ends = next(place for place, line in enumerate(lines) if line.in_table)
        wording = texts[:wording_ends]
        scheme: list[str] = []
        for line in lines[wording_ends:]:
            if line.is_question:
                wording.append(line.text)
            else:
                scheme.append(line.text)
        return wording, scheme

    for place, text in enumerate(texts):
        if label := cues.ANSWER_LABEL.search(text):
            wording = [*texts[:place], text[: label.start()].strip()]
            scheme = [text[label.end() :], *texts[place + 1 :]]
            return list(filter(None, wording)), list(filter(None, scheme))
        if place > 0 and cues.has_mark(text) and cues.is_scheme(text) and not _is_bare_mark(text):
            break  # A later "Answer:" is the last step of the working.

    length = _wording_length(lines)
    if length == len(texts) and texts:
        return _split_last_line(texts)
    return texts[:length], texts[length:]


def _wording_length(lines: list[Line]) -> int:
    """How many lines the wording takes: up to the last that asks something, before the scheme starts."""
    length = 0
    has_asked = False
    for place, line in enumerate(lines):
        has_more = place + 1 < len(lines)
        if cues.asks(line.text):
            if _is_one_of_several_steps(lines, place) or (has_asked and not line.text[0].isupper()):
                break
            length = place + 1
            has_asked = True
            if stated_marks(line.text):
                break
        elif _is_bare_mark(line.text) and length == place and has_more:
            length += 1
            if has_asked:
                break
        elif place == 0 and has_more and _is_a_title(line, lines[1]):
            length = 1
        elif has_asked or cues.is_scheme(line.text) or read_label(line.text):
            break
    return length


def _is_one_of_several_steps(lines: list[Line], place: int) -> bool:
    """Marking points can be commands too: "Find the gradient (1)", "State the unit (1)"."""
    marks = stated_marks(lines[place].text)
    if not marks or marks.amount > 1 or "?" in marks.rest or marks.rest.endswith("."):
        return False
    return any(cues.has_mark(line.text) for line in lines[place + 1 : place + 3])


def _is_a_title(line: Line, next_line: Line) -> bool:
    marks = stated_marks(line.text)
    text = marks.rest if marks else line.text
    if cues.is_scheme(text) or cues.GUIDANCE.match(next_line.text):
        return False
    if line.is_bold and not next_line.is_bold:
        return True
    if not marks or (marks.amount == 1 and marks.style != "words"):
        return False
    next_marks = stated_marks(next_line.text)
    if next_marks and next_marks.style == marks.style:
        return False  # Both are marking points.
    next_label = read_label(next_line.text)
    starts_a_list = bool(cues.BULLET.match(next_line.text) or (next_label and next_label.sign))
    is_a_sentence = marks.style != "(" and marks.rest.endswith(".")
    return starts_a_list or is_a_sentence


def _split_last_line(texts: list[str]) -> tuple[list[str], list[str]]:
    """For an answer on the same line as its question."""
    asked, question_mark, answer = texts[-1].rpartition("? ")
    if question_mark and not cues.asks(answer) and not _is_bare_mark(answer):
        return [*texts[:-1], f"{asked}?"], [answer]
    return texts, []


def _without_marks(wording: list[str]) -> tuple[list[str], Decimal | None]:
    for place in reversed(range(len(wording))):
        if marks := stated_marks(wording[place]):
            kept = [*wording[:place], marks.rest, *wording[place + 1 :]]
            return list(filter(None, kept)), marks.amount
    return wording, None


def _without_total(scheme: list[str]) -> tuple[list[str], Decimal | None]:
    """Marks on the first or last line are the total, unless other lines have marks in the same style."""
    stated = [stated_marks(text) for text in scheme]
    styles = Counter(marks.style for marks in stated if marks)
    for place in (0, len(scheme) - 1) if scheme else ():
        marks = stated[place]
        if not marks or (marks.style == "(" and marks.rest and not cues.LEAD_IN.search(marks.rest)):
            continue
        is_one_point = marks.style == "[" and marks.amount == 1 and bool(marks.rest)
        others = [other.amount for other in stated if other and other is not marks]
        is_their_sum = not marks.rest and len(others) > 1 and marks.amount > max(others)
        is_alone = styles[marks.style] == 1 and not cues.GUIDANCE.match(marks.rest)
        if is_their_sum or (is_alone and not is_one_point and marks.amount >= max(others, default=0)):
            kept = [*scheme[:place], marks.rest, *scheme[place + 1 :]]
            return list(filter(None, kept)), marks.amount
    return scheme, None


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
