import pytest

from grader.engine.rubric import Kind, Point


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Yes, because fewer people were hungry.", "right"),
        ("The reform was a failure because prices rose.", "right"),
        ("Prices rose at first. Overall I think it worked.", "right"),
        ("I disagree.", "right"),
        ("It was a success and a failure.", "right?"),
        ("Some people say it was a success but others do not.", "wrong?"),
        ("Prices rose and land was shared out.", "wrong?"),
        ("I don't know", "wrong"),
    ],
)
def test_taking_a_side(outcome, answer, expected):
    point = Point(statement="a clear judgement", kind=Kind.OPINION)
    assert outcome("Was the land reform a success? Give your view.", point, answer) == expected


def test_a_point_marked_by_hand_always_goes_to_review(outcome):
    assert outcome("Draw it.", Point(statement="a diagram", kind=Kind.BY_HAND), "see paper") == "wrong?"
