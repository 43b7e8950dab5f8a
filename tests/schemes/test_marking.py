"""Answers marked by schemes as they were typed, with the real engine."""

from dataclasses import replace

import pytest

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.neural.network import Network
from grader.engine.rubric import Kind, Question, Reference
from grader.formats.reason_wording import sentence


def question(text, scheme, points, **rules):
    return Question("q", text, (Reference(scheme),), points, **rules)


def marks(engine, asked, *answers):
    return [grade.score for grade in engine.grade(asked, answers)]


RUST = question(
    "Explain how paint stops a gate from rusting.",
    "• paint forms a barrier / covers the iron (1)\n• (so) water / oxygen cannot reach the iron (1)\n"
    "do not allow paint reacts with the iron\nignore it looks nicer",
    2,
)
SPEED = question("A car goes 90 m in 4 s. Calculate its speed.", "22.5 (1) m/s (1) allow 23", 2)


def test_points_earn_their_marks_and_guidance_earns_none(neural):
    answers = ["The paint covers the iron so oxygen cannot reach it.", "It makes a barrier."]
    assert marks(neural, RUST, *answers, "The paint reacts with the iron.", "It looks nicer.") == [2, 1, 0, 0]


def test_a_rejected_wording_loses_its_point_and_the_reason_says_so(neural):
    asked = question(
        "Why does the bread go stale?", "water is lost (1) do not accept water is boiled\nit gets hard (1)", 2
    )
    (grade,) = neural.grade(asked, ["Water is lost when it is boiled and the bread gets hard."])
    assert grade.score == 1
    assert sentence(grade.facets[0].reason) == "The scheme does not accept “Water is boiled”."


def test_a_right_and_a_wrong_answer_together_earn_nothing_for_that_point(neural):
    asked = question(
        "What happens to the gas when heated?", "its pressure increases (1)\nparticles move faster (1)", 2
    )
    answers = [
        f"Its pressure {change}. The particles move faster."
        for change in ("increases", "increases or decreases")
    ]
    assert marks(neural, asked, *answers) == [2, 1]


def test_a_near_miss_term_in_a_sentence_is_not_the_term(neural):
    asked = question("How are gametes made?", "cells divide by meiosis (1)\nin the ovaries (1)", 2)
    answers = [f"Cells divide by {term} in the ovaries." for term in ("meiosis", "mitosis")]
    assert marks(neural, asked, *answers) == [2, 1]


def test_exact_answers_need_no_neural_pass_and_give_a_reason(engine, monkeypatch):
    monkeypatch.setattr(Network, "__call__", lambda *_: 1 / 0)
    grades = engine.grade(SPEED, ["22.5 m/s", "90/4 = 23 metres per second", "22.5", "2.25 m/s"])
    assert [(grade.score, grade.flagged) for grade in grades] == [
        (2, False),
        (2, False),
        (1, False),
        (1, False),
    ]
    assert "10 times too small" in sentence(grades[3].facets[0].reason)


def test_one_question_can_mix_a_term_with_prose(neural):
    asked = question(
        "Name the gas and say why it is needed.", "oxygen (1)\nit is used to release energy (1)", 2
    )
    (grade,) = neural.grade(asked, ["Oxygen, because cells use it to release energy."])
    assert (grade.score, [point.kind for point in grade.best_reference.facets]) == (2, ["term", "prose"])


def test_a_right_result_earns_its_working(engine):
    asked = question("Work out the area of a 6 cm by 7 cm card.", "M1 6 × 7\nA1 42", 2)
    assert marks(engine, asked, "42", "6 x 7 = 48", "13") == [2, 1, 0]


def test_the_teacher_can_change_a_points_kind(engine):
    read = engine.decompose(question("What is the code?", "007", 1))
    (point,) = read.references[0].facets
    verbatim = replace(read.references[0], facets=(replace(point, kind=Kind.VERBATIM),))
    assert marks(engine, read, "7") == [1]
    assert marks(engine, replace(read, references=(verbatim,)), "7", "007") == [0, 1]


