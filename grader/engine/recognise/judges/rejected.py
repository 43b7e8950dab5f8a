"""Finding a rejected wording as it was typed, for what a judge cannot see: "late" in "late 1945"."""

import re

from grader.engine.recognise.judges.phrasing import is_denied
from grader.engine.rubric import Point
from grader.engine.text.spans import Span

_PIECE = re.compile(r"[^\W\d]+|\d+|\S")


class RejectedWordings:
    def __init__(self, point: Point) -> None:
        self._patterns = []
        for wording in point.rejects:
            pattern = _pattern(wording)
            if wording.strip() and not any(pattern.search(right) for right in point.wordings):
                self._patterns.append(pattern)

    def around(self, answer: str, evidence: tuple[Span, ...]) -> Span | None:
        """Where the answer says one, if all the evidence lies within it."""
        if not evidence:
            return None
        for pattern in self._patterns:
            for match in pattern.finditer(answer):
                holds_evidence = all(match.start() <= start and end <= match.end() for start, end in evidence)
                if holds_evidence and not is_denied(answer, match.span()):
                    return match.span()
        return None


def _pattern(wording: str) -> re.Pattern[str]:
    """Spaces do not count, and nor do the capitals of an ordinary word. Those of a symbol do."""
    pieces = []
    for piece in _PIECE.findall(wording):
        is_word = len(piece) > 2 and piece[1:].islower()
        pieces.append(f"(?i:{piece})" if is_word else re.escape(piece))
    return re.compile(r"(?<!\w)" + r"\s?".join(pieces) + r"(?!\w|[.,]\d)")
