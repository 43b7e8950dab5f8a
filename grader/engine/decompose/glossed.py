"""What was read from a glossed reference, back in the teacher's own words."""

import re
from dataclasses import replace

from grader.engine.decompose.schemes.resolving import MARKS_FALL_SHORT
from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.engine.glossary.glossed import Glossed
from grader.engine.rubric import Point, Reference, Wording
from grader.engine.text.spans import Span


def as_written(reference: Reference, scheme: Glossed, notices: tuple[str, ...]) -> Reference:
    """`notices` are the grader's own sentences among the unread lines."""
    unread = []
    for line in reference.unread:
        unread.append(line if line in (MARKS_FALL_SHORT, *notices) else _restored(line, scheme))
    return replace(
        reference,
        text=scheme.written,
        facets=tuple(_point(point, scheme) for point in reference.facets),
        levels=tuple(
            replace(level, descriptor=_restored(level.descriptor, scheme)) for level in reference.levels
        ),
        ignored=tuple(_restored(wording, scheme) for wording in reference.ignored),
        rejects=tuple(_restored(wording, scheme) for wording in reference.rejects),
        unread=tuple(unread),
    )


def _point(point: Point, scheme: Glossed) -> Point:
    accepted = []
    for wording in point.accepted:
        accepted.append(Wording(_restored(wording.text, scheme), _restored(wording.stands_for, scheme)))
    return replace(
        point,
        statement=_restored(point.statement, scheme, point.span),
        alternatives=tuple(_restored(wording, scheme, point.span) for wording in point.alternatives),
        rejects=tuple(_restored(wording, scheme) for wording in point.rejects),
        accepted=tuple(accepted),
        span=scheme.written_span(point.span) if point.span else None,
    )


def _restored(words: str, scheme: Glossed, span: Span | None = None) -> str:
    """The same English may stand for other words elsewhere, so a point's own part of the text comes first."""
    own_part = scheme.text[span[0] : span[1]] if span else ""
    is_within = all(re.search(rf"{re.escape(word)}(?!\d)", own_part) for word in words.split())
    return scheme.restore(words, span if is_within else None)[:MOST_TEXT_CHARACTERS]
