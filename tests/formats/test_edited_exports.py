"""Which columns of an export are questions, and which of those are graded here."""

import pytest

from grader.formats.responses import ColumnRole, Options, QuestionKind, parse_response_file
from tests.formats.exports import (
    ICE,
    ON_ICE,
    ON_ROOTS,
    ROOTS,
    canvas,
    google,
    microsoft,
    with_column,
    with_heading,
)
from tests.formats.files import auto_points, csv_file, responses, triples

UNMARKED = [0, 0, 0]
QUIZZES = {
    "canvas": canvas((ICE, 2.0, ON_ICE, UNMARKED), (ROOTS, 3.0, ON_ROOTS, UNMARKED)),
    "google": google((ICE, 2, ON_ICE), (ROOTS, 3, ON_ROOTS)),
    "microsoft": microsoft((ICE, 0, ON_ICE), (ROOTS, 0, ON_ROOTS)),
}
SURVEY = "How hard did you find this quiz?"
OPINIONS = ["It was very hard for me", "Easy", "More time please"]
GAS = "Which gas do plants take in?"


def read(rows):
    return responses(csv_file(*rows))


def kinds(rows):
    return {question.text: question.kind for question in read(rows).questions}


@pytest.mark.parametrize("system", QUIZZES)
@pytest.mark.parametrize("heading", ["Remarks", "Does this one need a second look?", "Total"])
def test_a_column_added_anywhere_is_named_as_left_out_and_changes_nothing(system, heading):
    clean = QUIZZES[system]
    for place in range(len(clean[0]) + 1):
        edited = read(with_column(clean, place, heading, ["See me after class", "", "Good work"]))
        assert heading in edited.left_out, place
        assert (edited.questions, edited.answers) == (read(clean).questions, read(clean).answers), place


@pytest.mark.parametrize(
    ("system", "old"), [("canvas", f"90011: {ICE}"), ("google", ICE), ("microsoft", ICE)]
)
@pytest.mark.parametrize("new", ["Why does ice float on water?", "Q1", "Ice"])
def test_a_question_whose_heading_was_retyped_keeps_its_answers_and_points(system, old, new):
    clean, edited = read(QUIZZES[system]), read(with_heading(QUIZZES[system], old, new))
    assert [question.text for question in edited.questions] == [new, ROOTS]
    assert [question.points for question in edited.questions] == [one.points for one in clean.questions]
    assert [(one.text, one.score) for one in edited.answers] == [
        (one.text, one.score) for one in clean.answers
    ]


@pytest.mark.parametrize("new", [ROOTS, "Roots", "Name"])
def test_remarks_do_not_take_the_place_of_a_retyped_canvas_question(new):
    rows = with_heading(QUIZZES["canvas"], f"90012: {ROOTS}", new)
    edited = read(with_column(rows, 8, "Remarks", ["See me", "", "Good"]))
    assert [answer.text for answer in edited.answers if answer.question == new] == ON_ROOTS
    assert "Remarks" in edited.left_out


def test_a_question_with_a_short_heading_is_kept_when_its_scores_were_deleted():
    rows = [row[:-2] for row in google((ICE, 2, ON_ICE), ("Roots", 3, ON_ROOTS))]
    edited = read(with_column(rows, 7, "Remarks", ["See me", "", "Good"]))
    assert [question.text for question in edited.questions] == [ICE, "Roots"]


def test_canvas_is_known_with_every_question_retyped():
    rows = with_heading(with_heading(QUIZZES["canvas"], f"90011: {ICE}", ICE), f"90012: {ROOTS}", ROOTS)
    assert triples(csv_file(*rows)) == triples(csv_file(*QUIZZES["canvas"]))


@pytest.mark.parametrize(
    "rows",
    [
        canvas((SURVEY, 0.0, OPINIONS, UNMARKED), (ICE, 2.0, ON_ICE, UNMARKED)),
        google((SURVEY, 0, OPINIONS), (ICE, 2, ON_ICE)),
        microsoft((SURVEY, "", OPINIONS), (ICE, 0, ON_ICE)),
    ],
    ids=QUIZZES,
)
def test_a_field_worth_no_points_is_left_out_unless_the_teacher_maps_it(rows):
    parsed = parse_response_file(csv_file(*rows))
    assert [question.text for question in parsed.responses.questions] == [ICE]
    (column,) = [
        column
        for column, heading in enumerate(rows[0])
        if heading in parsed.responses.left_out and SURVEY in heading
    ]
    roles = (*parsed.roles[:column], ColumnRole.ANSWER, *parsed.roles[column + 1 :])
    mapped = parse_response_file(csv_file(*rows), Options(roles=roles)).require_responses()
    assert [(row.question, row.answer) for row in mapped.rows()][:2] == [
        (SURVEY, OPINIONS[0]),
        (ICE, ON_ICE[0]),
    ]
    assert {question.kind for question in mapped.questions} == {QuestionKind.WRITTEN}


