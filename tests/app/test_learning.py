"""The teacher accepts "the body" where the reference has "bones", and the grader follows."""

import json

import pytest

from grader.models import SpotCheck, Status
from grader.services.review import spot_check
from tests.examples import MUSCLES, RIGHT, WRONG

TAUGHT = [
    "Muscles move the body.",
    "Muscles move your body around.",
    "Muscles move a body.",
    "Muscles make the body move.",
]
ALIKE = "Muscles move our body."
OTHERS = [RIGHT, "No idea.", "They keep you warm.", "To pull on bones.", "To look strong.", "They store fat."]


@pytest.fixture
def before(learnable, hand_in, card, work, answer_of, bank):
    hand_in({f"s{number}": text for number, text in enumerate(TAUGHT)} | {"alike": ALIKE, "unlike": WRONG})
    hand_in({f"other{number}": text for number, text in enumerate(OTHERS)})
    score = answer_of("alike").score
    for number in range(len(TAUGHT)):
        card(f"s{number}").press("expressed 0").press("expressed 1")
    return score


def test_the_teachers_marks_move_answers_like_them_and_the_page_says_why(
    before, work, answer_of, card, page, assignment
):
    work()
    assert (before, answer_of("alike").score, answer_of("unlike").score) == (1, 2, 0)
    form = card("alike")
    assert "Your marks moved this from 1 to 2. It is like an answer that you marked correct" in form.text
    assert form.soup.select("#answer mark.idea-2")
    moved = page.get(f"/assignments/{assignment.pk}/answers/?show=moved").context["page"]
    assert ALIKE in [row["text"] for row in moved]


def test_switching_it_off_puts_the_scores_back(before, work, answer_of, page, assignment):
    work()
    page.post(f"/assignments/{assignment.pk}/switch/", {"switch": "learns off"})
    assert (answer_of("alike").score, answer_of("s0").score) == (before, 2)  # With no worker's help.
    work()
    assert (answer_of("alike").score, answer_of("s0").score) == (before, 2)


def test_an_answer_that_comes_later_profits_too(before, hand_in, answer_of):
    hand_in({"late": ALIKE})
    assert answer_of("late").score == 2


def test_released_grades_do_not_move(before, work, answer_of, page, assignment):
    page.post(f"/assignments/{assignment.pk}/switch/", {"switch": "released on"})
    work()
    assert answer_of("alike").score == before


@pytest.mark.parametrize("opens_after_the_move", [True, False])
def test_a_drawn_answer_that_is_accepted_as_shown_is_an_agreement(
    before, work, answer_of, card, assignment, opens_after_the_move
):
    drawn = answer_of("alike")
    SpotCheck.objects.create(
        response=drawn, is_random=True, suggestion=drawn.suggestion, confidence=drawn.rank
    )
    form = card("alike")
    work()
    if opens_after_the_move:
        form = card("alike")
    form.press("accept")
    assert answer_of("alike").score == (2 if opens_after_the_move else before)
    estimate = spot_check.SpotChecks(assignment).estimate
    assert (estimate.agreed, estimate.checked) == (1, 1)


def test_an_answer_removed_from_its_group_is_not_moved_and_waits_for_the_teacher(
    before, hand_in, work, answer_of, card
):
    hand_in({"twin": ALIKE})
    assert answer_of("twin").score == 2
    card("alike").press(f"apart {answer_of('twin').pk}").press("accept")
    work()
    assert (answer_of("twin").score, answer_of("twin").status) == (before, Status.FLAGGED)


def test_a_mark_given_alone_does_not_move_the_rest_of_its_group(learnable, hand_in, work, answer_of, card):
    hand_in({"alone": ALIKE, "twin": ALIKE} | {f"other{number}": text for number, text in enumerate(OTHERS)})
    suggested = answer_of("twin").suggestion
    card("alone").press(f"apart {answer_of('alone').pk}").press("expressed 0").press("expressed 1")
    work()
    assert answer_of("twin").suggestion == suggested


def test_typed_scores_still_teach_after_an_edit_that_leaves_the_key_ideas_alone(
    before, card, work, answer_of, bank
):
    for number in range(len(TAUGHT)):
        card(f"s{number}").press("save", score="2")
    bank(MUSCLES | {"misconceptions": [{"statement": "Muscles are made of plastic."}]})
    work()
    assert answer_of("alike").score == 2


def test_the_models_own_belief_is_stored_whole(neural, hand_in, answer_of):
    hand_in({"a": ALIKE})
    response = answer_of("a")
    (grade,) = neural.grade(response.item.rubric.to_engine(), [ALIKE])
    stored = response.suggestion.belief
    assert (stored.meaning, stored.settled) == (grade.belief.meaning, grade.belief.settled)
    assert stored.verdict == pytest.approx(grade.belief.verdict)
    assert json.dumps([stored.facets, stored.spans]) == json.dumps([grade.belief.facets, grade.belief.spans])
