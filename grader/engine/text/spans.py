"""Stretches of a text, and finding those of a facet's terms in its reference."""

import re
from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from grader.errors import InputError
from grader.translation import gettext

if TYPE_CHECKING:
    from grader.engine.rubric import Facet

Span = tuple[int, int]


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def without(text: str, spans: Iterable[Span]) -> str:
    """With a space in place of each span."""
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return text


def locate(facet: "Facet", reference: str) -> tuple[Span, ...]:
    """Where the facet's terms stand in the reference: at their offsets, else nearest each other."""
    firsts = _occurrences(facet.w1, reference, facet.w1_at)
    if not facet.w2:
        return (firsts[0],)
    seconds = _occurrences(facet.w2, reference, facet.w2_at)
    return min(product(firsts, seconds), key=_distance)


def term_pattern(term: str) -> str:
    """Matches the term as whole words, however they are spaced."""
    words = [re.sub("['\u2019]", "['\u2019]", re.escape(word)) for word in term.split()]
    return r"(?<!\w)" + r"\s+".join(words) + r"(?!\w)"


def _occurrences(term: str, reference: str, offset: int | None) -> list[Span]:
    matches = re.finditer(term_pattern(term), reference, re.IGNORECASE) if term.strip() else ()
    spans = [match.span() for match in matches]
    if not spans:
        raise InputError(gettext("“{term}” is not a word of the reference answer.").format(term=term))
    return [span for span in spans if span[0] == offset] or spans


def _distance(pair: tuple[Span, Span]) -> tuple[bool, int]:
    earlier, later = sorted(pair)
    gap = later[0] - earlier[1]
    return gap < 0, gap  # Overlapping terms are the last resort.
