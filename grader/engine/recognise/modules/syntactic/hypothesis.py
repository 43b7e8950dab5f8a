"""A facet as a small tree: the path between its two words through their lowest common ancestor."""

from dataclasses import dataclass
from itertools import pairwise

from grader.engine.recognise.modules.syntactic.graph import Graph, Rewrites
from grader.engine.recognise.modules.syntactic.polarity import negated
from grader.engine.recognise.modules.syntactic.proof import Operation
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse, Word

# These guess, or drop a verb with a meaning of its own, so they may not shorten a reference's path.
_LOOSE_REWRITES = frozenset({Operation.PRONOUN, Operation.NOMINALISATION})


@dataclass(frozen=True)
class DependencyLink:
    """How two neighbours on the path are linked, with either as the head. Empty across sentences."""

    forward: dict[str, Rewrites]
    backward: dict[str, Rewrites]


@dataclass(frozen=True)
class Hypothesis:
    reference: Parse
    path: tuple[Word, ...]
    links: tuple[DependencyLink, ...]
    modifiers: tuple[Word, ...]  # The words of the facet's terms that are not on the path.
    given: frozenset[Word]
    negated: bool

    @classmethod
    def of(cls, facet: ParsedFacet) -> "Hypothesis":
        reference = facet.reference
        graph = Graph(facet.reference)
        first = facet.terms[0].head
        last = facet.terms[-1].head
        path = _shortened(reference.path(first, last) or [first, last], graph)
        return cls(
            reference=reference,
            path=tuple(path),
            links=tuple(_link(graph, word, next_word) for word, next_word in pairwise(path)),
            modifiers=tuple(word for word in facet.words if word not in path and word.dep != "neg"),
            given=facet.given,
            negated=any(negated(reference, word) for word in path),
        )


def _shortened(path: list[Word], graph: Graph) -> list[Word]:
    """Skip words that only connect others, such as prepositions and "is", wherever a rewrite does."""
    shortened = [path[0]]
    position = 0
    while position < len(path) - 1:
        farthest = position + 1
        for later in range(position + 2, len(path)):
            link = _link(graph, path[position], path[later])
            if link.forward or link.backward:
                farthest = later
        position = farthest
        shortened.append(path[position])
    return shortened


def _link(graph: Graph, first: Word, second: Word) -> DependencyLink:
    def firm(roles: dict[str, Rewrites]) -> dict[str, Rewrites]:
        return {role: rewrites for role, rewrites in roles.items() if _LOOSE_REWRITES.isdisjoint(rewrites)}

    return DependencyLink(firm(graph.roles(first, second)), firm(graph.roles(second, first)))
