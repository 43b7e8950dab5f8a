"""A class of 150 with 3 questions, reviewed by keyboard in Chromium."""

import json

from playwright.sync_api import expect

from benchmarks.scratch import answers_file
from grader.engine.results import Caution
from tests.live.browsing import choose_file, follow, press, sign_up
from tests.live.product import CHECKOUT

STUDENTS = 150
QUESTIONS = 3


def clear_the_queue(tab):
    """Accepts every card, and returns the ids of their responses."""
    accepted = []
    card = tab.locator("[data-response]")
    expect(card).to_be_visible()
    while card.count():
        shown = card.get_attribute("data-response")
        accepted.append(int(shown))
        tab.keyboard.press("Enter")
        expect(tab.locator(f'[data-response="{shown}"]')).to_have_count(0)
    return accepted


def ids(product, condition):
    rows = product.query(
        "SELECT response.id FROM grader_response response "
        f"JOIN grader_suggestion suggestion ON suggestion.id = response.suggestion_id WHERE {condition}"
    )
    return {row[0] for row in rows}


def test_a_review_covers_every_flagged_answer_once_and_ends_on_spot_checks(tab, product, neural):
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

    flagged = ids(product, f"suggestion.caution <= {Caution.STANDARD.value}")
    follow(tab, "Review")
    cards = clear_the_queue(tab)
    assert len(cards) == len(set(cards))
    assert set(cards) - flagged, "There was no spot check."
    decided = ids(product, "response.decision_id IS NOT NULL")
    assert decided >= flagged | set(cards)
    assert ids(product, "response.decision_id IS NULL"), "The review went through every answer."
    expect(tab.get_by_role("heading", name="Nothing is left to review")).to_be_visible()
    expect(tab.locator("#assurance")).to_contain_text("from yours, at most")

    follow(tab, "See what the class missed")
    expect(tab.locator(".heat tbody tr")).to_have_count(STUDENTS)
    follow(tab, "Export")
    expect(tab.get_by_role("heading", name="150 of 150 students get a grade out of 8")).to_be_visible()
    expect(tab.get_by_text("Every answer is in, and nothing is left to review.")).to_be_visible()
