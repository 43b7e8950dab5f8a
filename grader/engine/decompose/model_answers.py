"""A model answer in plain sentences becomes the paper's facets, about as many as it has marks."""

import math
from dataclasses import replace
from decimal import Decimal

from grader.engine.decompose.context import Context
from grader.engine.decompose.facets import facet_of, propose_facets
from grader.engine.decompose.paragraphs import Statement, split_into_statements
from grader.engine.decompose.unparsed import split_unparsed
from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import MOST_WORDINGS, Point, Reference, point_id, unused_id
from grader.engine.text.spans import locate
from grader.errors import InputError

SHORTEST_PARAGRAPH = 40  # Words. A shorter answer has nothing to spare.


def model_answer(answer: str, marks: Decimal, context: Context) -> Reference:
    """`answer` is the reference without its guidance, padded so that offsets into the two agree."""
    text = context.reference
    if not context.is_english:
        return _unparsed(answer, marks, text, context.language)
    points = []
    if marks < 2:
        for facet in propose_facets(context.question, context.parse(text)):
            statement = facet.statement[:MOST_TEXT_CHARACTERS]
            points.append(Point(facet.w1, facet.w2, statement, facet.w1_at, facet.w2_at, span=(0, len(text))))
        return Reference(text, _with_ids(points))
    parts = split_into_statements(answer, min(math.floor(marks), MOST_FACETS // 2), context)
    for part in parts[:MOST_FACETS]:
        statement, *others = [wording[:MOST_TEXT_CHARACTERS] for wording in part.wordings[:MOST_WORDINGS]]
        point = Point(statement=statement, alternatives=tuple(others), span=part.span)
        points.append(_with_terms(point, context))
    has_spare = len(points) > marks and len(answer.split()) > SHORTEST_PARAGRAPH
    return Reference(text, _with_ids(points), in_marks=has_spare)


def _unparsed(answer: str, marks: Decimal, text: str, language: str) -> Reference:
    """Its points are statements, with no terms."""
    if marks < 2:
        parts = [Statement((" ".join(answer.split()),), (len(answer) - len(answer.lstrip()), len(answer)))]
    else:
        parts = split_unparsed(answer, min(math.floor(marks), MOST_FACETS // 2), language)
    points = []
    for part in parts:
        statement, *others = [wording[:MOST_TEXT_CHARACTERS] for wording in part.wordings[:MOST_WORDINGS]]
        points.append(Point(statement=statement, alternatives=tuple(others), span=part.span))
    has_spare = len(points) > marks and len(answer.split()) > SHORTEST_PARAGRAPH
    return Reference(text, _with_ids(points), in_marks=has_spare)


def _with_terms(point: Point, context: Context) -> Point:
    """Those of its statement, where they stand in the point's own part of the reference."""
    facet = facet_of(context.question, context.parse(point.statement))
    start, end = point.span or (0, 0)
    for offset, within in ((start, context.reference[start:end]), (0, context.reference)):
        try:
            places = locate(replace(facet, w1_at=None, w2_at=None), within)
            located = replace(point, w1=facet.w1, w2=facet.w2, w1_at=offset + places[0][0])
            if facet.w2:
                located = replace(located, w2_at=offset + places[1][0])
            locate(located, context.reference)
        except InputError:
            continue
        return located
    return point


def _with_ids(points: list[Point]) -> tuple[Point, ...]:
    """From their statements, so that a reworded one is another point."""
    named: list[Point] = []
    for point in points:
        taken = {other.id for other in named}
        named.append(replace(point, id=unused_id(point_id(point.statement), taken)))
    return tuple(named)
