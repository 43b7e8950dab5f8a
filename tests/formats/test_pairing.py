import pytest

from grader.formats.gradebooks.matching import Pairing, pair_students
from grader.formats.students import FileStudent

PAIRED = Pairing(pairs={0: 0}, doubtful=set())
DOUBTFUL = Pairing(pairs={}, doubtful={0})
UNRELATED = Pairing(pairs={}, doubtful=set())


def student(**identifiers):
    return FileStudent("key", name="Ann Sample", **identifiers)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (student(username="A01"), student(username="a01")),
        (student(username="a@school.example"), student(email="a@school.example")),
        (student(username="7301"), student(id="7301")),
        (student(id="1", email="a@school.example"), student(id="1", email="a@home.example")),
        (student(id="7301", username="a01"), student(id="007301", username="a01")),
    ],
    ids=["letter case", "address as username", "number as username", "two addresses", "lost zeros"],
)
def test_one_shared_identifier_pairs_two_records(theirs, ours):
    assert pair_students([theirs], [ours]) == PAIRED


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (student(), student()),
        (student(lms_id="4101"), student(id="4101")),
        (student(id="1", username="7301"), student(id="7301")),
    ],
    ids=["same name", "Canvas ID equal to a number", "two series of numbers"],
)
def test_a_coincidence_pairs_nobody(theirs, ours):
    assert pair_students([theirs], [ours]) == UNRELATED


def test_a_row_whose_other_identifier_differs_is_doubtful():
    assert pair_students([student(id="1", username="a01")], [student(id="2", username="a01")]) == DOUBTFUL


def test_a_row_that_fits_two_students_is_given_to_neither():
    ours = [student(id="1"), student(username="a01")]
    assert pair_students([student(id="1", username="a01")], ours) == DOUBTFUL


def test_a_student_who_fits_two_rows_is_given_neither():
    theirs = [student(id="1"), student(username="a01")]
    assert pair_students(theirs, [student(id="1", username="a01")]) == Pairing(pairs={}, doubtful={0, 1})
