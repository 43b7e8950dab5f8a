"""The points that a question's own wording gives it."""

import re
from decimal import Decimal

from grader.formats.amounts import read_amount

_AMOUNT = r"(\d{1,3}(?:[.,]\d{1,2})?)"
_UNIT = r"(?:marks?|mks?|points?|pts?|punkte?|puntos?|pontos?|punt[io]|punten|pkt)\.?"
_LEAD = r"(?:(?:total|max|maximum|worth|out of)[.:]? ?)"
_STATEMENTS = (
    rf"[(\[] ?{_LEAD}?{_AMOUNT} ?{_UNIT}(?: each)? ?[)\]][.:?]?$",
    rf"^[(\[] ?{_AMOUNT} ?{_UNIT} ?[)\]]",
    rf"[(\[] ?(?:{_LEAD}|{_UNIT}: ?|/ ?){_AMOUNT} ?[)\]]$",
    # Without brackets or a unit, only after the sentence has ended: "Plot 3 points" is worth anything.
    rf"(?<=[.?!])\s{{1,9}}(?:[-–—] ?)?{_AMOUNT} ?{_UNIT}$",
    rf"\s[-–—] ?{_AMOUNT} ?{_UNIT}$",
    r"(?<=[.?])\s{0,9}[(\[](\d{1,2})[)\]]$",
    r"(?<=[.?])\s{1,9}/ ?(\d{1,2})$",
    r"(?<=[^\W\d]{3})\s{1,9}\[(\d{1,2})\]$",
)
_PATTERNS = [re.compile(statement, re.I) for statement in _STATEMENTS]
_IN_BRACKETS = re.compile(rf"[(\[] ?{_AMOUNT} ?{_UNIT} ?[)\]]", re.I)


def split_points(text: str) -> tuple[str, Decimal | None]:
    """The wording without its "(2 marks)" or "[2]", and that amount. Parts' own amounts add up, and stay."""
    of_parts = _IN_BRACKETS.findall(text)
    states_total = re.search(rf"[(\[]{_LEAD}", text, re.I)
    if len(of_parts) > 1 and not states_total:
        return text, sum((Decimal(amount.replace(",", ".")) for amount in of_parts), Decimal(0))
    for pattern in _PATTERNS:
        if stated := pattern.search(text):
            wording = text[: stated.start()] + text[stated.end() :]
            return wording.strip(), read_amount(stated[1]) or None
    return text, None