def test_a_question_worth_no_points_in_a_row_of_its_own_is_not_graded():
    rows = [
        ["Username", "Question ID", "Question", "Answer", "Possible Points", "Auto Score"],
        ["a01", "Question ID 1", ICE, ON_ICE[0], 2, ""],
        ["a01", "Question ID 2", SURVEY, "Easy", 0, ""],
    ]
    assert kinds(rows) == {ICE: QuestionKind.WRITTEN, SURVEY: QuestionKind.LIKELY_AUTO}
    assert triples(csv_file(*rows)) == [("a01", ICE, ON_ICE[0])]


@pytest.mark.parametrize(
    "rows",
    [google((ICE, 0, ON_ICE), (ROOTS, 0, ON_ROOTS)), microsoft((ICE, "", ON_ICE), (ROOTS, "", ON_ROOTS))],
)
def test_a_quiz_with_no_points_at_all_keeps_its_questions(rows):
    assert [(one.text, one.points, one.kind) for one in read(rows).questions] == [
        (ICE, None, QuestionKind.WRITTEN),
        (ROOTS, None, QuestionKind.WRITTEN),
    ]


def test_essays_that_microsoft_forms_has_not_scored_are_kept_beside_a_scored_choice():
    assert kinds(microsoft((GAS, 1, ["Argon"] * 3), (ICE, "", ON_ICE))) == {
        GAS: QuestionKind.LIKELY_AUTO,
        ICE: QuestionKind.WRITTEN,
    }


def test_a_bonus_question_keeps_its_points():
    rows = canvas((ICE, 2.0, ON_ICE, UNMARKED), (GAS, 0.0, ["Argon", "Neon", "Argon"], [1, 0, 1]))
    assert auto_points(read(rows), {ICE}) == {"4100": 1, "4101": 0, "4102": 1}


@pytest.mark.parametrize(
    "others", [["oxygen"] * 2 + ["nitrogen"] * 2, ["CO2", "air", "Carbon dioxide", "air"]]
)
def test_a_typed_answer_that_most_agree_on_is_graded(others):
    typed = ["carbon dioxide"] * 7 + others
    own = [["student", GAS], *([f"s{number}", answer] for number, answer in enumerate(typed))]
    sheet = [["Timestamp", "Email Address", GAS]]
    sheet += [
        ["9/14/2026 9:04:30", f"s{number}@school.example", answer] for number, answer in enumerate(typed)
    ]
    exports = canvas((GAS, 1.0, typed, [0] * 11)), google((GAS, 1, typed)), microsoft((GAS, 0, typed))
    for rows in (own, sheet, *exports):
        assert kinds(rows) == {GAS: QuestionKind.WRITTEN}


@pytest.mark.parametrize(
    ("answers", "scores", "kind"),
    [
        (["Argon", "Argon", "Neon", "Argon", "Xenon"], [1, 1, 0, 1, 0], QuestionKind.LIKELY_AUTO),
        (["Argon", "Radon", "Neon", "Neon", "Xenon"], [1, 0, 0, 0, 0], QuestionKind.LIKELY_AUTO),
        (["Argon", "Radon", "Neon", "", "Xenon"], [1, 0, 0, 0, 0], QuestionKind.LIKELY_AUTO),
        ([*ON_ICE, ON_ICE[0], ON_ICE[0]], [1, 0, 0, 1, 1], QuestionKind.LIKELY_AUTO),
        (["Argon", "Neon"], [1, 0], QuestionKind.LIKELY_AUTO),
        ([*ON_ICE, *ON_ROOTS], [1, 0, 0, 0, 0, 0], QuestionKind.WRITTEN),
        (["Argon", "Argon", "Neon", "Argon", "Neon"], [1, 0, 0, 0, 0], QuestionKind.WRITTEN),
        (["Argon", "argon", "Argon", "Argon", "Neon", "Neon"], [1, 0, 1, 1, 0, 0], QuestionKind.WRITTEN),
    ],
)
def test_scores_show_a_choice_question_in_a_small_class(answers, scores, kind):
    assert kinds(canvas((GAS, 1.0, answers, scores))) == {GAS: kind}


def test_a_question_whose_scores_were_deleted_is_kept_as_the_total_lacks_its_points():
    rows = [row[:4] + row[6:] for row in QUIZZES["google"]]
    assert [(one.text, one.points) for one in read(rows).questions] == [(ICE, None), (ROOTS, 3)]
