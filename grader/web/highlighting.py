"""Text with each key idea's words marked in its colour and followed by its number."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from grader.engine.rubric import Reference
from grader.engine.text.spans import Span, locate
from grader.web.filters import colour


def highlight(text: str, spans_by_idea: Sequence[Iterable[Span]]) -> SafeString:
    """Where ideas share words, their marks nest."""
    spans = [
        (start, end, number)
        for number, idea_spans in enumerate(spans_by_idea, 1)
        for start, end in _joined(text, idea_spans)
    ]
    cuts = sorted({0, len(text), *(cut for start, end, _ in spans for cut in (start, end))})
    pieces = []
    for left, right in pairwise(cuts):
        piece: str = escape(text[left:right])
        covering = [(end, number) for start, end, number in spans if start <= left and right <= end]
        for _, number in reversed(covering):
            piece = format_html('<mark class="{}">{}</mark>', colour(number), piece)
        pieces.append(piece)
        # The stylesheet draws the number, so that copying an answer copies only the student's words.
        pieces += [
            format_html('<sup class="{}" data-number="{}"></sup>', colour(number), number)
            for end, number in covering
            if end == right
        ]
    return mark_safe("".join(pieces))


def highlight_reference(reference: Reference) -> SafeString:
    """Each key idea's terms or, where it names none, the words that it was read from."""
    places: list[Iterable[Span]] = []
    for point in reference.facets if reference.is_read else ():
        places.append(locate(point, reference.text) if point.w1 else filter(None, [point.span]))
    return highlight(reference.text, places)


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """Neighbouring words become one phrase."""
    joined: list[Span] = []
    for start, end in sorted((max(start, 0), min(end, len(text))) for start, end in spans):
        if start >= end:
            continue
        if joined and not text[joined[-1][1] : start].strip():
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
