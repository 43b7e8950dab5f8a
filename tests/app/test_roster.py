"""A grade must never land on the wrong student."""

import pytest

from grader.models import Response, Student
from tests.app.imports import answers
from tests.examples import HALF, RIGHT, SAMPLES, WRONG, form_export, quiz

SMITHS = [
    ("1", "Sample Smith", "A", "smith1@school.example"),
    ("2", "Sample Smith", "A", "smith2@school.example"),
]
ANN = ("1", "Ann Sample", "A", "ann@school.example")
BO = ("2", "Bo Sample", "A", "bo@school.example")


def test_a_roster_brings_sections_up_to_date_and_keeps_zeros(enrol):
    enrol(("007301", "Sample One", "A"), ("7301", "Sample Two", "A"))
    assert "1 change of section, 1 student already known" in enrol(("007301", "Sample One", "B")).text
    assert list(Student.objects.values_list("key", "section")) == [("007301", "B"), ("7301", "A")]


def test_a_gradebook_export_serves_as_a_roster_for_the_same_systems_quiz(enrol, upload):
    enrol(data=(SAMPLES / "gradebook/canvas_gradebook_export.csv").read_bytes())
    enrolled = Student.objects.count()
    upload((SAMPLES / "canvas_classic_student_analysis.csv").read_bytes()).press("import")
    assert Response.objects.exists()
    assert Student.objects.count() == enrolled


def test_a_namesake_is_put_to_the_teacher_and_settled_once(enrol, upload):
    enrol(("1", "One, Sample", "A"))
    form = upload(quiz(["Email", "Name"], ("one@example.org", "Sample One", WRONG)))
    assert "One, Sample (1), A" in form.form.select_one("[name^=student-] [selected]").text
    form.press("import")
    again = upload(quiz(["Email", "Name"], ("ONE@example.org", "", RIGHT)))
    assert not again.form.select("[name^=student-]")
    again.press("import")
    assert answers() == {"1": RIGHT}


def test_undoing_an_import_forgets_its_matches(enrol, upload, undo_import):
    enrol(("1", "Sample One", "A"))
    file = quiz(["Email"], ("two@example.org", RIGHT))
    upload(file).choose("two@", "Sample One").press("import")
    undo_import()
    upload(file).press("import")
    assert answers() == {"two@example.org": RIGHT}


def test_two_students_with_one_name_stay_two(enrol, upload):
    enrol(("1", "Sample", "A"), ("2", "Sample", "B"))
    upload(quiz(["Student ID", "Name"], ("2", "Sample", RIGHT), ("1", "Sample", WRONG))).press("import")
    assert answers() == {"1": WRONG, "2": RIGHT}


def test_a_name_that_two_students_share_is_asked_about_every_time(enrol, upload):
    enrol(("1", "Sample One", "A"), ("2", "Sample One", "B"))
    for text, student in ((RIGHT, "1"), (WRONG, "2")):
        form = upload(quiz(["Name"], ("Sample One", text))).choose("The column", "Name").press("reread")
        assert "say who “Sample One” is" in form.press("import").text
        form.choose("Sample One", f"Sample One ({student})").press("import")
    assert answers() == {"1": RIGHT, "2": WRONG}


def test_two_rows_of_a_class_list_cannot_be_one_student(enrol, class_list):
    enrol(("1", "Ann Sample", "A"))
    form = class_list(("7", "Bo Sample", ""), ("8", "Cy Sample", "")).choose("Bo", "Ann").choose("Cy", "Ann")
    assert "cannot both be" in form.press("import").text


def test_a_namesake_who_mistypes_is_not_taken_for_a_repeat_attempt(enrol, upload):
    enrol(*SMITHS)
    file = form_export(
        ("9:00", "smith1@school.example", "Sample Smith", RIGHT),
        ("9:05", "smith1@school.example", "Sample Smith", WRONG),
    )
    form = upload(file)
    assert "say whose row 2 is" in form.press("import").text
    first, second = (select["name"] for select in form.form.select("[name^=student-]"))
    ids = dict(Student.objects.values_list("key", "pk"))
    form.press("import", **{first: ids["1"], second: ids["2"]})
    assert answers() == {"1": RIGHT, "2": WRONG}
    assert "2 unchanged answers" in upload(file).press("import").text


