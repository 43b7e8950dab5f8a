"""Clauses that say what an amount of marks is for: "1 mark for …", "Level 2 (3-4 marks): …"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from grader.engine.decompose.schemes.marks import AMOUNT, COUNT, FIGURE, MARKS, amount
from grader.engine.decompose.schemes.vocabulary import own_words
from grader.engine.rubric import Level

_GIVE = r"(?:award|give|allow|score|credit)"
_FOR = r"(?: ?[:=–—]| -| (?:(?:is |are )?(?:awarded|given|earned) )?(?:for|if)\b:?)"
_AWARD_OPENINGS = (
    rf"{_GIVE} (?!{FIGURE} ?[-–—] ?\d)(?:up to )?[(\[]?{AMOUNT}(?: ?{MARKS})?[)\]]?{_FOR}",  # Award [1] for
    rf"(?:a further )?[(\[]?{AMOUNT} ?(?:further )?{MARKS}[)\]]?{_FOR}",  # 2 marks:
    rf"(?:[(\[]{FIGURE}[)\]]|[1-4½]|one(?= for (?:an?|its|the|each)\b)) for\b",  # 1 for
    r"score(?: point)? \d\b:?",
    r"[0-6] : (?!\d)",  # With a figure after it, it is a ratio.
    rf"{FIGURE} {MARKS}(?= (?-i:[A-Z]))",  # 2 marks Names both
)
AWARD_STARTS = f"(?:{'|'.join(_AWARD_OPENINGS)})"
_AWARD = re.compile(rf"(?P<opening>{AWARD_STARTS}) ?(?P<words>.*)", re.I)
_ONLY_MARKS = re.compile(rf"(?P<amount>{AMOUNT}) ?{MARKS}:?", re.I)
_RANGE = r"(?P<least>\d{1,2})(?: ?(?:[-–—]|to) ?(?P<most>\d{1,2}))?"
_GRADES = r"(?:not )?achieve(?:d|ment)|merit|excellence|(?:pass|distinction|proficient|exemplary)(?=:)"
_LEVEL_NAME = rf"(?:(?:level|band|L) ?\d|{_GRADES})\b"
_NAMED_LEVEL = re.compile(
    rf"{_LEVEL_NAME}(?=$|:| ?[-–—(\[]| \d)[\s:,–—-]*"
    rf"(?:[(\[]?{_RANGE}(?: ?{MARKS})?[)\]]?)?[\s:.–—-]*(?P<words>.*)",
    re.I,
)
_BAND = re.compile(
    rf"(?=\d{{1,2}} ?(?:[-–—]|to) ?\d){_RANGE}(?: ?{MARKS}[\s:.–—-]*|: )(?P<words>[^\W\d].*|$)", re.I
)
_RANGE_LAST = re.compile(rf"(?:[(\[]|(?<=\. )){_RANGE}(?: ?{MARKS})?[)\]]?$", re.I)
_HOW_MANY = re.compile(
    rf"(?<!\d[.,])\b(?P<first>{COUNT}|both)(?: ?(?:or|to|[-–/]) ?(?P<last>{COUNT}))?"
    rf"|\b(?P<all>all)\b(?! {COUNT})",
    re.I,
)
_COUNTED = re.compile(
    r"\b(?:correct\w*|right|key|points?|elements?|ideas?|valid|acceptable|of the|listed)\b", re.I
)
DESCRIBES_A_RESPONSE = re.compile(
    r"(?:the |an? )?(?:student'?s? )?(?:response|answer|student|candidate) (?:\w+ly )?"
    r"(?:describes|provides|identifies|lists|gives|includes|contains|names|demonstrates|shows|addresses"
    r"|is|does)\b",
    re.I,
)
MOST_COUNTED = 10
EVERY_POINT = 0  # As a count.


@dataclass(frozen=True)
class MarkAward:
    marks: Decimal
    words: str


def is_only_marks(text: str) -> bool:
    return bool(_ONLY_MARKS.fullmatch(text))


def read_award(text: str) -> MarkAward | None:
    if match := _ONLY_MARKS.fullmatch(text):
        return MarkAward(amount(match["amount"]), "")
    match = _AWARD.fullmatch(text)
    if not match:
        return None
    written = re.search(rf"(?<![a-z]){AMOUNT}", match["opening"], re.I)
    assert written, "Every opening has an amount."
    return MarkAward(amount(written[0]), match["words"])


def read_level(text: str, tagged: Decimal | None) -> Level | None:
    """`tagged` has the marks of a tag beside it."""
    match = _NAMED_LEVEL.fullmatch(text) or _BAND.fullmatch(text)
    if not match:
        return None
    words = match["words"]
    marks = match if match["least"] else _RANGE_LAST.search(words)
    if not marks:
        return Level(tagged or Decimal(0), tagged or Decimal(0), words) if words or tagged else None
    if marks is not match:
        words = words[: marks.start()]
    least, most = sorted((Decimal(marks["least"]), Decimal(marks["most"] or marks["least"])))
    return Level(least, most, words)


def how_many_points(words: str, question: str) -> int | None:
    """The fewest that "one or two key elements" or "all four correct" asks for."""
    match = _HOW_MANY.search(words)
    if not match or re.search(r"\b(?:with|without|either|but)\b", words):
        return None
    rest = words[: match.start()] + words[match.end() :]
    if match[0].isdigit() and (int(match[0]) > MOST_COUNTED or not re.search("[a-z]", rest, re.I)):
        return None  # It is the answer.
    asked = set(own_words(question))
    unasked = [word for word in own_words(rest) if word not in asked and not word.isdigit()]
    if DESCRIBES_A_RESPONSE.match(words):
        unasked = []
        rest += " correct"
    is_bare = not rest.strip() and not match[0].isdigit()
    if len(unasked) > 1 or not (_COUNTED.search(rest) or is_bare or (rest.strip() and not own_words(rest))):
        return None
    return EVERY_POINT if match["all"] else int(amount(match["first"]))
