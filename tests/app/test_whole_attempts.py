"""An attempt counts as a whole, with its auto-marked points, through later files, merging and undoing."""

import pytest

from grader.models import Item, Response, Student, User
from grader.services import make_ups, storing_answers
from grader.services.reports import exports, gradebook
from tests.app.forms import Form
from tests.app.imports import answers
from tests.app.test_whole_grades import essay, moodle
from tests.formats.files import csv_file

SNOW = "Why does snow melt?"
GAS = "Which is a gas?"
# A time, a username, the written answer, and whether the choice is right, which earns 2.
ANN = ("9:01", "ann", "Heat is added to it.", False)
CLASS = [
    ANN,
    ("9:02", "bob", "The sun is out today.", True),
    ("9:03", "cyd", "It gets too warm for it.", True),
    ("9:04", "dee", "I do not know why.", False),
    ("9:05", "fay", "Spring comes every year.", True),
]
ANN_AGAIN = ("9:30", "ann", "Energy breaks the bonds.", True)
ANN_FROM_HOME = ("9:30", "xyzzy", "Energy breaks the bonds.", True)


def cells(rows):
    for time, username, text, is_right in rows:
        choice = "Argon" if is_right else "Tin"
        score = 2 if is_right else 0
        yield f"2026/09/14 {time}:00", f"{username}@school.example", text, choice, score


def google(*rows, question=SNOW):
    table = [["Timestamp", "Username", "Total score", question, f"{question} [Score]", GAS, f"{GAS} [Score]"]]
    for time, address, text, choice, score in cells(rows):
        table.append([time, address, f"{score} / 5", text, "-- / 3", choice, f"{score} / 2"])
    return csv_file(*table)


def sheet(*rows):
    table = [["Timestamp", "Email Address", "Score", f"{SNOW} (3 marks)", GAS]]
    for time, address, text, choice, score in cells(rows):
        table.append([time, address, f"{score} / 5", text, choice])
    return csv_file(*table)


def microsoft(*rows):
    snow = f"{SNOW} (3 marks)"
    table = [["Start time", "Completion time", "Email", snow, f"Points - {snow}", GAS, f"Points - {GAS}"]]
    for time, address, text, choice, score in cells(rows):
        table.append([time, time, address, text, 0, choice, score])
    return csv_file(*table)


def student(username):
    return Student.objects.get(key=f"{username}@school.example")


@pytest.fixture
def mark(page):
    def give(username, score):
        response = student(username).responses.filter(is_current=True).latest("pk")
        page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": score})

    return give


@pytest.fixture
def grade(assignment):
    """What an LMS would get, and out of how much."""

    def of(username):
        assignment.refresh_from_db()
        book = gradebook.build(assignment, [student(username)])
        assert not book.external.needs_answer
        return exports.Policy().total(book.rows[0]), book.rows[0].possible

    return of


@pytest.fixture
def give(page, assignment):
    def give_attempt(giver, to, attempt):
        address = f"/assignments/{assignment.pk}/students/{student(giver).pk}/give/"
        name = Form(page, page.get(address)).soup.select("[name=attempt]")[attempt]["value"]
        Form(page, page.get(address, {"attempt": name, "to": student(to).pk})).press("give")

    return give_attempt


@pytest.fixture
def merge(page):
    """Merges the second record into Ann's. `choice` is the place of a radio button."""

    def merge_choosing(choice):
        form = Form(page, page.get(f"/students/{student('xyzzy').pk}/merge/?into={student('ann').pk}"))
        radio = form.form.select("[type=radio]")[choice]
        form.press("merge", **{radio["name"]: radio["value"]})

    return merge_choosing


@pytest.mark.parametrize(
    ("export", "is_right"), [(google, False), (microsoft, False), (sheet, False), (sheet, True)]
)
def test_a_late_students_own_file_is_out_of_the_whole_quiz(upload, mark, grade, export, is_right):
    upload(export(*CLASS)).press("import")
    upload(export(("9:40", "eve", "Warm air does it.", is_right))).press("import")
    mark("eve", 3)
    assert grade("eve") == (5 if is_right else 3, 5)


def test_an_earlier_key_is_not_used_where_it_does_not_explain_a_total(upload, assignment):
    upload(sheet(*CLASS)).press("import")
    upload(sheet(("9:40", "eve", "Warm air does it.", True)).replace(b"2 / 5", b"1 / 5")).press("import")
    assignment.refresh_from_db()
    assert gradebook.build(assignment).external.needs_answer


@pytest.mark.parametrize("export", [google, sheet])
def test_an_attempt_that_was_passed_over_brings_its_auto_marked_points(upload, give, mark, grade, export):
    upload(export(*CLASS, ("8:00", "dee", "Energy breaks the bonds.", True))).press("import")
    give("dee", "ann", attempt=1)
    mark("ann", 3)
    assert grade("ann") == (5, 5)


def test_the_attempt_that_the_teacher_chose_holds_until_the_student_hands_in_another(
    upload, give, mark, grade
):
    upload(google(*CLASS, ANN_AGAIN)).press("import")
    give("ann", "ann", attempt=1)
    mark("ann", 1)
    for rows in ([*CLASS, ANN_AGAIN], [ANN_AGAIN]):
        form = upload(google(*rows))
        assert "1 attempt passed over, as you chose" in form.text
        form.press("import")
        assert grade("ann") == (1, 5)
    upload(google(*CLASS, ANN_AGAIN, ("9:50", "ann", "A third try at it.", True))).press("import")
    assert answers()["ann@school.example"] == "A third try at it."


