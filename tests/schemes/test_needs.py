"""What an answer lacks, and what would have earned its next mark."""

import random
from decimal import Decimal
from itertools import combinations

import pytest

from grader.engine.aggregate import scoring
from grader.engine.results import Label
from grader.engine.rubric import Group, Level, Misconception, Point, Question, Reference, Scoring
from grader.formats.reason_wording import sentences
from grader.services.reports.next_mark import Improvement, Remedy, next_level, next_mark
from grader.services.reports.scheme_requirements import Need, needs
from grader.web.feedback_wording import choice_note, level_advice, next_mark_advice

LABELS = {"+": Label.EXPRESSED, "-": Label.UNADDRESSED, "x": Label.CONTRADICTED}
LEVELS = (Level(5, 6, "Weighs causes."), Level(3, 4, "Explains causes."), Level(1, 2, "Lists causes."))


def scheme(marks, ids, *groups, rules=None, levels=(), **options):
    """Each letter of `ids` is a point, in the first group unless its options say otherwise."""
    usual = {"group": groups[0].id} if groups else {}
    points = [Point(statement=letter.upper(), id=letter, **usual | options.get(letter, {})) for letter in ids]
    reference = Reference("Scheme", tuple(points), in_marks=True, groups=groups, levels=levels)
    return Question("q", "Why?", (), marks, **rules or {}), reference


def labelled(reference, signs):
    return {point.id: LABELS[sign] for point, sign in zip(reference.facets, signs, strict=True)}


ALONE = {"group": ""}
SECOND = {"group": "h"}
PLAIN = scheme(2, "ab")
ANY_TWO = scheme(2, "abcd", Group("g", needed=2))
ONE_AND_A_CHOICE = scheme(2, "abc", Group("g", most=1), a=ALONE)
TWO_FOR_ONE = scheme(1, "abc", Group("g", marks_for=(0, 1)))
TWO_METHODS = scheme(2, "abcd", Group("g"), Group("h", instead_of="g"), c=SECOND, d=SECOND)
LESSER = scheme(2, "ab", Group("g"), Group("h", instead_of="g"), a={"weight": 2}, b=SECOND)
DEVELOPED = scheme(2, "abcd", Group("g", needed=1), b={"depends_on": ("a",)}, d={"depends_on": ("c",)})
REQUIRED = scheme(2, "abc", a={"required": True})
COSTLY = scheme(2, "ab", rules={"misconceptions": (Misconception("It is magic.", deduction=1),)})


@pytest.mark.parametrize(
    ("marked_by", "signs", "expected", "notes"),
    [
        (PLAIN, "+-", "missing", []),
        (scheme(2, "abc", c={"extra": True}), "---", "missing missing not-needed", []),
        (scheme(2, "abc", c={"extra": True}), "--+", "option option", []),
        (ANY_TWO, "+-+-", "not-needed not-needed", []),
        (ANY_TWO, "+---", "option option option", ["Needs one more of key ideas 2, 3 and 4."]),
        (ANY_TWO, "----", "option option option option", ["Needs two of key ideas 1, 2, 3 and 4."]),
        (ONE_AND_A_CHOICE, "-+-", "missing not-needed", []),
        (ONE_AND_A_CHOICE, "---", "missing option option", ["Needs one of key ideas 2 and 3."]),
        (TWO_FOR_ONE, "---", "option option option", ["Needs two of key ideas 1, 2 and 3."]),
        (TWO_METHODS, "--++", "not-needed not-needed", []),
        (TWO_METHODS, "+---", "option option option", ["Needs more of key ideas 2, 3 and 4."]),
        (LESSER, "-+", "missing", []),
        (LESSER, "--", "missing option", []),
        (DEVELOPED, "++--", "not-needed not-needed", []),
        (REQUIRED, "-+-", "missing option", []),
        (scheme(2, "abc"), "-+-", "option option", ["Needs one more of key ideas 1 and 3."]),
        (scheme(4, "abc", rules={"scoring": Scoring.ANY}), "-+-", "not-needed not-needed", []),
        (scheme(3, "abc", a={"implied_by": "b"}), "-+-", "implied missing", []),
        (scheme(6, "abc", levels=LEVELS), "+--", "option option", []),
    ],
)
def test_an_unused_alternative_is_not_missing(marked_by, signs, expected, notes):
    question, reference = marked_by
    found = needs(question, reference, labelled(reference, signs))
    assert " ".join(found.by_point.values()) == expected
    assert [choice_note(choice, reference) for choice in found.choices] == notes


