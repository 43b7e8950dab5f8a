"""Finding a model's quotation in the answer. Only its offsets are kept, never the model's words."""

import re

from grader.engine.text.spans import Span

MOST_CHARACTERS = 200  # What the model is allowed. The server cuts it off there, even within a word.

_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")  # One for one, so that offsets hold.
_AROUND_A_QUOTATION = " \t\n\"'.…"


def find(quotation: str, answer: str) -> Span | None:
    """Letter case, spacing and the style of quotation marks may differ. The words may not."""
    wanted = quotation.translate(_PLAIN_MARKS).strip(_AROUND_A_QUOTATION)
    says_something = any(map(str.isalnum, wanted)) or wanted == answer.strip(_AROUND_A_QUOTATION)
    if not wanted or not says_something:
        return None
    pattern = r"\s+".join(map(re.escape, wanted.split()))
    may_be_cut_off = len(quotation) >= MOST_CHARACTERS
    for match in re.finditer(f"(?=({pattern}))", answer.translate(_PLAIN_MARKS), re.IGNORECASE):
        start, end = match.span(1)
        if not _is_within_a_word(answer, start) and (may_be_cut_off or not _is_within_a_word(answer, end)):
            return start, end
    return None


def _is_within_a_word(text: str, offset: int) -> bool:
    """There is no "soluble" in "insoluble", and no "5" in "15", but there is one in "5kg"."""
    if not 0 < offset < len(text):
        return False
    pair = text[offset - 1 : offset + 1]
    return pair.isalpha() or pair.isdecimal()