def test_the_teacher_can_take_the_files_attempt_after_all(upload, give):
    file = google(*CLASS, ANN_AGAIN)
    upload(file).press("import")
    give("ann", "ann", attempt=1)
    upload(file).press("reread", takes_older="on").press("import")
    upload(file).press("import")
    assert answers()["ann@school.example"] == ANN_AGAIN[2]


def test_the_attempt_chosen_in_merging_holds_at_the_next_upload(upload, merge, mark, grade):
    upload(google(*CLASS, ANN_FROM_HOME)).press("import")
    mark("ann", 1)
    merge(0)
    upload(google(*CLASS, ANN_FROM_HOME)).press("import")
    assert grade("ann") == (1, 5)


@pytest.mark.parametrize("choice", [0, 1])
def test_undoing_after_merging_gives_back_the_earlier_attempts_own_points(
    upload, merge, mark, grade, undo_import, choice
):
    upload(google(*CLASS)).press("import")
    mark("ann", 1)
    upload(google(ANN_FROM_HOME)).press("import")
    merge(choice)
    undo_import()
    assert grade("ann") == (1, 5)


def test_undoing_the_file_of_both_merged_attempts_leaves_the_earlier_files(
    upload, merge, mark, grade, undo_import
):
    upload(google(*CLASS[1:], ("9:00", "xyzzy", "An early try at it.", True))).press("import")
    mark("xyzzy", 1)
    upload(google(*CLASS, ANN_FROM_HOME)).press("import")
    merge(0)
    undo_import()
    assert grade("ann") == (3, 5)


def test_merging_asks_between_two_draws_that_share_no_question(upload, merge, mark, grade):
    upload(moodle(1, ["ann", essay(SNOW)], ["xyzzy", essay("What are bones for?")])).press("import")
    mark("ann", 0)
    mark("xyzzy", 1)
    merge(1)
    assert grade("ann") == (1, 1)


@pytest.mark.parametrize(("choice", "kept"), [(0, [1]), (1, [])])
def test_merging_asks_whether_a_make_up_counts_or_the_other_records_answer(
    page, course, upload, merge, choice, kept
):
    upload(google(ANN_FROM_HOME)).press("import")
    page.post(f"/courses/{course.pk}/students/", {"key": "ann@school.example"})
    make_ups.give(Item.objects.first(), student("ann"), "1", User.objects.get())
    merge(choice)
    assert list(student("ann").make_ups.values_list("score", flat=True)) == kept
    assert Student.objects.count() == 1


def test_the_plan_names_grades_that_change_or_hold_where_no_written_answer_shows_it(page, course, upload):
    upload(google(*CLASS)).press("import")
    page.post(f"/courses/{course.pk}/students/", {"key": "eve@school.example"})
    make_ups.give(Item.objects.get(), student("eve"), "0", User.objects.get())
    text = upload(google(*CLASS, ("9:30", "ann", ANN[2], True), ("9:40", "eve", "Warm air.", True))).text
    assert "1 change of auto-marked points ann@school.example: 0 becomes 2" in text
    assert "1 late answer eve@school.example, question 1: your mark or excuse holds" in text


def test_the_same_file_again_does_not_revert_an_answer_that_was_sent_since(upload, assignment):
    upload(google(*CLASS)).press("import")
    storing_answers.store(assignment, {(Item.objects.get().pk, student("ann").pk): "Sent through a link."})
    upload(google(*CLASS)).press("import")
    assert answers()["ann@school.example"] == "Sent through a link."


def test_marks_return_when_an_undone_file_comes_again_with_a_typo_mended(upload, mark, grade, undo_import):
    upload(google(*CLASS, question="Why dose snow melt?")).press("import")
    mark("ann", 2)
    undo_import()
    upload(google(*CLASS)).choose(SNOW, "dose-snow").press("import")
    assert grade("ann") == (2, 5)


def test_a_second_attempt_in_a_file_of_its_own_could_be_an_absent_classmates(enrol, upload):
    enrol(
        ("1", "Sample One", "A", "smith1@school.example"), ("2", "Sample Two", "A", "smith2@school.example")
    )
    upload(google(("9:00", "smith1", "Heat is added to it.", True))).press("import")
    form = upload(google(("9:20", "smith1", "The sun is out today.", True))).press("import")
    assert "say whose row 2 is" in form.text
    form.choose("smith1", "Sample Two").press("import")
    assert Response.objects.filter(is_current=True, student__key="2").exists()
    assert "could be from a classmate" not in upload(google(("9:40", "smith1", "Once more.", True))).text


@pytest.mark.parametrize(
    "typed", ["cydmodel@school.exmaple", "model.cyd@school.example", "cyd.modle@home.example"]
)
def test_an_address_with_several_slips_is_not_a_new_student(enrol, upload, typed):
    enrol(("3", "Cyd Model", "A", "cyd.model@school.example"))
    assert "say who" in upload(csv_file(["Email", SNOW], [typed, "Heat."])).press("import").text
