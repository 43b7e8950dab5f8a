import pytest

from grader.engine.rubric import Question, Reference

QUESTION = Question(
    "q", "What happens?", (Reference("The foxes eat the rabbits, and the population increases."),)
)


def duplicate_keys(engine, answers, question=QUESTION):
    return engine.duplicate_keys(question, answers, engine.grade(question, answers, "majority"))


def test_a_near_miss_of_an_exact_term_is_not_grouped_with_it(engine):
    question = Question("q", "Name the division that makes gametes.", (Reference("Meiosis"),))
    right, same, *others = duplicate_keys(engine, ["meiosis", "Meiosis.", "meitosis", "mitosis"], question)
    assert right == same
    assert right not in others


@pytest.mark.parametrize(
    "answers",
    [
        ("The foxes eat the rabbits.", "foxes eat rabbits", "Because the foxes eat the rabits!"),
        ("It doesn't increase.", "it does not increase"),
    ],
)
def test_answers_that_differ_only_in_form_share_a_group(engine, answers):
    assert len(set(duplicate_keys(engine, answers))) == 1


@pytest.mark.parametrize(
    "answers",
    [
        ("Foxes eat rabbits.", "Rabbits eat foxes.", "Foxes do not eat rabbits.", "Foxes never eat rabbits."),
        ("It is 15.", "It is 1.5.", "It is -15.", "It is 15%.", "It is 51.", "It is 1/5."),
        ("It increases.", "It decreases.", "It can increase.", "It can't increase."),
        ("No, foxes eat rabbits.", "No foxes eat rabbits."),
        ("x > 2", "x < 2", "CO", "Co"),
    ],
)
def test_a_negation_a_number_or_swapped_roles_never_do(engine, answers):
    assert len(set(duplicate_keys(engine, answers))) == len(answers)
