"""A place where an answer gives a term."""

from dataclasses import dataclass

from grader.engine.judges.protocol import Finding
from grader.engine.judges.terms.likeness import Likeness
from grader.engine.locating import Span


@dataclass(frozen=True)
class Match:
    first: int  # Positions among the answer's words.
    last: int
    span: Span
    finding: Finding
    is_shortened: bool = False
    exactness: Likeness = Likeness.DOUBTFUL  # A synonym has the least.
