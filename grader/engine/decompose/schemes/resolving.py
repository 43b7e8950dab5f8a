"""What only a whole scheme shows: which lines are points, what each is worth, and how many count."""

import re
from decimal import Decimal
from itertools import pairwise

from grader.engine.decompose.schemes import choices, counting, criteria, paired_points, routes
from grader.engine.decompose.schemes.marker_notes import is_garbled, is_marker_note
from grader.engine.decompose.schemes.outline import Outline, OutlineEntry, Says
from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.rubric import Kind

MARKS_FALL_SHORT = "The marks that were found in the scheme come to fewer than the question has."
NOTATION = re.compile(r"\s/\s|//|\sOR\s|\b(?:owtte|OWTTE|oe|OE|AW|ora|ORA|cao)\b")


def resolve(outline: Outline, question: str, full_marks: Decimal | None) -> None:
    _apply_closing_rules(outline)
    _read_codes(outline)
    _set_aside_marker_notes(outline, question)
    counting.notice_examples(outline)
    choices.notice_choice(outline, question, full_marks)
    _notice_scheme(outline, full_marks)
    if not outline.lists_points:
        _join_entries(outline, full_marks)
        return
    _take_total(outline, full_marks)
    full_marks = full_marks or outline.total
    criteria.drop_preamble(outline, full_marks)
    routes.resolve_counted_tiers(outline, question)
    routes.resolve_lone_answer(outline, question, full_marks)
    routes.resolve_tiers(outline, full_marks)
    routes.resolve_or(outline, full_marks)
    criteria.resolve_criteria(outline, question)
    criteria.add_evidence(outline, full_marks)
    _set_aside_strays(outline, full_marks)
    counting.split_inline_lists(outline, full_marks)
    if Says.DEVELOPED in outline.says or paired_points.lists_pairs(outline, full_marks):
        paired_points.link_developments(outline, full_marks)
    counting.resolve_counts(outline)
    if full_marks:
        counting.resolve_surplus(outline, question, full_marks)
        _check_sum(outline, full_marks)


def _apply_closing_rules(outline: Outline) -> None:
    """A rule with no entries below it, as in "… (any two)", is about those above."""
    for block, above in outline.rules:
        if not outline.members(block):
            above.needed = above.needed or block.needed
            above.most = above.most or block.most
            above.each = above.each or block.each


def _read_codes(outline: Outline) -> None:
    """In M1, M2, M3 the figure is a position. In M1, A1, B2 it is an amount."""
    coded = [entry for entry in outline.entries if entry.code]
    figures = [int(re.findall(r"\d+", entry.code)[0]) for entry in coded]
    letters = {entry.code[0] for entry in coded}
    count_up = all(figure in (previous + 1, 1) for previous, figure in pairwise(figures))
    are_positions = len(letters) == 1 and len(coded) > 1 and figures[0] == 1 and count_up
    for entry, figure in zip(coded, figures, strict=True):
        is_position = are_positions or entry.code.startswith("MP")
        entry.marks = entry.marks or Decimal(1 if is_position else max(figure, 1))
    for earlier, entry in pairwise(outline.entries):
        if re.match(r"[dD]M|.*dep", entry.code):
            entry.depends_on.append(earlier)


def _set_aside_marker_notes(outline: Outline, question: str) -> None:
    for entry in outline.entries.copy():
        if is_garbled(entry.text) or (not entry.is_criterion and is_marker_note(entry.text, question)):
            outline.set_aside(entry)
    if len(outline.entries) == 1 and _is_unread_value(outline.entries[0].text, question):
        outline.set_aside(outline.entries[0])


def _is_unread_value(text: str, question: str) -> bool:
    """The network cannot compare numbers, so it is never left to judge a calculation."""
    if not question_cues.asks_for_one_value(question) or not re.search(r"(?<![^\W\d])\d", text):
        return False
    return kind_of(re.split(r" / |//| or |, ", text, flags=re.I)[0], question) is Kind.PROSE


def _notice_scheme(outline: Outline, full_marks: Decimal | None) -> None:
    outline.lists_points = _lists_points(outline, full_marks)
    if outline.lists_points or outline.unread:
        outline.is_scheme = True


