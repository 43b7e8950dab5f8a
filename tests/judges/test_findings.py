"""What a finding tells the teacher, and how a point's alternatives and rejects bear on it."""

import pytest

from grader.engine.rubric import Group, Kind, Point
from grader.formats.reason_wording import sentence


@pytest.mark.parametrize(
    ("question", "key", "answer", "reason"),
    [
        ("Calculate it.", "12.5 m/s", "1.25 m/s", "1.25 m/s is 10 times too small."),
        ("Name it.", "meiosis", "meosis", "“meosis” is read as a misspelling of “meiosis”."),
        (
            "Write it.",
            "2H2 + O2 → 2H2O",
            "H2 + O2 → H2O",
            "The equation is not balanced: oxygen is 2 on the left and 1 on the right.",
        ),
        ("Translate into French: tea.", "thé", "the", "“the” should be “thé”: the accents count."),
        ("Simplify.", "x + 1", "9^9^9^9", "The expression has a power that is too large to be checked."),
    ],
)
def test_the_reason(find, question, key, answer, reason):
    assert sentence(find(question, key, answer).reason) == reason


@pytest.mark.parametrize(
    ("question", "key", "answer", "evidence"),
    [
        ("Calculate it.", "15 m/s", "240 ÷ 16 = 15 m/s, I think", "15 m/s"),
        ("Name it.", "left ventricle", "It is the left  ventrical.", "left  ventrical"),
        ("When was it?", "4 July 1776", "On the Fourth of July, 1776.", "Fourth of July, 1776"),
        ("Simplify.", "2x + 1", "so it is 1 + 2x.", "1 + 2x"),
    ],
)
def test_the_evidence(find, question, key, answer, evidence):
    [(start, end)] = find(question, key, answer).evidence
    assert answer[start:end] == evidence


def test_an_alternative_takes_the_unit_of_the_statement(outcome):
    point = Point(statement="9.8 m/s²", kind=Kind.NUMBER, alternatives=("9.6 to 10.0",))
    assert outcome("Find g.", point, "970 cm/s2") == "right"
    assert outcome("Find g.", point, "9.7 kg") == "wrong"


@pytest.mark.parametrize(
    ("kind", "key", "reject", "answer"),
    [
        (Kind.NUMBER, "3/4", "6/8", "6/8"),
        (Kind.TERM, "cell membrane", "membrane", "the membrane"),
        (Kind.TERM, "speed", "velocity", "velocity"),
        (Kind.UNIT, "m/s", "mps", "3 mps"),
        (Kind.ALGEBRA, "2x", "x + x", "x+x"),
    ],
)
def test_a_rejected_wording(outcome, kind, key, reject, answer):
    point = Point(statement=key, kind=kind, rejects=(reject,))
    assert outcome("Answer it.", point, answer) == "contradicted"
    assert outcome("Answer it.", point, key) == "right"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("neon and argon", "right"),
        ("neon, oxygen", "right"),
        ("neon, oxygen, argon", "contradicted?"),
        ("helium and argon", "wrong"),
    ],
)
def test_any_two_of_several_terms(outcome, answer, expected):
    neon, *others = [Point(statement=name, kind=Kind.TERM, group="g") for name in ("neon", "argon", "helium")]
    groups = (Group(id="g", needed=2),)
    assert outcome("Name two noble gases.", neon, answer, others=others, groups=groups) == expected