@pytest.mark.parametrize(
    ("marked_by", "signs", "shown", "expected"),
    [
        (PLAIN, "+-", [], "For 1 more point: Include “B”."),
        (PLAIN, "+x", [], "For 1 more point: Correct your answer so that it gives “B”."),
        (ANY_TWO, "+---", [], "For 1 more point: Include any one of these: “B”, “C” or “D”."),
        (TWO_FOR_ONE, "---", [], "For 1 more point: Include any two of these: “A”, “B” and “C”."),
        (TWO_METHODS, "--+-", [], "For 1 more point: Include “D”."),
        (DEVELOPED, "+---", [], "For 1 more point: Include “B”."),
        (REQUIRED, "-+-", [], "For 2 more points: Include “A”."),
        (COSTLY, "++", [0], "For 1 more point: Leave out the mistaken idea “It is magic”."),
        (
            COSTLY,
            "+-",
            [0],
            "For 1 more point: Either include “B”, or leave out the mistaken idea “It is magic”.",
        ),
        (scheme(1, "ab", rules={"scoring": Scoring.ALL_OR_NOTHING}), "+-", [], None),
        (
            scheme(3, "abc", rules={"scoring": Scoring.ALL_OR_NOTHING}),
            "+--",
            [],
            "For 3 more points: Include “B” and “C”.",
        ),
        (scheme(1, "abcde"), "-----", [], "For 1 more point: Include any one of key ideas 1, 2, 3, 4 and 5."),
    ],
)
def test_the_next_mark_in_words(marked_by, signs, shown, expected):
    question, reference = marked_by
    step = next_mark(question, reference, labelled(reference, signs), shown)
    ideas = [point.statement for point in reference.facets]
    assert (step and ": ".join(next_mark_advice(step, ideas, ["It is magic."]))) == expected


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (0, "For the next level, 1 to 2 points: Meet this description: “Lists causes”."),
        (3, "For the next level, 5 to 6 points: Meet this description: “Weighs causes”."),
        (5, "For 6 points: Fully meet this description: “Weighs causes”."),
        (6, None),
    ],
)
def test_under_levels_the_next_descriptor_is_given(score, expected):
    level = next_level(Reference("Scheme", levels=LEVELS), Decimal(score), Decimal(6))
    assert (level and ": ".join(level_advice(level, Decimal(score), Decimal(6)))) == expected


def test_the_longest_scheme_gets_its_next_mark():
    question, reference = scheme(
        1, [f"p{number}" for number in range(50)], Group("g", marks_for=(*[0] * 24, 1))
    )
    step = next_mark(question, reference, labelled(reference, "-" * 50))
    assert (step.gain, len(step.changes)) == (1, 25)


