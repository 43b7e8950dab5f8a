"""Reasons for review that lie in the rubric: marks that the grader may draft, but never settle."""

from grader.engine.aggregate import scoring
from grader.engine.reasons import Code, Reason
from grader.engine.results import Labels
from grader.engine.rubric import Question, Reference
from grader.text import excerpt


def rubric_flags(question: Question, reference: Reference, labels: Labels) -> tuple[Reason, ...]:
    if question.by_hand:
        return (Reason(Code.BY_HAND),)
    for other in question.references:
        if other.unread:
            return (Reason(Code.LINE_NOT_UNDERSTOOD, line=excerpt(other.unread[0])),)
    if reference.levels:
        return (Reason(Code.BY_LEVELS),)
    is_open = any(other.is_open for other in question.references)
    if is_open and scoring.coverage(question, reference, labels) < 1:
        return (Reason(Code.NOT_LISTED),)
    return ()
