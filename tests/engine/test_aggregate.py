from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.aggregate import scoring
from grader.engine.results import Label
from grader.engine.rubric import Group, Misconception, Point, Question, Reference, Scoring
from grader.formats.reason_wording import sentences

LABELS = {"E": Label.EXPRESSED, "U": Label.UNADDRESSED, "C": Label.CONTRADICTED}
SIX = Question("q", "Why?", (), Decimal(6), misconceptions=(Misconception("No.", deduction=Decimal(1)),))


def point(name, **fields):
    return Point(statement=name, id=name, **fields)


def scheme(*points, groups=()):
    return Reference("Scheme", points, in_marks=True, groups=groups)


def labels(reference, letters):
    return {point.id: LABELS[letter] for point, letter in zip(reference.facets, letters, strict=True)}


def calculate_score(reference, letters, misconception_ids=(), **rules):
    return scoring.calculate_score(
        replace(SIX, **rules), reference, labels(reference, letters), misconception_ids
    )


THREE = Reference("Shares", (point("a"), point("b"), point("c")))


@pytest.mark.parametrize(
    ("letters", "expected"),
    [("EEE", "correct"), ("EUE", "partial"), ("UUU", "incorrect"), ("ECE", "contradictory")],
)
def test_verdict(letters, expected):
    assert scoring.verdict(SIX, THREE, labels(THREE, letters)) == expected


@pytest.mark.parametrize(
    ("rules", "letters", "expected"),
    [
        ({}, "EUC", "2"),
        ({"scoring": Scoring.ALL_OR_NOTHING}, "EEU", "0"),
        ({"scoring": Scoring.ANY, "needed": 2}, "UUE", "3"),
        ({"scoring": Scoring.ANY, "needed": 2}, "EEE", "6"),
        ({"contradiction_cost": "1.5"}, "EEC", "2.5"),
        ({"contradiction_cost": 5}, "ECC", "0"),
        ({"points": 1, "rounding": "0.01"}, "EEU", "0.67"),
        ({"points": "0.75", "rounding": "0.5"}, "EUU", "0.5"),
        ({"points": "1.2", "rounding": 1}, "EEE", "1.2"),
        ({"points": 1, "rounding": 1}, "EEU", "1"),
        ({"points": "16.5", "rounding": 1}, "EUU", "6"),  # A third is exactly 5.5.
        ({"scoring": Scoring.ANY, "needed": 5}, "EEE", "6"),
    ],
)
def test_scoring_rules(rules, letters, expected):
    assert calculate_score(THREE, letters, **rules).score == Decimal(expected)


@pytest.mark.parametrize(
    ("points", "letters", "expected"),
    [(2, "EEU", "1"), (2, "EUU", "1"), (1, "EEU", "0"), (4, "EEU", "3"), ("1.5", "EEU", "1")],
)
def test_marks_are_whole_unless_the_question_has_halves_and_only_a_full_answer_gets_all(
    points, letters, expected
):
    assert calculate_score(THREE, letters, points=points).score == Decimal(expected)


def test_a_scheme_with_halves_is_marked_in_halves():
    halves = scheme(point("a", weight="0.5"), point("b", weight="0.5"), point("c"))
    assert calculate_score(halves, "EUE", points=2).score == Decimal("1.5")


def test_a_half_anywhere_in_the_rubric_makes_the_marks_halves():
    half_off = (Misconception("No.", deduction="0.5"),)
    assert calculate_score(THREE, "EEE", [0], misconceptions=half_off).score == Decimal("5.5")

    adds_up = Reference("Shares", (point("a", weight="1.5"), point("b", weight="4.5")))
    assert calculate_score(adds_up, "EU").score == Decimal("1.5")

    by_count = scheme(
        point("a", group="g"), point("b", group="g"), groups=(Group("g", marks_for=("0.5", 2)),)
    )
    assert calculate_score(by_count, "EU", points=2).score == Decimal("0.5")


DEVELOPED = scheme(
    *(point(name, group="g") for name in "abc"),
    *(point(f"{name}+", group="g", depends_on=(name,)) for name in "abc"),
    groups=(Group("g", needed=2),),
)
BY_COUNT = scheme(*(point(name, group="g") for name in "abcde"), groups=(Group("g", marks_for=(1, 1, 2, 3)),))
TIERS = scheme(
    point("a", group="full"),
    point("b", group="full"),
    point("vague", group="lesser"),
    groups=(Group("full"), Group("lesser", instead_of="full")),
)
CAPPED = scheme(point("view"), *(point(name, group="g") for name in "abc"), groups=(Group("g", most=2),))
CALCULATION = scheme(point("method", implied_by="result"), point("result"))
SURPLUS = scheme(*map(point, "abcd"))


