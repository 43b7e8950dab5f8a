"""The assurance benchmark has no database, so it must be kept in step with the app."""

from decimal import Decimal
from random import Random

import pytest

from benchmarks.assurance import corpora
from benchmarks.assurance.__main__ import simulate
from benchmarks.assurance.classroom import Pile, Teacher
from grader.models import Status
from grader.services.work.learning import NOTICEABLE
from tests.examples import HALF, RIGHT, WRONG

MARKS = {RIGHT: 2, WRONG: 0, HALF: 2, "Muscles make movement in the body.": 2, "They pull on bones.": 2}


@pytest.fixture
def question(assignment, hand_in, neural):
    hand_in({f"s{number}": text for number, text in enumerate(MARKS)})
    marked = [(text, Decimal(mark)) for text, mark in MARKS.items()]
    return corpora.grade(neural, assignment.items.get().rubric.to_engine(), marked)


def test_the_simulation_learns_as_a_worker_does_and_ends_as_the_app_would(question, assignment, decide, work):
    pile = Pile(question, len(MARKS), Teacher.CORPUS, Random(0))
    cards = {card.answer.text: card for card in pile.cards}
    pile.review(cards.pop(HALF))
    pile.learn()
    decide("s2", "accept", score="2")
    work()
    responses = assignment.items.get().responses.with_status().filter(decision=None)
    assert any(card.confidence != card.answer.grade.confidence for card in cards.values())
    for response in responses:
        card = cards[response.text]
        assert (card.score, card.is_flagged) == (response.score, response.status == Status.FLAGGED)
        assert card.confidence == pytest.approx(response.rank, abs=NOTICEABLE)

    figures = simulate([question], len(MARKS), Teacher.CORPUS, runs=2, seed=0)
    assert figures["reviewed"] >= 3 / len(MARKS)
    assert figures == simulate([question], len(MARKS), Teacher.CORPUS, runs=2, seed=0)
