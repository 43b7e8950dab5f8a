"""Points as files spell them."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

from grader.engine.fields import HUNDREDTH

_AMOUNT = re.compile(
    r"'?([-+]?(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20}))\s*(?:pts?\.?|points?|marks?)?", re.I
)


def read_amount(cell: str) -> Decimal | None:
    """Points never reach the thousands, so a comma is a decimal mark. None when it is no number."""
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-").strip())
    return Decimal(match[1].replace(",", ".")) if match else None


def read_score(cell: str) -> tuple[Decimal | None, Decimal | None]:
    """The points earned and possible in "2", "2 / 3" or "-- / 3"."""
    earned, _, possible = cell.partition("/")
    return read_amount(earned), read_amount(possible)


def rounded(amount: Decimal) -> Decimal:
    """At most two decimals, no trailing zeros and no exponent."""
    return Decimal(f"{amount.quantize(HUNDREDTH, ROUND_HALF_UP).normalize():f}")
