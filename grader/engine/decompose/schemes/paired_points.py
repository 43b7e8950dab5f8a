"""Points that come in pairs: a mark for the point, and a mark for developing it."""

import math
import re
from collections import Counter
from decimal import Decimal

from grader.engine.decompose.schemes.outline import Outline, OutlineEntry, Says

_ARROW = re.compile(r" (?:→|-?>) ")
_DEVELOPS = re.compile(
    r",? (?=(?:so|therefore|because|which|this means|meaning|leading to|resulting in)\b)| [-–—] ",
    re.I,
)


def lists_pairs(outline: Outline, full_marks: Decimal | None) -> bool:
    """Lines of two tagged parts, and more of them than the marks need, are points with their developments."""
    entries = [entry for entry in outline.entries if not entry.block.instead_of]
    on_each_line = Counter(entry.line for entry in entries)
    if (
        set(on_each_line.values()) not in ({2}, {3})
        or len(on_each_line) < 2
        or not all(entry.marks or entry.is_bulleted for entry in entries)
    ):
        return False
    if not full_marks:
        return entries[0].block.has_rule
    return sum(entry.weight for entry in entries) > full_marks


def link_developments(outline: Outline, full_marks: Decimal | None) -> None:
    """Each line is a point and its development, which earns nothing without it."""
    for entry in outline.entries.copy():
        is_alone = sum(other.line == entry.line for other in outline.entries) == 1
        halves = _ARROW.split(entry.text)
        if len(halves) == 1:
            halves = _DEVELOPS.split(entry.text, maxsplit=1)
        if is_alone and len(halves) > 1 and not entry.kind and entry.marks in (None, 2):
            entry.marks = None
            outline.replace_by_parts(entry, halves)
    first_on_line: dict[int, OutlineEntry] = {}
    for entry in outline.entries:
        first = first_on_line.setdefault(entry.line, entry)
        if first is not entry and not entry.kind and not first.kind and first.block is entry.block:
            entry.depends_on.append(first)
    for block in outline.blocks:
        members = outline.members(block)
        starters = [entry for entry in members if not entry.depends_on]
        marks = full_marks or block.most
        if len(starters) == len(members):
            outline.says.add(Says.IS_OPEN)  # The developments are not listed, so the teacher judges them.
        elif marks:
            marks_each = round(len(members) / len(starters))
            block.needed = math.ceil(marks / marks_each)
            block.most = None
