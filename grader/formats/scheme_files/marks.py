"""The marks for a question or a marking point, as documents state them."""

import re
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

_AMOUNT = r"(?P<amount>\d{1,3}(?:[.,]\d{1,2})?)"
_UNIT = r"(?:marks?|points?|pts?\.?)"
_NAMED = re.compile(
    rf"(?:^|[(\[]|(?<=[.)\]] ))(?:(?:question )?total(?: marks?| points)?"
    r"(?P<of> (?:for )?(?:question|q) ?[\d.()a-z]*)?"
    rf"(?: is| ?[:=–-])? ?|^(?:marks|points) ?: ?){_AMOUNT}(?: ?{_UNIT})?[)\]]?\.?$",
    re.I,
)
_BRACKETED = rf"(?P<open>[(\[]){_AMOUNT}(?P<unit> ?{_UNIT})?[)\]]"
_AT_THE_END = re.compile(rf"(?:^|(?<=[ .?])){_BRACKETED}\.?$", re.I)
_AT_THE_START = re.compile(rf"{_BRACKETED}[:.]?(?: |$)", re.I)
_UNBRACKETED = re.compile(rf"(?:^|(?<=[.?] )|[-–—] ){_AMOUNT} {_UNIT}$", re.I)


class MarksStyle(Enum):
    TOTAL = auto()  # (Total 4)
    QUESTION_TOTAL = auto()  # Total for Question 3 = 7
    WITH_UNIT = auto()  # [3 marks]
    SQUARE_BRACKETS = auto()  # [3]
    PARENTHESES = auto()  # (3)


class StatedMarks(NamedTuple):
    amount: Decimal
    rest: str  # The line without it.
    style: MarksStyle


def named_total(text: str) -> StatedMarks | None:
    """Such as "(Total 4)" or "Total for Question 3 = 7 marks", which no marking point is taken for."""
    found = _NAMED.search(text)
    if not found:
        return None
    return _marks(text, found, MarksStyle.QUESTION_TOTAL if found["of"] else MarksStyle.TOTAL)


def stated_marks(text: str) -> StatedMarks | None:
    """Such as "[3 marks]" or "(2)" at either end of the line. They may be a total or one point's marks."""
    if found := _AT_THE_END.search(text) or _AT_THE_START.match(text):
        if found["unit"]:
            return _marks(text, found, MarksStyle.WITH_UNIT)
        if found["open"] == "[":
            return _marks(text, found, MarksStyle.SQUARE_BRACKETS)
        return _marks(text, found, MarksStyle.PARENTHESES)
    if found := _UNBRACKETED.search(text):
        return _marks(text, found, MarksStyle.WITH_UNIT)
    return None


def _marks(text: str, found: re.Match[str], style: MarksStyle) -> StatedMarks:
    rest = text[: found.start()] + text[found.end() :]
    return StatedMarks(Decimal(found["amount"].replace(",", ".")), rest.strip(), style)
