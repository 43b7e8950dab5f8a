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
    waiting, errors = list(pupils), []
    lessons: list[learning.Lesson] = []
    for _ in range(min(most, len(pupils) - 1) + 1):
        revisions = learning.revise(lessons if learns else [], [pupil.answer for pupil in waiting])
        calls = [
            call_verdict((revision or belief).facets, (revision or belief).verdict, review_below)
            for belief, revision in zip((pupil.answer.belief for pupil in waiting), revisions, strict=True)
        ]
        verdicts = [set(call.labels) == {Label.EXPRESSED} for call in calls]
        errors.append(sum(ours != pupil.is_correct for ours, pupil in zip(verdicts, waiting, strict=True)))
        places = [
            (not pupil.has_warning and call.confidence >= review_below, call.confidence)
            for pupil, call in zip(waiting, calls, strict=True)
        ]
        reviewed = waiting.pop(places.index(min(places)))
        lessons.append(learning.Lesson(reviewed.answer, reviewed.is_correct))
    return errors
