"""Training examples as the engine's questions, and with the statements that the engine would write."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from grader.engine.grading import Engine
from grader.engine.rubric import Point, Question, Reference
from grader.engine.text.statements import as_sentence
from training.examples import Example, Idea

PROPOSED_SHARE, DERIVED_SHARE = 0.3, 0.1
AS_TYPED_SHARE = 0.7


def question_of(example: Example, ideas: Sequence[Idea]) -> Question:
    facets = tuple(Point(idea.w1, idea.w2, idea.statement) for idea in ideas)
    return Question(example.subject, example.question, (Reference(example.reference, facets),))


def restate(engine: Engine, example: Example, chance: random.Random) -> Example:
    """Teachers accept proposed facets, or click two words and take the derived statement. Train on both."""
    roll = chance.random()
    if not example.ideas or roll > PROPOSED_SHARE + DERIVED_SHARE:
        return example
    if roll < DERIVED_SHARE:
        bare = [replace(idea, statement="") for idea in example.ideas]
        return replace(example, ideas=_ideas(engine, question_of(example, bare)))
    proposed = _ideas(engine, question_of(example, ()))
    # Proposed facets have no labels of their own, so only what carries over for certain is used.
    if len(proposed) == 1:
        return replace(example, ideas=proposed, labels=example.verdict)
    if set(example.labels) == {example.verdict} and example.verdict in "EU":
        return replace(example, ideas=proposed, labels=example.verdict * len(proposed))
    return example


def as_typed(engine: Engine, example: Example, chance: random.Random) -> Example:
    """For references that say more than is required, as the engine reads them when nothing is edited.

    A full answer need not express what is said in passing, so only the verdict teaches that leniency.
    """
    if chance.random() > AS_TYPED_SHARE:
        return example
    proposed = _ideas(engine, question_of(example, ()))
    if not proposed:  # A term.
        proposed = (Idea(example.reference, "", as_sentence(example.reference)),)
    if len(proposed) == 1:
        return replace(example, ideas=proposed, labels=example.verdict)
    return example


@cache
def _ideas(engine: Engine, question: Question) -> tuple[Idea, ...]:
    facets = [parsed.facet for parsed in engine.recogniser.probes(engine.decompose(question))[0].facets]
    return tuple(Idea(facet.w1, facet.w2, facet.statement) for facet in facets)
