"""A text with some of its words in English, which can give back the words that were written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.engine.text.spans import Span

_TOKEN = re.compile(r"\d+(?:\.\d+)+|\w+|\S")  # 71.4 is no part of 71.40.


@dataclass(frozen=True)
class Gloss:
    span: Span  # What it replaces.
    english: str
    source: Span | None = None  # What it stands for, where that is more than it replaces.


class Glossed:
    def __init__(self, written: str, glosses: Iterable[Gloss]) -> None:
        self.written = written
        self.glosses = sorted(glosses, key=lambda gloss: gloss.span)
        self.text = ""
        self._sources: list[Span] = []  # For each character of the text.
        copied_to = 0
        for gloss in self.glosses:
            start, end = gloss.span
            self._copy(copied_to, start)
            english = gloss.english
            if english[-1:].isalnum() and written[end : end + 1].isalnum():
                english += " "  # "l'eau" is two words.
            self.text += english
            self._sources += [gloss.source or gloss.span] * len(english)
            copied_to = end
        self._copy(copied_to, len(written))

    def _copy(self, start: int, end: int) -> None:
        self.text += self.written[start:end]
        self._sources += [(offset, offset + 1) for offset in range(start, end)]

    def written_span(self, span: Span) -> Span:
        sources = self._sources[span[0] : span[1]]
        if not sources:
            return 0, 0
        return min(start for start, _ in sources), max(end for _, end in sources)

    def as_written(self, words: str) -> str | None:
        """None unless the text has just these words."""
        match = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self.text)
        return self._written(match.span()) if match and words else None

    def restore(self, words: str, within: Span | None = None) -> str:
        """Words that were put together from pieces of the text, with each piece as it was written."""
        start, end = within or (0, len(self.text))
        in_text = list(_TOKEN.finditer(self.text, start, end))
        in_words = list(_TOKEN.finditer(words))
        matcher = SequenceMatcher(
            a=[token[0] for token in in_words], b=[token[0] for token in in_text], autojunk=False
        )
        restored = words
        for first, found_at, count in reversed(matcher.get_matching_blocks()[:-1]):
            span = (in_text[found_at].start(), in_text[found_at + count - 1].end())
            written = self._written(span)
            if written.split() != self.text[span[0] : span[1]].split():
                before = restored[: in_words[first].start()]
                after = restored[in_words[first + count - 1].end() :]
                restored = before + written + (after.lstrip() if written.endswith(("'", "’")) else after)
        return restored.strip() or words

    def _written(self, span: Span) -> str:
        start, end = self.written_span(span)
        return " ".join(self.written[start:end].split())
