"""Rules that find words to gloss. Each looks at the text as it was written, and the earlier one wins."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader.engine.glossary.glossed import Gloss

# It gives groups of glosses. Either all of a group are made, or none.
Rule = Callable[[str], Iterable[list[Gloss]]]

# A word may also end in its own apostrophe or full stop.
WORD_END = r"(?:(?<=['.:])|(?!\w))"
_PLAIN = str.maketrans("’\u00a0\u202f\r", "'   ")
_ACCENTED = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|(?P<letter>[à-öø-ÿß])")
_SPELLED_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_ACCENTED.sub(_accent_optional, pattern), re.IGNORECASE | re.MULTILINE)


def _accent_optional(match: re.Match[str]) -> str:
    letter = match["letter"]
    if not letter:
        return match[0]
    plain = unicodedata.normalize("NFD", letter)[0]
    return f"(?:{letter}|{_SPELLED_OUT.get(letter, plain)}|{plain})"


def whole(words: str) -> str:
    return rf"(?<!\w)(?:{words}){WORD_END}"


@dataclass(frozen=True)
class Replacement:
    """Glosses the pattern's group `words`, if it has one, and else all that it matches."""

    pattern: re.Pattern[str]
    english: str | Callable[[re.Match[str]], str]

    def __call__(self, text: str) -> Iterable[list[Gloss]]:
        group = self.pattern.groupindex.get("words", 0)
        for match in self.pattern.finditer(text):
            english = self.english(match) if callable(self.english) else match.expand(self.english)
            yield [Gloss(match.span(group), english)]


def replacing(pattern: str, english: str | Callable[[re.Match[str]], str]) -> Rule:
    return Replacement(compiled(pattern), english)


def from_table(table: dict[str, str]) -> list[Rule]:
    return [replacing(whole(words), english) for english, words in table.items()]


def find_glosses(text: str, rules: Iterable[Rule]) -> list[Gloss]:
    plain = text.translate(_PLAIN)
    glosses = []
    taken: set[int] = set()
    for rule in rules:
        for group in rule(plain):
            covered = {offset for gloss in group for offset in range(*gloss.span)}
            if taken.isdisjoint(covered):
                glosses += group
                taken |= covered
    return glosses
