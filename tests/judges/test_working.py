import pytest


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "240/16 = 14", "right"),
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "240 m / 16 s", "right"),
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "240 divided by 16", "right"),
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "15", "right"),
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "3840", "wrong"),
        ("A car travels 240 m in 16 s. Calculate its speed.", "240 ÷ 16", "240 x 16 = 3840", "wrong?"),
        (
            "A car travels 240 m in 16 s. Calculate its speed.",
            "speed = distance / time",
            "Speed = distance ÷ time",
            "right",
        ),
        ("A car travels 240 m in 16 s. Calculate its speed.", "speed = distance / time", "s = d/t", "right"),
        (
            "A car travels 240 m in 16 s. Calculate its speed.",
            "speed = distance / time",
            "v=d/t so 14",
            "right",
        ),
        (
            "A car travels 240 m in 16 s. Calculate its speed.",
            "speed = distance / time",
            "distance divided by time",
            "right",
        ),
        (
            "A car travels 240 m in 16 s. Calculate its speed.",
            "speed = distance / time",
            "240/16 = 14",
            "wrong?",
        ),
        ("A 4 kg ball moves at 3 m/s. Calculate its energy.", "0.5 × 4 × 3²", "1/2 x 4 x 3^2 = 36", "right"),
        ("A 4 kg ball moves at 3 m/s. Calculate its energy.", "0.5 × 4 × 3²", "0.5*4*9", "right"),
        ("A 4 kg ball moves at 3 m/s. Calculate its energy.", "0.5 × 4 × 3²", "½ × 4 × 3² = 17 J", "right"),
        ("A 4 kg ball moves at 3 m/s. Calculate its energy.", "0.5 × 4 × 3²", "0.5 x 4 x 3 = 6", "wrong?"),
        ("Solve 2x + 3 = 11.", "2x = 8", "2x=8, x=5", "right"),
        ("Solve 2x + 3 = 11.", "2x = 8", "2x = 11 - 3", "right"),
        ("Solve 2x + 3 = 11.", "2x = 8", "8 = 2x", "right"),
        ("Solve 2x + 3 = 11.", "2x = 8", "x = 7", "wrong"),
        ("Solve 2x + 3 = 11.", "2x = 8", "2x = 14 so x = 7", "wrong?"),
    ],
)
def test_steps(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("F = ma", "right"),
        ("a = F/m", "right"),
        ("acceleration = force / mass", "right"),
        ("F = m/a", "wrong"),
    ],
)
def test_a_formula_may_be_rearranged(outcome, answer, expected):
    question = "State the equation."
    assert outcome(question, "force = mass × acceleration", answer) == expected
