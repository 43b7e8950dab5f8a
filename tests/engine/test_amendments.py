"""Words that a teacher accepts, rejects or adds from an answer, graded by the real engine and its network."""

from dataclasses import replace
from decimal import Decimal

import pytest

from grader.engine.aggregate import learning, scoring
from grader.engine.results import Label
from grader.engine.rubric import Point, Question, Reference, Scoring
from grader.engine.text.phrases import places_of, tokens_of
from grader.formats.questions import read_questions, write_questions
from grader.formats.reason_wording import sentences
from grader.services.amending.amendments import Action, Amendment, amended
from grader.services.scheme_scaling import scaled_question
from grader.services.work.rescoring import Rescorer

ALVEOLI = (
    "Give two ways in which alveoli are adapted for gas exchange.",
    "any two from:\n• large surface area\n• thin walls\n• blood supply",
)
ICE = ("Why does ice float?", "Ice is less dense than water, because its molecules are held further apart.")


def read(engine, text, scheme, points=2):
    return engine.decompose(Question("q", text, (Reference(scheme),), points=Decimal(points)))


def change(question, action, words, number=0):
    reference = question.references[0]
    point_id = reference.facets[number - 1].id if number else ""
    return amended(question, reference, Amendment(words, Action(action), point_id))


def scores(engine, question, answers):
    return [grade.score for grade in engine.grade(question, answers)]


@pytest.mark.parametrize(
    ("words", "answer", "counts"),
    [
        ("moves the bones", "They MOVE  bones!", True),
        ("well-known", "It is well known", True),
        ("12.6", "It is 12.60 m", True),
        ("floats", "It does not sink because it floats", True),
        ("floats", "It not only floats", True),
        ("is heavier", "No it is heavier", True),
        ("does not sink", "It doesnt sink", False),
        ("not sink", "It doesn't sink", True),
        ("floats", "I don't think that it floats", False),
        ("nucleus", "The nucleus is not the place", False),
        ("fox eats hare", "The hare eats the fox", False),
        ("5", "-5, 15, 5.5 or 5/8", False),
        ("CO", "Co", False),
    ],
)
def test_words_count_as_they_stand_unless_denied(words, answer, counts):
    places = places_of(tokens_of(words), tokens_of(answer))
    assert any(not place.is_denied for place in places) == counts


@pytest.mark.parametrize("asked", [ALVEOLI, ICE], ids=["scheme", "model answer"])
def test_accepted_words_earn_the_point_and_nobody_else_moves(neural, asked):
    question = read(neural, *asked)
    others = ["They are pink.", "It has thin walls and is less dense."]
    answers = [
        "It is like a spongy cake.",
        "Its like a spongey cake",
        "It is not like a spongy cake.",
        *others,
    ]
    grades = neural.grade(change(question, "accept", "like a spongy cake", 1), answers)
    earned = [grade.facets[0].label is Label.EXPRESSED for grade in grades[:3]]
    assert earned == [True, True, False]
    assert sentences([grades[0].facets[0].reason]) == ("The scheme accepts “like a spongy cake”.",)
    assert grades[0].facets[0].evidence == ((6, 24),)
    for grade, before in zip(grades[3:], neural.grade(question, others), strict=True):
        assert (grade.facets, grade.confidence) == (before.facets, before.confidence)


def test_a_denial_of_accepted_words_earns_nothing_even_where_the_network_misses_it(neural):
    question = change(read(neural, *ICE), "accept", "lighter for its size", 1)
    assert scores(neural, question, ["It is lighter for its size", "Ice is not lighter for its size"]) == [
        1,
        0,
    ]


def test_rejected_words_lose_one_point_or_all(neural):
    question = read(neural, *ICE)
    answers = ["Ice is less dense, and its molecules are further apart thanks to magic.", ICE[1]]
    assert scores(neural, question, answers) == [2, 2]
    assert scores(neural, change(question, "reject", "magic", 2), answers) == [1, 2]
    rejected = change(question, "reject", "magic")
    assert scores(neural, rejected, answers) == [0, 2]
    assert scores(neural, change(rejected, "accept", "magic", 2), answers) == [2, 2]


