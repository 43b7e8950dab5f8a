"""A place where an answer gives a term."""

from dataclasses import dataclass

from grader.engine.recognise.judges.protocol import Finding
from grader.engine.recognise.judges.terms.similarity import Similarity
from grader.engine.text.spans import Span


@dataclass(frozen=True)
class TermMatch:
    first: int  # Positions among the answer's words.
    last: int
    span: Span
    finding: Finding
    is_shortened: bool = False
    exactness: Similarity = Similarity.DOUBTFUL  # A synonym has the least.
