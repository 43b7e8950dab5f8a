from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.aggregate.mechanisms import label_facet
from grader.engine.reasons import Code
from grader.engine.recognise.modules.lexical import LexicalInference
from grader.engine.results import Label, Vote
from grader.engine.rubric import Facet, Point, Question, Reference
from grader.formats.reason_wording import sentence

MUSCLES = Question(
    "muscles",
    "What is the main job of muscles?",
    (
        Reference(
            "The main job of muscles is to move bones.", (Point("muscles", "move"), Point("move", "bones"))
        ),
    ),
    Decimal(2),
)


def grade(engine, answer, question=MUSCLES):
    return engine.grade(question, [answer], "majority")[0]


@pytest.mark.parametrize(
    ("mechanism", "accepted"),
    [
        ("baseline", "100 101 110 111"),
        ("baselex", "010 011 100 101 110 111"),
        ("basesyn", "001 011 100 101 110 111"),
        ("disjunction", "001 010 011 100 101 110 111"),
        ("majority", "011 100 101 110 111"),
    ],
)
def test_the_papers_mechanisms(mechanism, accepted):
    for pattern in product("01", repeat=3):
        votes = [
            Vote(module, Label.EXPRESSED if bit == "1" else Label.UNADDRESSED)
            for module, bit in zip(("exact", "lexical", "syntactic"), pattern, strict=True)
        ]
        assert (label_facet(Facet("x"), votes, mechanism).label is Label.EXPRESSED) == (
            "".join(pattern) in accepted
        )


def test_the_papers_example(engine):
    result = grade(engine, "Muscles generate movement in the body.")
    assert [facet.label for facet in result.facets] == ["expressed", "unaddressed"]
    assert (result.verdict, result.score) == ("partial", 1)


def test_an_answer_is_flagged_only_when_the_modules_disagree(engine):
    plain, reversed_roles = grade(engine, "Muscles move bones."), grade(engine, "The bones move the muscles.")
    assert not plain.flagged
    assert "may not be saying the same thing" in sentence(reversed_roles.reasons[0])
    assert plain.confidence > reversed_roles.confidence


def test_a_failed_module_sends_the_answer_to_review(engine, monkeypatch, caplog):
    def fail(self, answer, facets):
        raise ValueError(answer.text)

    monkeypatch.setattr(LexicalInference, "recognize", fail)
    result = grade(engine, "Muscles move bones.")
    assert (result.score, result.flagged) == (2, True)
    assert "failed" in sentence(result.reasons[0])
    assert "lexical" in caplog.text
    assert "bones" not in caplog.text


@pytest.mark.parametrize("answer", ["", "  \n\t"])
def test_a_blank_answer(engine, answer):
    result = grade(engine, answer)
    assert (result.verdict, result.score, result.flagged, len(result.facets)) == ("blank", 0, False, 2)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("move job bones muscles", Code.KEYWORD_LIST),
        ("Muscles move bones. " * 1100, Code.TOO_LONG),
    ],
    ids=["keywords", "too long"],
)
def test_answers_that_the_modules_cannot_judge_are_flagged(engine, answer, reason):
    assert reason in [given.code for given in grade(engine, answer).reasons]


def test_another_script_is_flagged_where_no_network_can_read_it(engine, monkeypatch):
    monkeypatch.setenv("GRADER_NEURAL", "off")
    assert Code.OTHER_SCRIPT in [given.code for given in grade(engine, "Мышцы двигают кости.").reasons]


def test_the_reference_that_fits_best_is_used(engine):
    question = Question(
        "q", "Name a use of rivers.", (Reference("They water crops."), Reference("Boats carry goods."))
    )
    assert [
        grade(engine, answer, question).reference for answer in ("To water crops", "boats carry goods")
    ] == [0, 1]


def test_a_partly_right_answer_is_graded_by_the_reference_that_gives_it_most(engine):
    references = (Reference("12 (1)\n30 (1)\n45 (1)"), Reference("12 (1)\n17 (1)\n45 (1)"))
    question = Question("q", "Calculate the three lengths.", references, 3)
    result = grade(engine, "12 and 17", question)
    assert (result.reference, result.score) == (1, 2)


def test_a_facet_without_a_statement_gets_one(engine):
    question = Question(
        "q", "Why?", (Reference("In spring the warm air melts the snow.", (Point("melts", "snow"),)),)
    )
    assert grade(engine, "x", question).facets[0].facet.statement == "The warm air melts the snow."


fragments = st.sampled_from(
    ["muscles", "move", "bones", "not", "they", " ", " ", "\n", ".", "<b>", "’s"]
) | st.text(st.characters(), max_size=4)


@settings(max_examples=80)
@given(st.lists(fragments, max_size=20).map("".join))
def test_any_text_is_graded_with_evidence_inside_it(engine, answer):
    for facet in grade(engine, answer).facets:
        assert bool(facet.evidence) == (facet.label is Label.EXPRESSED)
        for vote in facet.votes:
            assert vote.label is not None
            assert all(0 <= start < end <= len(answer) for start, end in vote.evidence)