def test_an_answer_outside_an_open_list_is_never_a_confident_zero(engine):
    asked = question("Name a reptile.", "Any reptile, e.g. snake, lizard", 1)
    listed, unlisted, blank = engine.grade(asked, ["a snake", "tortoise", ""])
    assert (listed.score, listed.flagged, blank.flagged) == (1, False, False)
    assert Reason(Code.NOT_LISTED) in unlisted.reasons


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (replace(SPEED, by_hand=True), "marked by hand"),
        (Question("q", "Draw it.", (), 3, by_hand=True), "marked by hand"),
        (question(SPEED.text, "22.5 (1) m/s (1)\nSee the overlay", 2), "did not understand this line"),
        (
            question(
                "Discuss.", "Level 1 (1-2 marks): simple\nIndicative content:\n• it goes at 22.5 m/s", 2
            ),
            "levels",
        ),
    ],
)
def test_some_schemes_send_every_answer_to_the_teacher(engine, asked, reason):
    for grade in engine.grade(asked, ["22.5 m/s", "no idea"]):
        assert reason in sentence(grade.reasons[0])


def test_the_papers_mechanisms_mark_by_a_scheme_too(engine):
    grades = engine.grade(RUST, ["Paint forms a barrier.", "It looks nicer."], "majority")
    assert [grade.score for grade in grades] == [1, 0]


def test_corrections_survive_a_rewording_of_other_lines(engine):
    read = engine.decompose(
        question("Why?", "• ice melts (1)\n• seas rise (1)\n• it rains (1)\nSee the overlay", 2)
    )
    first, second, _ = read.references[0].facets
    corrected = replace(
        read.references[0],
        text="• winds blow (1)\n" + read.references[0].text.replace("melts (1)", "melts (1) allow ice thaws"),
        read_from=read.references[0].text,
        facets=(replace(first, alternatives=("glaciers shrink",)), replace(second, required=True)),
        unread=(),
    )
    (again,) = engine.decompose(replace(read, references=(corrected,))).references
    assert [point.wordings for point in again.facets] == [
        ("winds blow",),
        ("ice melts", "glaciers shrink", "ice thaws"),
        ("seas rise",),
    ]
    assert (again.facets[2].id, again.facets[2].required, again.unread) == (second.id, True, ())


def test_mending_a_points_spelling_keeps_its_corrections(engine):
    read = engine.decompose(question("Why?", "valves stop backflwo (1)\nwalls are thin (1)", 2))
    (reference,) = read.references
    facets = (replace(reference.facets[0], alternatives=("blood goes one way",)), reference.facets[1])
    mended = replace(
        reference, text=reference.text.replace("flwo", "flow"), read_from=reference.text, facets=facets
    )
    (again,) = engine.decompose(replace(read, references=(mended,))).references
    assert again.facets[0].wordings == ("valves stop backflow", "blood goes one way")


@pytest.mark.parametrize(("old", "new"), [("increases", "decreases"), ("by 10", "by 20"), ("can", "cannot")])
def test_a_small_change_of_meaning_is_no_mended_spelling(engine, old, new):
    text = "the rate of the reaction increases by 10 per cent, as the particles can move (1)\nit is hot (1)"
    read = engine.decompose(question("Why?", text, 2))
    (reference,) = read.references
    facets = (replace(reference.facets[0], statement="It gets quicker."), reference.facets[1])
    reworded = replace(reference, text=text.replace(old, new), read_from=text, facets=facets)
    (again,) = engine.decompose(replace(read, references=(reworded,))).references
    assert new in again.facets[0].statement


def test_a_hedge_loses_a_model_answers_point_too(neural):
    asked = question(
        "What happens to a heated gas?", "Its pressure increases, because the particles move faster.", 2
    )
    (grade,) = neural.grade(
        asked, ["Its pressure increases or decreases, because the particles move faster."]
    )
    assert grade.score == 1
