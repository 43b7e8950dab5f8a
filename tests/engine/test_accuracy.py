"""Floors under the engine's accuracy, on written answers that no training has seen."""

from statistics import fmean

from grader.evaluation.schemes import grade_all
from training.multilingual.material import FOLDER
from training.scheme_examples import FOLDER as SCHEMES
from training.scheme_examples import read_examples
from training.typed import never_seen


def test_references_as_typed_mostly_get_the_exact_mark(neural):
    graded = grade_all(neural, never_seen()[::7])
    assert fmean(grade.score == marked.mark for marked, grade in graded) > 0.78
    assert fmean(grade.score == marked.mark for marked, grade in graded if not grade.flagged) > 0.88


def test_a_good_answer_that_leaves_out_a_point_seldom_gets_full_marks_unflagged(neural):
    paragraphs = read_examples(SCHEMES / "paragraphs.txt")
    one_short = [marked for marked in paragraphs if marked.mark == marked.question.points - 1]
    graded = grade_all(neural, one_short)
    unseen_errors = [grade.score > marked.mark and not grade.flagged for marked, grade in graded]
    assert fmean(unseen_errors) < 0.15


def test_schemes_in_six_languages_mostly_get_the_exact_mark(multilingual):
    sample = []
    for position, file in enumerate(sorted(FOLDER.glob("??/held-out.txt"))):
        sample += read_examples(file)[position * 48 : position * 48 + 24]
    graded = grade_all(multilingual, sample)
    unflagged = [grade.score == marked.mark for marked, grade in graded if not grade.flagged]
    assert fmean(grade.score == marked.mark for marked, grade in graded) > 0.7
    assert len(unflagged) > len(graded) / 3
    assert fmean(unflagged) > 0.88
