"""Marking by keyboard and clicking twice, in Chromium, against `serve`."""

import time

import pytest
from playwright.sync_api import expect

from tests.examples import MUSCLES, RIGHT, answers_file, questions_file
from tests.live.browsing import follow, press
from tests.live.product import Product
from tests.live.visitor import PASSWORD, Visitor

# They are not in English, so they always come to the teacher.
ANSWERS = {"a": "Мышцы двигают кости.", "b": "肌肉带动骨骼"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Product(tmp_path_factory.mktemp("marking"), GRADER_NEURAL="off")
    try:
        site.teacher = Visitor(site.url)
        site.teacher.sign_up(site.serve())
        yield site
    finally:
        site.stop()


@pytest.fixture
def logged_in(tab, site):
    cookies = site.teacher.session.cookies
    tab.context.add_cookies([{"name": one.name, "value": one.value, "url": site.url} for one in cookies])
    return tab


def hand_in(teacher, answers):
    teacher.new_assignment(questions_file(MUSCLES))
    teacher.post(
        f"{teacher.assignment}switch/", {"switch": "learns off"}
    )  # Or it remembers other tests' marks.
    teacher.upload(answers_file(answers))
    teacher.totals()


@pytest.fixture
def review(logged_in, site):
    """The first card of a new assignment."""
    hand_in(site.teacher, ANSWERS)
    logged_in.goto(f"{site.url}{site.teacher.assignment}review/")
    return logged_in


@pytest.fixture
def stored(site):
    """For each student, the teacher's score and the comment."""

    def read():
        rows = site.query(
            "SELECT s.key, d.score, r.comment FROM grader_response r "
            "JOIN grader_student s ON s.id = r.student_id JOIN grader_item i ON i.id = r.item_id "
            "LEFT JOIN grader_decision d ON d.id = r.decision_id "
            f"WHERE i.assignment_id = {site.teacher.assignment.split('/')[2]}"
        )
        return {student: (score, comment) for student, score, comment in rows}

    return read


@pytest.fixture
def screen(logged_in, site):
    """The question's screen for a new assignment, with two doubtful answers and a group of two right ones."""
    hand_in(site.teacher, ANSWERS | {"c": RIGHT, "d": "Muscles move all of your bones."})
    logged_in.goto(f"{site.url}{site.teacher.assignment}")
    follow(logged_in, "Mark by question")
    expect(logged_in.get_by_role("button", name="Confirm 2")).to_be_visible()
    return logged_in


def test_a_whole_question_is_marked_by_keyboard(screen, stored):
    def type_key(key, status):
        screen.keyboard.press(key)
        expect(screen.locator("#status")).to_contain_text(status)

    screen.keyboard.press("Enter")  # Nothing is outlined yet, so it only goes to the first doubtful group.
    expect(screen.locator(".group.doubtful").first).to_be_focused()
    first = "a" if ANSWERS["a"] in screen.locator(".group:focus").inner_text() else "b"
    second = "b" if first == "a" else "a"
    type_key("Enter", "1 to review. Confirmed 0 for 1 answer.")
    type_key("1", "None to review. Gave 1 to 1 answer.")
    screen.keyboard.type("nx")
    screen.keyboard.press("Escape")
    screen.keyboard.press("ArrowDown")
    screen.keyboard.type("p1.5")
    screen.locator("#comment").fill("Nearly. Which bones?")
    type_key("Enter", "Gave 1.5 to 1 answer. Added your comment to 1 answer.")
    expect(screen.locator("#comment")).to_have_value("")
    marks = {first: (0, ""), second: (1, ""), "c": (None, ""), "d": (1.5, "Nearly. Which bones?")}
    assert stored() == marks
    type_key("u", "taken back")
    assert stored() == marks | {"d": (None, "")}


def test_answers_are_moved_by_pointer_and_a_refused_mark_keeps_what_was_typed(screen, stored):
    for text in ANSWERS.values():
        screen.get_by_role("checkbox", name=text).check()
    screen.get_by_label("Mark", exact=True).fill("7")
    screen.locator("#comment").fill("In English, please.")
    press(screen, "Save")
    expect(screen.locator("#status")).to_contain_text("Not saved.")
    screen.get_by_label("Mark", exact=True).fill("")
    press(screen, "Move here")
    expect(screen.locator("#status")).to_contain_text("Gave 2 to 2 answers.")
    moved = (2, "In English, please.")
    assert stored() == {"a": moved, "b": moved, "c": (None, ""), "d": (None, "")}
    expect(screen.locator("[name=ticked]:checked")).to_have_count(0)


class SlowNetwork:
    """Each save takes 300 ms, and longer if the test has yet to let it through."""

    def __init__(self, tab):
        self.tab, self.held = tab, []
        tab.route("**/decide/", lambda route: self.held.append(route))

    def let_one_through(self):
        while not self.held:
            self.tab.evaluate("0")  # Playwright delivers routes only during its own calls.
        time.sleep(0.3)
        token = self.tab.locator("#card [name=csrfmiddlewaretoken]").first.input_value()
        self.held.pop(0).continue_()
        expect(self.tab.locator(f'#card [value="{token}"]')).to_have_count(0)


def who(tab):
    text = tab.locator("#answer").inner_text()
    return next(student for student, answer in ANSWERS.items() if answer == text)


def test_new_points_replace_the_earlier_ones(review, stored):
    first, address = who(review), review.url
    review.keyboard.type("p1\n")
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    review.goto(address)
    expect(review.locator("#own-score")).to_have_value("1")
    review.keyboard.type("p0.5\n")
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    assert stored()[first] == (0.5, "")


def test_a_typed_comment_outlasts_every_key_and_gives_no_mark(review, stored):
    first = who(review)
    for word, key, shown in (("One", "h", "Show names"), (" two", "u", "nothing of yours to undo")):
        review.keyboard.type(f"c{word}")
        review.keyboard.press("Escape")
        review.keyboard.press(key)
        expect(review.locator("#card").get_by_text(shown)).to_be_visible()
    review.keyboard.type("eeh")
    expect(review.get_by_role("button", name="Hide names")).to_be_visible()
    review.keyboard.type("c three")
    review.keyboard.press("Escape")
    review.keyboard.press("s")
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    assert stored()[first] == (None, "One two three")


def test_selected_words_change_the_scheme_and_a_typed_comment_stays(review, stored):
    first, address = who(review), review.url
    review.keyboard.type("cNearly.")
    review.keyboard.press("Escape")
    review.locator("#answer").select_text()
    expect(review.get_by_role("button", name="Accept for 2")).to_be_visible()
    for key in ("Tab", "ArrowDown", "Enter"):
        review.keyboard.press(key)
    expect(review.get_by_text("This answer would go from 0 to 1.")).to_be_visible()
    press(review, "Apply the change")
    expect(review.locator("#score")).to_have_text("1")
    assert review.url == address
    assert stored()[first] == (None, "Nearly.")


def test_a_comment_typed_ahead_goes_to_the_next_cards_box_and_presses_nothing(review, stored):
    first = who(review)
    network = SlowNetwork(review)
    review.keyboard.type("1\ncSee m")
    network.let_one_through()  # The flip.
    network.let_one_through()  # Enter.
    second = who(review)
    review.keyboard.type("e: use 1 or 2")
    expect(review.locator("#comment")).to_have_value("See me: use 1 or 2")
    assert (stored()[first][1], stored()[second], network.held) == ("", (None, ""), [])

    review.keyboard.type("\ncThere is no next c")
    network.let_one_through()
    review.keyboard.type("ard, but no undo")
    expect(review.locator("#ahead-comment")).to_have_value("There is no next card, but no undo")
    expect(review.locator("#ahead")).not_to_contain_class("unseen")
    assert (stored()[second][1], network.held) == ("See me: use 1 or 2", [])


def test_a_save_whose_reply_was_lost_can_be_sent_again(review, stored):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    first = who(review)
    review.route("**/decide/", lose_the_reply, times=1)
    review.keyboard.type("p1\n")
    expect(review.get_by_text("That was not saved.")).to_be_visible()
    review.keyboard.press("Enter")
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    assert sorted(stored().values(), key=str) == [(1, ""), (None, "")]


def test_what_was_typed_is_saved_after_logging_in_again_in_another_tab(review, site, stored):
    first = who(review)
    review.context.clear_cookies(name="grader_session")
    review.keyboard.type("cGood try\n")
    expect(review.get_by_text("You have been logged out.")).to_be_visible()
    with review.expect_popup() as opened:
        review.evaluate("window.open('/login/')")
    opened.value.get_by_label("Username").fill("sample")
    opened.value.get_by_label("Password").fill(PASSWORD)
    press(opened.value, "Log in")
    expect(opened.value.get_by_role("button", name="Log out")).to_be_visible()
    press(review, "Accept and next")
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    assert stored()[first][1] == "Good try"


def test_the_second_click_of_two_does_not_accept_the_next_answer(review, stored):
    first = who(review)
    accept = review.get_by_role("button", name="Accept and next")
    accept.click()
    expect(review.locator("#answer")).not_to_have_text(ANSWERS[first])
    second = who(review)
    accept.hover()
    review.mouse.down(click_count=2)
    review.mouse.up(click_count=2)
    review.keyboard.press("s")
    expect(review.get_by_role("heading", name="You skipped 1 answer")).to_be_visible()
    assert stored()[second] == (None, "")


def test_a_double_click_and_a_reload_make_one_token(logged_in, site):
    logged_in.goto(f"{site.url}/account/")
    logged_in.get_by_label("What the token is for").fill("Sample script")
    logged_in.get_by_role("button", name="Make a token").dblclick()
    expect(logged_in.get_by_label("The new token")).to_be_visible()
    logged_in.reload()
    expect(logged_in.get_by_text("only the first one counted")).to_be_visible()
    assert site.query("SELECT name FROM grader_apitoken") == [("Sample script",)]
