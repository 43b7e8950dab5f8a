"""Before export, near-identical answers with different marks are shown in pairs."""

import pytest

from grader.services.review import consistency
from tests.app.forms import Form
from tests.app.screen import Screen
from tests.examples import RIGHT

ONE = "They help you to digest all of your food."
OTHER = "They help you digest all of your food."


@pytest.fixture
def export(page, assignment):
    return lambda: Form(page, page.get(f"/assignments/{assignment.pk}/export/"), "form.pair")


def test_a_teachers_mark_against_the_graders_is_shown_and_one_click_settles_it(
    page, hand_in, export, answer_of
):
    hand_in({"one": ONE, "other": OTHER, "twin": OTHER, "right": RIGHT})
    assert "near-identical" not in export().text
    Screen(page).press("apply", "one", score="1")
    shown = export()
    assert "1 pair of near-identical answers" in shown.text
    assert f"{ONE} 1 answer, given 1 by teacher" in shown.text
    assert f"{OTHER} 2 answers, given 0 by the grader" in shown.text
    shown.press(f"move:{answer_of('one').pk}")
    assert "Export the grades" in shown.text
    assert "near-identical" not in shown.text
    assert [answer_of(student).score for student in ("one", "other", "twin", "right")] == [1, 1, 1, 2]


def test_two_marks_of_one_teacher_for_the_same_words_are_shown(page, hand_in, export):
    hand_in({"one": ONE, "same": ONE})
    Screen(page).press("apply", "one", score="1").press("apply", "same", score="2")
    assert "given 2 by teacher" in export().text
    assert "given 1 by teacher" in export().text


@pytest.mark.parametrize(
    "other",
    [
        "They do not help you to digest all of your food.",
        "They help you to digest 2 of your food.",
        "They help you to cook all of your food.",
    ],
)
def test_a_negation_a_number_or_another_term_is_no_slip(page, hand_in, assignment, other):
    hand_in({"one": ONE, "other": other})
    Screen(page).press("apply", "one", score="1").press("confirm", "other")
    assert consistency.pairs(assignment) == []


def test_short_answers_that_differ_by_a_word_are_a_pair(page, hand_in, assignment):
    hand_in({"one": "They digest food", "other": "They digest foods"})
    Screen(page).press("apply", "one", score="1").press("confirm", "other")
    assert len(consistency.pairs(assignment)) == 1


def test_one_odd_mark_among_many_is_one_pair(page, hand_in, assignment):
    hand_in({"one": ONE, "other": OTHER, "third": f"Well {ONE}", "fourth": f"So {OTHER}"})
    Screen(page).press("apply", "one", score="1")
    assert len(consistency.pairs(assignment)) == 1


def test_a_mark_given_since_the_pair_was_shown_is_not_overwritten(page, hand_in, export, answer_of):
    hand_in({"one": ONE, "other": OTHER})
    Screen(page).press("apply", "one", score="1")
    shown = export()
    Screen(page).press("apply", "other", score="2")
    assert "marked by someone meanwhile" in shown.press(f"move:{answer_of('one').pk}").text
    assert answer_of("other").score == 2
