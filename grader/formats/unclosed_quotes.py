"""Noticing a quotation mark that was left open, where a later one happens to close it."""

import re

_MOST_NAME_WORDS = 4


def swallows_rows(cells: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of a quoted cell are rows of the table, which is `width` cells wide.

    Such a file is valid CSV. It shows only in that every line is as wide as a row, and starts like one.
    """
    record = delimiter.join(cells)
    if "\n" not in record or width < 2:
        return False
    lines = []
    for line in record.split("\n"):
        if line.strip(delimiter + " "):
            lines.append(line.split(delimiter))
    if len(lines) < 2 or any(len(line) < width or not any(line[1:]) for line in lines):
        return False
    first, *later = lines
    alike = [line for line in later if _starts_alike(first, line)]
    return len(alike) >= len(later) / 2


def _starts_alike(row: list[str], line: list[str]) -> bool:
    known = row[0].strip()
    found = line[0].strip()
    if not known or not found:
        return False
    if "@" in known:
        return "@" in found and " " not in found
    if re.search(r"\d", known):
        return _shape(known) == _shape(found) and abs(len(known) - len(found)) <= 1 + len(known) // 4
    # A name or a username looks like any other words, but in a sentence a space follows the comma.
    if line[1].startswith(" ") or len(found.split()) > _MOST_NAME_WORDS:
        return False
    return _shape(known) == _shape(found) and known[0].isupper() == found[0].isupper()


def _shape(cell: str) -> str:
    """What is left when each word is "a" and each number "9"."""
    without_words = re.sub(r"[^\W\d]+(?:['’-][^\W\d]+)*", "a", cell)
    return re.sub(r"\d+", "9", without_words)
