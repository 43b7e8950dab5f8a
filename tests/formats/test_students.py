import pytest

from grader.errors import InputError
from grader.formats.responses import AmbiguousOption, parse_response_file
from grader.formats.students import FileStudent
from tests.formats.files import csv_file, responses, sample, triples


def test_namesakes_stay_two_and_numbers_keep_their_zeros():
    students = responses(sample("canvas_classic_student_analysis.csv")).students
    assert [student for student in students if student.name == "Student A02"] == [
        FileStudent("4103", id="007303", lms_id="4103", name="Student A02", section="Period 1"),
        FileStudent("4102", id="007302", lms_id="4102", name="Student A02", section="Period 1"),
    ]


def test_names_alone_are_asked_about_and_never_joined():
    data = b"Name,Why?\nAnn Sample,one\nAnn Sample,two\nBo Sample,three\n"
    assert parse_response_file(data).ambiguity.option is AmbiguousOption.STUDENT_COLUMN
    found = responses(data, student_column="Name")
    assert [answer.student for answer in found.answers] == ["Ann Sample", "Ann Sample (2)", "Bo Sample"]
    assert not any(student.identifiers for student in found.students)


def test_one_address_beside_two_names_loses_neither_row():
    data = b"email,name,Why?\na@x.example,Ann Sample,one\na@x.example,Bo Sample,two\n"
    assert triples(data) == [("a@x.example", "Why?", "one"), ("a@x.example (2)", "Why?", "two")]


@pytest.mark.parametrize("spelling", ["007301", "#007301", "'007301", '="007301"', " 007301 "])
def test_a_spreadsheets_ways_of_keeping_zeros_are_undone(spelling):
    assert triples(csv_file(["student", "Why?"], [spelling, "one"])) == [("007301", "Why?", "one")]


def test_a_number_that_a_spreadsheet_has_shortened_is_refused():
    with pytest.raises(InputError, match=r"row 2: .* digits are lost"):
        responses(b"student,Why?\n1.23457E+11,one\n")


def test_one_number_beside_two_addresses_is_asked_about():
    ambiguity = parse_response_file(
        b"student id,email,Why?\n1,a@x.example,one\n1,b@x.example,two\n"
    ).ambiguity
    assert ambiguity.option is AmbiguousOption.STUDENT_COLUMN
    assert "rows 2 and 3: “1” stands for two students" in ambiguity.message


def test_rows_without_a_student_are_left_out_only_when_the_teacher_says_so():
    data = b"student,Why?\ns1,one\n,two\n"
    assert parse_response_file(data).ambiguity.option is AmbiguousOption.SKIP_UNNAMED
    assert triples(data, skip_unnamed=True) == [("s1", "Why?", "one")]