@pytest.mark.parametrize(
    ("reference", "points", "letters", "expected"),
    [
        (DEVELOPED, 4, "EEEUUU", 2),
        (DEVELOPED, 4, "EEEUUE", 3),
        (DEVELOPED, 4, "EUUEEE", 2),
        (DEVELOPED, 4, "EEUEEU", 4),
        (BY_COUNT, 3, "EEUUU", 1),
        (BY_COUNT, 3, "EEEUU", 2),
        (BY_COUNT, 3, "EEEEE", 3),
        (TIERS, 2, "UUE", 1),
        (TIERS, 2, "EUE", 1),
        (TIERS, 2, "EEE", 2),
        (CAPPED, 3, "UEEE", 2),
        (CALCULATION, 2, "UE", 2),
        (CALCULATION, 2, "EU", 1),
        (SURPLUS, 2, "EUUE", 2),
        (SURPLUS, 2, "EEEE", 2),
        (SURPLUS, 8, "EUUU", 2),
    ],
)
def test_a_schemes_rules(reference, points, letters, expected):
    assert calculate_score(reference, letters, points=points).score == expected


def test_a_point_is_lost_with_any_point_that_leads_to_it():
    chain = scheme(point("a"), point("b", depends_on=("a",)), point("c", depends_on=("b",)))
    assert calculate_score(chain, "UEE", points=3).score == 0
    assert calculate_score(chain, "EEU", points=3).score == 2


def test_enough_marks_without_a_required_point_are_not_a_correct_answer():
    reference = scheme(point("a", required=True), point("b"), point("c"))
    question = replace(SIX, points=2)
    assert scoring.verdict(question, reference, labels(reference, "UEE")) == "partial"
    assert scoring.verdict(question, reference, labels(reference, "EUE")) == "correct"


def test_a_scheme_has_spare_points_if_it_lists_more_than_the_marks_need():
    assert scoring.has_spare_points(replace(SIX, points=3), SURPLUS)
    assert not scoring.has_spare_points(replace(SIX, points=4), SURPLUS)


def test_the_steps_explain_the_score():
    required = replace(THREE, facets=(point("a", required=True), *THREE.facets[1:]))
    assert sentences(calculate_score(required, "UEE").steps) == (
        "No points without key idea 1, which is required",
    )
    assert sentences(calculate_score(required, "EEU", misconception_ids=[0]).steps) == (
        "4 points for 2 of 3 key ideas",
        "1 off for “No.”",
    )
    assert "key idea 5 counts only with key idea 2" in sentences(
        calculate_score(DEVELOPED, "EUUUEU", points=4).steps
    )
    assert "key idea 1 follows from key idea 2" in sentences(
        calculate_score(CALCULATION, "UE", points=2).steps
    )
    assert "rounded down, since full points need a full answer" in sentences(
        calculate_score(THREE, "EEU", points=1).steps
    )


AMOUNTS = st.decimals("0.01", "1000", places=2) | st.integers(1, 4)


@st.composite
def references(draw):
    names = list("abcdefgh"[: draw(st.integers(1, 8))])
    groups = (
        Group("g", draw(st.none() | st.integers(1, 3)), draw(st.none() | AMOUNTS)),
        Group("h", instead_of=draw(st.sampled_from(["", "g"]))),
    )
    points = []
    for name in names:
        others = st.sampled_from(["", "", *(other for other in names if other != name)])
        points.append(
            point(
                name,
                weight=draw(AMOUNTS),
                required=draw(st.booleans()),
                group=draw(st.sampled_from(["", "g", "h"])),
                depends_on=tuple(filter(None, [draw(others)])),
                implied_by=draw(others),
            )
        )
    return Reference("Scheme", tuple(points), in_marks=draw(st.booleans()), groups=groups)


RULES = st.fixed_dictionaries(
    {
        "points": AMOUNTS,
        "scoring": st.sampled_from(Scoring),
        "needed": st.integers(1, 9),
        "contradiction_cost": AMOUNTS,
        "rounding": st.none() | AMOUNTS,
    }
)


@given(RULES, references(), st.text("EUC", min_size=8, max_size=8))
def test_a_score_lies_within_the_points_and_rises_with_each_idea(rules, reference, letters):
    letters = letters[: len(reference.facets)]
    before = calculate_score(reference, letters, **rules).score
    after = calculate_score(reference, "E" + letters[1:], **rules).score
    assert 0 <= before <= after <= rules["points"]
    assert calculate_score(reference, "E" * len(letters), **rules).score == rules["points"]
