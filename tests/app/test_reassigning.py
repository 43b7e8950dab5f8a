"""Giving answers to another student after the import, and merging two records."""

import pytest

from grader.models import Response, Student
from grader.services import privacy
from grader.services.reports import gradebook
from tests.app.forms import Form
from tests.app.imports import answers, marks
from tests.examples import HALF, RIGHT, WRONG, form_export, quiz

ANN = ("1", "Ann Sample", "A", "ann@school.example")
BO = ("2", "Bo Sample", "A", "bo@school.example")
TWO_ROWS_AS_ANN = form_export(("9:00", ANN[3], "", RIGHT), ("9:05", ANN[3], "", WRONG))


def student(key):
    return Student.objects.get(key=key)


@pytest.fixture
def give(page, assignment):
    """The page that asks for the teacher's word. `attempt` is 0 for the answers that count."""

    def open_page(giver, to, attempt=0):
        address = f"/assignments/{assignment.pk}/students/{student(giver).pk}/give/"
        names = Form(page, page.get(address)).soup.select("[name=attempt]")
        return Form(page, page.get(address, {"attempt": names[attempt]["value"], "to": student(to).pk}))

    return open_page


@pytest.fixture
def merge(page):
    return lambda other, kept: Form(
        page, page.get(f"/students/{student(other).pk}/merge/?into={student(kept).pk}")
    )


@pytest.fixture
def mixed_up(enrol, upload, work, decide):
    enrol(ANN, BO)
    upload(TWO_ROWS_AS_ANN).press("import")
    work()
    decide("1", "save", score="0.5")


def test_a_row_moves_with_its_mark_and_its_student_gets_their_own_attempt_back(
    mixed_up, give, upload, undo_import
):
    form = give("1", "2")
    assert "the attempt in row 2 of quiz.csv then counts" in form.text
    form.press("give")
    assert (answers(), marks()) == ({"1": RIGHT, "2": WRONG}, {"2": 0.5})
    assert "2 unchanged answers" in upload(TWO_ROWS_AS_ANN).press("import").text
    undo_import()
    undo_import()
    assert (answers(), marks()) == ({"1": WRONG}, {"1": 0.5})


def test_an_attempt_that_was_passed_over_can_be_given(mixed_up, give):
    give("1", "2", attempt=1).press("give")
    assert (answers(), marks()) == ({"1": WRONG, "2": RIGHT}, {"1": 0.5})


def test_a_row_can_be_moved_by_uploading_the_file_again(mixed_up, upload, undo_import):
    form = upload(TWO_ROWS_AS_ANN).choose("The row", "Row 3").choose("Whose it is", "Bo").press("reread")
    assert "Row 3: Ann Sample (1) loses it, and it goes to Bo Sample (2)" in form.text
    form.press("import")
    assert (answers(), marks()) == ({"1": RIGHT, "2": WRONG}, {"2": 0.5})
    undo_import()
    assert (answers(), marks()) == ({"1": WRONG}, {"1": 0.5})


def test_nothing_of_a_moved_row_stays_in_the_first_students_data(mixed_up, give, admin):
    give("1", "2").press("give")
    assert WRONG not in str(privacy.export(student("1"), admin))
    assert WRONG in str(privacy.export(student("2"), admin))


def test_two_students_exchange_answers_and_auto_marked_points(upload, give, assignment, undo_import):
    questions = ["muscles", "Pick one", "Pick one [Score]"]
    rows = [
        ("2026-09-14 9:00", ANN[3], "1 / 3", RIGHT, "A", "1.00 / 1"),
        ("2026-09-14 9:00", BO[3], "0 / 3", WRONG, "B", "0.00 / 1"),
    ]
    form = upload(quiz(["Timestamp", "Username", "Total score"], *rows, questions=questions))
    form.choose("Pick one", "Do not grade").press("import")

    def auto_points():
        assignment.refresh_from_db()
        return {row.student.key: row.auto_points for row in gradebook.build(assignment).rows}

    give(ANN[3], BO[3]).press("exchange")
    assert (answers(), auto_points()) == ({ANN[3]: WRONG, BO[3]: RIGHT}, {ANN[3]: 0, BO[3]: 1})
    undo_import()
    assert (answers(), auto_points()) == ({ANN[3]: RIGHT, BO[3]: WRONG}, {ANN[3]: 1, BO[3]: 0})


def test_answers_that_changed_since_the_page_was_opened_are_not_given(mixed_up, give, upload):
    form = give("1", "2")
    upload(form_export(("10:00", ANN[3], "", HALF))).press("import")
    assert "have changed since" in form.press("give").text
    assert answers() == {"1": HALF}


@pytest.fixture
def twice(enrol, upload, work, decide):
    enrol(ANN)
    upload(form_export(("9:00", ANN[3], "", WRONG))).press("import")
    upload(form_export(("9:30", "a.sample@home.example", "", RIGHT))).press("import")
    work()
    decide("a.sample@home.example", "save", score="1.5")


def test_merging_asks_which_answers_count_and_keeps_the_mark(twice, merge, upload, undo_import):
    form = merge("a.sample@home.example", "1")
    radios = form.form.select("[type=radio]")
    assert "Say which answers count" in form.press("merge", **{radios[0]["name"]: ""}).text
    form.press("merge", **{radios[1]["name"]: radios[1]["value"]})
    assert (answers(), marks(), Response.objects.count()) == ({"1": RIGHT}, {"1": 1.5}, 2)
    assert Student.objects.get().to_file_student().email == ANN[3]
    assert (
        "1 is in the course already" in upload(form_export(("9:30", "a.sample@home.example", "", RIGHT))).text
    )
    undo_import()
    assert answers() == {"1": WRONG}


def test_merging_deals_with_every_table_that_refers_to_a_student():
    covered = {
        "enrolment",
        "answerdraft",
        "identifier",
        "listing",
        "makeup",
        "response",
        "participation",
        "submission",
    }
    covered |= {"printedcopy", "scannedpage"}
    referring = Student._meta.get_fields(include_hidden=True)
    assert {field.related_model._meta.model_name for field in referring if field.one_to_many} == covered
