"""Finding dates in a text, however they are spelled."""

import re
from dataclasses import dataclass, replace

import jellyfish

from grader.engine.text.numbers import numbers
from grader.engine.text.spans import Span

_MONTH_NAMES = "January February March April May June July August September October November December"
MONTHS = _MONTH_NAMES.split()
_ORDINAL_NAMES = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
"""
_ORDINALS = {word: number for number, word in enumerate(_ORDINAL_NAMES.split(), 1)} | {"thirtieth": 30}
_ORDINAL = re.compile(rf"\b(?:(twenty|thirty)[ -])?({'|'.join(_ORDINALS)})\b")

# Months and numbers in words are first rewritten, as "§07" and as digits, padded to the same length.
_ERA = r"(?:b\.?c\.?(?:e\.?)?|a\.?d\.?|c\.?e\.?)(?![a-z])"
_DAY = r"(?P<day>\d{1,2})(?!\d)(?: {0,14}(?:st|nd|rd|th)\b)?"
_MONTH = r"§(?P<month>\d\d)"
_GAP = r"(?:[ ,./-]|of|the|day|in){0,20}"
_YEAR = (
    rf"(?:(?P<era_before>{_ERA}) ?)?['’]?(?P<year>\d{{1,4}})(?![\d:]|st|nd|rd|th| ?[ap]m)"
    rf"(?: ?(?P<era>{_ERA}))?"
)
_SHORT_CENTURY = r"(?:cent(?:uary|ery|ry)?|cen|c(?!\.e\b))\b\.?"
_PATTERNS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    r"(?P<day>\d\d?)(?: ?[-/.] ?| )(?P<month>\d\d?)(?: ?[-/.] ?| )(?P<year>\d{4}|\d\d)(?!\d)(?P<either>)",
    rf"(?P<year>\d{{4}}){_GAP}{_MONTH}(?:{_GAP}{_DAY})?(?![ ,]*\d)",
    rf"{_DAY}{_GAP}{_MONTH}(?:{_GAP}{_YEAR})?",
    rf"{_MONTH}{_GAP}{_DAY}(?! ?{_ERA})(?:{_GAP}{_YEAR})?",
    rf"{_MONTH}(?:{_GAP}{_YEAR})?",
    r"(?P<month>\d\d?)/(?P<year>\d{4})(?!\d)",
    r"(?P<day>\d\d?)/(?P<month>\d\d?)(?![\d/])(?P<either>)",
    rf"(?P<century>\d\d?)(?:st|nd|rd|th)?[ -]{{1,20}}century(?: (?P<era>{_ERA}))?",
    rf"(?P<century>\d\d?)(?:st|nd|rd|th)[ -]{{0,20}}{_SHORT_CENTURY}(?: (?P<era>{_ERA}))?",
    rf"c\.? ?(?P<century>\d\d?)(?:st|nd|rd|th)\b(?: (?P<era>{_ERA}))?",
    r"(?P<decade>\d{3}0)['’]?s\b",
    _YEAR,
)
_DATES = [re.compile(r"(?<![\d§])(?<![a-z])" + pattern) for pattern in _PATTERNS]


@dataclass(frozen=True)
class Date:
    span: Span
    year: int | None = None  # Negative before Christ.
    month: int | None = None
    day: int | None = None
    years: int = 1  # How many it covers: ten for a decade.
    has_era: bool = False
    has_short_year: bool = False  # As in 4/7/76.
    is_reversible: bool = False  # Its day and month may be the other way round.

    def reversed(self) -> "Date":
        return replace(self, day=self.month, month=self.day)


def dates(text: str) -> list[Date]:
    plain = _rewritten(text)
    in_text = []
    for pattern in _DATES:
        for match in pattern.finditer(plain):
            date = _date(match, text)
            if date:
                in_text.append(date)
                start, end = match.span()
                plain = plain[:start] + "#" * (end - start) + plain[end:]
    return sorted(in_text, key=lambda date: date.span)


def _rewritten(text: str) -> str:
    # Lowering some letters outside ASCII would change the text's length.
    plain = re.sub(r"[^\x00-\x7f’]", "#", text.replace("–", "-").replace("\u00a0", " ")).lower()
    plain = re.sub(r"[a-z]{3,12}", _month_mark, plain)
    plain = _ORDINAL.sub(_ordinal_digits, plain)
    for number in numbers(plain):
        start, end = number.span
        if number.text[0].isalpha() and number.value.denominator == 1 and 1000 <= number.value < 3000:
            plain = plain[:start] + str(number.value).ljust(end - start) + plain[end:]
    return plain


def _month_mark(word: re.Match[str]) -> str:
    written = word[0]
    if written == "may" and re.match(r" (?:be|have|not)\b", word.string[word.end() : word.end() + 6]):
        return written
    for number, month in enumerate(MONTHS, 1):
        name = month.lower()
        if name.startswith(written) or _is_misspelling(written, name):
            return f"§{number:02}".ljust(len(written))
    return written


def _is_misspelling(written: str, month: str) -> bool:
    if len(month) < 6 or written[0] != month[0]:
        return False
    allowed_edits = 2 if len(month) > 7 else 1
    return jellyfish.damerau_levenshtein_distance(written, month) <= allowed_edits


def _ordinal_digits(match: re.Match[str]) -> str:
    tens = {"twenty": 20, "thirty": 30}.get(match[1], 0)
    return f"{tens + _ORDINALS[match[2]]}th".ljust(len(match[0]))


def _date(match: re.Match[str], text: str) -> Date | None:
    parts = match.groupdict()
    end = match.end()
    while end < len(text) and text[end - 1].isalpha() and text[end].isalpha():
        end += 1  # To the end of a word that was rewritten.
    span = (match.start(), end)
    era = parts.get("era") or parts.get("era_before") or ""
    sign = -1 if era.startswith("b") else 1
    if parts.get("decade"):
        return Date(span, int(parts["decade"]), years=100 if parts["decade"].endswith("00") else 10)
    if parts.get("century"):
        first_year = (int(parts["century"]) - 1) * 100 if sign > 0 else -int(parts["century"]) * 100
        return Date(span, first_year, years=100, has_era=True)
    day = int(parts["day"]) if parts.get("day") else None
    month = int(parts["month"]) if parts.get("month") else None
    year = sign * int(parts["year"]) if parts.get("year") else None
    is_reversible = "either" in parts and (day or 0) <= 12
    if is_reversible and (month or 0) > 12:
        day, month = month, day
        is_reversible = False
    if (day is not None and not 1 <= day <= 31) or (month is not None and not 1 <= month <= 12):
        return None
    is_short = bool(year is not None and len(parts["year"]) == 2 and not era)
    return Date(
        span, year, month, day, has_era=bool(era), has_short_year=is_short, is_reversible=is_reversible
    )