def test_a_repeat_attempt_is_not_asked_about_when_the_namesake_has_a_row(enrol, upload):
    enrol(*SMITHS)
    file = form_export(
        ("9:00", "smith1@school.example", "Sample Smith", WRONG),
        ("9:05", "smith1@school.example", "Sample Smith", RIGHT),
        ("9:06", "smith2@school.example", "Sample Smith", HALF),
    )
    upload(file).press("import")
    assert answers() == {"1": RIGHT, "2": HALF}


def test_a_repeated_number_with_no_name_is_asked_about_when_a_near_one_is_absent(enrol, upload):
    enrol(("10234", "Ann Sample", "A"), ("10243", "Bo Sample", "A"))
    rows = [("2026-09-14 9:00", "10234", RIGHT), ("2026-09-14 9:05", "10234", WRONG)]
    assert "say whose row" in upload(quiz(["Submitted", "Student ID"], *rows)).press("import").text


@pytest.mark.parametrize("ann_is_absent", [True, False])
def test_a_classmates_address_beside_ones_own_name_is_asked_about(enrol, upload, ann_is_absent):
    enrol(ANN, BO)
    rows = [("9:05", "ann@school.example", "Bo Sample", WRONG)]
    if not ann_is_absent:
        rows.insert(0, ("9:00", "ann@school.example", "Ann Sample", RIGHT))
    form = upload(form_export(*rows))
    assert "say who “Bo Sample” is" in form.press("import").text
    form.choose("Bo Sample", "Bo Sample").press("import")
    assert answers() == ({"2": WRONG} if ann_is_absent else {"1": RIGHT, "2": WRONG})
    assert [student.to_file_student().email for student in Student.objects.all()] == [ANN[3], BO[3]]


def test_in_a_new_course_the_teacher_says_whose_a_shared_address_is(upload):
    rows = [("9:00", ANN[3], "Bo Sample", WRONG), ("9:05", ANN[3], "Ann Sample", RIGHT)]
    form = upload(form_export(*rows))
    assert "say who" in form.press("import").text
    form.choose("Bo", "A new student, who gave").choose("Ann", "A new student, whose").press("import")
    owners = {student.name: student.to_file_student().email for student in Student.objects.all()}
    assert owners == {"Ann Sample": ANN[3], "Bo Sample": ""}


@pytest.mark.parametrize("name", ["ann sample", "Sample, Ann", "Ann", "Annie Sample", "Ann S.", "Ann Smaple"])
def test_a_name_as_a_student_types_it_needs_no_question(enrol, upload, name):
    enrol(ANN, BO)
    upload(form_export(("9:00", ANN[3], name, RIGHT))).press("import")
    assert answers() == {"1": RIGHT}


@pytest.mark.parametrize("typed", ["ann@shcool.example", "ann@home.example", "annschool.example", "ann"])
def test_a_mistyped_address_is_not_a_new_student_by_default(enrol, upload, typed):
    enrol(ANN, BO)
    form = upload(form_export(("9:00", typed, "", RIGHT)))
    assert "say who" in form.press("import").text
    form.choose(typed, "Ann Sample").press("import")
    assert answers() == {"1": RIGHT}
    assert Student.objects.get(key="1").to_file_student().email == ANN[3]


@pytest.mark.parametrize("has_class_list", [True, False])
def test_a_resubmission_under_a_mistyped_address_goes_to_its_student(enrol, upload, has_class_list):
    if has_class_list:
        enrol(ANN, BO)
    file = form_export(
        ("9:30", "ann@shcool.example", "", RIGHT), ("9:00", ANN[3], "", WRONG), ("9:00", BO[3], "", HALF)
    )
    form = upload(file)
    assert "say who" in form.press("import").text
    form.choose("ann@shcool", "Ann Sample" if has_class_list else "The same student").press("import")
    by_address = {
        student.to_file_student().email: answers()[student.key] for student in Student.objects.all()
    }
    assert by_address == {ANN[3]: RIGHT, BO[3]: HALF}


def test_a_mistyped_number_does_not_become_the_students(enrol, upload, page, course):
    enrol(("10234", "Ann Sample", "A"))
    upload(quiz(["Student ID"], ("10243", RIGHT))).choose("10243", "Ann").press("import")
    assert answers() == {"10234": RIGHT}
    assert "1 new student" in enrol(("10243", "Bo Sample", "A")).text


