import pytest


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("x² + 3x − 4", "right"),
        ("3x + x**2 - 4", "right"),
        ("x2+3x-4", "right"),
        ("x^2 - x + 4x - 4 = x^2 + 3x - 4", "right"),
        ("The answer is X^2+3X-4.", "right"),
        ("x squared + 3x - 4", "right"),
        ("y = x^2+3x-4", "right"),
        ("(x+4)(x-1)", "wrong"),
        ("x^2 + 4x - x - 4", "wrong"),
        ("x^2 + 3x + 4", "wrong"),
        ("x^2 - 4", "wrong"),
        ("x^2+3x-4 or x^2+5x-4", "contradicted"),
        ("9^9^9^9", "wrong?"),
        ("(x+1)^99999", "wrong?"),
        ("x^2 + (3x - 4", "wrong?"),
    ],
)
def test_expanding(outcome, answer, expected):
    question = "Expand and simplify (x + 4)(x - 1)."
    assert outcome(question, "x^2 + 3x - 4", answer) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "(2x+3)3x", "right"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "3x(3+2x)", "right"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "3*x*(2*x+3)", "right"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "3(2x^2 + 3x)", "wrong"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "x(6x + 9)", "wrong"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "6x^2 + 9x", "wrong"),
        ("Factorise fully 6x² + 9x.", "3x(2x + 3)", "3x(2x + 9)", "wrong"),
        ("Factorise x² - 9.", "(x + 3)(x - 3)", "(x-3)(x+3)", "right"),
        ("Factorise x² - 9.", "(x + 3)(x - 3)", "(x-3)(x+3) = 0", "right"),
        ("Factorise x² - 9.", "(x + 3)(x - 3)", "(x-3)^2", "wrong"),
        ("Factorise x² - 9.", "(x + 3)(x - 3)", "x^2 - 9", "wrong"),
    ],
)
def test_factorising(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("5a + 2b", "2b+5a", "right"),
        ("5a + 2b", "3a + 2a + 2b", "wrong"),
        ("5a + 2b", "7ab", "wrong"),
        ("6x^5", "6x⁵", "right"),
        ("6x^5", "2x^2 * 3x^3", "wrong"),
        ("6x^5", "6x^6", "wrong"),
        ("2√3", "2 sqrt(3)", "right"),
        ("2√3", "2root3", "right"),
        ("2√3", "√12", "wrong"),
        ("2√3", "3.464", "wrong"),
        ("x/2", "0.5x", "right"),
        ("x/2", "1/2x", "right"),
        ("x/2", "2x/4", "wrong"),
    ],
)
def test_simplifying(outcome, key, answer, expected):
    question = "Simplify."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "x = y/2 - 1.5", "right"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "(y-3)/2 = x", "right"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "(y-3)/2", "right"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "y - 3 = 2x\nx = (y-3)/2", "right"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "2x = y - 3", "wrong"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "x = (y+3)/2", "wrong"),
        ("Make x the subject of y = 2x + 3.", "x = (y - 3)/2", "x = y-3/2", "wrong?"),
        ("Find the equation of the line.", "y = 2x + 1", "y = 1 + 2x", "right"),
        ("Find the equation of the line.", "y = 2x + 1", "y - 2x = 1", "right"),
        ("Find the equation of the line.", "y = 2x + 1", "2y = 4x + 2", "right"),
        ("Find the equation of the line.", "y = 2x + 1", "y = 2x - 1", "wrong"),
        ("Solve 3x + 1 < 13.", "x < 4", "4 > x", "right"),
        ("Solve 3x + 1 < 13.", "x < 4", "3x < 12, x < 4", "right"),
        ("Solve 3x + 1 < 13.", "x < 4", "x <= 4", "wrong"),
        ("Solve 3x + 1 < 13.", "x < 4", "x > 4", "wrong"),
        ("Solve 3x + 1 < 13.", "x < 4", "x = 4", "wrong"),
        ("Solve 3x + 1 < 13.", "x < 4", "4", "wrong"),
        ("Solve 3x + 1 < 13.", "x < 4", "3x < 12", "wrong"),
    ],
)
def test_formulas_and_equations(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Write 60 as a product of its prime factors.", "2² × 3 × 5", "2x2x3x5", "right"),
        ("Write 60 as a product of its prime factors.", "2² × 3 × 5", "4 x 15", "wrong"),
        ("Integrate 2x.", "x² + c", "x^2 + k", "right"),
        ("Integrate 2x.", "x² + c", "x^2", "wrong"),
        ("Find the area in terms of π.", "25π cm²", "25pi", "right"),
        ("Find the area in terms of π.", "25π cm²", "25π cm²", "right"),
        ("Find the area in terms of π.", "25π cm²", "78.5", "wrong"),
        ("Solve the inequality -2 < 2x ≤ 6.", "-1 < x ≤ 3", "x > -1 and x <= 3", "right"),
        ("Solve the inequality -2 < 2x ≤ 6.", "-1 < x ≤ 3", "x ≤ 3", "wrong"),
    ],
)
def test_other_demands(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected
