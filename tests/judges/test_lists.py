import pytest


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "mercury venus earth mars",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Mercury -> Venus -> Earth -> Mars",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "1. Mercury 2. Venus 3. Earth 4. Mars",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "First Mercury then Venus, then Earth and finally Mars",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Murcury, Venus, Earth, Mars",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "2. Venus\n1. Mercury\n4. Mars\n3. Earth",
            "right",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Venus, Mercury, Earth, Mars",
            "wrong",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Mercury, Venus, Earth",
            "wrong",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Mercury, Venus, Earth, Jupiter",
            "wrong",
        ),
        (
            "Name the inner planets in order from the Sun.",
            "Mercury, Venus, Earth, Mars",
            "Mercury, Venus, Earth, Mars, Jupiter",
            "contradicted?",
        ),
        ("Put these in order, smallest first.", "0.2, 1/4, 30%", "0.2, 0.25, 0.3", "right"),
        ("Put these in order, smallest first.", "0.2, 1/4, 30%", "0.2 < 1/4 < 30%", "right"),
        ("Put these in order, smallest first.", "0.2, 1/4, 30%", "1/4, 0.2, 30%", "wrong"),
        ("Put these in order, smallest first.", "B, D, A, C", "BDAC", "right"),
        ("Put these in order, smallest first.", "B, D, A, C", "b d a c", "right"),
        ("Put these in order, smallest first.", "B, D, A, C", "B, A, D, C", "wrong"),
    ],
)
def test_ordered_lists(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("gas, liquid, solid", "right"),
        ("Solids liquids gases", "right"),
        ("solid and liquid", "wrong"),
        ("solid, liquid, plasma", "wrong"),
    ],
)
def test_lists_in_any_order(outcome, answer, expected):
    question = "Name the three states of matter."
    assert outcome(question, "solid, liquid and gas", answer) == expected
