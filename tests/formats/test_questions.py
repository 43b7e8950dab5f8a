import contextlib
import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.rubric import (
    MECHANISMS,
    Group,
    Kind,
    Misconception,
    Point,
    Question,
    Reference,
    Scoring,
    Wording,
)
from grader.errors import InputError
from grader.formats.questions import read_questions, write_questions
from tests.examples import MUSCLES, questions_file


def with_facet(**facet):
    return MUSCLES | {"references": [{"text": "Muscles move bones.", "facets": [facet]}]}


def test_points_and_weights_default_to_one():
    (question,) = read_questions(b'[{"id": 7, "text": "Gas?", "references": [{"text": "Oxygen"}]}]')
    assert question == Question("7", "Gas?", (Reference("Oxygen"),), Decimal(1))
    assert read_questions(questions_file())[0].references[0].facets[0].weight == 1


def test_a_facet_keeps_its_id_wherever_it_stands():
    reference = MUSCLES["references"][0]
    turned = MUSCLES | {"references": [reference | {"facets": reference["facets"][::-1]}]}
    first, second = (read_questions(questions_file(one))[0].references[0].facets for one in (MUSCLES, turned))
    assert first == second[::-1]
    assert first[0].id != first[1].id


def test_a_whole_number_may_have_a_decimal_point():
    assert read_questions(questions_file(MUSCLES | {"needed": 2.0}))[0].needed == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_any_usual_encoding_reads_the_same(encoding):
    text = json.dumps([MUSCLES | {"text": "Café?"}], ensure_ascii=False)
    assert read_questions(text.encode(encoding))[0].text == "Café?"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"[{", "line 1, column 3"),
        (b"[" * 100_000, "nested"),
        (b"[]", "expected a list of questions"),
        (questions_file(MUSCLES, MUSCLES), "question 2 .* same id"),
        (questions_file(MUSCLES | {"points": 0}), "“points” must be a number from 0.01"),
        (questions_file(MUSCLES | {"points": "NaN"}), "“points” must be a number from 0.01"),
        (b'[{"id": "a", "text": "Why?"}]', "“references” is missing"),
        (questions_file(MUSCLES | {"needed": 1.5}), "“needed” must be a whole number"),
        (questions_file(with_facet(w1="move", depends_on=["x"])), "facet 1: no other facet has the id “x”"),
        (questions_file(with_facet(statement="7", kind="sum")), "facet 1: “kind” must be one of prose, term"),
        (
            questions_file(with_facet(w1="muscles", w2="bone")),
            r"question 1 \(“muscles”\), reference 1, facet 1: “bone” is not a word of the reference",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_the_place_and_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_questions(data)


AMOUNTS = st.decimals("0.01", 1000, places=2)
TEXTS = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=30).map(str.strip)


@st.composite
def references(draw):
    words = draw(st.lists(st.text("abcé北", min_size=1, max_size=5), min_size=1, max_size=6))
    terms, offsets = st.sampled_from(words), st.none() | st.integers(0, 9)
    wordings = st.lists(st.builds(Wording, TEXTS.filter(bool), st.just("") | terms), max_size=2).map(tuple)
    texts = st.lists(TEXTS.filter(bool), max_size=2).map(tuple)
    point = st.builds(
        Point,
        *(terms, st.just("") | terms, TEXTS, offsets, offsets),
        kind=st.sampled_from(Kind),
        weight=AMOUNTS,
        required=st.booleans(),
        accepted=wordings,
        alternatives=texts,
        rejects=texts,
        group=st.sampled_from(["", "g"]),
        span=st.none() | st.just((0, 1)),
    )
    return Reference(
        " ".join(words),
        tuple(draw(st.lists(point, max_size=3))),
        in_marks=draw(st.booleans()),
        groups=(Group("g", draw(st.none() | st.integers(1, 3)), draw(st.none() | AMOUNTS)),),
        ignored=draw(texts),
        unread=draw(texts),
    )


COSTS = st.decimals(0, 1000, places=2)
QUESTIONS = st.builds(
    Question,
    id=TEXTS.filter(bool),
    text=TEXTS.filter(bool),
    references=st.lists(references(), max_size=2).map(tuple),
    points=AMOUNTS,
    scoring=st.sampled_from(Scoring),
    mechanism=st.sampled_from(["", *MECHANISMS]),
    needed=st.integers(1, 20),
    contradiction_cost=COSTS,
    rounding=st.none() | AMOUNTS,
    misconceptions=st.lists(st.builds(Misconception, st.just("Bones push."), TEXTS, COSTS), max_size=2).map(
        tuple
    ),
)


@settings(max_examples=60)
@given(QUESTIONS)
def test_a_written_question_is_read_back_unchanged(question):
    assert read_questions(write_questions([question]).encode()) == [question]


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["", "move"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["text", "facets", "w1", "w2", "weight", "w1_at"]), inner)
    ),
)


@given(st.sampled_from(["id", "text", "points", "references", "scoring"]), JSON)
def test_any_json_gives_questions_or_a_message(field, value):
    with contextlib.suppress(InputError):
        assert read_questions(questions_file(MUSCLES | {field: value}))[0].text
