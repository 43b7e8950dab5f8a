import pytest

from grader.formats.columns import ColumnRole
from grader.formats.roster import read_roster
from grader.formats.students import FileStudent
from tests.examples import table
from tests.formats.files import EXPECTED, csv_file, sample, xlsx_file

ROWS = [
    ["Student ID", "First name", "Last name", "E-mail", "Class"],
    ["007301", "Zoë", "Sample", "Zoe@school.example", "7A"],
    ["007302", "Zoë", "Sample", "zoe2@school.example", "7B"],
]
STUDENTS = (
    FileStudent("007301", id="007301", email="zoe@school.example", name="Zoë Sample", section="7A"),
    FileStudent("007302", id="007302", email="zoe2@school.example", name="Zoë Sample", section="7B"),
)


@pytest.mark.parametrize(
    "data",
    [
        csv_file(*ROWS),
        table(ROWS, delimiter=";").encode("windows-1252"),
        csv_file(["Class list"], [], *ROWS, ROWS[1], ["Total", "2"]),
        xlsx_file(Notes=[["Bring pens"]], Class=ROWS),
    ],
    ids=["plain", "semicolons", "untidy", "workbook"],
)
def test_a_class_list_gives_its_students_and_sections(data):
    assert read_roster(data).students == STUDENTS


def test_a_gradebook_export_is_a_class_list():
    name = "gradebook/canvas_gradebook_export.csv"
    roster = read_roster(sample(name))
    assert roster.source == "Canvas"
    assert [student.lms_id for student in roster.students] == EXPECTED["gradebook_files"][name]["roster"]
    assert roster.students[0] == FileStudent("4101", "007301", "4101", "a01", "", "A01, Student", "Period 1")


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("a@x.example\nb@x.example\n", ["", ""]),
        ("a@x.example, b@x.example", ["", ""]),
        ("Ann Sample <a@x.example>; Bo Sample <b@x.example>", ["Ann Sample", "Bo Sample"]),
        ("Sample, Ann\ta@x.example\nSample, Bo\tb@x.example\n", ["Sample, Ann", "Sample, Bo"]),
    ],
)
def test_a_pasted_list_needs_no_headings(pasted, names):
    students = read_roster(pasted.encode()).students
    assert [student.email for student in students] == ["a@x.example", "b@x.example"]
    assert [student.name for student in students] == names


def test_unknown_headings_are_settled_by_the_teachers_mapping():
    data = b"Matrikel,Nom\n007301,Ann Sample\n"
    assert "Choose the column" in read_roster(data).problem
    assert read_roster(data, [ColumnRole.ID, ColumnRole.NAME]).students == (
        FileStudent("007301", "007301", name="Ann Sample"),
    )


def test_a_number_given_to_two_students_is_pointed_out():
    assert "rows 2 and 3: “1” stands for two" in read_roster(b"id,name\n1,Ann Sample\n1,Bo Sample\n").problem
    assert len(read_roster(b'id,name\n1,Ann Sample\n1,"SAMPLE, Ann"\n').students) == 1


def test_two_sheets_of_students_are_asked_about():
    data = xlsx_file(A=ROWS[:2], B=ROWS[::2])
    assert "several sheets" in read_roster(data).problem
    assert read_roster(data, sheet="B").students == STUDENTS[1:]


def test_a_student_listed_in_two_sections_keeps_both():
    (student,) = read_roster(b"id,name,class\n1,Ann Sample,7A\n1,Ann Sample,7B\n").students
    assert student.section == "7A; 7B"


def test_a_row_without_the_number_joins_a_later_row_by_its_address():
    data = b"id,email\n,a@x.example\n1,a@x.example\n"
    assert read_roster(data).students == (FileStudent("1", id="1", email="a@x.example"),)
