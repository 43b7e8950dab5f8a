"""A reference's words as the editor offers them to click, and the terms that the clicks make."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.text.spans import Span

_WORD = re.compile(r"\w+(?:['\u2019.,]\w+)*|[^\w\s.,;:!?'\"()\u2018-\u201d]")

Term = tuple[str, int | None]  # With its offset, if that is known.


class ClickableWord(NamedTuple):
    start: int
    text: str
    after: str  # Up to the next word.
    chosen: bool


def clicked_terms(reference: str, words: list[ClickableWord]) -> list[Term]:
    """Neighbouring words make one phrase, but a lone run ends in a second term: "muscles", "move"."""
    runs: list[list[ClickableWord]] = []
    for at, word in enumerate(words):
        if word.chosen and at and words[at - 1].chosen:
            runs[-1].append(word)
        elif word.chosen:
            runs.append([word])
    if len(runs) == 1 and len(runs[0]) > 1 and runs[0][-2].after.isspace():
        runs = [runs[0][:-1], runs[0][-1:]]
    return [(reference[run[0].start : run[-1].start + len(run[-1].text)], run[0].start) for run in runs]


def words_of(reference: str, chosen: list[Span]) -> Iterator[ClickableWord]:
    found = list(_WORD.finditer(reference))
    for match, following in zip(found, [*(span.start() for span in found[1:]), None], strict=False):
        is_chosen = any(start < match.end() and match.start() < end for start, end in chosen)
        yield ClickableWord(match.start(), match[0], reference[match.end() : following], is_chosen)
