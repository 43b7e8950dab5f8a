"""Answers that say the same share a group. A negation, a number or a key term always keeps them apart."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine import grouping
from grader.engine.rubric import Question, Reference

PUDDLE = ("Why does the puddle get smaller?", "The sun heats the water so it evaporates.", 1)
CELLS = ("Explain how a cut in the skin heals.", "Skin cells divide to replace the damaged ones.", 1)
SPEED = ("Calculate the speed.", "12.5 (1) m/s (1)", 2)
GAS = ("Give the formula of carbon monoxide.", "CO", 1)
EXPANSION = ("Expand 2(x - 3).", "2x - 6", 1)
# A class is never just two answers, and these make the others look the more alike.
OTHERS = ["I like football.", "Ask my brother about that.", "Bananas are yellow and bent."]


@pytest.fixture(scope="module")
def groups_of(engine):
    def groups(asked, texts):
        text, scheme, points = asked
        question = engine.decompose(Question("q", text, (Reference(scheme),), points))
        answers = [grouping.AnswerToGroup(answer) for answer in [*texts, *OTHERS]]
        return grouping.group(engine.recogniser, question, answers)[: len(texts)]

    return groups


@pytest.mark.parametrize(
    ("asked", "one", "other"),
    [
        (PUDDLE, "The sun heats the water and it evaporates.", "the water evaporates as the sun heats it"),
        (PUDDLE, "It soaks into the ground.", "It all just soaks down into the ground I think"),
        (PUDDLE, "The water evaporates away.", "The water evaprates away"),
        (PUDDLE, "Two birds drank from it.", "2 birds came and drank from it."),
        (SPEED, "12.5 m/s", "The speed is 12.5 m/s."),
    ],
)
def test_the_same_in_other_words_is_one_group(groups_of, asked, one, other):
    assert groups_of(asked, [one, other]) == [0, 0]


@pytest.mark.parametrize(
    ("asked", "one", "other"),
    [
        (PUDDLE, "The water evaporates in the sun.", "The water does not evaporate in the sun."),
        (PUDDLE, "The water evaporates in the sun.", "The water doesnt evaporate in the sun."),
        (PUDDLE, "The water evaporates in the sun.", "The water never evaporates in the sun."),
        (PUDDLE, "It evaporates with the sun on it.", "It evaporates without the sun on it."),
        (PUDDLE, "It evaporates and does not freeze.", "It does not evaporate and freezes."),
        (PUDDLE, "The water boils at 100 degrees.", "The water boils at 10 degrees."),
        (PUDDLE, "The water evaporates in two days.", "The water evaporates in three days."),
        (PUDDLE, "The sun heats the water so it evaporates.", "The sun heats the water so it condenses."),
        (PUDDLE, "The sun heats the water so it evaporates.", "The sun heats the water."),
        (PUDDLE, "The temperature of the water increases.", "The temperature of the water decreases."),
        (PUDDLE, "The temperature of the water goes up.", "The temperature of the water goes down."),
        (PUDDLE, "The sun heats the water.", "The water heats the sun."),
        (CELLS, "Skin cells divide by mitosis.", "By meiosis, the cells of the skin can divide."),
        (CELLS, "The cells divide in the nucleus first.", "The cells divide in the cytoplasm first."),
        (CELLS, "Cell A divides and fills the cut.", "Cell B divides and fills the cut."),
        (CELLS, "I do", "Plasters"),
        (SPEED, "12.5 m/s", "125 m/s"),
        (SPEED, "12.5 m/s", "12.5 km/h"),
        (SPEED, "It is 12.5 metres per second", "It is 12.5 miles per second"),
        (GAS, "It is CO", "It is Co"),
        (EXPANSION, "2x - 6", "2x + 6"),
    ],
)
def test_a_negation_a_number_or_a_key_term_keeps_answers_apart(groups_of, asked, one, other):
    assert groups_of(asked, [one, other]) == [0, 1]


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "I think ", "Well ", "On a hot day "]),
            st.sampled_from(["the water does", "the water does not", "the water will never"]),
            st.sampled_from(["evaporate", "condense", "freeze"]),
            st.sampled_from(["", " in 2 days", " in 3 days"]),
        ),
        min_size=2,
        max_size=25,
    )
)
def test_no_chain_of_like_answers_joins_two_that_differ(groups_of, parts):
    texts = [f"{opening}{subject} {verb}{time}." for opening, subject, verb, time in parts]
    for (_, subject, *claim), first in zip(parts, groups_of(PUDDLE, texts), strict=True):
        _, first_subject, *first_claim = parts[first]
        assert claim == first_claim
        assert subject.endswith("does") == first_subject.endswith("does")


def test_a_class_larger_than_one_comparison_is_grouped_in_parts(groups_of, monkeypatch):
    monkeypatch.setattr(grouping, "MOST_COMPARED", 4)
    texts = [
        f"{opening} the water {verb}." for verb in ("evaporates", "freezes") for opening in ("So", "Then")
    ]
    assert groups_of(PUDDLE, texts * 2)[:4] == [0, 0, 2, 2]


def test_grouping_takes_the_parses_that_grading_made_for_the_same_question_only(engine):
    def asking(reference):
        return engine.decompose(Question("plants", "What do leaves do?", (Reference(reference),)))

    question, other = asking("Leaves use chlorophyll to trap light."), asking("Leaves lose water.")
    answers = ["They use chlorofyl.", "They trap light."]
    recogniser = engine.recogniser
    (graded,) = recogniser.run_modules(question, answers[:1], neural=False)

    parses = recogniser.parse_graded(question, answers)
    assert parses[0] is graded.answer
    assert parses == recogniser.parse_answers(question, answers)
    assert recogniser.parse_graded(other, answers)[0] is not graded.answer
