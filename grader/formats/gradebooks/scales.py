"""How a gradebook's column spells a grade: as points out of its own maximum, a percentage or a letter."""

import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from enum import StrEnum

from grader.engine.fields import HUNDREDTH
from grader.errors import InputError
from grader.formats.amounts import read_amount, rounded
from grader.text import excerpt
from grader.translation import gettext, with_thousands

MOST_MAXIMUM = 10_000
BANDS_EXAMPLE = "A 90, B 80, C 70, D 60, F 0"
_MOST_BANDS_CHARACTERS = 1_000


class Display(StrEnum):
    POINTS = "points"
    PERCENTAGE = "percentage"
    LETTER = "letter"  # Or any other word from a list, such as "Merit".


@dataclass(frozen=True)
class Band:
    name: str
    lowest_percentage: Decimal


@dataclass(frozen=True)
class Scale:
    maximum: Decimal = Decimal(100)
    percent_sign: bool = False
    bands: tuple[Band, ...] = ()  # The highest first.

    def spell(self, total: Decimal, out_of: Decimal, decimal_mark: str = ".") -> str:
        total = min(max(total, Decimal(0)), out_of)  # An LMS refuses a grade outside its column's range.
        for band in self.bands:
            if total * 100 >= band.lowest_percentage * out_of:
                return band.name
        highest = self.maximum.quantize(HUNDREDTH, ROUND_DOWN)
        amount = rounded(min(total * self.maximum / out_of, highest))
        number = str(amount).replace(".", decimal_mark)
        return f"{number}%" if self.percent_sign else number


def read_maximum(typed: str) -> Decimal:
    amount = read_amount(typed)
    if amount is None or not HUNDREDTH <= amount <= MOST_MAXIMUM:
        raise InputError(
            gettext("A maximum must be a number from 0.01 to {most}, not {typed}.").format(
                most=with_thousands(MOST_MAXIMUM), typed=excerpt(typed)
            )
        )
    return rounded(amount)


def read_bands(typed: str) -> tuple[Band, ...]:
    """From each grade and its lowest percentage, as in `BANDS_EXAMPLE`."""
    if len(typed) > _MOST_BANDS_CHARACTERS:
        raise InputError(
            gettext("The list of grades can have at most {most} characters.").format(
                most=with_thousands(_MOST_BANDS_CHARACTERS)
            )
        )
    bands = []
    for part in re.split(r";|,(?!\d+ ?%? ?(?:[,;]|$))", " ".join(typed.split())):
        if part.strip():
            bands.append(_read_band(part.strip()))
    starts = {band.lowest_percentage for band in bands}
    if len(starts) < len(bands):
        raise InputError(gettext("Two grades start at the same percentage."))
    if 0 not in starts:
        raise InputError(
            gettext("The lowest grade must start at 0, as in “{example}”.").format(example=BANDS_EXAMPLE)
        )
    return tuple(sorted(bands, key=lambda band: band.lowest_percentage, reverse=True))


def _read_band(part: str) -> Band:
    match = re.fullmatch(r"(.+?)[ :=]+([\d.,]+) ?%?", part)
    lowest = read_amount(match[2]) if match else None
    if not match or lowest is None or lowest > 100:
        raise InputError(
            gettext("{typed} is not a grade and its lowest percentage, as in “B 80”.").format(
                typed=excerpt(part)
            )
        )
    return Band(match[1], lowest)
