import pytest

from grader.language_trust import Comparison, trust_after


def marks(outcomes, questions=2):
    """A full stop is a mark that agrees with the grader's, and an x one that does not."""
    return [Comparison(position % questions, outcome == ".") for position, outcome in enumerate(outcomes)]


@pytest.mark.parametrize(
    ("outcomes", "is_earned"),
    [
        ("", False),
        ("." * 29, False),
        ("xx" + "." * 28, True),
        ("xxx" + "." * 27, False),
        ("x" * 5 + "." * 45, True),
        ("x" * 40 + "." * 44, False),
        ("x" * 40 + "." * 45, True),
        ("." * 200 + "xxx", True),
        ("." * 200 + "x.x.x.x", False),
        ("." * 200 + "x...." * 7, True),
        ("." * 200 + "x...." * 8, False),
    ],
)
def test_trust_is_earned_and_lost_by_the_latest_marks(outcomes, is_earned):
    assert trust_after(marks(outcomes)).is_earned == is_earned


def test_one_question_is_not_enough():
    on_one = marks("." * 150, questions=1)
    assert trust_after([*on_one, *[Comparison(7, True)] * 4]).needs_another_question
    assert trust_after([*on_one, *[Comparison(7, True)] * 5]).is_earned
