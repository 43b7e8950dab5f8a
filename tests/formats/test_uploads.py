from decimal import Decimal

import pytest

from grader.formats.gradebooks import Lms, Scale, StudentGrade, write_new_file
from grader.formats.students import FileStudent
from tests.formats.files import rows_of, sample

FIVE = Decimal(5)
ANN = FileStudent(
    "a01", id="007301", lms_id="4101", username="a01", email="a01@school.example", name="Ann Sample"
)
BO = FileStudent(
    "a02", id="007302", lms_id="4102", username="a02", email="a02@school.example", name="Bo Sample"
)


def sample_marks():
    """The class of the sample uploads, marked out of 30 here where the LMS's column is out of 5."""
    revisit = "Revisit: where the plant's mass comes from, and how."
    for username, number, lms_id, name, total, feedback in [
        ("a01", "007301", "4101", "A01, Student", 30, "All key ideas present."),
        ("a02", "007302", "4102", "A02, Student", 0, revisit),
        ("a03", "007303", "4103", "A02, Student", 12, revisit),
        ("a04", "007304", "4104", "O'Sample, Zoë", 27, revisit),
        ("a05", "007305", "4105", "Muñoz-Prueba, José", 20, revisit),
        ("a06", "", "4106", "Nguyễn-Test, Łucja", 12, revisit),
        ("a07", "007307", "4107", "A07, Student", None, ""),  # Handed nothing in, so has no row.
    ]:
        student = FileStudent(
            f"key of {username}",
            id=number,
            lms_id=lms_id,
            username=username,
            email=f"{username}@school.example",
            name=name,
            section="Period 1",
        )
        yield StudentGrade(student, None if total is None else Decimal(total), Decimal(30), feedback=feedback)


def upload(lms, *marks, title="Quiz", column_id=""):
    return write_new_file(lms, title, Scale(Decimal("5.00")), marks, column_id)


@pytest.mark.parametrize(
    ("lms", "name", "column_id"),
    [
        (Lms.CANVAS, "canvas", "7702"),
        (Lms.MOODLE, "moodle", ""),
        (Lms.BLACKBOARD, "blackboard", "880012"),
        (Lms.BRIGHTSPACE, "d2l", ""),
    ],
)
def test_an_upload_is_the_file_that_the_lms_expects(lms, name, column_id):
    data = upload(lms, *sample_marks(), title="Week 3 quiz", column_id=column_id).data
    assert data.splitlines() == sample(f"gradebook/{name}_upload.csv").splitlines()


@pytest.mark.parametrize("lms", Lms)
def test_students_with_no_grade_or_no_identifier_are_left_out_and_listed(lms):
    unknown = FileStudent("Cy Park", name="Cy Park")
    written = upload(
        lms,
        StudentGrade(ANN, Decimal(0), FIVE),
        StudentGrade(BO, None, FIVE),
        StudentGrade(unknown, Decimal(3), FIVE),
    )
    assert (written.written, written.without_grade, written.without_identifier) == ((ANN,), (BO,), (unknown,))
    assert b"a02" not in written.data
    assert b"Park" not in written.data


@pytest.mark.parametrize("lms", Lms)
def test_only_canvas_can_be_told_that_a_student_is_excused(lms):
    written = upload(lms, StudentGrade(ANN, Decimal(2), FIVE, excused=True))
    assert (rows_of(written.data)[-1][-1] == "EX") is bool(written.written) is (lms is Lms.CANVAS)


def test_a_student_who_was_given_no_questions_gets_no_grade():
    assert upload(Lms.CANVAS, StudentGrade(ANN, Decimal(0), Decimal(0))).without_grade == (ANN,)


def test_brightspace_gets_numbers_too_where_a_student_has_no_username():
    data = upload(
        Lms.BRIGHTSPACE, StudentGrade(ANN, FIVE, FIVE), StudentGrade(FileStudent("9", id="9"), FIVE, FIVE)
    ).data
    assert [row[:2] for row in rows_of(data)] == [["OrgDefinedId", "Username"], ["007301", "a01"], ["9", ""]]


def test_a_title_that_canvas_would_drop_is_changed():
    assert rows_of(upload(Lms.CANVAS, title="Unit 2 final score").data)[0][-1] == "Unit 2 final-score"


def test_moodle_goes_by_the_identifier_that_students_have():
    data = upload(Lms.MOODLE, StudentGrade(FileStudent("007301", id="007301"), FIVE, FIVE)).data
    assert [row[:2] for row in rows_of(data)] == [["ID number", "Quiz"], ["007301", "5"]]


@pytest.mark.parametrize("lms", Lms)
@pytest.mark.parametrize(
    ("total", "out_of", "written"), [(2, 2, "5"), (1, 3, "1.67"), (9, 2, "5"), (-1, 2, "0")]
)
def test_a_grade_is_scaled_to_the_column_and_stays_within_it(lms, total, out_of, written):
    assert written in rows_of(upload(lms, StudentGrade(ANN, Decimal(total), Decimal(out_of))).data)[-1]


@pytest.mark.parametrize("lms", [Lms.MOODLE, Lms.BLACKBOARD])
def test_a_student_without_a_comment_gets_no_empty_feedback(lms):
    written = upload(lms, StudentGrade(ANN, FIVE, FIVE, feedback="Well put."), StudentGrade(BO, FIVE, FIVE))
    assert b"Feedback" not in written.data
    assert len(rows_of(written.data)) == 3
    (row,) = rows_of(written.comments)[1:]
    assert "Well put." in row
