"""A PDF's headers, footers and page numbers, which are printed like any other text."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.formats.scheme_files import cues
from grader.formats.scheme_files.number_labels import read_label
from grader.formats.scheme_files.pdf_lines import PrintedLine

_MARGIN = 0.1  # Of the page's height.
_OUTER_MARGIN = 0.07
_PAGE_NUMBER = re.compile(r"\bpage \d+(?: of \d+)?$|^page \d+ of \d+\b|^©", re.I)
_BARE_NUMBER = re.compile(r"[-–] ?\d{1,3} ?[-–]|\d{1,3}(?: ?(?:/|of) ?\d{1,3})?")


def without_margins(pages: Sequence[list[PrintedLine]], heights: Sequence[float]) -> list[list[PrintedLine]]:
    repeats: Counter[tuple[str, int]] = Counter()
    for lines in pages:
        repeats.update({_signature(line) for line in lines})
    fewest_repeats = max(2, len(pages) // 2)

    kept = []
    for lines, height in zip(pages, heights, strict=True):
        body = []
        for line in lines:
            from_edge = min(line.top, height - line.top - line.size) / max(height, 1)
            is_repeated = repeats[_signature(line)] >= fewest_repeats and not _is_content(line.text)
            if from_edge < _MARGIN and (is_repeated or _PAGE_NUMBER.search(line.text)):
                continue
            is_at_the_foot = from_edge < _OUTER_MARGIN and line.top > height / 2
            if not (is_at_the_foot and _BARE_NUMBER.fullmatch(line.text)):
                body.append(line)
        kept.append(body)
    return kept


def _signature(line: PrintedLine) -> tuple[str, int]:
    """The same on every page, whatever the page's number."""
    return re.sub(r"\d+", "0", line.text), round(line.top / 4)


def _is_content(text: str) -> bool:
    """Each page may start with "Question 1", "Question 2" and so on, or end with a total."""
    label = read_label(text)
    is_a_heading = bool(label and (label.is_named or label.sign)) and not _BARE_NUMBER.fullmatch(text)
    return is_a_heading or cues.has_mark(text) or text.casefold().lstrip("([").startswith("total")
