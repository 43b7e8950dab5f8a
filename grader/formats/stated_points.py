"""The points that a teacher types into a question's wording, as in "Why does ice float? (2 marks)"."""

import re
from decimal import Decimal
from typing import NamedTuple

from grader.engine.fields import MOST_POINTS, MOST_TEXT_CHARACTERS

_MOST_BARE_POINTS = 50
_LONGEST_ENDING = 60
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNT = rf"(?P<amount>\d{{0,3}}½|\d{{1,4}}(?:[.,]\d{{1,2}})?|\b(?:{'|'.join(_NUMBER_WORDS)})\b)"
_MARKS = r"(?:marks?|mks?|pts?|pnts?|pkte?|ptos?)\.?"
_POINTS = (
    rf"(?:{_MARKS}|points?|punkt(?:e|y|ów)?|punt(?:os?|i|en|s)?|pontos?|pont|puncte?|poäng|poeng|pistettä"
    r"|bod(?:y|ů|a|ova)?|puan|балл?(?:а|ов|и|ів)?|分|点|점)"
)
_UP_TO = r"(?:(?:max(?:imum)?\.?(?: of)?|total|worth|up to|out of|for|sur|_* ?/):? ?)"
_OPEN = r"[(\[{（【] ?"
_CLOSE = r" ?[)\]}）】]"
_SENTENCE_END = r"(?<=[?.!:？。])"

_IN_BRACKETS = re.compile(
    rf"{_OPEN}(?:{_UP_TO}?{_AMOUNT}[ -]?{_POINTS}(?: (?:max\.?|total|possible|available))?"
    rf"|(?:max\.? )?{_POINTS} ?[:=] ?(?P<after>\d{{1,4}}(?:[.,]\d{{1,2}})?)){_CLOSE}",
    re.I,
)
_SURE_ENDINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{_OPEN}{_UP_TO}{_AMOUNT}{_CLOSE}[.:]?$",  # (out of 5), [/5]
        rf"(?:{_SENTENCE_END}| [-–—|/]|,) ?{_UP_TO}?(?<![\d.,]{{2}})(?<!\d){_AMOUNT} ?{_MARKS}$",
        rf"(?:(?<=[?.!？。])(?<!\d\.)[-–—]?| [-–—|/]) ?{_UP_TO}?{_AMOUNT} ?{_POINTS}\.?$",  # - 3 points
        rf" {_UP_TO}?{_AMOUNT} ?{_MARKS}$",  # Not "points": "Plot these 3 points" is all question.
        rf"{_SENTENCE_END} ?{_OPEN}{_AMOUNT} ?(?:m|p|b|be)\.?{_CLOSE}$",  # Elsewhere, (2m) is a length.
        rf"{_SENTENCE_END} ?{_UP_TO}{_AMOUNT}$",  # Why? /5
    )
]
_NUMBERING = r"(?:(?:q|qn|question|task|part|item)\.? ?)?\d+[a-z]?[.):]?"
_SURE_BEGINNINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:{_NUMBERING} (?:[-–—] )?)?(?P<stated>{_AMOUNT} ?{_POINTS}(?::| [-–—|])) ",  # 3 marks: Why?
        rf"{_NUMBERING} ?(?P<stated>\[(?=\d){_AMOUNT}\]):? ",  # Q2 [3] Why? Without "Q2", it may be a number.
    )
]
_BARE_IN_BRACKETS = re.compile(rf"(?:{_SENTENCE_END}| ){_OPEN}(?=\d|½){_AMOUNT}{_CLOSE}[.:]?$")
_AFTER_A_SLASH = re.compile(rf" ?_*/ ?(?=\d){_AMOUNT}$")
_QUESTION_NUMBER = re.compile(r"(?:q|qn|question|task|part|item)\.? ?\d+ ?(?:\(?[a-z]{1,3}\)?){0,2}", re.I)
# A number in brackets after one of these says which, and after a sign it is part of a sum.
_TAKES_A_NUMBER = re.compile(
    r"(?:\b(?:equation|formula|reaction|figure|fig|diagram|source|line|step|sentence|statement|label"
    r"|labell?ed|part|number|and|or|of|in|to|at|sin|cos|tan|log|ln|sqrt)|[-+×*/=^<>])$",
    re.I,
)


class StatedPoints(NamedTuple):
    text: str  # Without the points.
    points: Decimal | None
    is_sure: bool = True  # A bare "(2)" could also count the questions that read alike.


def split_points(wording: str) -> StatedPoints:
    found = _find(wording) if len(wording) <= 2 * MOST_TEXT_CHARACTERS else None
    if found and found.text and found.points is not None and found.points <= MOST_POINTS:
        return found
    return StatedPoints(wording, None)


def _find(wording: str) -> StatedPoints | None:
    stated = list(_IN_BRACKETS.finditer(wording))
    if len(stated) > 1:  # Each part has its own, and they stay beside it.
        amounts = [_amount(match) for match in stated]
        has_total = "total" in stated[-1][0].casefold()
        return StatedPoints(wording, amounts[-1] if has_total else sum(amounts, Decimal(0)))
    if stated:
        return StatedPoints(_without(wording, stated[0]), _amount(stated[0]))
    for pattern in _SURE_BEGINNINGS:
        if match := pattern.match(wording):
            rest = f"{wording[: match.start('stated')].rstrip(' -–—')} {wording[match.end() :]}"
            return StatedPoints(rest.strip(), _amount(match))
    start = max(0, len(wording) - _LONGEST_ENDING)
    for pattern in _SURE_ENDINGS:
        if match := pattern.search(wording, start):
            return StatedPoints(_without(wording, match), _amount(match))
    match = _BARE_IN_BRACKETS.search(wording, start) or _AFTER_A_SLASH.search(wording, start)
    if match and 0 < _amount(match) <= _MOST_BARE_POINTS and _ends_the_question(wording, match):
        return StatedPoints(_without(wording, match), _amount(match), is_sure=False)
    return None


def _ends_the_question(wording: str, match: re.Match[str]) -> bool:
    before = wording[: match.start()].rstrip()
    if _QUESTION_NUMBER.fullmatch(before):
        return True
    if _TAKES_A_NUMBER.search(before[-_LONGEST_ENDING:]):
        return False
    if match.re is _AFTER_A_SLASH:  # "Simplify 10 / 5" and "Halve x/2" are sums.
        return match[0].startswith(" ") and before[-3:].isalpha() and " " not in before[-3:]
    return True


def _without(wording: str, match: re.Match[str]) -> str:
    before = wording[: match.start()].rstrip()
    after = wording[match.end() :].strip()
    if not after.strip(".:"):
        closing = "" if before.endswith(("?", ".", "!")) else after
        return before.rstrip(" -–—,|") + closing
    if not before:
        return after.lstrip(" -–—:.")
    if after[0] in ".,:;?!":
        return before + after
    return f"{before} {after}"


def _amount(match: re.Match[str]) -> Decimal:
    written = (match["amount"] or match["after"]).casefold()
    if written in _NUMBER_WORDS:
        return Decimal(_NUMBER_WORDS.index(written))
    return Decimal(written.replace("½", ".5").replace(",", "."))
