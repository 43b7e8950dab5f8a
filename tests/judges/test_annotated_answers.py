"""Exact answers as teachers annotate them, from the pasted scheme to the mark."""

import pytest

from grader.engine.rubric import Question, Reference

CALCULATE = "Calculate the result."
OPTIONS = "Which gas is commonest in air? A oxygen B nitrogen C argon"


@pytest.fixture
def grade(engine):
    def grade(asked, scheme, points, answers):
        question = engine.decompose(Question("q", asked, (Reference(scheme),), points))
        assert not question.references[0].unread
        return engine.grade(question, list(answers))

    return grade


@pytest.mark.parametrize(
    ("asked", "scheme", "points", "marks"),
    [
        (CALCULATE, "450 / 60 (1)\n7.5 (1)\nm/s (1)", 3, {"7.5 m/s": 3, "7.5": 2, "450 ÷ 60 = 75": 1}),
        (CALCULATE, "I = 4 500 × 0,075 × 3 ✓\n= R1 012,50 ✓", 2, {"R1,012.50": 2, "4500 x 0.075 x 3": 1}),
        (CALCULATE, "M1 for 84 × 0.85 or for 12.6 seen\nA1 for 71.40", 2, {"£12.60": 1, "71.4": 2}),
        (CALCULATE, "M1 for π × 6²\nA1 for 113 to 113.2 or 36π", 2, {"113.1": 2, "36pi": 2, "36": 0}),
        (CALCULATE, "If answer = 15 award 2 marks\n1200 ÷ 80 ✓\n= 15 ✓", 2, {"15": 2, "1200/80 = 12": 1}),
        (CALCULATE, "–184 scores 2\n+184 scores 1", 2, {"-184": 2, "184": 1, "1540": 0}),
        (CALCULATE, "£80 B2\nor M1 for 64 ÷ 0.8", 2, {"80": 2, "64/0.8 = 72": 1}),
        ("Calculate it to 3 s.f.", "2.43 (2 marks)\n1 mark for 2.428...", 2, {"2.43": 2, "2.42857": 1}),
        (CALCULATE, "24 ohms - one mark for the number, one for the unit", 2, {"24 Ω": 2, "24": 1}),
        (CALCULATE, "9.6 m/s² (allow within 5%)", 1, {"9.81": 1, "11": 0}),
        (CALCULATE, "460 W\nAcceptable range: 455–465 W", 1, {"458 W": 1, "470 W": 0}),
        (CALCULATE, "180 000 J (180 kJ is fine too, no unit no mark!)", 1, {"180 kJ": 1, "180000": 0}),
        (CALCULATE, "The current is 0.5 A", 1, {"500 mA": 1, "5 A": 0}),
        (CALCULATE, "«pH = –log 0.020 =» 1.70", 1, {"1.70": 1, "2": 0}),
        (CALCULATE, "13/20, do not accept decimals", 1, {"thirteen twentieths": 1, "0.65": 0}),
        (CALCULATE, "Rs 1200", 1, {"Rs1200": 1, "Rs. 120": 0}),
        ("Share 56 in the ratio 3 : 5.", "21 and 35 (1 mark each)", 2, {"21, 35": 2, "21 and 36": 1}),
        ("Write 45 : 30 in its simplest form.", "3 : 2", 1, {"3:2": 1, "2:3": 0}),
        ("How many chromosomes?", "46 / 23 pairs", 1, {"46": 1, "23 pairs": 1, "23": 0, "46 pairs": 0}),
        ("Solve x² − 2x = 15.", "x = 5 (1), x = −3 (1)", 2, {"5 or -3": 2, "x = 5 or 3": 1}),
        ("Solve 2x > 10.", "x > 5", 1, {"x is greater than 5": 1, "x is less than 5": 0}),
        ("Integrate 6x².", "•¹ 2x³\n•² + c", 2, {"2x^3 + c": 2, "2x^3": 1}),
        ("Give chlorine's electronic structure.", "2,8,7", 1, {"2.8.7": 1, "7,8,2": 0}),
        ("Give the formula of the sulfate ion.", "SO4^2- (charge must be shown)", 1, {"SO₄²⁻": 1, "SO4": 0}),
        ("Give the years of the war.", "1861 (1) to 1865 (1)", 2, {"1861–65": 2, "1860 to 1865": 1}),
        ("In which century was it?", "14th century", 1, {"fourteenth": 1, "15th": 0}),
        ("Who led the USSR?", "(Nikita) Khrushchev - surname is enough", 1, {"Premier Khrushchev": 1}),
        ("Name the states of matter.", "solid, liquid and gas – 1 each", 3, {"gas, solid": 2}),
        (OPTIONS, "The only correct answer is B\nA is not correct because it is 21%", 1, {"B": 1, "A": 0}),
        (OPTIONS, "B is correct. Oxygen is only a fifth.", 1, {"nitrogen": 1, "C": 0}),
        ("Which is nearest? (1) Venus (2) Mars (3) Mercury", "(3)", 1, {"3": 1, "Mercury": 1, "2": 0}),
        ("True or false: sound crosses a vacuum.", "FALSE - it needs a medium", 1, {"false": 1, "true": 0}),
        (
            "Calculate it, with its unit.",
            "9 (1)\nvolts / V (1)",
            2,
            {"9 V": 2, "9 volts": 2, "3 V": 1, "9 A": 1},
        ),
        (CALCULATE, "£3.20 (do not accept £3.2)", 1, {"£3.20": 1, "16 / 5 = £3.20": 1, "£3.2": 0}),
        (
            "Write 4100 in standard form.",
            "4.1 × 10^3 (must be in standard form)",
            1,
            {"4.1 x 10^3": 1, "4.1 x 10^-3": 0},
        ),
        ("Find the equation of the line.", "y = 5x + 1", 1, {"y = 1 + 5x": 1, "5x + 1": 0}),
        (
            "Name the type of rock.",
            "Igneous or volcanic (rock) [1]",
            1,
            {"volcanic": 1, "igneous rock": 1, "sedimentary": 0},
        ),
        ("Name the force.", "water resistance", 1, {"resistance from the water": 1, "upthrust": 0}),
        (CALCULATE, "90 ÷ 6 = 15 [1 method]\n45 [1 answer]", 2, {"45": 2, "90/6 = 15": 1}),
        (CALCULATE, "7.2 m. Tolerance ±0.3 m.", 1, {"7.4 m": 1, "7.6 m": 0}),
        ("Calculate it, with its unit.", "40 [1]\nN / J/m [1]", 2, {"40 N": 2, "40": 1}),
        (CALCULATE, "-0.4 (ignore the minus sign)", 1, {"0.4": 1, "-0.4": 1, "4": 0}),
        (CALCULATE, "-12 °C", 1, {"12 degrees below zero": 1, "12 degrees": 0}),
        (CALCULATE, "2.5 million (allow 2.4 - 2.6 million)", 1, {"2,450,000": 1, "900 000": 0}),
        (CALCULATE, "66.15 | 2 | M1 for 60 × 1.05² | accept 66", 2, {"66": 2, "60 x 1.05^2 = 69": 1}),
        (
            CALCULATE,
            "substitution (1) 90 ÷ 360\nevaluation (1) 0.25 or 25%\n2.5 scores 1 mark",
            2,
            {"0.25": 2, "90/360 = 4": 1, "2.5": 1},
        ),
        (CALCULATE, "z = 2 (M1)\n0.977249... ≈ 0.977 A1 N2", 2, {"0.977": 2, "z = 2": 1}),
        ("Write down the bounds.", "LB 4.65 B1\nUB 4.75 B1", 2, {"4.65 and 4.75": 2, "4.65, 4.74": 1}),
        ("Simplify (x² - 4)/(x + 2).", "x – 2 cao", 1, {"x - 2": 1, "2 - x": 0}),
        ("Write x² + 4x in completed square form.", "(x + 2)² − 4", 1, {"(x+2)^2-4": 1, "x^2 + 4x": 0}),
        ("Write 3:10 pm using the 24-hour clock.", "15:10", 1, {"15:10": 1, "3:10 pm": 0}),
        ("Give the configuration.", "1s2 2s2 2p3", 1, {"1s²2s²2p³": 1, "1s22s22p3": 1, "1s2 2s2 2p4": 0}),
        ("Describe the correlation.", "Positive", 1, {"positive correlation": 1, "no correlation": 0}),
        ("Name the lightest noble gas.", "helium", 1, {"He": 1, "He named it neon": 0}),
        ("Name the largest vein.", "vena cava", 1, {"vena carva": 1, "aorta": 0}),
        ("Name the process.", "Mitosis. Spelling must not be confused with meiosis.", 1, {"mitosis": 1}),
        ("Which is a gas? (1) iron (2) neon (3) tin", "Key: (2) neon", 1, {"2": 1, "neon": 1, "1 and 2": 0}),
        (
            "Make x the subject of y = mx + c.",
            "y − c = mx ... 1 mark\nx = (y − c)/m or equivalent ... 1 mark",
            2,
            {"x = (y-c)/m": 2, "mx = y - c": 1},
        ),
    ],
)
def test_the_mark_is_the_teachers(grade, asked, scheme, points, marks):
    assert [result.score for result in grade(asked, scheme, points, marks)] == list(marks.values())


