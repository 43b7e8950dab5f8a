from decimal import Decimal

import pytest

from grader.errors import InputError
from grader.formats.responses import (
    AmbiguousOption,
    AttemptPolicy,
    ColumnRole,
    Options,
    QuestionKind,
    parse_response_file,
)
from tests.formats.files import (
    EXPECTED,
    auto_points,
    comparable,
    csv_file,
    responses,
    rows_of,
    sample,
    triples,
    zip_file,
)

RESPONSES = EXPECTED["responses"]
OPTIONS = {"microsoft_forms_anonymous.xlsx": {"student_column": "Student number"}}


@pytest.mark.parametrize("name", RESPONSES)
def test_an_untouched_export_gives_exactly_its_answers(name):
    expected, parsed = RESPONSES[name], parse_response_file(sample(name), Options(**OPTIONS.get(name, {})))
    found = parsed.require_responses()
    assert parsed.layout == expected["format"]
    assert comparable((r.student, r.question, r.answer) for r in found.rows()) == comparable(
        expected["triples"]
    )
    assert list(found.without_submission) == expected.get("no_submission", [])
    assert [q.text for q in found.questions if q.kind is QuestionKind.AUTO] == expected.get(
        "not_free_text", []
    )
    assert found.repeat_attempts == len({student for student, _, _ in expected["superseded"]})


@pytest.mark.parametrize("name", [name for name in RESPONSES if RESPONSES[name]["superseded"]])
def test_the_first_attempt_can_be_taken_instead(name):
    superseded = RESPONSES[name]["superseded"]
    first = triples(sample(name), attempt=AttemptPolicy.FIRST, **OPTIONS.get(name, {}))
    assert comparable(triple for triple in first if triple[0] == superseded[0][0]) == comparable(superseded)


def test_an_anonymous_form_asks_which_column_is_the_student():
    ambiguity = parse_response_file(sample("microsoft_forms_anonymous.xlsx")).ambiguity
    assert (ambiguity.option, ambiguity.choices[0]) == (AmbiguousOption.STUDENT_COLUMN, "Student number")


def test_a_download_may_come_in_a_zip():
    data = sample("google_forms_quiz.csv")
    assert triples(zip_file({"Quiz.csv": data, "__MACOSX/._Quiz.csv": b"\0\5"})) == triples(data)


def test_an_export_whose_headings_say_nothing_is_read_by_the_teachers_mapping():
    data = sample("moodle_responses_older_no_question_text.csv")
    header = ["a", "b", "c", "d", "e", "f", "g", "h", "first answer", "second answer"]
    translated = csv_file(header, *rows_of(data)[1:])
    roles = (
        *[ColumnRole.IGNORE] * 2,
        ColumnRole.EMAIL,
        *[ColumnRole.IGNORE] * 2,
        ColumnRole.SUBMITTED,
        *[ColumnRole.IGNORE] * 2,
    )
    options = Options(layout="moodle_responses", roles=(*roles, ColumnRole.ANSWER, ColumnRole.ANSWER))
    answers = (
        parse_response_file(translated, Options.from_fields(options.to_fields())).require_responses().answers
    )
    assert [(a.student, a.text) for a in answers] == [(a.student, a.text) for a in responses(data).answers]


def test_points_of_auto_marked_questions_are_kept():
    header = ["Username", "Q Type", "Q Text", "Q #", "Attempt #", "Answer", "Answer Match", "Score", "Out Of"]
    rows = [
        ["a01", "WR", "Why?", 1, 1, "Because.", "", "0,5", 2],
        ["a01", "MC", "Which?", 2, 1, "Oxygen", "Checked", "1,5", 2],
        ["a01", "MC", "Which?", 2, 1, "Argon", "Unchecked", "1,5", 2],
    ]
    assert auto_points(responses(csv_file(header, *rows, delimiter=";")), {"Why?"}) == {"a01": Decimal("1.5")}


@pytest.mark.parametrize(
    ("name", "known"),
    [("d2l_attempt_details.csv", b",WR,"), ("canvas_new_quizzes_student_analysis.csv", b",essay,")],
)
def test_an_unknown_question_type_loses_no_answers(name, known):
    assert known in sample(name)
    assert triples(sample(name).replace(known, b",Freitext,")) == triples(sample(name))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            b'Surname,"Email address",State,Grade/5.00,"Q. 1 /2.00"\nA,a@b.example,Finished,1,1\n',
            "Moodle's Grades report.*choose Responses",
        ),
        (sample("gradebook/canvas_gradebook_export.csv"), "a Canvas gradebook.*Student Analysis"),
        (sample("gradebook/blackboard_upload.csv"), "a Blackboard gradebook.*Download Results"),
        (sample("gradebook/d2l_upload.csv"), "a Brightspace gradebook"),
    ],
    ids=["moodle", "canvas", "blackboard", "brightspace"],
)
def test_a_wrong_report_is_named_with_where_to_find_the_right_one(data, message):
    with pytest.raises(InputError, match=message):
        parse_response_file(data)
