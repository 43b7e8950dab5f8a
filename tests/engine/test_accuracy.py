"""Floors under the engine's accuracy, on written answers that no training has seen."""

from statistics import fmean

from grader.evaluation.schemes import grade_all
from training.typed import never_seen


def test_references_as_typed_mostly_get_the_exact_mark(neural):
    graded = grade_all(neural, never_seen()[::7])
    assert fmean(grade.score == marked.mark for marked, grade in graded) > 0.78
    assert fmean(grade.score == marked.mark for marked, grade in graded if not grade.flagged) > 0.88
