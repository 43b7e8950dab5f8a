"""She accepts "the body" where the reference has "bones", and the grader follows her."""

import pytest

from tests.examples import RIGHT, WRONG

TAUGHT = [
    "Muscles move the body.",
    "Muscles move your body around.",
    "They move our body.",
    "They make the body move.",
]
ALIKE = "Muscles move our body."
OTHERS = [RIGHT, "No idea.", "They keep you warm.", "To pull on bones.", "To look strong.", "They store fat."]


@pytest.fixture
def before(neural, hand_in, card, work, answer_of, bank):
    hand_in({f"s{at}": text for at, text in enumerate(TAUGHT)} | {"alike": ALIKE, "unlike": WRONG})
    hand_in({f"other{at}": text for at, text in enumerate(OTHERS)})
    score = answer_of("alike").score
    for at in range(len(TAUGHT)):
        card(f"s{at}").press("expressed 0").press("expressed 1")
    return score


def test_her_marks_move_answers_like_them_and_the_page_says_why(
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
