"""Long answers to a question with many points, joined from the corpus's short ones."""

from collections.abc import Sequence
from random import Random

from grader.engine.rubric import Point, Question, Reference

ANSWERS = 60

Response = tuple[Question, str]


def joined(short: Sequence[Response], words: int, points: int) -> list[Response]:
    parts: list[Question] = []
    facets: list[Point] = []
    for question in dict(short):
        if len(facets) < points:
            parts.append(question)
            for facet in question.references[0].facets:
                facets.append(Point(facet.w1, facet.w2, facet.statement))
    reference = Reference(" ".join(part.references[0].text for part in parts), tuple(facets[:points]))
    whole = Question("long", parts[0].text, (reference,))
    sentences = [answer for question, answer in short if question in parts]
    rng = Random(0)
    responses = []
    for _ in range(ANSWERS):
        rng.shuffle(sentences)
        responses.append((whole, " ".join(" ".join(sentences).split()[:words])))
    return responses
