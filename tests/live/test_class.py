"""A class of 150 with 3 questions, reviewed by keyboard in Chromium."""

import json

from playwright.sync_api import expect

from benchmarks.scratch import answers_file
from tests.live.browsing import choose_file, follow, press, sign_up
from tests.live.product import CHECKOUT

STUDENTS, QUESTIONS = 150, 3
SECONDS_TO_A_CARD = 10  # What a teacher might take to read one. Nothing here is timed.


def clear_the_queue(tab):
    """Accepts every card, and says how many were flagged answers and how many spot checks."""
    flagged = checks = 0
    card = tab.locator("[data-response]")
    expect(card).to_be_visible()
    while card.count():
        shown = card.get_attribute("data-response")
        if tab.get_by_text("Why it came to you").count():
            flagged += 1
        else:
            checks += 1
        tab.keyboard.press("Enter")
        expect(tab.locator(f'[data-response="{shown}"]')).to_have_count(0)
    return flagged, checks


def test_a_class_has_twenty_minutes_of_flagged_cards_at_most_and_a_few_checks(tab, product, neural):
    samples = json.loads((CHECKOUT / "benchmarks/samples/questions.json").read_bytes())[:QUESTIONS]
    sign_up(tab, product.serve())
    follow(tab, "Questions")
    choose_file(
        tab,
        "File of questions",
        json.dumps([sample | {"id": f"q{at}"} for at, sample in enumerate(samples)]).encode(),
    )
    press(tab, "Upload questions")
    press(tab, "Import the questions")
    follow(tab, "Courses")
    tab.get_by_label("Course name").fill("Sample year")
    press(tab, "Add course")
    tab.get_by_label("Title").fill("Quiz")
    press(tab, "Add assignment")
    choose_file(tab, "File of answers", answers_file(STUDENTS, QUESTIONS))
    press(tab, "Upload answers")
    expect(tab.locator("#summary")).to_have_text("150 students, 3 written questions")
    press(tab, "Import and grade")
    expect(tab.get_by_role("heading", name="How much to review")).to_be_visible(timeout=600_000)
    press(tab, "Switch it off")  # So that nothing joins the queue unseen.

    follow(tab, "Start reviewing")
    flagged, checks = clear_the_queue(tab)
    expect(tab.locator("#assurance")).to_contain_text("from yours, at most")
    assert 0 < flagged * SECONDS_TO_A_CARD <= 20 * 60
    assert 0 < checks <= STUDENTS * QUESTIONS / 10

    follow(tab, "See what the class missed")
    expect(tab.locator(".heat tbody tr")).to_have_count(STUDENTS)
    follow(tab, "Export")
    expect(tab.get_by_role("heading", name="150 of 150 students get a grade out of 8")).to_be_visible()
    expect(tab.get_by_text("Every answer is in, and nothing is left to review.")).to_be_visible()
