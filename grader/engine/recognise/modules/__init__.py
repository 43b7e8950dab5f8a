"""The paper's modules: `exact`, `lexical` and `syntactic`. Each votes on whether a facet is expressed."""

from collections.abc import Sequence
from typing import Protocol

from grader.engine.results import Vote
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse


class Module(Protocol):
    name: str

    def recognize(self, answer: Parse, facets: Sequence[ParsedFacet]) -> list[Vote]:
        """A vote for each facet, in order. Facets come together so that they can share work."""