@pytest.mark.parametrize(
    ("asked", "scheme", "right", "lesser"),
    [
        ("Find the nth term.", "4n + 1 oe\n(B1 for 4n + k, k ≠ 1)", "4n + 1", "4n + 5"),
        ("Differentiate 4x³ - 7x.", "12x² - 7 (1 mark for each correct term)", "12x^2 - 7", "12x^2"),
        (CALCULATE, "155 cm - 2 marks\nright number but wrong unit - 1 mark", "155 cm", "155 m"),
    ],
)
def test_an_answer_that_may_deserve_a_lesser_award_goes_to_review(grade, asked, scheme, right, lesser):
    full, partial = grade(asked, scheme, 2, [right, lesser])
    assert (full.score, full.flagged, partial.flagged) == (2, False, True)


def test_an_allowed_unit_leaves_a_wrong_number_plainly_wrong(grade):
    scheme = "4900 (1) cm3/min (1) allow 4.9 dm3/min or l/min"
    results = grade(CALCULATE, scheme, 2, ["4.9 l/min", "490 cm3/min"])
    assert [(result.score, result.flagged) for result in results] == [(2, False), (1, False)]


@pytest.mark.parametrize("separator", [" / ", "\n"])
def test_evidence_that_is_not_listed_gets_a_draft_mark_for_review(grade, separator):
    scheme = f"Clear judgement{separator}1 mark for each piece of evidence"
    answers = ["Yes, because unemployment fell and banks reopened.", "No, because farms closed.", "Yes"]
    results = grade("Was the New Deal a success?", scheme, 3, answers)
    assert [(result.score, result.flagged) for result in results] == [(3, True), (2, True), (1, True)]
