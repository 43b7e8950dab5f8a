"""Moodle reports in which a column's number, or its question, is not the usual one."""

import pytest

from grader.formats.responses import parse_response_file
from tests.formats.exports import ICE, ON_ICE, ON_ROOTS, ROOTS, address, moodle
from tests.formats.files import csv_file, responses, triples

WITH_RIGHT_ANSWERS = [
    "Response 1",
    "Right answer 1",
    "Response 2",
    "Right answer 2",
    "Response 3",
    "Right answer 3",
]
PAIRS_OF_ANSWERS = [
    ("Ice is less dense than water", "Roots absorb minerals from the soil"),
    ("Frozen water is less dense", "They absorb minerals"),
    ("It is less dense than liquid water", "Roots anchor plants in soil"),
    ("Water expands and becomes less dense", "They anchor the plant and absorb minerals"),
    ("Because it is less dense", "Roots absorb nutrients from soil"),
    ("Its density is less than water", "They anchor it in the soil"),
]


@pytest.mark.parametrize(
    "numbers", [("A", "B"), ("1", "2(ii)"), ("1.1", "1.2"), ("Part A", "Bonus"), ("1", "1")]
)
def test_custom_question_numbers_lose_no_answers(numbers):
    headings = [f"{word} {number}" for number in numbers for word in ("Question", "Response", "Right answer")]
    with_text = moodle(headings, [ICE, "one", "-", ROOTS, "two", "-"])
    assert triples(csv_file(*with_text)) == [(address(0), ICE, "one"), (address(0), ROOTS, "two")]
    bare = moodle([f"Response {number}" for number in numbers], ["one", "two"])
    assert [answer for _, _, answer in triples(csv_file(*bare))] == ["one", "two"]


def test_right_answers_put_shuffled_answers_back_under_their_questions():
    rows = moodle(
        WITH_RIGHT_ANSWERS,
        [ON_ICE[0], "-", "Neon", "Argon", "a; b", "a; b"],
        ["b; c", "b; a", ON_ICE[1], "-", "Argon", "Argon"],
        ["-"] * 6,
    )
    assert [(answer.question, answer.text) for answer in responses(csv_file(*rows)).answers][3:6] == [
        ("Response 1", ON_ICE[1]),
        ("Response 2", "Argon"),
        ("Response 3", "b; c"),
    ]


@pytest.mark.parametrize(
    "second",
    [["Neon", "Argon", ON_ICE[1], "-", ON_ROOTS[1], "-"], [ON_ICE[1], "-", "4", "4", ON_ROOTS[1], "-"]],
    ids=["two essays change places", "another question from a pool"],
)
def test_questions_that_cannot_be_told_apart_are_asked_about(second):
    rows = moodle(WITH_RIGHT_ANSWERS, [ON_ICE[0], "-", "Neon", "Argon", ON_ROOTS[0], "-"], second)
    message = parse_response_file(csv_file(*rows)).ambiguity.message
    assert message.startswith("rows 2 and 3: these students had different questions")
    assert "tick “question text”" in message


def test_essays_in_different_orders_are_noticed_by_their_words():
    shuffled = [pair[::-1] if number % 2 else pair for number, pair in enumerate(PAIRS_OF_ANSWERS)]
    data = csv_file(*moodle(["Response 1", "Response 2"], *shuffled))
    assert "seem to answer the same question" in parse_response_file(data).ambiguity.message
    assert len(triples(data, layout="moodle_responses")) == 12


def test_a_quiz_in_one_order_needs_no_warning():
    assert responses(csv_file(*moodle(["Response 1", "Response 2"], *PAIRS_OF_ANSWERS))).notes == ()


def test_options_in_another_order_do_not_make_another_question():
    rows = moodle(
        ["Question 1", "Response 1", "Right answer 1"],
        ["Which gas?\n: Argon\n; Neon", "Neon", "Argon"],
        ["Which gas?\n: Neon\n; Argon", "Argon", "Argon"],
    )
    assert len(responses(csv_file(*rows)).questions) == 1
