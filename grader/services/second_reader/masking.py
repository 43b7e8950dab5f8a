"""Hiding the names and identifiers of a course's students, and every e-mail address, in text that is sent."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise

from grader.engine.text.spans import Span
from grader.formats.names import words
from grader.models import Identifier, Student

_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_FEWEST_DIGITS = 4  # A class may be numbered from 1, and such a number in an answer names nobody.
# Each is also a name. In small letters, and with no other name beside it, it is taken for the word.
_SHORT_WORDS = {"am", "an", "as", "be", "by", "do", "go", "he", "in", "is", "it", "me", "my", "no", "of"}
_SHORT_WORDS |= {"on", "or", "so", "to", "up", "us", "we", "at", "if"}


@dataclass(frozen=True)
class Masked:
    text: str
    origins: list[Span]  # For each character, what it stands for in the real text.

    def real_span(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]


@dataclass(frozen=True)
class _TypedWord:
    span: Span
    typed: str
    plain: str


class Names:
    """Of the students of one course. Names and identifiers are matched alike, since a key can be either."""

    def __init__(self, details: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._phrases: set[tuple[str, ...]] = set()  # Such as "12-345", whose parts say nothing alone.
        for detail in details:
            parts = [word.plain for word in _words_of(detail.partition("@")[0])]
            whole = "".join(parts)
            spellings = [*parts, whole, "".join(reversed(parts))]
            spellings += [first + second for first, second in pairwise(parts)]
            self._words.update(spelling for spelling in spellings if _could_identify(spelling))
            if _could_identify(whole) and not all(_could_identify(part) for part in parts):
                self._phrases.add(tuple(parts))
        self._phrase_lengths = {len(phrase) for phrase in self._phrases}
        self._unspaced = [word for word in self._words if _is_written_without_spaces(word)]

    @classmethod
    def of_course(cls, course_id: int) -> "Names":
        details = list(Identifier.objects.filter(course=course_id).values_list("value", flat=True))
        for key, name in Student.with_removed.filter(course=course_id).values_list("key", "name"):
            details += [key, name]
        return cls(details)

    def find(self, text: str) -> list[Span]:
        """In order, and none overlapping."""
        found = [address.span() for address in _EMAIL.finditer(text)]
        text_words = _words_of(text)
        for position, word in enumerate(text_words):
            before = text_words[max(position - 1, 0) : position]
            after = text_words[position + 1 : position + 2]
            if self._is_name(word, before + after):
                found.append(word.span)
            for length in self._phrase_lengths:
                phrase = text_words[position : position + length]
                if tuple(part.plain for part in phrase) in self._phrases:
                    found.append((word.span[0], phrase[-1].span[1]))
        return _merged(found)

    def _is_name(self, word: _TypedWord, neighbours: list[_TypedWord]) -> bool:
        if word.plain in self._words:
            is_ordinary = word.typed in _SHORT_WORDS
            return not is_ordinary or any(neighbour.plain in self._words for neighbour in neighbours)
        # As in "ann7", or "anns" for "Ann's".
        for stem in (word.plain.strip("0123456789"), word.plain.removesuffix("s")):
            if len(stem) > 2 and stem in self._words:
                return True
        return any(name in word.plain for name in self._unspaced)


class Mask:
    """For one request. A name has the same stand-in throughout, so "Darwin" still matches the scheme's."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._stand_ins: dict[str, str] = {}

    def over(self, text: str) -> Masked:
        pieces = []
        origins: list[Span] = []
        done = 0
        for start, end in self._names.find(text):
            name = " ".join(words(text[start:end]))
            stand_in = self._stand_ins.setdefault(name, f"[name{len(self._stand_ins) + 1}]")
            pieces += [text[done:start], stand_in]
            origins += pairwise(range(done, start + 1))
            origins += [(start, end)] * len(stand_in)
            done = end
        pieces.append(text[done:])
        origins += pairwise(range(done, len(text) + 1))
        return Masked("".join(pieces), origins)


def _words_of(text: str) -> list[_TypedWord]:
    found = []
    start = 0
    for is_word, characters in groupby(text, _is_part_of_a_word):
        typed = "".join(characters)
        if is_word:
            found.append(_TypedWord((start, start + len(typed)), typed, "".join(words(typed))))
        start += len(typed)
    return found


def _is_part_of_a_word(character: str) -> bool:
    """With the accents and vowel signs that a pattern's word characters leave out."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def _could_identify(word: str) -> bool:
    if word.isdecimal():
        return len(word) >= _FEWEST_DIGITS
    return len(word) > 1 or _is_written_without_spaces(word)


def _is_written_without_spaces(word: str) -> bool:
    scripts = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
    return bool(word) and unicodedata.name(word[0], "").startswith(scripts)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
