import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.decompose.facets import propose_facets
from grader.engine.rubric import Facet, Point, Question, Reference
from grader.engine.text.spans import locate
from grader.errors import InputError


def propose(engine, question, reference, points=1):
    return engine.decompose(Question("q", question, (Reference(reference),), points)).references[0].facets


@pytest.mark.parametrize(
    ("question", "reference", "statements"),
    [
        (
            "What do roots do?",
            "Roots absorb water and hold the plant in the soil.",
            ["Roots absorb water.", "Roots hold the plant in the soil."],
        ),
        (
            "Why did the empire fall?",
            "The empire fell because its army ran out of money.",
            ["Its army ran out of money."],
        ),
        (
            "What do seeds need?",
            "Seeds need water, warmth and oxygen.",
            ["Seeds need water.", "Seeds need warmth.", "Seeds need oxygen."],
        ),
        ("What is it made of?", "It is made of iron or steel.", ["It is made of iron or steel."]),
    ],
)
def test_a_reference_is_cut_into_its_claims(engine, question, reference, statements):
    assert [facet.statement for facet in propose(engine, question, reference)] == statements


def test_a_one_word_reference_has_w1_alone(engine):
    (facet,) = propose(engine, "Why did the plant wilt?", "Drought.")
    assert (facet.w1, facet.w2) == ("Drought", "")


PARAGRAPH = (
    "Rivers erode their beds most where the water is fast. The Colorado, by the way, is a famous case. "
    "The load is carried downstream, for example as silt (you will have seen this on the field trip). "
    "Where the river slows, it deposits the load. Repeated floods build up a flood plain. "
    "We return to deltas next week."
)


def test_a_paragraph_becomes_about_as_many_points_as_marks_without_its_asides(engine):
    statements = [point.statement for point in propose(engine, "How do rivers shape the land?", PARAGRAPH, 4)]
    assert statements == [
        "Rivers erode their beds most where the water is fast.",
        "The load is carried downstream.",
        "Where the river slows, it deposits the load.",
        "Repeated floods build up a flood plain.",
    ]
    assert len(propose(engine, "How do rivers shape the land?", PARAGRAPH, 2)) <= 3


def test_a_sentence_is_cut_finer_for_more_marks(engine):
    sentence = "The wire heats up quickly, which breaks the circuit."
    assert [point.statement for point in propose(engine, "How does a fuse work?", sentence, 2)] == [
        "The wire heats up quickly.",
        "This breaks the circuit.",
    ]


pieces = [
    "Plants",
    "don't",
    "need",
    "5kg",
    "of",
    "two-thirds",
    "(",
    ")",
    "and",
    "CO₂",
    "100°C",
    "it's",
    ".",
    "so",
    "水",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(pieces), max_size=12), st.sampled_from([" ", "", "\n"]))
def test_proposed_facets_can_always_be_found_and_graded(engine, words, space):
    reference = space.join([*words, "x"])
    facets = propose_facets(*engine.recogniser.parser.parse(["Why?", reference]))
    assert facets
    for facet in facets:
        assert locate(facet, reference)[0] == (facet.w1_at, facet.w1_at + len(facet.w1))
    question = Question("q", "Why?", (Reference(reference, tuple(Point(**vars(facet)) for facet in facets)),))
    assert engine.grade(question, [reference], "baseline")[0].verdict == "correct"


def test_a_repeated_term_is_found_nearest_its_partner_unless_placed():
    reference = "Heat rises, and cold air takes in heat."
    assert locate(Facet("takes", "heat"), reference) == ((25, 30), (34, 38))
    assert locate(Facet("takes", "heat", w2_at=0), reference) == ((25, 30), (0, 4))


def test_part_of_a_word_is_not_a_term():
    with pytest.raises(InputError, match="“eat” is not a word of the reference"):
        locate(Facet("eat"), "Heat rises.")