@pytest.mark.parametrize(
    ("text", "scheme", "action", "words", "expected"),
    [
        (
            "Name the organelle.",
            "mitochondria",
            "accept",
            "powerhouse",
            {"Powerhouses": 1, "not the powerhouse": 0},
        ),
        (
            "Name the organelle.",
            "mitochondria",
            "reject",
            "mitocondria",
            {"mitocondria": 0, "mitochondria": 1},
        ),
        ("Name the chamber.", "left ventricle", "reject", "ventricle", {"ventricle": 0, "left ventricle": 1}),
        (
            "Calculate the speed.",
            "12.5 m/s",
            "accept",
            "12.6",
            {"12.60 m/s": 1, "12.6 x 2 = 25.2": 0, "not 12.6": 0},
        ),
        ("Calculate the speed.", "12.5 m/s ± 0.2", "reject", "12.6", {"12.6 m/s": 0, "12.4 m/s": 1}),
        ("Calculate the speed. Give the unit.", "12.5 m/s", "accept", "12.5", {"12.5": 1, "112.5": 0}),
        ("Give the formula of water.", "H2O", "accept", "h2o", {"h2o": 1, "H2O2": 0}),
    ],
)
def test_exact_answers_are_amended_too(neural, text, scheme, action, words, expected):
    question = change(read(neural, text, scheme, points=1), action, words, 1)
    assert scores(neural, question, list(expected)) == list(expected.values())


def test_accepted_words_among_other_guesses_come_to_the_teacher(neural):
    question = change(read(neural, "Name the organelle.", "mitochondria", 1), "accept", "powerhouse", 1)
    grades = neural.grade(question, ["the powerhouse", "nucleus or powerhouse", "nucleus, powerhouse"])
    assert [grade.flagged for grade in grades] == [False, True, True]


@pytest.mark.parametrize("asked", [ALVEOLI, ICE], ids=["scheme", "model answer"])
def test_a_new_point_is_another_way_to_the_same_maximum(neural, asked):
    question = read(neural, *asked)
    full = "Large surface area and thin walls." if asked is ALVEOLI else ICE[1]
    answers = [
        "It has a wet lining.",
        "The lining is wet.",
        "It is cold.",
        full,
        f"{full} It has a wet lining.",
    ]
    assert scores(neural, question, answers) == [0, 0, 0, 2, 2]
    question = change(question, "add", "wet lining")
    assert scores(neural, question, answers) == [1, 1, 0, 2, 2]
    assert neural.grade(question, ["It has no wet lining."])[0].facets[-1].label is Label.UNADDRESSED
    assert scores(neural, scaled_question(question, Decimal(10)), answers[:1]) == [5]


@pytest.mark.parametrize("rule", Scoring)
@pytest.mark.parametrize("in_marks", [True, False])
def test_an_extra_point_changes_no_score_without_it_and_lowers_none(rule, in_marks):
    points = tuple(Point(statement=name, id=name) for name in "abc")
    before = Reference("Three ideas", points, in_marks=in_marks)
    after = replace(
        before, facets=(Point(statement="x", id="x", weight=Decimal("0.25"), extra=True), *points)
    )
    question = Question("q", "Why?", (), points=Decimal(2), scoring=rule, needed=4)
    assert after.number_of("x") == 4
    for given in ("", "a", "ab", "abc"):
        labels = dict.fromkeys(given, Label.EXPRESSED)
        score = scoring.calculate_score(question, before, labels)
        assert scoring.calculate_score(question, after, labels) == score
        with_extra = scoring.calculate_score(question, after, labels | {"x": Label.EXPRESSED}).score
        gain = 0 if rule is Scoring.ALL_OR_NOTHING else Decimal("0.25")
        assert with_extra == min(score.score + gain, 2)


def test_learning_leaves_the_amended_labels_of_a_model_answer(neural):
    question = change(change(read(neural, *ICE), "accept", "spongy cake", 1), "add", "wet lining")
    answers = ["It is a spongy cake.", "It has a wet lining.", ICE[1]]
    rescorer = Rescorer(question, question.references[0])
    for grade in neural.grade(question, answers):
        chances = list(grade.belief.facets)
        for position in grade.belief.settled:
            chances[position] = (0.01, 0.99, 0.0)
        revision = learning.Revision(grade.belief.verdict, tuple(chances), 0)
        assert rescorer.rescore(revision, grade.belief, [], []).labels == grade.labels


def test_amendments_survive_a_file_and_rereading(engine):
    question = read(engine, *ALVEOLI)
    for amendment in [
        ("accept", "tiny tubes", 3),
        ("reject", "skin", 2),
        ("reject", "gills"),
        ("add", "moist"),
    ]:
        question = change(question, *amendment)
    assert read_questions(write_questions([question]).encode()) == [question]
    before = question.references[0]
    reworded = replace(before, text=f"{before.text}\n• ventilation", read_from=before.text)
    after = engine.decompose(replace(question, references=(reworded,))).references[0]
    assert [point for point in after.facets if str(point) != "ventilation"] == list(before.facets)
    assert after.rejects == ("the words “gills”",)
