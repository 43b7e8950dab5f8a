"""A wording that is looked for as it stands, and not by its meaning, is written: the words “thin cell walls”.

It goes in the same lists as other wordings, so files, the editor and rereading need not know of it.
"""

import re
from collections.abc import Iterable

_QUOTATION = re.compile(r'the words? ["“](.+)["”]\.?', re.IGNORECASE)


def quotation(words: str) -> str:
    return f"the words “{words}”"


def quoted_words(wording: str) -> str:
    """Empty unless the wording is a quotation."""
    match = _QUOTATION.fullmatch(wording)
    return match[1] if match else ""


def quoted_in(wordings: Iterable[str]) -> list[str]:
    return [quoted_words(wording) for wording in wordings if quoted_words(wording)]


def without_quotations(wordings: Iterable[str]) -> tuple[str, ...]:
    return tuple(wording for wording in wordings if not quoted_words(wording))
