"""Unused alternatives, the next mark and questions' numbers, on each page that shows them."""

import pytest

from grader.services import assignments, links
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, WRONG

AIR = {
    "id": "air",
    "text": "Name two gases in the air.",
    "points": 2,
    "references": ["any two from:\n• oxygen\n• nitrogen\n• argon"],
}
LEVELS = """Level 2 (3-4 marks): explains causes.
Level 1 (1-2 marks): lists causes.
Indicative content:
• taxes rose"""


@pytest.fixture
def sheet(page, assignment, course):
    def read(student):
        student_id = course.students.get(key=student).pk
        return text_of(page.get(f"/assignments/{assignment.pk}/students/{student_id}/"))

    return read


@pytest.fixture
def gases(bank, hand_in, card):
    bank(AIR)
    hand_in({"two": "oxygen and argon", "one": "oxygen"}, "air")
    card("one", question="air").press("accept")


def pressed(card):
    return [button.text.strip() for button in card.form.select(".ideas [aria-pressed=true]")]


def test_a_card_calls_no_alternative_missing_and_each_can_be_flipped(gases, card, answer_of):
    one = card("one", question="air")
    assert pressed(one) == ["Expressed", "Not used", "Not used"]
    assert "Needs one more of key ideas 2 and 3." in one.text
    assert "missing" not in one.form.text.lower()
    one.press("expressed 2")
    assert pressed(one) == ["Expressed", "Not needed", "Expressed"]
    assert "missing" not in one.form.text.lower()
    assert answer_of("one", "air").score == 2
    one.press("unaddressed 0")
    assert answer_of("one", "air").score == 1


def test_a_student_is_told_the_next_mark_on_their_link_and_their_sheet(
    gases, sheet, assignment, teacher, client, page
):
    advice = "For 1 more point: Include any one of these: “nitrogen” or “argon”."
    links.give_links(assignment.course, teacher)
    assignments.set_released(assignment, True, teacher)
    token = assignment.course.students.get(key="one").link_token
    for reply in (
        client.get(f"/s/{token}/{assignment.pk}/"),
        page.get(f"/assignments/{assignment.pk}/feedback/"),
    ):
        assert advice in text_of(reply)
        assert "Missing" not in text_of(reply)
    assert "nitrogen Not needed" in sheet("two")
    assert "more point" not in sheet("two")


def test_insight_counts_a_choice_once_and_no_alternative_as_missing(gases, page, assignment):
    shown = Form(page, page.get(f"/assignments/{assignment.pk}/insight/"))
    assert [sign["aria-label"] for sign in shown.soup.select(".heat td span")] == [
        *("Expressed", "Not used", "Not used"),
        *("Expressed", "Not needed", "Expressed"),
    ]
    assert "Q1.1/2/3 Enough of: oxygen; nitrogen; argon 50% 1 of 2" in shown.text


def test_nothing_is_promised_for_a_typed_score_an_excused_answer_or_a_doubtful_one(graded, decide, sheet):
    decide("wrong", "expressed 0")
    assert "For 1 more point: Include “Bones are moved”." in sheet("wrong")
    decide("wrong", "save", score="0.5")
    decide("blank", "excuse")
    assert not any("more point" in sheet(student) for student in ("wrong", "blank", "doubtful"))


@pytest.mark.parametrize("references", [[], MUSCLES["references"]], ids=["no scheme", "a scheme"])
def test_nothing_is_promised_for_a_question_that_is_marked_by_hand(
    references, assignment, bank, hand_in, decide, sheet
):
    bank(MUSCLES | {"by_hand": True, "references": references})
    hand_in({"a": WRONG})
    decide("a", "accept")
    assert "0 out of 2" in sheet("a")
    assert not any(words in sheet("a") for words in ("more point", "Marked by hand"))


def test_a_score_typed_under_levels_is_told_the_next_descriptor(assignment, bank, hand_in, card, sheet):
    bank({"id": "revolt", "text": "Why did they revolt?", "points": 4, "references": [LEVELS]})
    hand_in({"a": "Taxes rose."}, "revolt")
    card("a", question="revolt").press("save", score="2")
    assert "For the next level, 3 to 4 points: Meet this description: “explains causes”." in sheet("a")


def test_a_question_keeps_its_number_on_every_page_and_its_id_in_a_file(
    assignment, bank, hand_in, teacher, page, sheet
):
    bank(AIR)
    hand_in({"a": RIGHT})
    hand_in({"a": "oxygen and argon"}, "air")
    assignments.set_dropped(assignment.items.first(), True, teacher)
    gradebook = Form(page, page.get(f"/assignments/{assignment.pk}/gradebook/")).soup
    [heading] = gradebook.select("thead button")
    assert heading.text == "Q2"
    assert AIR["text"] in gradebook.find(id=heading["popovertarget"]).text
    for tab in ("insight", "scheme", "edit", "answers"):
        assert "Q2 Name two gases" in text_of(page.get(f"/assignments/{assignment.pk}/{tab}/"))
    assert "Q2 Name two gases" in sheet("a")
    assert "section,air,total" in page.get(f"/assignments/{assignment.pk}/gradebook.csv").text