def random_answer(chance):
    """Under a scheme that may have every sort of rule at once."""
    limits = [{}, {"needed": 1}, {"needed": 2}, {"most": 2}, {"marks_for": (0, 1, 2)}]
    groups = (
        Group("g", **chance.choice(limits)),
        Group("h", instead_of=chance.choice(["", "g"]), **chance.choice(limits)),
    )[: chance.randint(0, 2)]
    ids = "abcdef"[: chance.randint(1, 6)]
    points = []
    for position, letter in enumerate(ids):
        earlier = ids[:position]
        later = ids[position + 1 :]
        point = Point(
            statement=letter,
            id=letter,
            weight=chance.choice([1, 1, 1, 2, "0.5"]),
            required=chance.random() < 0.08,
            depends_on=(chance.choice(earlier),) if earlier and chance.random() < 0.2 else (),
            implied_by=chance.choice(later) if later and chance.random() < 0.1 else "",
            group=chance.choice(["", *[group.id for group in groups] * 2]),
        )
        points.append(point)
    reference = Reference("Scheme", tuple(points), in_marks=chance.random() < 0.7, groups=groups)
    question = Question(
        id="q",
        text="Why?",
        references=(),
        points=chance.randint(1, 5),
        scoring=chance.choice([*Scoring, Scoring.WEIGHTED, Scoring.WEIGHTED]),
        needed=chance.randint(1, 3),
        contradiction_cost=chance.choice([0, 0, 1]),
        rounding=chance.choice([None, None, 1, "0.5"]),
        misconceptions=(Misconception("One", deduction=1), Misconception("Two")),
    )
    labels = labelled(reference, chance.choices("++---x", k=len(ids)))
    return question, reference, labels, [position for position in (0, 1) if chance.random() < 0.2]


def score_after(changes, question, reference, labels, shown):
    labels = dict(labels)
    for change in changes:
        if change.action is not Remedy.LEAVE_OUT:
            labels[reference.facets[change.position].id] = Label.EXPRESSED
    shown = [position for position in shown if Improvement(Remedy.LEAVE_OUT, position) not in changes]
    return scoring.calculate_score(question, reference, labels, shown).score


def every_change(reference, labels, shown):
    changes = [Improvement(Remedy.LEAVE_OUT, position) for position in shown]
    for position, point in enumerate(reference.facets):
        if labels[point.id] is not Label.EXPRESSED:
            changes.append(Improvement(Remedy.INCLUDE, position))
    return changes


def test_doing_what_it_says_earns_what_it_says_and_no_fewer_changes_would():
    chance = random.Random(1)
    advised = 0
    for _ in range(2000):
        answer = question, reference, labels, shown = random_answer(chance)
        score = score_after([], *answer)
        step = next_mark(*answer)
        possible = every_change(reference, labels, shown)
        if step is None:
            assert score_after(possible, *answer) <= score, answer
            continue
        advised += 1
        assert score < question.points
        assert step.gain > 0
        for chosen in combinations(step.options, step.wanted):
            assert score_after([*step.changes, *chosen], *answer) == score + step.gain, answer
        for count in range(len(step.changes) + step.wanted):
            assert all(score_after(fewer, *answer) <= score for fewer in combinations(possible, count)), (
                answer
            )
    assert 1000 < advised < 1900


def test_a_point_is_missing_only_if_no_full_answer_can_do_without_it():
    chance = random.Random(2)
    checked = 0
    for _ in range(1000):
        question, reference, labels, _ = random_answer(chance)
        for point_id, need in needs(question, reference, labels).by_point.items():
            point = reference.facets[reference.number_of(point_id) - 1]
            rest = {other: Label.EXPRESSED for other in labels if other not in (point_id, point.implied_by)}
            if need is Need.MISSING:
                checked += 1
                assert scoring.verdict(question, reference, rest) != "correct", (question, reference, labels)
    assert checked > 500


@pytest.mark.parametrize(
    ("marked_by", "signs", "line"),
    [
        (ANY_TWO, "+---", "1 point for 1 of the key ideas, where full points need 2"),
        (scheme(2, "abc"), "+-+", "2 points for 2 of the key ideas, where full points need 2"),
        (ONE_AND_A_CHOICE, "++-", "2 points for 2 of the key ideas, not all of which are needed"),
        (PLAIN, "+-", "1 point for 1 of 2 key ideas"),
    ],
)
def test_the_scoring_line_does_not_count_unused_alternatives(marked_by, signs, line):
    question, reference = marked_by
    assert sentences(scoring.calculate_score(question, reference, labelled(reference, signs)).steps) == (
        line,
    )
