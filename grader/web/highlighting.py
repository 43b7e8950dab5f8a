"""Text with each key idea's words marked in its colour and followed by its number."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from grader.engine.rubric import Reference
from grader.engine.text.characters import COMBINING
from grader.engine.text.spans import Span, locate
from grader.web.template_library import colour

_ARABIC = "\u0620-\u06d3\u06fa-\u06ff\u0750-\u077f"
# Matches where a cut would break a character in two: before an accent or a skin tone, within a joined emoji
# or a Thai syllable, and between Arabic letters, whose shapes join.
_UNBREAKABLE = re.compile(
    f"(?=[{COMBINING}\u200d\u0e33\U0001f3fb-\U0001f3ff])|(?<=[\u200d\u0e40-\u0e44])|(?<=[{_ARABIC}])(?=[{_ARABIC}])"
)


class _Mark(NamedTuple):
    start: int
    end: int
    number: int  # The key idea's.


def highlight(text: str, spans_by_idea: Sequence[Iterable[Span]]) -> SafeString:
    """Where ideas share words, their marks nest."""
    marks = []
    cuts = {0, len(text)}
    for number, spans in enumerate(spans_by_idea, 1):
        for start, end in _joined(text, spans):
            marks.append(_Mark(start, end, number))
            cuts.update((start, end))

    pieces = []
    for left, right in pairwise(sorted(cuts)):
        piece = escape(text[left:right])
        covering = [mark for mark in marks if mark.start <= left and right <= mark.end]
        for mark in reversed(covering):
            piece = f'<mark class="{colour(mark.number)}">{piece}</mark>'
        pieces.append(piece)
        for mark in covering:
            if mark.end == right:
                pieces.append(_number_html(mark.number))
    return mark_safe("".join(pieces))


def highlight_reference(reference: Reference) -> SafeString:
    """Each key idea's terms or, where it names none, the words that it was read from."""
    if not reference.is_decomposed:
        return highlight(reference.text, [])
    spans_by_idea: list[Iterable[Span]] = []
    for point in reference.facets:
        if point.w1:
            spans_by_idea.append(locate(point, reference.text))
        elif point.span:
            spans_by_idea.append([point.span])
        else:
            spans_by_idea.append([])
    return highlight(reference.text, spans_by_idea)


@cache
def _number_html(number: int) -> SafeString:
    """The stylesheet draws the number, so that copying an answer copies only the student's words."""
    return format_html('<sup class="{}" data-number="{}"></sup>', colour(number), number)


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """Neighbouring words become one phrase."""
    joined: list[Span] = []
    for span in sorted(spans):
        start = max(span[0], 0)
        end = min(span[1], len(text))
        if start >= end:
            continue
        while start > 0 and _UNBREAKABLE.match(text, start):
            start -= 1
        while end < len(text) and _UNBREAKABLE.match(text, end):
            end += 1
        if joined and not text[joined[-1][1] : start].strip():
            start, previous_end = joined.pop()
            end = max(end, previous_end)
        joined.append((start, end))
    return joined
