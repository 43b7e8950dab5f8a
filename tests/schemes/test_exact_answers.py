"""Exact answers marked by schemes as they were typed. A question mark is a mark that goes to review."""

import pytest

from grader.engine.rubric import Kind, Question, Reference

HOW_MANY = "How many are there?"
FORCE = "Calculate the force. Give the unit."
PROFIT = "Calculate the number of tickets that must be sold."
WORKING = "60 [2]\nIf the answer is incorrect, give one mark for 420 / (10 − 3) or a margin of £7."
WAVES = "Put these in order of frequency, lowest first."


@pytest.fixture(scope="module")
def mark(engine):
    def mark(question, scheme, points, answer):
        (grade,) = engine.grade(Question("q", question, (Reference(scheme),), points), [answer], "majority")
        return f"{grade.score:.0f}" + ("?" if grade.flagged else "")

    return mark


@pytest.mark.parametrize(
    ("question", "scheme", "answer", "expected"),
    [
        (HOW_MANY, "12; reject 12 dozen", "12 dozen", "0"),
        (HOW_MANY, "31; reject 31 pairs", "thirty one pairs", "0"),
        (HOW_MANY, "31; reject 31 pairs", "thirty one", "1"),
        (HOW_MANY, "31; reject 31 pairs", "31, not 31 pairs", "1"),
        (HOW_MANY, "8; do not accept at least 8", "At least eight", "0"),
        (HOW_MANY, "8; do not accept at least 8", "8", "1"),
        ("Write the ratio.", "2:5; reject 4:10", "4 : 10", "0"),
        ("In which year did it end?", "1918; reject early 1918", "Early 1918", "0"),
        ("In which year did it end?", "1918; reject early 1918", "1918", "1"),
        ("In which year did it start?", "1939; reject 1939-45", "1939", "1"),
        ("Give the symbol of cobalt.", "Co; reject CO", "Co", "1"),
    ],
)
def test_a_rejected_wording_loses_the_mark_and_the_right_answer_keeps_it(
    mark, question, scheme, answer, expected
):
    assert mark(question, scheme, 1, answer) == expected


@pytest.mark.parametrize(
    ("scheme", "answer", "expected"),
    [
        ("5/36", "five thirty-sixths", "1"),
        ("5/36", "five thirty sixths", "1"),
        ("5/36", "seven thirty-sixths", "0"),
        ("21/32", "twenty one thirty-seconds", "1"),
        ("7/60", "seven sixtieths", "1"),
        ("2/17", "two over seventeen", "1"),
        ("£3.20", "three pounds twenty", "1"),
        ("$18.05", "18 dollars 05", "1"),
        ("£3.20", "3 pounds 50", "0"),
        ("4.1 × 10⁻³", "4.1 times ten to the minus three", "1"),
        ("4.1 × 10⁻³", "4.1 times 10 to the power of 3", "0"),
        ("Ans. Rs. 1,250/-", "₹1250", "1"),
        ("Ans:- ₹ 1250", "rs 1,250/-", "1"),
        ("Sol. 1250 rupees", "Rs.1250", "1"),
        ("Ans 1250/-", "1250 rupees", "1"),
        ("Rs 12.50", "12 rupees 50 paise", "1"),
        ("Rs 1250", "$1250", "0"),
        ("Ans: -4", "-4", "1"),
        ("3 kN", "3000 newtens", "1"),
        ("3 kN", "3 newtens", "0"),
        ("120 cm", "118 cm", "0?"),
        ("awrt 120 cm", "118 cm", "1"),
    ],
)
def test_ways_of_writing_a_number(mark, scheme, answer, expected):
    assert mark("Work out the answer.", scheme, 1, answer) == expected


def test_an_estimate_may_round_to_a_round_key(mark):
    assert mark("Estimate the length.", "120 cm", 1, "118 cm") == "1?"


@pytest.mark.parametrize("answer", ["12th c.", "twelfth cent.", "C12th", "C12", "in the 12th C AD"])
def test_a_century_may_be_abbreviated(mark, answer):
    assert mark("In which century was it built?", "12th century", 1, answer) == "1"
    assert mark("In which century was it built?", "13th century", 1, answer) == "0"


def test_an_abbreviated_item_goes_to_review(mark):
    assert mark(WAVES, "radio, microwave, light", 1, "radio, MW, light") == "1?"
    assert mark("Put the months in order.", "August, September, October", 1, "Aug, Spt, Oct").endswith("?")


def test_a_longer_term_may_have_a_linking_word(mark):
    assert mark("Name the organ system.", "central nervous system", 1, "central and nervous system") == "1"
    assert mark("Name the salt.", "potassium iodide", 1, "potassium and iodide") != "1"


@pytest.mark.parametrize(
    ("answer", "expected"), [("2.5 kN", "2"), ("2500 N", "2"), ("2500", "1"), ("2.5 N", "1"), ("2.5", "0")]
)
@pytest.mark.parametrize("points", ["2500 (1) N (1)", "1 mark for 2500, 1 mark for N"])
def test_an_answer_allowed_for_both_marks_needs_its_own_unit(mark, points, answer, expected):
    assert mark(FORCE, f"{points}\nallow 2.5 kN for both marks", 2, answer).rstrip("?") == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("60", "2"), ("420 / (10 - 3) = 50", "1"), ("the margin is £7", "1"), ("42", "0")],
)
def test_working_earns_a_mark_if_the_answer_is_wrong(mark, answer, expected):
    assert mark(PROFIT, WORKING, 2, answer).rstrip("?") == expected


def test_one_letter_codes_are_guidance(read):
    reference = read("trachea ;\nA windpipe\nI tube\nR oesophagus", 1, "Name the part.")
    (point,) = reference.facets
    assert (point.kind, point.wordings, point.rejects) == (
        Kind.TERM,
        ("trachea", "windpipe"),
        ("oesophagus",),
    )
    assert reference.ignored == ("tube",)


@pytest.mark.parametrize(
    "scheme",
    [
        "fur traps air ;\nA layer of fat insulates ;\nR feathers",
        "fur traps air (1)\nA layer of fat insulates (1)\nR feathers",
        "fur traps air\nA layer of fat insulates\nR feathers",
        "fur traps air\nA layer of fat insulates",
    ],
)
def test_the_article_is_no_code(read, scheme):
    assert [point.statement for point in read(scheme, 2).facets] == [
        "fur traps air",
        "A layer of fat insulates",
    ]


def test_a_lone_code_among_tags_is_a_mark(read):
    assert read("the wire heats up M1\nthe fuse melts (1)", 2).facets[0].statement == "the wire heats up"
    assert read("traffic uses the M1\nthe air is dirty (1)", 2).facets[0].statement == "traffic uses the M1"
