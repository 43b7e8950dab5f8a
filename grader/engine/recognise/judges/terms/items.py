"""Splitting a key that is a list into its items."""

import re

from grader.engine.text.characters import has_letter_or_digit

_NUMBERING = re.compile(r"(?:^|(?<=\s))\(?(?:\d{1,2}|[a-h])[.)]\s+")
_SEPARATOR = re.compile(r"[;\n→>⇒<]|,(?!\d{3}\b)|-+>|\s[-–]\s|\b(?:and then|then|followed by)\b")


def items_of(wording: str) -> list[str]:
    text = re.sub(r"\(?\bin (?:any|either|this|that|the correct|correct)? ?order\b\)?", "", wording)
    pieces = _SEPARATOR.split(_NUMBERING.sub(";", text))
    pieces[-1:] = re.split(r"\b(?:and|AND)\b|&", pieces[-1], maxsplit=1)
    items = [piece.strip(" .:") for piece in pieces]
    return [item for item in items if has_letter_or_digit(item)]
