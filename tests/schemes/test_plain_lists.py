"""A list with no notation, where the question says how much of it is wanted."""

import pytest

from grader.engine.rubric import Question, Reference


def marks(engine, text, scheme, points, *answers):
    question = Question("q", text, (Reference(scheme),), points)
    return [grade.score for grade in engine.grade(question, answers)]


@pytest.mark.parametrize(
    "scheme",
    ["violin, viola, cello, harp", "Violin, viola, cello or harp.", "violin\nviola\ncello\nharp"],
)
def test_one_item_is_a_full_answer_where_one_is_asked_for(engine, scheme):
    assert marks(engine, "Name one string instrument.", scheme, 1, "cello", "a harp", "flute") == [1, 1, 0]


def test_each_item_earns_a_mark_up_to_the_number_asked_for(engine):
    asked = ("Name two string instruments.", "violin, viola, cello, harp", 2)
    assert marks(engine, *asked, "harp and viola", "cello", "flute and violin") == [2, 1, 1]


def test_an_answer_outside_the_list_comes_to_the_teacher(engine):
    question = Question("q", "Name one string instrument.", (Reference("violin, viola, cello, harp"),), 1)
    assert [grade.flagged for grade in engine.grade(question, ["cello", "banjo"])] == [False, True]


@pytest.mark.parametrize(
    ("question", "scheme"),
    [
        ("Name the instruments of a piano trio.", "piano, violin, cello"),
        ("Name one string instrument and explain how it sounds.", "violin, bowed, strings vibrate"),
        ("Give one reason why strings snap.", "They are too tight, so they stretch, which weakens them"),
    ],
)
def test_other_commas_offer_no_choice(read, question, scheme):
    assert not read(scheme, 1, question).groups
