"""The numbers in a text, by value: "0.5", "1/2" and "a half" differ only in spelling."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from grader.engine.text.spans import Span

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: value for value, word in enumerate(_SMALL.split())}
_UNITS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {
    "half": 2,
    "halve": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "tenth": 10,
}

_UNIT, _SCALE, _PART = (f"(?:{'|'.join(words)})" for words in (_UNITS, _SCALES, _PARTS))
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18}"
_NUMBER = re.compile(
    rf"""(?<![\w.])(?P<minus>(?<![^\s(=])[-\u2212]|(?:minus|negative)\s)?(?:
        (?P<above>\d{{1,9}})/(?P<below>[1-9]\d{{0,8}})(?![\d/])
      | (?P<digits>{_DIGITS})(?!\d)(?:\s(?P<scale>{_SCALE})\b)?
      | (?P<symbol>[¼-¾⅐-⅞])
      | (?:(?P<count>{_UNIT}|a)[\s-])(?P<part>{_PART})s?\b | (?P<half>half)\b(?!-)
      | (?P<words>(?:{_UNIT}|{_SCALE}|a\s{_SCALE})\b
          (?:[\s-](?:{_UNIT}|{_SCALE})\b | (?:(?<=hundred)|(?<=thousand))\sand\s{_UNIT}\b){{0,12}})
    )""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Number:
    value: Fraction
    span: Span
    text: str


def numbers(text: str) -> Iterator[Number]:
    for match in _NUMBER.finditer(text):
        if match[0].isascii() or not (match["words"] or match["part"] or match["scale"]):
            value = _value(match)
            yield Number(-value if match["minus"] else value, match.span(), match[0])


def _value(match: re.Match[str]) -> Fraction:
    if match["above"]:
        return Fraction(int(match["above"]), int(match["below"]))
    if match["digits"]:
        return Fraction(match["digits"].replace(",", "")) * _SCALES.get((match["scale"] or "").lower(), 1)
    if match["symbol"]:
        return Fraction(unicodedata.numeric(match["symbol"])).limit_denominator(10)
    if match["words"]:
        return Fraction(_spelled_out(re.findall("[a-z]+", match["words"].lower())))
    count = (match["count"] or "a").lower()
    part = (match["part"] or "half").lower()
    return Fraction(_UNITS.get(count, 1), _PARTS[part])


def _spelled_out(words: list[str]) -> int:
    total = 0
    group = 0  # What has been read since the last "thousand" or "million".
    for word in words:
        if word == "hundred":
            group = max(group, 1) * 100
        elif word in _SCALES:
            total += max(group, 1) * _SCALES[word]
            group = 0
        elif word in _UNITS:
            starts_year = 10 <= group < 100 and _UNITS[word] >= 10  # "nineteen eighty-nine"
            group = group * (100 if starts_year else 1) + _UNITS[word]
    return total + group
