"""The chance of each score, from the chance of each point."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.aggregate.calibrated.score_chances import ScoreChances
from grader.engine.rubric import Point, Question, Reference

WORDS = ["ice", "melts", "seas", "rise", "coasts", "flood", "crops", "fail", "people", "move"]


def by_score(chances):
    """With a mark for each point."""
    points = tuple(Point(word) for word in WORDS[: len(chances)])
    reference = Reference(" ".join(WORDS), points)
    return ScoreChances(Question("q", "Why?", (reference,), len(points)), reference).by_score(chances)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=len(WORDS)))
def test_some_score_is_certain(chances):
    assert sum(by_score(chances).values()) == pytest.approx(1)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=6))
def test_the_expected_score_is_the_sum_of_the_points_own_chances(chances):
    expected = sum(float(score) * chance for score, chance in by_score(chances).items())
    assert expected == pytest.approx(sum(chances), abs=0.001)


def test_doubts_about_one_answer_go_together():
    # Two normal variables with a correlation of a half are both above zero one time in three.
    assert by_score([0.5, 0.5]) == pytest.approx({0: 1 / 3, 1: 1 / 3, 2: 1 / 3}, abs=0.002)


def test_a_certain_point_rules_scores_out():
    assert by_score([1, 0, 0.7]) == pytest.approx({1: 0.3, 2: 0.7}, abs=0.001)