def _lists_points(outline: Outline, full_marks: Decimal | None) -> bool:
    entries = outline.entries
    if outline.marks_by_count or outline.levels or Says.HAS_CHOICE in outline.says:
        return True
    for entry in entries:
        if entry.follows_or or entry.is_criterion:
            return True
        if not entry.block.instead_of and (entry.marks or entry.block.has_rule or entry.block.each):
            return True
    has_notation = any(NOTATION.search(entry.text) for entry in entries)
    if has_notation and not any(_is_a_paragraph(entry) for entry in entries):
        return True
    listed_lines = {entry.line for entry in entries if entry.is_listed}
    if len(listed_lines) > 1 or (entries and entries[-1].is_listed):
        return True
    # Lines or semicolons alone make a list where they part short phrases, enough for the marks.
    are_short = all(len(entry.text.split()) <= 25 and ". " not in entry.text for entry in entries)
    return len(entries) > 1 and are_short and full_marks != 1 and len(entries) >= (full_marks or 0)


def _is_a_paragraph(entry: OutlineEntry) -> bool:
    return ". " in entry.text and len(entry.text.split()) > 30


def _join_entries(outline: Outline, full_marks: Decimal | None) -> None:
    """They are the sentences of one answer, which is worth all the marks."""
    parts = [entry for entry in outline.entries if not entry.block.instead_of]
    for later in parts[1:]:
        parts[0].text += f". {later.text}"
        parts[0].span = (parts[0].span[0], later.span[1])
        parts[0].allowed += later.allowed
        parts[0].rejects += later.rejects
        parts[0].accepted += later.accepted
        outline.remove(later)
    if parts:
        parts[0].marks = full_marks


def _take_total(outline: Outline, full_marks: Decimal | None) -> None:
    """In "a; b; c [3]" the tag is the whole question's."""
    if len(outline.entries) < 2:
        return
    *others, last = outline.entries
    is_only_tag = not last.is_award and not any(entry.marks for entry in others)
    if is_only_tag and last.marks and last.marks > 1 and last.marks >= (full_marks or 0):
        outline.total = last.marks
        last.marks = None


def _set_aside_strays(outline: Outline, full_marks: Decimal | None) -> None:
    """Where the points have tags or bullets, a line with neither is something else."""
    marked_lines = {entry.line for entry in outline.entries if entry.marks or entry.is_listed}
    bare = [entry for entry in outline.entries if entry.line not in marked_lines]
    marked = [entry for entry in outline.entries if entry.line in marked_lines and not entry.is_criterion]
    if sum(entry.weight for entry in marked) < (full_marks or 1) and not _fills_a_rule(marked):
        return
    if len(bare) > 2 and not any(entry.marks for entry in marked):
        return  # A list that is only partly bulleted.
    for entry in outline.entries.copy():
        is_tail = not entry.marks and not entry.is_listed and _others_are_tagged(outline, entry)
        if (entry in bare and not _is_listed_under_a_rule(outline, entry)) or is_tail:
            outline.set_aside(entry)


def _fills_a_rule(marked: list[OutlineEntry]) -> bool:
    return bool(marked) and marked[0].block.has_rule and len(marked) >= (marked[0].block.needed or 2)


def _others_are_tagged(outline: Outline, entry: OutlineEntry) -> bool:
    beside = [other for other in outline.entries if other.line == entry.line and other is not entry]
    return bool(beside) and all(other.marks and other.block is entry.block for other in beside)


def _is_listed_under_a_rule(outline: Outline, entry: OutlineEntry) -> bool:
    members = outline.members(entry.block)
    return entry.block.has_rule and not any(other.marks or other.is_listed for other in members)


def _check_sum(outline: Outline, full_marks: Decimal) -> None:
    """Marks that fall short of the question's were probably misread, unless they scale up evenly."""
    available = outline.marks_available()
    is_stated = any(entry.marks or entry.depends_on for entry in outline.entries)
    if is_stated and 0 < available < full_marks and full_marks % available and not outline.levels:
        outline.unread.append(MARKS_FALL_SHORT)
