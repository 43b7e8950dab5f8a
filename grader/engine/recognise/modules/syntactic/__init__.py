"""Syntactic Inference, after BIUTEE: a facet is expressed if a cheap proof turns the answer into it.

`hypothesis` takes the facet's path from the reference, `graph` applies the meaning-preserving
rewrites to a parse, and `search` finds the cheapest sequence of the operations in `proof`.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from grader.engine.recognise.modules.syntactic.graph import Graph
from grader.engine.recognise.modules.syntactic.hypothesis import Hypothesis
from grader.engine.recognise.modules.syntactic.proof import Proof
from grader.engine.recognise.modules.syntactic.search import cheapest_proof
from grader.engine.results import Label, Vote
from grader.engine.text.facet_terms import ParsedFacet, evidence
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse


class SyntacticInference:
    name = "syntactic"

    def __init__(self, lexicon: Lexicon, costs: Mapping[str, float], budget: float) -> None:
        self._lexicon = lexicon
        self._costs = costs
        self._budget = budget
        self._hypothesis = lru_cache(maxsize=1024)(Hypothesis.of)

    def prove(self, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Proof]:
        graph = Graph(answer)
        return [
            cheapest_proof(self._hypothesis(facet), graph, self._lexicon, self._costs) for facet in facets
        ]

    def recognize(self, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
        return [self._vote(proof) for proof in self.prove(answer, facets)]

    def _vote(self, proof: Proof) -> Vote:
        strength = 1 / (1 + math.exp(min(proof.cost - self._budget, 50)))
        if proof.cost < self._budget and proof.words:
            return Vote(self.name, Label.EXPRESSED, strength, evidence(proof.words), proof.describe())
        return Vote(self.name, Label.UNADDRESSED, strength, explanation=proof.describe())
