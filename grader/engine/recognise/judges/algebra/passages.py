"""Finding the mathematics among an answer's words."""

import re
from dataclasses import dataclass

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges.algebra.parser import (
    FUNCTIONS,
    AlgebraStatement,
    TooLargeError,
    read_statement,
)
from grader.engine.recognise.judges.exact import UnreadableError
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

MOST_PASSAGES = 40

_SHORT_WORDS = {
    "so",
    "or",
    "is",
    "it",
    "to",
    "of",
    "if",
    "we",
    "as",
    "in",
    "by",
    "be",
    "my",
    "no",
    "do",
    "oe",
}
_BREAK = re.compile(r"[A-Za-z'’]{2,}|\bI\b|[\n;:∴→⇒?!]|=>|->|,(?!\d)|(?<!\d),|\.(?!\d)")
_FUNCTION = re.compile(rf"[a-z]{{0,2}}(?:{'|'.join(FUNCTIONS)}|root)[a-z]?|pi[a-z]{{0,2}}")
_UNIT = re.compile(r"(?<=[\dπi)]) ?(cm|mm|km|m)(?:\^?[23]|[²³])?(?=\.?$)")
_WORDED_POWERS = {" squared": "^2", " cubed": "^3", " to the power of ": "^", " to the power ": "^"}
# A currency sign, or the name of a function before its formula.
_NOT_ALGEBRA = re.compile(r"[£$€]|^(?:[fgh]{1,2}(?:['′]|⁻¹|\^?-1)?\([a-z]\)|d[a-z]/d[a-z]) ?=")


@dataclass(frozen=True)
class Passage:
    span: Span
    statement: AlgebraStatement | None  # None where it could not be read.


def passages(text: str, letters: set[str]) -> list[Passage]:
    """The stretches between words and punctuation. A run of the given letters is a product, not a word."""
    for words, power in _WORDED_POWERS.items():
        text = text.replace(words, power.ljust(len(words)))
    text = _UNIT.sub(lambda unit: unit[0] if unit[1][0] in letters else " " * len(unit[0]), text)
    stretches = []
    start = 0
    for match in _BREAK.finditer(text):
        if not _is_algebra(match, letters):
            stretches.append(_passage(text, (start, match.start()), letters))
            start = match.end()
    stretches.append(_passage(text, (start, len(text)), letters))
    kept = [passage for passage in stretches if passage]
    if len(kept) > MOST_PASSAGES:
        raise TooLargeError(Reason(Code.TOO_MANY_LINES))
    return kept


def key_letters(wording: str) -> set[str]:
    """The letters that a key uses as variables, so that "abc" in it is read as a product."""
    wording = re.sub(r" (?:cm|mm|km|m)(?:\^?[23]|[²³])?$", "", wording)  # A unit.
    runs = re.findall(r"(?<![A-Za-z])(?!or\b|and\b)[A-Za-z]{1,3}(?![A-Za-z])", wording)
    if not re.search(r"[\d=+^²³/]", wording):
        runs = [run for run in runs if len(run) < 3]
    return set("".join(runs)) - {"o"}


def _is_algebra(match: re.Match[str], letters: set[str]) -> bool:
    word = match[0].lower()
    if not word.isalpha() or word == "i":
        return False
    if _FUNCTION.fullmatch(word) and word not in ("using", "since", "cost"):
        return True
    if set(word) <= {letter.lower() for letter in letters} and len(set(word)) == len(word):
        return True
    touches_number = match.string[max(match.start() - 1, 0) : match.start()].isdigit()
    return (len(word) == 2 and word not in _SHORT_WORDS) or (len(word) <= 4 and touches_number)


def _passage(text: str, stretch: Span, letters: set[str]) -> Passage | None:
    start, end = stretch
    written = text[start:end].strip()
    if not has_letter_or_digit(written):
        return None
    start = text.index(written, start)
    span = (start, start + len(written))
    try:
        return Passage(span, read_statement(_NOT_ALGEBRA.sub("", written), x_is_letter="x" in letters))
    except TooLargeError:
        raise
    except UnreadableError:
        return Passage(span, None)
