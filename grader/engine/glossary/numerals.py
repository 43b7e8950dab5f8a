"""Numbers in words: "treinta y dos", "quatre-vingt-dix", "zweihundertdrei", "le quatorzième"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.engine.glossary.glossed import Gloss
from grader.engine.glossary.word_lists import WordLists
from grader.engine.recognise.judges.phrasing import without_accents
from grader.engine.text.spans import Span

LONGEST_WORD = 60  # Characters.
JOINER = -1  # As a part of a word: the "und" of "einundzwanzig".

# The values that each of a language's lists gives words for. A slash parts the words for one value.
_VALUES = {
    "small": range(30),
    "tens": range(20, 100, 10),
    "hundreds": range(100, 1000, 100),
    "scales": (10**3, 10**6, 10**9, 10**12),
}
_WORD = re.compile(r"quatre[ -]vingts?\b|[^\W\d_]+", re.IGNORECASE)
_STEM_ENDINGS = ("", "e", "i", "a", "o")  # An ordinal drops it: "douzième", "undicesimo".


@dataclass(frozen=True)
class Numeral:
    span: Span
    value: int
    is_ordinal: bool = False


class Numerals:
    def __init__(self, lists: WordLists) -> None:
        words = lists.numerals
        self._parts = {_plain(joiner): JOINER for joiner in words["joiners"].split()}
        for name, values in _VALUES.items():
            self._parts |= _by_word(words[name], values)
        self._ordinals = _by_word(words["ordinals"], range(1, 30))
        self._ordinal_endings = [_plain(ending) for ending in words["ordinal_endings"].split()]
        self._fractions = _by_word(words["fractions"], range(3, 11))
        self._decimal_mark = words["decimal_mark"]

    def find(self, text: str) -> list[Numeral]:
        found: list[Numeral] = []
        parts: list[int] = []  # Of the last one found.
        for word in _WORD.finditer(text):
            more, is_ordinal = self._read(_plain(word[0]))
            if not more:
                continue
            start = word.start()
            goes_on = found and not found[-1].is_ordinal and self._joins(text[found[-1].span[1] : start])
            if goes_on and _value([*parts, *more]) is not None:
                start = found.pop().span[0]
                more = [*parts, *more]
            value = _value(more)
            if value is not None:
                found.append(Numeral((start, word.end()), value, is_ordinal))
                parts = more
        return found

    def __call__(self, text: str) -> Iterator[list[Gloss]]:
        """As a rule. The longer readings come first."""
        found = self.find(text)
        for numeral, following in zip(found, [*found[1:], None], strict=False):
            start, end = numeral.span
            word = _WORD.match(text, end + 1) if text[end : end + 1] in (" ", "-") else None
            below = self._fractions.get(_plain(word[0])) if word and not numeral.is_ordinal else None
            if word and below:
                yield [Gloss((start, word.end()), f"{numeral.value}/{below}")]
            if following and text[end : following.span[0]].lower() == f" {self._decimal_mark} ":
                yield [Gloss((end, following.span[0]), ".")]
            yield [Gloss(numeral.span, ordinal(numeral.value) if numeral.is_ordinal else str(numeral.value))]

    def _joins(self, gap: str) -> bool:
        return gap in (" ", "-") or self._parts.get(_plain(gap.strip(" -"))) == JOINER

    def _read(self, word: str) -> tuple[list[int], bool]:
        """The values of the word's parts, and whether it is an ordinal."""
        if word in self._ordinals:
            return [self._ordinals[word]], True
        if len(word) > LONGEST_WORD or self._parts.get(word) == JOINER:
            return [], False
        if parts := self._split(word):
            return parts, False
        for ending in self._ordinal_endings:
            for vowel in _STEM_ENDINGS if word.endswith(ending) else ():
                if parts := self._split(word.removesuffix(ending) + vowel):
                    return parts, True
        return [], False

    def _split(self, word: str) -> list[int]:
        if self._parts.get(word, JOINER) != JOINER:
            return [self._parts[word]]
        for cut in reversed(range(1, len(word))):
            rest = self._split(word[cut:]) if word[:cut] in self._parts else []
            if rest:
                return [self._parts[word[:cut]], *rest]
        return []


def ordinal(value: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(value, f"{value}th")


def _plain(word: str) -> str:
    plain = without_accents(word.casefold()).replace(" ", "-")
    return plain.replace("fuenf", "funf").replace("zwoelf", "zwolf")


def _by_word(listed: str, values: Sequence[int]) -> dict[str, int]:
    by_word: dict[str, int] = {}
    for words, value in zip(listed.split(), values, strict=False):
        by_word |= {_plain(word): value for word in words.split("/")}
    return by_word


def _value(parts: list[int]) -> int | None:
    """None where they make no one number, as "dos y tres" does not."""
    if parts[0] == JOINER:
        return None
    total = 0
    group = 0  # What has been read since the last thousand or million.
    room = 10**13  # The next part that is added must be less.
    for part in _tens_first(parts):
        if part >= 1000 and total and part > total:
            total = (total + group) * part  # "mil millones"
            group, room = 0, 1000
        elif part >= 1000 and (not total or part < total):
            total += max(group, 1) * part
            group, room = 0, 1000
        elif part == 100 and 0 < group < 20:
            group, room = group * 100, 100
        elif part < room and (part or len(parts) == 1):
            group += part
            room = _room_after(part)
        else:
            return None
    return total + group


def _tens_first(parts: list[int]) -> list[int]:
    """German and Dutch say "one-and-twenty"."""
    ordered: list[int] = []
    for position, part in enumerate(parts):
        follows_unit = position > 1 and parts[position - 1] == JOINER and parts[position - 2] < 10
        if follows_unit and 20 <= part < 100:
            ordered.insert(-1, part)
        elif part != JOINER:
            ordered.append(part)
    return ordered


def _room_after(part: int) -> int:
    if part >= 100:
        return 100
    if part in (60, 80):
        return 20  # "soixante-douze"
    return 10 if part and part % 10 == 0 else 0
