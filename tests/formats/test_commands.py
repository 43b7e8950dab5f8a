import json

import pytest

from grader.cli import main
from grader.commands.files import pair_with_questions
from grader.engine.rubric import Question, Reference
from grader.formats.responses import parse_response_file
from tests.formats.files import EXPECTED, SAMPLES, comparable

TEACHERS_FILES = json.loads((SAMPLES / "teachers/expected.json").read_bytes())


def test_the_lines_are_the_expected_answers(capsys):
    name = "microsoft_forms_anonymous.xlsx"
    main(["preview", str(SAMPLES / name), "--format", "jsonl", "--student-column", "student number"])
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    found = [(line["student"], line["question"], line["answer"]) for line in lines]
    assert comparable(found) == comparable(EXPECTED["responses"][name]["triples"])


@pytest.mark.parametrize("name", TEACHERS_FILES)
def test_teachers_own_files_give_their_answers_names_and_points(capsys, name):
    main(["preview", str(SAMPLES / "teachers" / name), "--format", "jsonl"])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for line, expected in zip(lines, TEACHERS_FILES[name], strict=True):
        assert line.items() >= expected.items()
        assert line.get("points") == expected.get("points")


def test_columns_that_are_left_out_are_named(capsys):
    main(["preview", str(SAMPLES / "teachers/google-forms-unscored-fields.csv")])
    notes = capsys.readouterr().err.splitlines()
    assert "Columns left out: “Who is your teacher?”, “Any comments on this quiz?”" in notes


def test_the_table_comes_with_what_was_understood(capsys):
    main(["preview", str(SAMPLES / "moodle_responses.csv")])
    assert "students: 7, written questions: 2, repeat attempts: 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("student,date,Why?\ns1,1/2/2026,a\ns1,2/1/2026,b\n", "--date-order day-first or month-first"),
        ("name,Why?\nAnn,a\n", "--student-column NAME"),
        ("student,Why?\ns1,a\n,b\n", "--skip-unnamed"),
    ],
)
def test_a_doubt_names_the_file_and_the_option_that_settles_it(tmp_path, capsys, content, option):
    (tmp_path / "quiz.csv").write_text(content)
    assert main(["preview", str(tmp_path / "quiz.csv")])
    message = capsys.readouterr().err
    assert "quiz.csv: row" in message
    assert f"(Use {option}.)" in message


def test_questions_that_cannot_be_graded_are_named_and_passed_over(capsys):
    ready, waiting = Question("a", "Why?", (Reference("So."),)), Question("b", "How?", ())
    pairs = pair_with_questions(parse_response_file(b"student,Why?,How?,When?\ns1,x,y,z\n"), [ready, waiting])
    assert [(row.answer, question) for row, question in pairs] == [("x", ready)]
    assert capsys.readouterr().err.splitlines() == [
        "Not graded, as it is not in the question file: “When?”",
        "Not graded, as it has no reference answer: “How?”",
    ]
