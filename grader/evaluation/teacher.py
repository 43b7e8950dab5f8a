"""A simulated teacher, who reviews one question's answers in queue order and gives the human verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.aggregate import learning
from grader.engine.aggregate.calibrated.labelling import call_verdict
from grader.engine.results import Label


@dataclass(frozen=True)
class Pupil:
    answer: learning.Known
    is_correct: bool  # By the human verdict.
    has_warning: bool = False


def errors_left(pupils: Sequence[Pupil], review_below: float, learns: bool, most: int) -> list[int]:
    """How many unreviewed answers have the wrong verdict, after none, one and up to `most` are reviewed."""
    waiting = list(pupils)
    lessons: list[learning.Lesson] = []
    error_counts = []
    for _ in range(min(most, len(pupils) - 1) + 1):
        revisions = learning.revise(lessons if learns else [], [pupil.answer for pupil in waiting])
        errors = 0
        queue_order = []  # Flagged answers first, and then the least sure.
        for pupil, revision in zip(waiting, revisions, strict=True):
            belief = revision or pupil.answer.belief
            call = call_verdict(belief.facets, belief.verdict, review_below)
            is_graded_correct = set(call.labels) == {Label.EXPRESSED}
            if is_graded_correct != pupil.is_correct:
                errors += 1
            is_flagged = pupil.has_warning or call.confidence < review_below
            queue_order.append((not is_flagged, call.confidence))
        error_counts.append(errors)
        reviewed = waiting.pop(queue_order.index(min(queue_order)))
        lessons.append(learning.Lesson(reviewed.answer, reviewed.is_correct))
    return error_counts