def test_numbers_that_lost_their_zeros_are_put_forward(enrol, upload):
    enrol(("007301", "Ann Sample", "A"), ("007302", "Bo Sample", "A"))
    upload(quiz(["Student ID"], ("7301", RIGHT), ("7302", WRONG))).press("import")
    assert answers() == {"007301": RIGHT, "007302": WRONG}
    assert [student.to_file_student().id for student in Student.objects.all()] == ["007301", "007302"]


def test_addresses_that_start_with_the_students_usernames_are_put_forward(enrol, upload):
    enrol(data=b"Username,Name\nsmith1,Sample Smith\nsmith2,Sample Smith\n")
    rows = [("9:00", SMITHS[1][3], "Sample Smith", RIGHT), ("9:00", SMITHS[0][3], "Sample Smith", WRONG)]
    upload(form_export(*rows)).press("import")
    assert answers() == {"smith1": WRONG, "smith2": RIGHT}


def test_a_second_sections_numbers_are_not_taken_for_slips(enrol, upload):
    enrol(*[(f"1000{digit}", "", "A") for digit in range(10)])
    upload(quiz(["Student ID"], *[(f"1001{digit}", RIGHT) for digit in range(10)])).press("import")
    assert len(answers()) == 10


def test_a_class_list_corrects_an_address_that_was_mistyped_first(upload, class_list):
    upload(form_export(("9:00", "ann@shcool.example", "", RIGHT))).press("import")
    class_list(ANN).choose("Ann Sample", "ann@shcool").press("import")
    assert Student.objects.get().to_file_student().email == ANN[3]


def test_any_row_can_be_given_to_any_student_before_the_import(enrol, upload):
    enrol(ANN, BO)
    form = upload(form_export(("9:00", ANN[3], "", RIGHT), ("9:05", ANN[3], "", WRONG)))
    form.choose("The row", "Row 3").choose("Whose it is", "Bo").press("reread").press("import")
    assert answers() == {"1": RIGHT, "2": WRONG}


def test_another_classs_list_renames_nobody_unasked(enrol, class_list, undo_import):
    enrol(ANN, BO, ("3", "Cy Sample", "A", ""))
    form = class_list(("1", "Di Other", "B"), ("2", "Ed Other", "B"), ("3", "Flo Other", "B"))
    assert "If it is another class's file, cancel" in form.text
    assert "Say who “Di Other” is" in form.press("import").text
    assert (
        "Check the list once more"
        in form.press("import", accept=form.form.find("button", {"name": "accept"})["value"]).text
    )
    assert "Ann Sample (1) becomes Di Other" in form.text
    form.press("import")
    assert Student.objects.get(key="1").name == "Di Other"
    undo_import("roster")
    assert list(Student.objects.values_list("name", "section")) == [
        ("Ann Sample", "A"),
        ("Bo Sample", "A"),
        ("Cy Sample", "A"),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [("1", "Ann Sample", "A"), ("1", "Ann Sample", "B")],
        [("1", "Ann Sample", "A and B"), ("2", "Bo Sample", "B")],
    ],
)
def test_a_student_keeps_both_sections(enrol, rows):
    enrol(*rows)
    assert Student.objects.get(key="1").sections == ["A", "B"]


def test_a_second_list_can_add_a_section(enrol, class_list):
    enrol(("1", "Ann Sample", "A"))
    form = class_list(("1", "Ann Sample", "B"))
    assert "from A to B" in form.text
    form.press("reread", keeps_sections="on").press("import")
    assert Student.objects.get().sections == ["A", "B"]


def test_a_student_added_by_hand_is_found_by_any_identifier_that_the_teacher_gives(page, course, upload):
    page.post(f"/courses/{course.pk}/students/", {"key": "s1"})
    assert "has that id" in page.post(f"/courses/{course.pk}/students/", {"key": "S1"}).text
    page.post(
        f"/students/{Student.objects.get().pk}/identifiers/", {"kind": "email", "value": "a@example.org"}
    )
    upload(quiz(["Username"], ("s1", WRONG))).press("import")
    upload(quiz(["Email"], ("a@example.org", RIGHT))).press("import")
    assert answers() == {"s1": RIGHT}
