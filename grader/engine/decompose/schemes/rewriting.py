"""Text that is rewritten, and remembers where each of its characters stood."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.engine.text.spans import Span

_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d«»\xa0\u202f\r\x0b\u2028", "''\"\"()   \n\n")

# A piece of new text: either a stretch of the old one, or words that stand for what was at an offset.
Piece = Span | tuple[str, int]


@dataclass(frozen=True)
class Rewritten:
    text: str
    offsets: tuple[int, ...]  # For each character, where it was in the teacher's own text.

    @classmethod
    def of(cls, text: str) -> "Rewritten":
        return cls(text.translate(_PLAIN), tuple(range(len(text))))

    def original(self, span: Span) -> Span:
        if not self.offsets:
            return 0, 0
        start = self.offsets[min(span[0], len(self.offsets) - 1)]
        return start, max(start, self.offsets[min(span[1], len(self.offsets)) - 1] + 1)

    def rebuilt(self, pieces: list[Piece]) -> "Rewritten":
        text = ""
        offsets: list[int] = []
        for first, second in pieces:
            if isinstance(first, str):
                text += first
                offsets += [self.offsets[min(second, len(self.offsets) - 1)]] * len(first)
            else:
                text += self.text[first:second]
                offsets += self.offsets[first:second]
        return Rewritten(text, tuple(offsets))

    def replaced(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], list[Piece]]) -> "Rewritten":
        pieces: list[Piece] = []
        copied_to = 0
        for match in pattern.finditer(self.text):
            pieces += [(copied_to, match.start()), *new(match)]
            copied_to = match.end()
        return self.rebuilt([*pieces, (copied_to, len(self.text))])

    def substituted(self, pattern: re.Pattern[str], template: str) -> "Rewritten":
        return self.replaced(pattern, lambda match: [(match.expand(template), match.start())])

    def unwrapped(self, pattern: re.Pattern[str]) -> "Rewritten":
        """With only the group `kept` left of each match."""
        return self.replaced(pattern, lambda match: [match.span("kept")])
