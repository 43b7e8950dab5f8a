"""How keys and answers are phrased: optional words, denials, and two answers offered together."""

import re
import unicodedata
from itertools import product

from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

MOST_OPTIONAL_PARTS = 5
NEARBY = 40  # Characters. How far from a span to look for words that bear on it.

_OPTIONAL = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_DENIAL_BEFORE = re.compile(
    r"(?:\bnot|n['’]t|\b(?:is|was|are|does|do|ca)nt|\bcannot|\bnever|\bneither|\bnor|\brather\s+than"
    r"|\binstead\s+of|\b(?:has|have|had|is|are|with)\s+no|≠|!=)"
    r"(?:\s+(?:be|a|an|the|in|on|by|called|equal|to|think|it|is|it['’]?s)\b){0,4}\s*$",
    re.IGNORECASE,
)
_DENIAL_AFTER = re.compile(
    r"\s+(?:is|was)(?:\s+(?:wrong|incorrect)|(?:\s+not|n['’]?t)\s+(?:it|right|correct|the\s+answer))\b",
    re.IGNORECASE,
)
_OR = re.compile(
    r"[\s,(?]*(?:and/or|or|maybe|perhaps|possibly)"
    r"(?:[\s,]+(?:maybe|perhaps|possibly|it|is|could|might|be|the|an?|in|on)\b)*\s*",
    re.IGNORECASE,
)
_GIVING_UP = re.compile(
    r"\W*(?:sorry\W+)?(?:i\s+)?(?:(?:really\s+)?do\s?n['’o]?t\s+(?:know|remember|understand)|idk|dunno|dk|n/a"
    r"|pass|(?:have\s+)?no\s+(?:idea|clue|answer)|(?:am\s+|i['’]?m\s+)?(?:not\s+sure|unsure)|forgot"
    r"|can['’]?t\s+remember)(?:\W+sorry)?\W*",
    re.IGNORECASE,
)


def forms(wording: str) -> list[str]:
    """The wording with and without each of its bracketed parts, the fullest first."""
    written = [""]
    position = 0
    for optional in list(_OPTIONAL.finditer(wording))[:MOST_OPTIONAL_PARTS]:
        fixed = wording[position : optional.start()]
        choices = [*optional[0][1:-1].split("/")[:3], ""]
        written = [start + fixed + choice for start, choice in product(written, choices)]
        position = optional.end()
    tidied = [" ".join((start + wording[position:]).split()) for start in written]
    return [form for form in dict.fromkeys(tidied) if form]


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def before(text: str, span: Span) -> str:
    return text[max(span[0] - NEARBY, 0) : span[0]]


def after(text: str, span: Span) -> str:
    return text[span[1] : span[1] + NEARBY]


def between(text: str, first: Span, second: Span) -> str:
    earlier, later = sorted((first, second))
    return text[earlier[1] : later[0]]


def is_denied(text: str, span: Span) -> bool:
    return bool(_DENIAL_BEFORE.search(before(text, span)) or _DENIAL_AFTER.match(after(text, span)))


def are_alternatives(text: str, first: Span, second: Span) -> bool:
    """Whether "or", or a word like it, is all that stands between the two."""
    gap = between(text, first, second)
    return len(gap) <= NEARBY and bool(_OR.fullmatch(gap))


def gives_up(answer: str) -> bool:
    if not has_letter_or_digit(answer):
        return True
    return len(answer) <= NEARBY and bool(_GIVING_UP.fullmatch(answer))


def asks(question: str, pattern: str) -> bool:
    return bool(re.search(pattern, question, re.IGNORECASE))
