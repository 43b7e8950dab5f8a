"""A question's total marks, as documents state them."""

import re
from decimal import Decimal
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


class Total(NamedTuple):
    amount: Decimal
    rest: str  # The line without it.
    style: str  # "total", "whole question", "words", "[" or "(".


def named_total(text: str) -> Total | None:
    """Such as "(Total 4)" or "Total for Question 3 = 7 marks", which no marking point is taken for."""
    found = _NAMED.search(text)
    if not found:
        return None
    return _total(text, found, "whole question" if found["of"] else "total")


def stated_marks(text: str) -> Total | None:
    """Such as "[3 marks]" or "(2)" at either end of the line. They may be a total or one point's marks."""
    if found := _AT_THE_END.search(text) or _AT_THE_START.match(text):
        return _total(text, found, "words" if found["unit"] else found["open"])
    if found := _UNBRACKETED.search(text):
        return _total(text, found, "words")
    return None


def _total(text: str, found: re.Match[str], style: str) -> Total:
    rest = text[: found.start()] + text[found.end() :]
    return Total(Decimal(found["amount"].replace(",", ".")), rest.strip(), style)
