"""A stand-in for the neural model's beliefs: sure of a right or a wrong answer, and torn on a partial one."""

from dataclasses import replace

import numpy as np

from grader.engine.results import Belief, Label, Verdict

# The chances of expressed, unaddressed and contradicted.
LIKELY = (0.99, 0.01, 0.0)
POSSIBLE = (0.3, 0.7, 0.0)
UNLIKELY = (0.001, 0.999, 0.0)
MEANING = np.ones(4, np.float16).tobytes()  # The same for all, so that only wording makes answers alike.


def with_belief(grade, answer):
    if grade.verdict is Verdict.BLANK:
        return grade
    if_not_found = POSSIBLE if grade.verdict is Verdict.PARTIAL else UNLIKELY
    facets = [LIKELY if result.label is Label.EXPRESSED else if_not_found for result in grade.facets]
    whole_answer = ((0, len(answer)),)
    belief = Belief(
        verdict=LIKELY if grade.verdict is Verdict.CORRECT else if_not_found,
        facets=tuple(facets),
        spans=(whole_answer,) * len(facets),
        meaning=MEANING,
        settled=tuple(position for position, result in enumerate(grade.facets) if result.reason),
    )
    return replace(grade, belief=belief)
