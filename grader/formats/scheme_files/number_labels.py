"""The numbers that questions and their parts are given: "1.", "Q1", "2(b)(ii)", "(a)", "01.3"."""

import re
from dataclasses import dataclass, replace

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN_NUMERALS = (*_UNITS[1:], *(f"x{units}" for units in _UNITS))
_ROMAN = "|".join(sorted(ROMAN_NUMERALS, key=len, reverse=True))
_NAMES = "question|ques|qu|qn|q|problem|exercise|task|item|frage|aufgabe|pregunta|exercice|vraag"

_MAIN = re.compile(
    rf"\*?(?P<name>(?i:{_NAMES})\.? ?(?i:no\.? ?|#)?)?(?P<open>\()?"
    r"(?P<main>\d{1,3}(?:\.\d{1,2}){0,2})(?!\d|[.,:]\d)(?(open)\))"
)
_CLOSED = r"(?=[):]|\.(?: |$))"  # Not the "e." of "e.g.".
_LETTER = re.compile(
    rf"\.? ?\((?P<part>[a-z])\)"
    rf"|(?:\. (?=[a-z](?:\)|\. ))|\.| ?)(?P<bare>[a-z])(?:{_CLOSED}|(?=\(|$| \(?(?:{_ROMAN})\b))"
)
_JOINED_LETTER = re.compile(r"(?P<bare>[a-h])(?= |i)")
# An x or a v that ends the line is more likely the answer.
_NUMERAL = re.compile(
    rf"[.)]? ?\((?P<part>{_ROMAN})\)|[.)]? ?(?![xv]$)(?P<bare>{_ROMAN})(?:{_CLOSED}|$)"
    rf"|(?<=[a-h])(?P<joined>{_ROMAN})(?= )"
)
_PART_ALONE = re.compile(
    rf"(?i:part )?(?:\((?P<part>{_ROMAN}|[a-z])\)|(?P<bare>{_ROMAN}|[a-z])(?:{_CLOSED}|$| (?=\(?[iv]+\b)))"
)
_ENDING = re.compile(r"\*?(?P<sign>\.\)|[.):]| [-–—](?= )|)(?: |$|(?<=[.):])(?=[^\W\d]))")


@dataclass(frozen=True)
class NumberLabel:
    main: str = ""  # Empty for a part that stands alone.
    letter: str = ""
    numeral: str = ""
    is_named: bool = False  # By a word such as "Question".
    sign: str = ""  # What follows it, such as a full stop.
    rest: str = ""  # Of its line.

    @property
    def number(self) -> str:
        return self.main + "".join(f"({part})" for part in (self.letter, self.numeral) if part)

    @property
    def ordinal(self) -> int:
        """The 2 of "2(b)" and of "02.1"."""
        return int(self.main.partition(".")[0] or 0)

    def under(self, previous: "NumberLabel") -> "NumberLabel":
        """With what a part takes from the question before it: after "2(a)", "(b)" is "2(b)"."""
        if self.main:
            return self
        if self.letter:
            return replace(self, main=previous.main)
        if previous.letter and not previous.numeral and self.numeral == chr(ord(previous.letter) + 1):
            return replace(self, main=previous.main, letter=self.numeral, numeral="")  # The (i) after (h).
        return replace(self, main=previous.main, letter=previous.letter)


def read_label(text: str) -> NumberLabel | None:
    """What the line starts with. Whether it numbers a question or a marking point is not known yet."""
    label = NumberLabel()
    if main := _MAIN.match(text):
        label = NumberLabel(main["main"], is_named=bool(main["name"]), sign=main["open"] or "")
        end = main.end()
        if letter := _LETTER.match(text, end) or _JOINED_LETTER.match(text, end):
            label = _with_part(label, letter["bare"] or letter["part"])
            end = letter.end()
    elif part := _PART_ALONE.match(text):
        label = _with_part(label, part["part"] or part["bare"])
        end = part.end()
    else:
        return None

    if not label.numeral and (numeral := _NUMERAL.match(text, end)):
        label = replace(label, numeral=numeral["part"] or numeral["bare"] or numeral["joined"])
        end = numeral.end()
    ending = _ENDING.match(text, end)
    if not ending:
        return None
    sign = label.sign + ending["sign"].strip()
    if not sign and text[:end].endswith(")"):
        sign = ")"
    return replace(label, sign=sign, rest=text[ending.end() :])


def _with_part(label: NumberLabel, part: str) -> NumberLabel:
    if part in ROMAN_NUMERALS:
        return replace(label, numeral=part)
    return replace(label, letter=part)
