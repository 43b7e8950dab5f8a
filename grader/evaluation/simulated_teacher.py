"""A simulated teacher, who reviews one question's answers in queue order and gives the human verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.aggregate import learning
from grader.engine.aggregate.calibrated.labelling import choose_verdict
from grader.engine.results import Label


@dataclass(frozen=True)
class SimulatedAnswer:
    answer: learning.GradedText
    is_correct: bool  # By the human verdict.
    has_warning: bool = False


def errors_left(
    answers: Sequence[SimulatedAnswer], review_below: float, learns: bool, most: int
) -> list[int]:
    """How many unreviewed answers have the wrong verdict, after none, one and up to `most` are reviewed."""
    waiting = list(answers)
    lessons: list[learning.Lesson] = []
    error_counts = []
    for _ in range(min(most, len(answers) - 1) + 1):
        revisions = learning.revise(lessons if learns else [], [simulated.answer for simulated in waiting])
        errors = 0
        queue_order = []  # Flagged answers first, and then the least sure.
        for simulated, revision in zip(waiting, revisions, strict=True):
            belief = revision or simulated.answer.belief
            choice = choose_verdict(belief.facets, belief.verdict, review_below)
            is_graded_correct = set(choice.labels) == {Label.EXPRESSED}
            if is_graded_correct != simulated.is_correct:
                errors += 1
            is_flagged = simulated.has_warning or choice.confidence < review_below
            queue_order.append((not is_flagged, choice.confidence))
        error_counts.append(errors)
        reviewed = waiting.pop(queue_order.index(min(queue_order)))
        lessons.append(learning.Lesson(reviewed.answer, reviewed.is_correct))
    return error_counts
