"""A new teacher's first twenty minutes, in Chromium, against `serve` and its real worker."""

import csv
import json

from playwright.sync_api import expect

from tests.examples import DOUBTFUL, MUSCLES, RIGHT, SAMPLES, WRONG, table
from tests.live.browsing import choose_file, follow, press, sign_up
from tests.live.product import CHECKOUT

# The last three are not in English, so they always come to the teacher.
ANSWERS = {
    "s1": RIGHT,
    "s2": WRONG,
    "s3": "",
    "s4": DOUBTFUL,
    "s5": DOUBTFUL + "!",
    "s6": "Мышцы двигают кости 💪",
}


def add_an_assignment(tab):
    tab.get_by_label("Course name").fill("Biology")
    press(tab, "Add course")
    tab.get_by_label("Title").fill("Quiz 1")
    press(tab, "Add assignment")


def upload_a_quiz(tab):
    add_an_assignment(tab)
    choose_file(tab, "File of answers", table([("Student ID", MUSCLES["text"]), *ANSWERS.items()]).encode())
    press(tab, "Upload answers")
    expect(tab.locator("#summary")).to_have_text("6 students, 1 written question")
    press(tab, "Import and grade")


def write_the_rubric(tab):
    follow(tab, "Scheme")
    follow(tab, "Edit question 1")
    tab.get_by_label("Mark scheme or model answer").fill("The main job of muscles is to move bones.")
    tab.get_by_label("Points", exact=True).fill("2")
    for number, words in enumerate([("muscles", "move"), ("move", "bones")], 1):
        press(tab, "Add a key idea")
        press(tab, f"Choose its words for key idea {number}")
        for word in words:
            tab.locator(".words label", has_text=word).click()
        press(tab, "Done")
        expect(tab.get_by_label("Mark scheme or model answer")).to_be_visible()
    tab.get_by_label("Try an answer").fill(RIGHT)
    expect(tab.locator("#trial .score")).to_contain_text("2 out of 2")
    tab.get_by_label("Points", exact=True).fill("4")
    expect(tab.locator("#trial .score")).to_contain_text("4 out of 4")
    expect(tab.locator("#class-answers li", has_text=RIGHT).first).to_contain_text("→ 4")
    expect(tab.get_by_label("Try an answer")).to_have_value(RIGHT)
    expect(tab.get_by_label("Points", exact=True)).to_be_focused()
    press(tab, "Save")
    follow(tab, "Go on to the marks")
    expect(tab.get_by_role("heading", name="3 answers need your eye")).to_be_visible()


def review_by_keyboard(tab):
    """Returns the scores that the teacher gave."""
    keys = tab.keyboard
    score = tab.locator("#score")
    given = {}

    def on_the_card():
        grouped = tab.locator("#group li").count()
        return ["s4", "s5"] if grouped else [tab.locator("#who").inner_text()]

    follow(tab, "Start reviewing")
    expect(score).to_be_visible()
    keys.press("?")
    expect(tab.get_by_role("dialog")).to_contain_text("Undo your last mark")
    keys.press("Escape")
    first = on_the_card()
    labels = tab.locator("[name=label]").evaluate_all("all => all.map(input => input.value)")
    for number, label in enumerate(labels, 1):  # With no pause, as a fast typist would.
        keys.type(str(number) * (2 if label == "expressed" else 1))
    keys.type("2cSee me")
    expect(tab.locator(".history li")).to_have_count(labels.count("expressed") + 4)
    expect(score).to_have_text("2")
    keys.press("Enter")
    given |= dict.fromkeys(first, "2")
    expect(tab.locator(".history")).to_have_count(0)

    second = on_the_card()
    tab.context.set_offline(True)
    keys.press("Enter")
    expect(tab.get_by_text("That was not saved.")).to_be_visible()
    tab.context.set_offline(False)
    keys.press("Enter")
    expect(tab.get_by_text("Drawn at random")).to_be_visible()
    keys.press("u")
    expect(tab.get_by_text("Your last mark is taken back.")).to_be_visible()
    keys.type("p0,5\n")
    for left in (2, 1):  # The spot checks.
        expect(tab.get_by_text("Drawn at random")).to_be_visible()
        expect(tab.locator("#left")).to_contain_text(f"{left} left")
        keys.press("Enter")
    expect(tab.get_by_role("heading", name="Nothing is left to review")).to_be_visible()
    return given | dict.fromkeys(second, "0.5"), first[0]


def test_a_mixed_quiz_is_marked_by_pasted_schemes_without_touching_a_key_idea(tab, product):
    sign_up(tab, product.serve())
    add_an_assignment(tab)
    choose_file(tab, "File of answers", (SAMPLES / "mixed-quiz.csv").read_bytes())
    press(tab, "Upload answers")
    press(tab, "Import and grade")
    follow(tab, "Paste the mark scheme")
    for question in json.loads((CHECKOUT / "grader/samples/questions.json").read_bytes()):
        tab.get_by_label(question["text"]).fill(question["references"][0])
    press(tab, "Save and grade")
    expect(tab.get_by_text("A unit", exact=True)).to_be_visible()
    follow(tab, "Go on to the marks")
    follow(tab, "Start reviewing")
    card = tab.locator("form.review")
    expect(card).to_be_visible()
    while card.count():
        shown = card.get_attribute("data-response")
        tab.keyboard.press("Enter")
        expect(tab.locator(f'[data-response="{shown}"]')).to_have_count(0)
    follow(tab, "Export")
    expect(tab.get_by_role("heading", name="25 of 25 students get a grade out of 9")).to_be_visible()
    with tab.expect_download() as download:
        follow(tab, "Scores CSV")
    with download.value.path().open(encoding="utf-8-sig") as file:
        totals = {
            row["name"]: float(row["total"]) - float(row["auto-marked"]) for row in csv.DictReader(file)
        }
    suggested = product.query(
        "SELECT student.name, sum(suggestion.score) FROM grader_response response "
        "JOIN grader_student student ON student.id = response.student_id "
        "JOIN grader_suggestion suggestion ON suggestion.id = response.suggestion_id GROUP BY student.name"
    )
    assert totals == dict(suggested)
    assert totals["Sample 01"] > totals["Sample 20"]  # One has every answer right, and one none.


def test_from_an_export_to_grades_and_feedback(tab, product):
    product.environment["GRADER_NEURAL"] = "off"  # The rules are certain of RIGHT and WRONG.
    sign_up(tab, product.serve())
    upload_a_quiz(tab)
    write_the_rubric(tab)
    press(tab, "Switch it off")
    given, commented = review_by_keyboard(tab)

    follow(tab, "Settings")
    press(tab, "Grade again")
    expect(tab.get_by_role("heading", name="All 6 answers are marked")).to_be_visible()
    follow(tab, "Export the grades")
    with tab.expect_download() as download:
        press(tab, "Download for Canvas")
    with download.value.path().open(encoding="utf-8-sig") as file:
        totals = {row["SIS User ID"]: row["Quiz 1"] for row in list(csv.DictReader(file))[1:]}
    assert totals == {"s1": "4", "s2": "0", "s3": "0"} | given

    follow(tab, "Share")
    press(tab, "Release the grades")
    follow(tab, "Make and hand out links")
    press(tab, "Make the missing links")
    link = tab.locator(".slips li", has=tab.get_by_text(commented, exact=True)).locator("code").inner_text()
    press(tab, "Log out")
    tab.goto(link)
    follow(tab, "Quiz 1")
    expect(tab.locator(".part")).to_contain_text("Teacher's comment: See me")
    assert "muscles move" not in product.log.read_text()
