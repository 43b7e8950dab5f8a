import pytest


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("4500", "4,500", "right"),
        ("4500", "4 500", "right"),
        ("4500", "4.5 × 10^3", "right"),
        ("4500", "4.5x10³", "right"),
        ("4500", "4.5e3", "right"),
        ("4500", "four thousand five hundred", "right"),
        ("4500", "4.5 thousand", "right"),
        ("4500", "4500.0", "right"),
        ("4500", "x = 4500", "right"),
        ("4500", "450", "wrong"),
        ("4500", "-4500", "wrong"),
        ("4500", "I don't know", "wrong"),
        ("4500", "4.5 × 10^4", "wrong"),
        ("0.0032", ".0032", "right"),
        ("0.0032", "0,0032", "right"),
        ("0.0032", "3.2 x10-3", "right"),
        ("0.0032", "3.2×10⁻³", "right"),
        ("0.0032", "3.2 * 10^(-3)", "right"),
        ("0.0032", "3.2E-3", "right"),
        ("-7", "−7", "right"),
        ("-7", "minus seven", "right"),
        ("-7", "negative 7", "right"),
        ("-7", "x=-7", "right"),
        ("-7", "3 - 10 = -7", "right"),
        ("-7", "7", "wrong"),
        ("-7", "10 - 3 = 7", "wrong"),
        ("2 1/2", "2.5", "right"),
        ("2 1/2", "5/2", "right"),
        ("2 1/2", "2½", "right"),
        ("2 1/2", "two and a half", "right"),
        ("2 1/2", "two point five", "right"),
        ("3/8 oe", "0.375", "right"),
        ("3/8 oe", "6/16", "right"),
        ("3/8 oe", "37.5%", "right"),
        ("3/8 oe", "three eighths", "right"),
        ("3/8 oe", "8/3", "wrong"),
        ("3/8 oe", "0.4", "wrong"),
        ("1/3", "0.333", "right"),
        ("1/3", "2/6", "right"),
        ("1/3", "0.33", "right?"),
        ("1/3", "0.3", "wrong"),
        ("£4.50", "4.5", "right"),
        ("£4.50", "450p", "right"),
        ("£4.50", "£4.5", "right"),
        ("£4.50", "4.50 pounds", "right"),
        ("£4.50", "£45", "wrong"),
        ("£4.50", "4.50p", "wrong"),
        ("£4.50", "$4.50", "wrong"),
        ("35%", "35", "right"),
        ("35%", "35 percent", "right"),
        ("35%", "35 per cent", "right"),
        ("35%", "0.35", "wrong?"),
    ],
)
def test_notations(outcome, key, answer, expected):
    question = "Calculate the value."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("9.8 ± 0.2 m/s²", "9.6", "right"),
        ("9.8 ± 0.2 m/s²", "10 m/s2", "right"),
        ("9.8 ± 0.2 m/s²", "9.81 ms-2", "right"),
        ("9.8 ± 0.2 m/s²", "9.7 N/kg", "right"),
        ("9.8 ± 0.2 m/s²", "9.5", "wrong"),
        ("9.8 ± 0.2 m/s²", "9.8 m/s", "wrong"),
        ("200 ± 5%", "209", "right"),
        ("200 ± 5%", "211", "wrong"),
        ("24-26 cm", "25", "right"),
        ("24-26 cm", "250 mm", "right"),
        ("24-26 cm", "27 cm", "wrong"),
        ("between 3.1 and 3.2", "3.14", "right"),
        ("awrt 4.52", "4.5238", "right"),
        ("awrt 4.52", "4.515", "right"),
        ("awrt 4.52", "4.5", "wrong"),
        ("awrt 4.52", "4.53", "wrong"),
        ("4.52", "4.5238", "right"),
        ("4.52", "4.5", "wrong?"),
        ("7", "7.4", "wrong"),
        ("6.3 (2 s.f.)", "6.3", "right"),
        ("6.3 (2 s.f.)", "6.28", "wrong"),
    ],
)
def test_leeway(outcome, key, answer, expected):
    question = "Find the value."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Give your answer in its simplest form.", "2/3", "2/3", "right"),
        ("Give your answer in its simplest form.", "2/3", "8/12 = 2/3", "right"),
        ("Give your answer in its simplest form.", "2/3", "8/12", "wrong"),
        ("Give your answer in its simplest form.", "2:3", "2 : 3", "right"),
        ("Give your answer in its simplest form.", "2:3", "8:12 = 2:3", "right"),
        ("Give your answer in its simplest form.", "2:3", "2 to 3", "right"),
        ("Give your answer in its simplest form.", "2:3", "4:6", "wrong"),
        ("Give your answer in its simplest form.", "2:3", "3:2", "wrong"),
        ("Write 52000 in standard form.", "5.2 × 10^4", "5.2x10^4", "right"),
        ("Write 52000 in standard form.", "5.2 × 10^4", "52000", "wrong"),
        ("Write 52000 in standard form.", "5.2 × 10^4", "52 x 10^3", "wrong"),
        ("Write 0.6 as a fraction.", "3/5", "6/10", "right"),
        ("Write 0.6 as a fraction.", "3/5", "0.6", "wrong"),
        ("Give the area to 1 decimal place.", "28.3", "28.27 = 28.3", "right"),
        ("Give the area to 1 decimal place.", "28.3", "28.3 (1 d.p.)", "right"),
        ("Give the area to 1 decimal place.", "28.3", "28.27", "wrong"),
        ("Give the area to 1 decimal place.", "28.3", "28", "wrong"),
    ],
)
def test_the_form_that_is_asked_for(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("240/16 = 15", "right"),
        ("v = d/t = 240 ÷ 16 = 15 m/s", "right"),
        ("It goes 240 m in 16 s so 15 m/s", "right"),
        ("15 m/s because 15 x 16 = 240", "right"),
        ("54 km/h", "right"),
        ("15 metres per second", "right"),
        ("15 m s^-1", "right"),
        ("15 m/s, not 16", "right"),
        ("240 x 16 = 3840", "wrong"),
        ("240/16 = 15, 15 x 2 = 30", "wrong"),
        ("15 km/h", "wrong"),
        ("15 m", "wrong"),
        ("240", "wrong"),
        ("1.5 m/s", "wrong"),
        ("15 or 150", "contradicted"),
        ("14 m/s or 15 m/s", "contradicted"),
        ("not 15", "contradicted"),
        ("240/16", "wrong?"),
    ],
)
def test_the_final_result_counts(outcome, answer, expected):
    question = "A car travels 240 m in 16 s. Calculate its speed."
    assert outcome(question, "15 m/s", answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("2.5 dm3", "2500 cm³", "right"),
        ("2.5 dm3", "2.5 litres", "right"),
        ("2.5 dm3", "2500ml", "right"),
        ("2.5 dm3", "2.5 L", "right"),
        ("2.5 dm3", "2.5 cm3", "wrong"),
        ("2.5 dm3", "2.5 dm2", "wrong"),
        ("25 °C", "25 degrees", "right"),
        ("25 °C", "25C", "right"),
        ("25 °C", "298.15 K", "right"),
        ("25 °C", "25 degrees Celsius", "right"),
        ("25 °C", "77°F", "right"),
        ("25 °C", "25 °F", "wrong"),
        ("4900 cm3/min", "4.9 litres per minute", "right"),
        ("4900 cm3/min", "4900 cm³ per minute", "right"),
        ("4900 cm3/min", "4900 cm3 min-1", "right"),
        ("90 minutes", "1.5 hours", "right"),
        ("90 minutes", "1 hour 30 minutes", "right"),
        ("90 minutes", "1h30min", "right"),
        ("3 kJ", "3000 J", "right"),
        ("3 kJ", "3000 joules", "right"),
        ("3 kJ", "3 kj", "right"),
        ("3 kJ", "3000 Nm", "right"),
        ("3 kJ", "3 J", "wrong"),
        ("3 kJ", "3 kW", "wrong"),
        ("0.2 mol/dm3", "0.2 M", "right"),
        ("0.2 mol/dm3", "0.2 moldm-3", "right"),
        ("0.2 mol/dm3", "0.2 mol/L", "right"),
        ("5 mW", "5 MW", "wrong"),
        ("72 bpm", "72 beats per minute", "right"),
    ],
)
def test_units_are_converted(outcome, key, answer, expected):
    question = "Calculate it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("12 N", "12", "wrong"),
        ("12 (N)", "12", "right"),
        ("12 (N)", "12 kg", "wrong"),
    ],
)
def test_a_missing_unit_costs_only_when_it_is_asked_for(outcome, key, answer, expected):
    question = "Calculate the force. Give the unit."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("12", "right"),
        ("12 kg", "right"),
        ("0.012 kN", "right"),
        ("12 N", "right"),
        ("7 N", "wrong"),
    ],
)
def test_a_number_whose_unit_is_another_point(outcome, answer, expected):
    question = "A 4 kg mass gains 3 m/s each second. Calculate the force and give the unit."
    assert outcome(question, "12", answer, others=["N"]) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("7 N", "right"),
        ("12 newtons", "right"),
        ("0.012 kN", "right"),
        ("12 kg m/s2", "right"),
        ("12 and the unit is N", "right"),
        ("4 kg x 3 = 12N", "right"),
        ("12", "wrong"),
        ("12 kg", "wrong"),
        ("12 kN", "wrong"),
        ("12 N or J", "contradicted"),
    ],
)
def test_a_unit_that_is_a_point_of_its_own(outcome, answer, expected):
    question = "A 4 kg mass gains 3 m/s each second. Calculate the force and give the unit."
    assert outcome(question, "N", answer, others=["12"]) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "x = -2, x = 3", "right"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "3 and -2", "right"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "(x-3)(x+2) = 0 so x = 3 or -2", "right"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "3,-2", "right"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "x = 3", "wrong"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "x = -3 or x = 2", "wrong"),
        ("Solve x² - x - 6 = 0.", "x = 3 or x = -2", "3, -2, 6", "contradicted"),
        ("Solve x² - x - 6 = 0.", "x = ±4", "4 or -4", "right"),
        ("Solve x² - x - 6 = 0.", "x = ±4", "±4", "right"),
        ("Solve x² - x - 6 = 0.", "x = ±4", "4", "wrong"),
        ("Solve x² - x - 6 = 0.", "x = 2, y = 5", "y = 5 and x = 2", "right"),
        ("Solve x² - x - 6 = 0.", "x = 2, y = 5", "(2, 5)", "right"),
        ("Solve x² - x - 6 = 0.", "x = 2, y = 5", "x = 5, y = 2", "wrong"),
        ("Give the coordinates of the midpoint.", "(3, 4)", "(3,4)", "right"),
        ("Give the coordinates of the midpoint.", "(3, 4)", "3,4", "right"),
        ("Give the coordinates of the midpoint.", "(3, 4)", "x = 3, y = 4", "right"),
        ("Give the coordinates of the midpoint.", "(3, 4)", "(4, 3)", "wrong"),
    ],
)
def test_several_values(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("mean = 5, median = 6", "right"),
        ("5 and 6", "right"),
        ("The median is 6 and the mean is 5", "right"),
        ("mean = 6, median = 5", "wrong"),
    ],
)
def test_numbers_for_other_points_are_no_rivals(outcome, answer, expected):
    question = "Find the mean and the median."
    assert outcome(question, "mean = 5", answer, others=["median = 6"]) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("2:35 pm", "right"),
        ("14.35", "right"),
        ("1435", "right"),
        ("2:35", "right?"),
        ("2:35 am", "wrong"),
        ("14:25", "wrong"),
    ],
)
def test_times_of_day(outcome, answer, expected):
    question = "What time does the train arrive?"
    assert outcome(question, "14:35", answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("(-)0.5", "-0.5", "right"),
        ("(-)0.5", "0.5", "right"),
        ("×400", "x400", "right"),
        ("×400", "400x", "right"),
        ("8.9 million", "8.9m", "right"),
        ("0.4 or 40%", "40%", "right"),
        ("0.4 or 40%", "2/5", "right"),
        ("0.4 or 40%", "0.4%", "wrong?"),
        ("$10.50", "10 dollars 50 cents", "right"),
        ("$10.50", "$10.50 for 7 pens", "right"),
        ("-286 kJ/mol", "- 286 kJ mol-1", "right"),
        ("-286 kJ/mol", "+286", "wrong"),
    ],
)
def test_other_ways_of_writing_a_key(outcome, key, answer, expected):
    question = "Calculate it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("32/4 = 8", "right"),
        ("32/4 = 7", "wrong"),
    ],
)
def test_a_division_is_judged_by_its_result(outcome, answer, expected):
    question = "Find the mean of 4, 7, 9 and 12."
    assert outcome(question, "8", answer) == expected
