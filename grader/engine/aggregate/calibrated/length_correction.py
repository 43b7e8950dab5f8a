"""Allowing for length. The regressions learn from short points and short answers, and real ones run longer.

The figures were chosen on the Short Answer Feedback corpus and the written university questions.
"""

import math

from grader.engine.results import Chances
from grader.engine.rubric import Reference
from grader.engine.text.parse import Parse

LONG_POINT = 8  # Words.
LENIENCY = 0.3  # In log-odds.
LONG_ANSWER = 30  # Words.
TRUST_IN_LONG_ANSWER = 0.3  # The share of the log-odds that is kept.


def leniency(reference: Reference, statement: str) -> float:
    """Where there are part marks, teachers give a long point of a typed reference for its gist."""
    has_part_marks = reference.read_for is not None and reference.read_for > 1
    return LENIENCY if has_part_marks and len(statement.split()) >= LONG_POINT else 0


def allowing_for_length(chances: Chances, answer: Parse, shift: float) -> Chances:
    """A long answer's labels stay as they are, but are less sure."""
    trust = TRUST_IN_LONG_ANSWER if len(answer.text.split()) > LONG_ANSWER else 1
    expressed, unaddressed, contradicted = chances
    others = unaddressed + contradicted
    if not expressed or not others:
        return chances
    log_odds = trust * (math.log(expressed / others) + shift)
    allowed = 1 / (1 + math.exp(-log_odds))
    return allowed, (1 - allowed) * unaddressed / others, (1 - allowed) * contradicted / others
