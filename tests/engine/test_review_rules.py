"""How sure a grade is and when it goes to review, from given chances and not from the trained model."""

from decimal import Decimal

import pytest

from grader.engine.aggregate import misconceptions
from grader.engine.aggregate.calibrated.labelling import Labeller
from grader.engine.results import Caution, FacetResult, Grade, Label, Verdict
from grader.engine.rubric import Misconception, Point, Question, Reference

REFERENCE = Reference("Ice melts and seas rise.", (Point("Ice", "melts"), Point("seas", "rise")))
COSTLY = Misconception("The moon is to blame.", deduction=1)
QUESTION = Question("q", "Why?", (REFERENCE,), 2, misconceptions=(COSTLY,))


def chances(expressed):
    return expressed, 1 - expressed, 0.0


def labeller(marks=2):
    return Labeller(Question("q", "Why?", (REFERENCE,), marks), REFERENCE, review_below=0.75, mark_below=0.7)


@pytest.mark.parametrize(
    ("chance", "caution"),
    [(0.6, Caution.LIGHT), (0.74, Caution.STANDARD), (0.75, Caution.CAREFUL), (0.85, Caution.EVERYTHING)],
)
def test_a_less_sure_verdict_is_reviewed_at_a_lighter_setting(chance, caution):
    call = labeller(marks=1).as_a_whole([chances(0.9), chances(0.9)], chances(chance))
    assert (call.confidence, call.caution) == (chance, caution)


def test_of_several_marks_a_full_score_is_reviewed_when_the_verdict_forgives_a_doubtful_point():
    facets = [chances(1.0), chances(0.4)]
    for_two_marks = labeller(marks=2).as_a_whole(facets, chances(0.9))
    assert for_two_marks.labels == (Label.EXPRESSED, Label.EXPRESSED)
    assert (for_two_marks.confidence, for_two_marks.caution) == (0.65, Caution.STANDARD)
    assert [doubt.values["number"] for doubt in for_two_marks.doubts] == [2]
    assert labeller(marks=1).as_a_whole(facets, chances(0.9)).confidence == 0.9


@pytest.mark.parametrize(
    ("chance", "caution"),
    [(0.51, Caution.LIGHT), (0.69, Caution.STANDARD), (0.7, Caution.CAREFUL), (0.85, Caution.EVERYTHING)],
)
def test_a_less_sure_mark_by_a_scheme_is_reviewed_at_a_lighter_setting(chance, caution):
    call = labeller().point_by_point([chances(1.0), chances(chance)])
    assert (call.confidence, call.caution) == (chance, caution)


def test_an_answer_that_surely_falls_short_is_reviewed_if_its_part_marks_are_unsure():
    call = labeller().as_a_whole([chances(0.6), chances(0.0)], chances(0.0))
    assert call.labels == (Label.EXPRESSED, Label.UNADDRESSED)
    assert (call.confidence, call.caution) == (0.6, Caution.STANDARD)


def grade(verdict, caution=Caution.EVERYTHING):
    second_label = Label.EXPRESSED if verdict is Verdict.CORRECT else Label.UNADDRESSED
    first, second = REFERENCE.facets
    facets = (FacetResult(first, Label.EXPRESSED), FacetResult(second, second_label))
    score = Decimal(2 if verdict is Verdict.CORRECT else 1)
    return Grade(verdict, score, 0, REFERENCE, facets, "calibrated", 0.9, caution)


@pytest.mark.parametrize(
    ("on_points", "on_misconception", "score", "flagged"),
    [
        (grade(Verdict.PARTIAL), grade(Verdict.CORRECT), 0, False),
        (grade(Verdict.PARTIAL), grade(Verdict.CORRECT, Caution.STANDARD), 0, True),
        (grade(Verdict.PARTIAL), grade(Verdict.PARTIAL, Caution.STANDARD), 1, False),
        (grade(Verdict.PARTIAL), grade(Verdict.PARTIAL, Caution.LIGHT), 1, True),
        (grade(Verdict.CORRECT), grade(Verdict.CORRECT), 1, True),
    ],
    ids=["shown", "perhaps shown", "probably not shown", "unclear", "right and wrong at once"],
)
def test_a_misconception_costs_marks_and_a_doubt_about_it_is_reviewed(
    on_points, on_misconception, score, flagged
):
    result = misconceptions.add(QUESTION, on_points, [on_misconception])
    assert (result.score, result.flagged) == (score, flagged)


def test_a_grade_that_the_rubric_leaves_to_the_teacher_claims_no_confidence(engine):
    question = Question("q", "Calculate the speed.", (Reference("22.5"),), by_hand=True)
    (result,) = engine.grade(question, ["22.5"])
    assert (result.score, result.confidence) == (1, 0.5)
