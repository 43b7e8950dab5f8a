from random import Random

import pytest

from grader.assurance import AnswerGroup, Check, QuestionAnswers, Round, draw, estimate, next_rounds


def question(agreed=0, disagreed=0, answers=100, confidence=0.9, size=1):
    groups = [AnswerGroup(number, size, confidence) for number in range(answers // size)]
    checks = [Check(confidence, True)] * agreed + [Check(confidence, False)] * disagreed
    return QuestionAnswers(answers + len(checks), groups, checks)


def test_many_checks_outweigh_the_graders_confidence():
    found = estimate([question(agreed=140, disagreed=60, answers=1000, confidence=0.97)])
    assert found.likely == pytest.approx(300, rel=0.1)
    assert 330 < found.at_most < 400


def test_a_grader_that_claims_certainty_is_still_checked_and_can_be_wrong():
    certain = question(confidence=1.0)
    assert next_rounds([certain]) == [Round(at_random=4)]
    assert estimate([certain]).at_most > 0


def test_checks_on_other_questions_count_but_less_than_a_questions_own():
    alone = estimate([question()]).likely
    by_others = estimate([question(), question(agreed=20, answers=0)]).likely
    by_own = estimate([question(agreed=20)]).likely
    assert by_own < by_others < alone


def test_answers_that_err_together_widen_the_bound():
    apart, together = (estimate([question(agreed=30, size=size)]) for size in (1, 20))
    assert together.likely == pytest.approx(apart.likely)
    assert together.at_most > 1.5 * apart.at_most


def test_nothing_unreviewed_is_nothing_to_doubt():
    done = question(disagreed=5, answers=0)
    assert (estimate([done]).at_most, estimate([]).at_most) == (0, 0)
    assert not any(next_rounds([done]))


def test_a_poor_question_is_not_hidden_among_good_ones():
    good = [question(agreed=30, answers=1000, confidence=0.99)] * 3
    rounds = next_rounds([question(agreed=5, disagreed=3, answers=30), *good])
    assert [bool(wanted) for wanted in rounds] == [True, False, False, False]


def test_every_answer_is_as_likely_to_be_drawn_and_the_least_sure_are_by_marks_at_stake():
    groups = [
        AnswerGroup(0, 1, 0.7),
        AnswerGroup(1, 5, 0.9),
        AnswerGroup(2, 9, 0.99),
        AnswerGroup(3, 50, 0.5, is_queued=True),
    ]
    chance = Random(1)
    draws = [draw(QuestionAnswers(65, groups), Round(at_random=1, least_sure=1), chance) for _ in range(1000)]
    assert all(least_sure == [groups[1]] for _, least_sure in draws)
    assert sum(at_random == [groups[2]] for at_random, _ in draws) == pytest.approx(900, abs=30)


@pytest.mark.parametrize("overconfidence", [0.5, 1, 2])
def test_the_bound_holds_when_the_review_ends(overconfidence):
    """The grader errs that many times as often as it says."""
    chance = Random(0)
    held = 0
    for _ in range(20):
        questions = []
        for _ in range(3):
            groups = [AnswerGroup(number, 1, chance.uniform(0.85, 1)) for number in range(40)]
            questions.append(QuestionAnswers(50, groups))

        def errs(group):
            return chance.random() < overconfidence * (1 - group.confidence)

        while any(rounds := next_rounds(questions)):
            for asked, wanted in zip(questions, rounds, strict=True):
                at_random, least_sure = draw(asked, wanted, chance)
                asked.checks += [Check(group.confidence, not errs(group)) for group in at_random]
                asked.unreviewed = [
                    group for group in asked.unreviewed if group not in at_random + least_sure
                ]
        differing = sum(sum(map(errs, asked.unreviewed)) for asked in questions)
        held += differing <= estimate(questions).at_most
    assert held >= 18
