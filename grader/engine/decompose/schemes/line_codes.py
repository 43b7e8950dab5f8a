"""The examiners' one-letter codes that open a line: A for accept, R for reject and I for ignore."""

import re
from decimal import Decimal

from grader.engine.decompose.schemes.lines import BULLETS
from grader.engine.decompose.schemes.marks import TAG
from grader.engine.decompose.schemes.rewriting import Piece, Rewritten

LONGEST_WORDING = 4  # Words. Among unmarked lines, a longer one may be a point that starts with "A".

_VERBS = {"A": "ACCEPT", "R": "REJECT", "I": "IGNORE"}
_CODED_LINE = re.compile(r"(?<=\n) *(?P<letter>[ARI]) (?![-+=×*/÷<>] |=)(?P<words>\S.*)")
# These are read as guidance wherever they stand, so they show that the notation is in use.
_PLAIN_CODE = re.compile(r"(?:\n|;) *(?:R[.:]? (?!is |and )|(?:NE|I[Gg])[.:]? |[AI][.:] )[a-z'\"]{2}")
_OTHER_LABEL = re.compile(r"^ *(?:[BQ]|II)[.:)]? ", re.M)  # Then the letters label options or parts.
_MARKED_POINT = re.compile(rf"; *$|^ *(?:[{BULLETS}]|[-*] |\d[.)] )", re.M)
_SENTENCE = re.compile(r"\b(?:is|are|was|were|has|have|can|will|would)\b|\.$")
_AFTER_PRONOUN = re.compile(r"(?:am|do|did|don't|think|believe|agree|disagree|like|know|want|\w+[^e]ed)\b")


def with_codes_spelled_out(scheme: Rewritten, full_marks: Decimal | None) -> Rewritten:
    text = scheme.text
    letters = {line["letter"] for line in _CODED_LINE.finditer(text) if not _is_point(line["words"])}
    has_marked_points = bool(_MARKED_POINT.search(text) or TAG.search(text))
    is_in_use = _PLAIN_CODE.search(text) or (len(letters) > 1 and has_marked_points)
    if not is_in_use or _OTHER_LABEL.search(text):
        return scheme

    def spelled_out(line: re.Match[str]) -> list[Piece]:
        words = line["words"].strip()
        is_pronoun = line["letter"] == "I" and _AFTER_PRONOUN.match(words)
        is_short = len(words.split()) <= LONGEST_WORDING and not _SENTENCE.search(words)
        may_be_point = _is_point(words) or not (has_marked_points or (is_short and full_marks == 1))
        if is_pronoun or may_be_point or (line["letter"] == "A" and words.endswith(".") and not is_short):
            return [line.span()]
        return [(f"{_VERBS[line['letter']]} ", line.start("letter")), line.span("words")]

    return scheme.replaced(_CODED_LINE, spelled_out)


def _is_point(words: str) -> bool:
    """It is closed as a point is, or has marks of its own."""
    return words.rstrip().endswith(";") or bool(
        TAG.search(words) or re.search(r"(?<!for )\d ?marks?\b", words)
    )
