"""Lists that offer a choice: where their items are, and how many of them count."""

import re
from dataclasses import replace
from decimal import Decimal

from grader.engine.decompose.schemes import awards
from grader.engine.decompose.schemes.marks import COUNT, amount
from grader.engine.decompose.schemes.outline import Outline, OutlineEntry, Says

# The first that parts a line is the one that it uses.
_SEPARATORS = (
    r",\s+(?:or |and )?(?![^()]*\))",
    r"\s*//?\s+|(?<=[a-z]{3})/(?=[a-z]{3})",
    r"\s+or\s+",
    r" (?:and|&) (?=(?:\w = )?\S+(?: \S+)?$)",
)
_FEW_NAMES = re.compile(r"[^\W\d]+(?: \w+)?(?:, \w+(?: \w+)?)+")
_ASKS_FOR = re.compile(
    r"\b(?:give|state|name|list|identify|suggest|describe|explain|outline|mention|provide|write(?: down)?)"
    rf" (?:(?:any|at least) )?(?P<count>{COUNT}|an?\b)",
    re.I,
)


def notice_examples(outline: Outline) -> None:
    """In "Peru, Chile or any other correct" one of the names is enough."""
    if (
        Says.IS_OPEN in outline.says
        and len(outline.entries) == 1
        and _FEW_NAMES.fullmatch(outline.entries[0].text)
    ):
        outline.says.add(Says.HAS_CHOICE)


def split_inline_lists(outline: Outline, full_marks: Decimal | None) -> None:
    """ "Any two from: a, b, c" lists its points on one line."""
    for block in outline.blocks:
        members = outline.members(block)
        offers_choice = (
            block.has_rule or block.each or outline.marks_by_count or Says.HAS_CHOICE in outline.says
        )
        if offers_choice and not block.instead_of and len(members) == 1 and not members[0].kind:
            _split_entry(outline, members[0], full_marks)
        elif offers_choice and len({entry.line for entry in members}) == 1:
            for entry in members:
                _split_labelled_sentences(outline, entry)


def _split_entry(outline: Outline, entry: OutlineEntry, full_marks: Decimal | None) -> None:
    for separator in _SEPARATORS:
        items = [item for item in re.split(separator, entry.text, flags=re.I) if item.strip(". ") != "etc"]
        if len(items) > 1:
            if len(items) < (full_marks or 0):  # "solid, liquid and gas"
                items[-1:] = items[-1].split(" and ", 1)
            if entry.marks and entry.marks > 1:
                entry.block.most = entry.block.most or entry.marks
            elif entry.marks and not entry.block.needed:
                entry.block = replace(entry.block, needed=1)
            entry.marks = None
            outline.replace_by_parts(entry, items)
            return
    if entry.block.each and not entry.block.has_rule and len(outline.entries) == 1:
        # "1 mark for each term": the judge says when some may be due.
        entry.marks = entry.marks or full_marks


def _split_labelled_sentences(outline: Outline, entry: OutlineEntry) -> None:
    """In "For: a; b. Against: c; d" the labels only head the lists."""
    parts = re.split(r"(?:^|\.\s+)[A-Z][\w-]*(?: \w+){0,2}: ", entry.text)
    if len(parts) > 1:
        outline.replace_by_parts(entry, parts)


def resolve_counts(outline: Outline) -> None:
    """ "3 marks for four key elements, 2 for three, 1 for one or two"."""
    by_count = {count: level.most for count, level in outline.marks_by_count.items()}
    if not by_count or not outline.entries:
        return
    block = max(outline.blocks, key=lambda block: len(outline.members(block)))
    count = len(outline.members(block))
    if awards.EVERY_POINT in by_count:
        by_count[count] = by_count.pop(awards.EVERY_POINT)
    if len(by_count) == 1 and max(by_count) == max(by_count.values()):  # "Two correct for 2 marks"
        block.needed = max(by_count)
        return
    marks_for = [Decimal(0)]
    for points_given in range(1, min(count, max(by_count)) + 1):
        marks_for.append(max(by_count.get(points_given, Decimal(0)), marks_for[-1]))
    if marks_for[-1]:
        block.marks_for = tuple(marks_for[1:])


def count_asked_for(question: str) -> int | None:
    """As in "Give two reasons"."""
    asked = _ASKS_FOR.search(question)
    return int(amount(asked["count"].lower().replace("an", "a"))) if asked else None


def resolve_surplus(outline: Outline, question: str, full_marks: Decimal) -> None:
    """The scheme lists more points than there are marks, and does not say how many count."""
    blocks = outline.blocks
    if len(blocks) != 1 or blocks[0].has_rule or outline.levels or outline.marks_available() <= full_marks:
        return
    block = blocks[0]
    count = count_asked_for(question)
    is_tagged = block.each or any(entry.marks for entry in outline.entries)
    if Says.NEEDS_ALL in outline.says or Says.ORDERED in outline.says:
        outline.in_marks = False
    elif count and count < len(outline.entries) and not is_tagged and (count > 1 or full_marks == 1):
        block.needed = count if full_marks % count == 0 or count > full_marks else None
        outline.in_marks = count <= full_marks
    elif full_marks == 1 and Says.HAS_CHOICE not in outline.says and count != 1:
        # It could mean any of them or all of them, so anything short of all goes to the teacher.
        outline.in_marks = False
        if count != len(outline.entries):
            outline.says.add(Says.IS_OPEN)
