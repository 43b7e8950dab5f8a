"""The manual's examples of files and requests, given to the real readers and the real API."""

import dataclasses
import json
import re
import shlex
from urllib.parse import urlsplit

import pytest

from grader.engine import rubric
from grader.formats.banks import read_bank
from grader.formats.gradebooks.scales import read_bands
from grader.formats.responses import read_responses
from grader.formats.roster import read_roster
from grader.models import Course, Response, User
from grader.services import people
from tests.docs.manual import PAGES, blocks, code_spans, section, tables, text
from tests.examples import table

JSON_FORMAT = section("docs/question-files.md", "JSON")
(QUESTIONS,) = blocks(JSON_FORMAT, "json")


@pytest.fixture
def author(db):
    return User.objects.create(username="author", may_author=True)


@pytest.fixture
def send(client, author):
    headers = {"Authorization": f"Bearer {people.create_token(author, 'Test')}"}
    return lambda method, path, body: client.generic(method, path, body, "application/json", headers=headers)


def add_question(send):
    (question,) = json.loads(QUESTIONS)
    reply = send("POST", "/api/v1/questions", json.dumps(question))
    assert reply.status_code == 201, reply.json()
    return reply.json()


def span_with(words, markdown):
    (span,) = [span for span in code_spans(markdown) if words in span]
    return span


def test_no_example_of_a_file_is_left_untested():
    for language, tested in {"json": 1, "gift": 1, "csv": 0, "xml": 0}.items():
        assert len(blocks("\n".join(map(text, PAGES)), language)) == tested


def test_the_json_question_is_read_as_a_file():
    (question,) = read_bank(QUESTIONS.encode()).questions
    first, second = question.references[0].facets
    assert first.required
    assert second.accepted == (rubric.Wording("moves the skeleton"),)
    assert question.misconceptions[0].deduction == 0.5


def test_the_api_stores_the_json_question_as_a_file_would_give_it(send):
    stored = json.dumps([add_question(send)["question"]])
    assert read_bank(stored.encode()).questions == read_bank(QUESTIONS.encode()).questions


@pytest.mark.parametrize(
    ("heading", "model"),
    [
        ("Field of a question", rubric.Question),
        ("Field of a reference", rubric.Reference),
        ("Field of a key idea", rubric.Point),
        ("Field of a misconception", rubric.Misconception),
    ],
)
def test_the_json_fields_are_those_listed(heading, model):
    (rows,) = [rows[1:] for rows in tables(JSON_FORMAT) if rows[0][0] == heading]
    listed = code_spans(" ".join(row[0] for row in rows))
    assert set(listed) == {field.name for field in dataclasses.fields(model)}


@pytest.mark.parametrize(
    ("field", "choices"),
    [("`kind`", rubric.Kind), ("`mechanism`", rubric.MECHANISMS)],
    ids=["kind", "mechanism"],
)
def test_the_choices_of_a_json_field_are_those_listed(field, choices):
    (line,) = [line for line in JSON_FORMAT.splitlines() if line.startswith(f"| {field} |")]
    assert set(code_spans(line.split("|")[2])) == set(choices)


def test_the_curl_request_stores_its_answer(send, author):
    add_question(send)
    course = Course.objects.create(name="Biology")
    course.members.add(author)
    course.assignments.create(pk=1, title="Quiz")
    (command,) = blocks(section("docs/commands.md", "API"), "sh")
    *_, body, address = shlex.split(command.replace("\\\n", ""))
    reply = send("POST", urlsplit(address).path, body)
    assert reply.status_code == 200, reply.json()
    assert Response.objects.get().text == "They move bones."


def test_the_sharing_request_shares(send):
    body = span_with("is_shared", section("docs/commands.md", "API"))
    reply = send("PUT", f"/api/v1/questions/{add_question(send)['number']}/sharing", body)
    assert reply.json()["is_shared"]


@pytest.mark.parametrize("position", [0, 1], ids=["a row for each answer", "a column for each question"])
def test_a_table_of_answers_is_read(position):
    rows = tables(section("docs/files.md", "Your own table"))[position]
    read = [(row.student, row.answer) for row in read_responses(table(rows).encode())]
    assert read == [("007301", "They move the bones."), ("007301", "It pumps blood.")]


def test_a_heading_gives_its_points_in_each_way_shown():
    rows = tables(section("docs/files.md", "Your own table"))[2]
    (ways,) = [ways for what, ways in rows if what == "A question's points"]
    notations = [span for span in code_spans(ways) if "2" in span]
    assert notations
    for notation in notations:
        question = "Why does ice float?"
        heading = f"{notation} {question}" if notation.endswith(":") else f"{question} {notation}"
        (row,) = read_responses(table([["student", heading], ["007301", "It is less dense."]]).encode())
        assert row.points == 2, heading


def test_the_table_of_questions_is_read():
    rows = tables(section("docs/question-files.md", "A table of questions"))[0]
    (question,) = read_bank(table(rows).encode()).questions
    assert [question.id, question.text, question.references[0].text, str(question.points)] == rows[1]


def test_the_gift_question_is_read():
    (example,) = blocks(text("docs/question-files.md"), "gift")
    (question,) = read_bank(example.encode()).questions
    assert (question.id, question.text, question.points) == ("ice-01", "Why does ice float?", 2)
    assert [reference.text for reference in question.references] == ["Ice is less dense than water."]


def test_the_list_of_addresses_is_a_class_list():
    addresses = span_with("@", section("docs/files.md", "Class lists"))
    students = read_roster(addresses.encode()).students
    assert [student.email for student in students] == re.findall(r"\w+@[\w.]+", addresses)


def test_the_letter_grades_are_read():
    assert len(read_bands(span_with("A 90", text("docs/lms.md")))) == 5
