"""The small words that show where a language's clauses and the items of its lists begin."""

import re
from dataclasses import dataclass
from functools import cache

from grader.engine.glossary.rules import whole
from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES, word_lists
from grader.engine.languages import ENGLISH
from grader.engine.text.spans import Span

_ENGLISH = {
    "article": "the|an?|its|their",
    "preposition": "at|by|for|from|in|into|of|on|to|with|without",
    "joiner": "and(?: also| then)?|or|but(?: also)?|as well as",
    "reason": "because|so that|whereas|(?<=, )(?:so|since|as|while|which)",
    "that": "that|whether",
    "dependent": "if|when|although|where|to",
    "restating": r"i\.e\.",
    "pairing": "both|either",
    "pronoun": "I|he|she|it|we|they",
    "example": r"for example|for instance|e\.g\.|such as|includes?|including",
    "abbreviation": "approx|max|vs|Dr|Mrs?|St",
}
_BULLET = r"(?:[-–•*]|\d{1,2}[.)]|[a-h]\)) +"


@dataclass(frozen=True)
class SmallWords:
    """Patterns for whole words. In a language that has no list they match nothing."""

    language: str
    article: str
    preposition: str
    joiner: str  # and, or
    reason: str  # because, so that
    that: str
    dependent: str  # if, when: it opens a clause that cannot stand alone.
    pronoun: str  # It shows that a verb follows.
    restating: str  # i.e.
    pairing: str  # both, either
    example: str
    abbreviation: str  # Without its full stop.

    def sentences(self, text: str) -> list[Span]:
        """Without their bullets. A line that was only wrapped ends none."""
        ends = [0]
        for stop in re.finditer(r"[.!?]+[\"”»]?(?=\s|$)|[。！？।؟]|\n", text):
            before = text[max(ends[-1], stop.start() - 20) : stop.end()]
            after = text[stop.end() : stop.end() + 20].lstrip(" ")
            goes_on = after[:1].islower() and not re.match(_BULLET, after)
            if stop[0] == "\n":
                is_end = not goes_on or before.rstrip().endswith((":", ")"))
            else:
                is_end = not (goes_on or self._is_shortened(before, after))
            if is_end:
                ends.append(stop.end())
        worded = re.compile(rf"\s*(?:{_BULLET})?(\S(?:.*\S)?)", re.S)
        found = [
            worded.match(text, start, end) for start, end in zip(ends, [*ends[1:], len(text)], strict=True)
        ]
        return [match.span(1) for match in found if match]

    def _is_shortened(self, before: str, after: str) -> bool:
        """Whether the full stop between them is an abbreviation's, an initial's or an ordinal's."""
        if re.search(rf"(?:{self.abbreviation}|\b[^\W\d]\. ?[^\W\d])\.$", before, re.I):
            return True
        if re.search(r"(?:^|[\s(])[^\W\d]\.$", before):
            return not re.match(f"{self.article}(?!\\.)", after, re.I)
        ordinal = rf"(?:^\s*|(?:{self.article}|{self.preposition}|bis|und|jeden) )\d\d?\.$"
        return bool(re.search(ordinal if self.language == "de" else r"^\s*\d\d?\.$", before, re.I))


@cache
def small_words(language: str) -> SmallWords:
    if language in GLOSSED_LANGUAGES:
        words = word_lists(language).clauses
    else:
        words = _ENGLISH if language == ENGLISH else dict.fromkeys(_ENGLISH, "(?!)")
    # A hyphen makes one word of two, as in "Ein- und Ausgang".
    return SmallWords(language, **{name: rf"(?<!- ){whole(pattern)}" for name, pattern in words.items()})
