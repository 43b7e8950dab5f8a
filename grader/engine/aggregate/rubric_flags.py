"""Reasons for review that lie in the rubric: marks that the grader may draft, but never settle."""

from grader.engine.aggregate import scoring
from grader.engine.results import Labels
from grader.engine.rubric import Question, Reference
from grader.text import excerpt

BY_HAND = "This question is marked by hand."
BY_LEVELS = "The scheme has levels, so the mark is yours to judge. The grader has found the listed content."
NOT_LISTED = "The scheme allows answers that it does not list, and this may be one."


def rubric_flags(question: Question, reference: Reference, labels: Labels) -> tuple[str, ...]:
    if question.by_hand:
        return (BY_HAND,)
    for other in question.references:
        if other.unread:
            return (f"The grader did not understand this line of the scheme: {excerpt(other.unread[0])}",)
    if reference.levels:
        return (BY_LEVELS,)
    is_open = any(other.is_open for other in question.references)
    if is_open and scoring.coverage(question, reference, labels) < 1:
        return (NOT_LISTED,)
    return ()
