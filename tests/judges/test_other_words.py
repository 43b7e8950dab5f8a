"""The network's second look at a term that the rules did not find."""

from unittest.mock import Mock

import pytest

from grader.engine.rubric import Question, Reference


def grade(engine, text, term, answer):
    return engine.grade(Question("q", text, (Reference(term),), 1), [answer])[0]


@pytest.mark.parametrize(
    ("text", "term", "answer"),
    [
        ("What was a king of ancient Egypt called?", "pharaoh", "fairo"),
        ("Which war ended in 1918?", "World War One", "the great war"),
        ("Which force slows a sliding box?", "friction", "the rubbing of the box on the floor"),
    ],
)
def test_a_term_in_other_words_is_never_a_confident_zero(neural, text, term, answer):
    result = grade(neural, text, term, answer)
    assert result.score == 1 or result.flagged


def test_an_answer_is_parsed_once_for_all_the_terms_of_a_scheme(neural, monkeypatch):
    parse_answers = Mock(wraps=neural.recogniser.parse_answers)
    monkeypatch.setattr(neural.recogniser, "parse_answers", parse_answers)
    question = Question("q", "Name two noble gases.", (Reference("neon (1)\nargon (1)"),), 2)
    neural.grade(question, ["salt"])
    parse_answers.assert_called_once()


def test_another_real_term_earns_nothing(neural):
    assert grade(neural, "What is the capital of Slovenia?", "Ljubljana", "Bratislava").score == 0


def test_what_only_the_network_credits_comes_to_the_teacher(neural):
    result = grade(neural, "Who led the Long March?", "Mao Zedong", "chiang kai shek")
    assert result.score == 0 or result.flagged


def test_a_term_that_is_said_to_be_absent_earns_nothing(neural):
    assert grade(neural, "What is Othello's flaw?", "jealousy", "he has no jealousy").score == 0


def test_a_remark_after_a_term_is_not_a_second_term_to_give(neural):
    result = grade(neural, "What carries water up a stem?", "Xylem, using transpiration.", "the xylem")
    assert result.score == 1 or result.flagged


@pytest.mark.parametrize(
    ("text", "term", "answer"),
    [
        ("Which force slows a sliding box?", "friction", "gravity"),
        ("Which kind of cell division makes gametes?", "meiosis", "Mitosis"),
        ("Name the alkene with two carbon atoms.", "ethene", "ethyne"),
    ],
)
def test_a_plainly_wrong_term_needs_no_review(neural, text, term, answer):
    result = grade(neural, text, term, answer)
    assert (result.score, result.flagged) == (0, False)
