"""A student's sections, which are kept as one text."""

import re
from collections.abc import Collection, Iterable

from grader.formats import languages

_SEPARATOR = "; "
_LISTED = re.compile(f",? (?:and|{languages.CONJUNCTION}) |, ")


def split_sections(text: str) -> list[str]:
    """A student in no section is in the one with an empty name."""
    return [part.strip() for part in text.split(";") if part.strip()] or [""]


def join_sections(texts: Iterable[str]) -> str:
    names: dict[str, str] = {}
    for text in texts:
        for name in split_sections(text):
            if name:
                names.setdefault(name.casefold(), name)
    return _SEPARATOR.join(names.values())


def separate_listed_sections(text: str, in_file: Collection[str]) -> str:
    """An LMS writes "A and B" or "A, B". "Arts and Crafts" is one, unless "Arts" is a section too."""
    parts = _LISTED.split(text)
    if len(parts) > 1 and any(part in in_file for part in parts):
        return join_sections(parts)
    return text
