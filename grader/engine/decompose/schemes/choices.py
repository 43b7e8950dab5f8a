"""A plain list, where the question asks for only some of it, as "Name one noble gas" does."""

import re
from decimal import Decimal

from grader.engine.decompose.schemes.counting import count_asked_for
from grader.engine.decompose.schemes.outline import Outline, Says

LONGEST_NAME = 4  # Words.
LONGEST_ITEM = 12

_ASKS_FOR_ONE = re.compile(
    r"\b(?:name|give|state|identify|suggest|list|what is|what was) one\b|\bname an?\b|\bgive an example\b",
    re.IGNORECASE,
)
_ASKS_FOR_MORE = re.compile(r"\b(?:and|then) (?:one|an?|explain|describe|give|say|state|why|how)\b|\beach\b")
_SECOND_REQUEST = re.compile(r"[.?!]\s+(?:Explain|Describe|Why|How|What|Say)\b")
_COMMA = re.compile(r",\s+(?![^()]*\))")
_LAST_JOINT = re.compile(r"(?:^| )(?:or|and) (?![^()]*\))")
_AND_SO_ON = re.compile(r",? (?:etc|and so on)\.?$", re.IGNORECASE)
# A part that starts so goes on with the part before it, and is no item of a list.
_CARRIES_ON = re.compile(
    r"(?:so|which|who|where|when|while|if|as|because|since|then|but|thus|therefore|hence|not|with|without"
    r"|such|like|for|e\.?g|i\.?e|causing|making|leading|giving|meaning|allowing|using)\b",
    re.IGNORECASE,
)


def notice_choice(outline: Outline, question: str, full_marks: Decimal | None) -> None:
    count = _count_wanted(question)
    if not count or not _is_bare(outline) or (full_marks or count) != count:
        return
    if len(outline.entries) == 1:
        entry = outline.entries[0]
        items = _items(_AND_SO_ON.sub("", entry.text).rstrip("."))
        if len(items) <= max(count, 2):
            return
        outline.replace_by_parts(entry, items)
    elif len(outline.entries) <= max(count, 2) or not _are_items([entry.text for entry in outline.entries]):
        return
    outline.entries[0].block.needed = count
    outline.says.add(Says.IS_OPEN)  # Nothing says that the list is complete.


def _count_wanted(question: str) -> int | None:
    if _ASKS_FOR_MORE.search(question) or _SECOND_REQUEST.search(question):
        return None  # The list may answer another part of the question.
    if _ASKS_FOR_ONE.search(question):
        return 1
    count = count_asked_for(question)
    return count if count and count > 1 else None


def _is_bare(outline: Outline) -> bool:
    """The scheme itself says nothing of how its entries count."""
    if len(outline.blocks) != 1 or outline.levels or outline.says - {Says.IS_OPEN, Says.REMARK}:
        return False
    block = outline.blocks[0]
    has_notation = any(entry.marks or entry.follows_or or entry.is_criterion for entry in outline.entries)
    return not (block.has_rule or block.each or has_notation)


def _items(text: str) -> list[str]:
    """Empty unless the text is a list."""
    *items, last = _COMMA.split(text)
    ending = [part for part in _LAST_JOINT.split(last, maxsplit=1) if part]
    has_joint = ending != [last]
    items += ending
    are_names = all(len(item.split()) <= LONGEST_NAME for item in items)
    is_list = are_names or has_joint or len(items) > 3
    return items if is_list and _are_items(items) else []


def _are_items(texts: list[str]) -> bool:
    for text in texts:
        if len(text.split()) > LONGEST_ITEM or ". " in text or _CARRIES_ON.match(text):
            return False
    return True
