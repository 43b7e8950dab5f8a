import pytest

from grader.engine.rubric import Kind, Point


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "O2 + 2H2 -> 2H2O", "right"),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "2H₂+O₂=2H₂O", "right"),
        (
            "Write the balanced equation for burning hydrogen.",
            "2H2 + O2 → 2H2O",
            "H2 + 1/2O2 --> H2O",
            "right",
        ),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "H2 + ½ O2 → H2O", "right"),
        (
            "Write the balanced equation for burning hydrogen.",
            "2H2 + O2 → 2H2O",
            "4H2 + 2O2 => 4H2O",
            "right",
        ),
        (
            "Write the balanced equation for burning hydrogen.",
            "2H2 + O2 → 2H2O",
            "2H2(g) + O2(g) → 2H2O(l)",
            "right",
        ),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "H2 + O2 → H2O", "wrong"),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "2H + O → H2O", "wrong"),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "2H2O → 2H2 + O2", "wrong"),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "2h2 + o2 -> 2h2o", "wrong"),
        (
            "Write the balanced equation for burning hydrogen.",
            "2H2 + O2 → 2H2O",
            "hydrogen + oxygen -> water",
            "wrong",
        ),
        ("Write the balanced equation for burning hydrogen.", "2H2 + O2 → 2H2O", "H2 + O2 → H2O2", "wrong"),
        (
            "Write the balanced equation for burning hydrogen.",
            "2H2 + O2 → 2H2O",
            "2H2 + 02 -> 2H20",
            "wrong?",
        ),
        (
            "Write the ionic equation, with state symbols.",
            "Ba2+(aq) + SO42-(aq) → BaSO4(s)",
            "Ba²⁺(aq) + SO₄²⁻(aq) -> BaSO₄(s)",
            "right",
        ),
        (
            "Write the ionic equation, with state symbols.",
            "Ba2+(aq) + SO42-(aq) → BaSO4(s)",
            "Ba^2+ (aq) + SO4^2- (aq) = BaSO4 (s)",
            "right",
        ),
        (
            "Write the ionic equation, with state symbols.",
            "Ba2+(aq) + SO42-(aq) → BaSO4(s)",
            "Ba2+ + SO42- → BaSO4",
            "wrong",
        ),
        ("Write the half equation.", "Cu2+ + 2e- → Cu", "Cu2+ + 2e -> Cu", "right"),
        ("Write the half equation.", "Cu2+ + 2e- → Cu", "Cu²⁺ + 2e⁻ → Cu", "right"),
        ("Write the half equation.", "Cu2+ + 2e- → Cu", "Cu2+ + e- → Cu", "wrong"),
        (
            "Write the word equation.",
            "methane + oxygen → carbon dioxide + water",
            "Oxygen + methane = water + carbon dioxide",
            "right",
        ),
        (
            "Write the word equation.",
            "methane + oxygen → carbon dioxide + water",
            "methane + oxigen -> carbon dioxide + water + energy",
            "right",
        ),
        (
            "Write the word equation.",
            "methane + oxygen → carbon dioxide + water",
            "methane + oxygen → carbon monoxide + water",
            "wrong",
        ),
        (
            "Write the word equation.",
            "methane + oxygen → carbon dioxide + water",
            "methane + oxygen → carbon dioxide",
            "wrong",
        ),
    ],
)
def test_equations(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("CO2", "CO₂", "right"),
        ("CO2", "It is CO2.", "right"),
        ("CO2", "Co2", "wrong"),
        ("CO2", "co2", "wrong"),
        ("CO2", "CO", "wrong"),
        ("CO2", "carbon dioxide", "wrong"),
        ("CO2", "CO or CO2", "contradicted"),
        ("Ca(OH)2", "Ca(OH)₂", "right"),
        ("Ca(OH)2", "CaOH2", "wrong"),
        ("Ca(OH)2", "CaO2H2", "right?"),
        ("CuSO4·5H2O", "CuSO4.5H2O", "right"),
        ("Fe3+", "Fe³⁺", "right"),
        ("Fe3+", "Fe^3+", "right"),
        ("Fe3+", "Fe 3+", "right"),
        ("Fe3+", "Fe+3", "right"),
        ("Fe3+", "Fe2+", "wrong"),
        ("Fe3+", "Fe", "wrong"),
    ],
)
def test_formulas(outcome, key, answer, expected):
    question = "Give the formula."
    assert outcome(question, key, answer) == expected


def test_formulas_and_balancing_may_be_separate_points(outcome):
    question = "Write the equation."
    formulas = "N2 + 3H2 → 2NH3"
    balancing = Point(statement="correctly balanced", kind=Kind.CHEMISTRY)
    assert outcome(question, formulas, "N2 + H2 → NH3", others=[balancing]) == "right"
    assert outcome(question, balancing, "N2 + H2 → NH3", others=[formulas]) == "wrong"
    assert outcome(question, balancing, "N2 + 3H2 → 2NH3", others=[formulas]) == "right"


def test_part_marks_for_one_equation_are_left_to_the_teacher(outcome):
    point = Point(statement="N2 + 3H2 → 2NH3", kind=Kind.CHEMISTRY, weight=2)
    assert outcome("Write the equation.", point, "N2 + H2 → NH3") == "wrong?"
