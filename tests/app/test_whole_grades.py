"""What reaches the LMS is the whole grade, out of what each student was given, on the column's scale."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.models import Assignment, Response, Student
from grader.services import people
from grader.services.importing import answers
from grader.services.reports.insight import Insight
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES
from tests.formats.files import csv_file, rows_of, sample

QUESTION = "What else counts in this quiz's grade?"
GAS = "Which gas?: Oxygen; Nitrogen"


def moodle(full_marks, *rows):
    """Each row is a username, and then a question, an answer and the right answer for each slot."""
    headings = ["Email address", "State", f"Grade/{full_marks}.00"]
    for slot in range(1, len(rows[0])):
        headings += [f"Question {slot}", f"Response {slot}", f"Right answer {slot}"]
    table = [headings]
    for username, *slots in rows:
        table.append([f"{username}@school.example", "Finished", "Not yet graded"])
        for slot in slots:
            table[-1] += slot
    return csv_file(*table)


def essay(text=MUSCLES["text"]):
    return [text, "Something moves.", "-"]


def moodle_with_a_choice(full_marks, question=GAS):
    right = ["ann", essay(), [question, "Oxygen", "Oxygen"]]
    wrong = ["bo", essay(), [question, "Nitrogen", "Oxygen"]]
    return moodle(full_marks, right, wrong)


@pytest.fixture
def take(page, assignment):
    """Imports a file, and gives each new answer one point."""

    def import_and_mark(data):
        answers.import_file(assignment, data, "quiz.csv")
        for response in Response.objects.filter(decision=None, is_current=True):
            page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": "1"})

    return import_and_mark


@pytest.fixture
def export_form(page, assignment):
    return lambda selector: Form(page, page.get(f"/assignments/{assignment.pk}/export/"), selector)


@pytest.fixture
def sent(page, assignment):
    """The grades in a new file for Moodle, or None if no file is written."""

    def grades(**query):
        reply = page.get(f"/assignments/{assignment.pk}/export/moodle/", query)
        if reply.status_code != 200:
            return None
        return {row[0].partition("@")[0]: row[1] for row in rows_of(reply.content)[1:]}

    return grades


@pytest.fixture
def totals(page, assignment):
    def read():
        text = page.get(f"/assignments/{assignment.pk}/gradebook.csv").content.decode("utf-8-sig")
        found = {}
        for row in csv.DictReader(io.StringIO(text)):
            found[row["student"].partition("@")[0]] = f"{row['total']} / {row['out of']}"
        return found

    return read


@pytest.fixture
def fill(page, assignment):
    def send(data):
        file = SimpleUploadedFile("grades.csv", data)
        return Form(page, page.post(f"/assignments/{assignment.pk}/fill/", {"file": file}, follow=True))

    return send


def submit(form, **typed):
    return form.show(form.client.get(form.reply.request["PATH_INFO"], form.fields() | typed))


def download(form):
    query = form.fields() | {"download": form.form.select_one("[name=download]")["value"]}
    return rows_of(form.client.get(form.reply.request["PATH_INFO"], query).content)


def test_moodles_right_answers_mark_its_choices_where_a_point_each_adds_up(take, sent):
    take(moodle_with_a_choice(3))
    assert sent() == {"ann": "2", "bo": "1"}


@pytest.mark.parametrize(
    "data", [moodle_with_a_choice(10), moodle_with_a_choice(2), moodle_with_a_choice(3, "Name it.")]
)
def test_no_file_is_written_while_a_questions_points_are_unknown(take, sent, fill, export_form, data):
    take(data)
    assert sent() is None
    assert QUESTION in fill(sample("gradebook/canvas_gradebook_export.csv")).text
    assert "Scores CSV" in export_form("form").text


def test_what_a_choice_is_worth_is_asked_once_and_holds_for_a_late_student(take, sent, export_form):
    take(moodle_with_a_choice(10))
    assert "must be from 0" in export_form("#by-key").press("key", worth="many").text
    export_form("#by-key").press("key", worth="3")
    take(moodle(10, ["cy", essay(), [GAS, "Oxygen", "Oxygen"]]))
    assert sent() == {"ann": "8", "bo": "2", "cy": "8"}
    assert sent(maximum="5") == {"ann": "4", "bo": "1", "cy": "4"}
    take(moodle(10, ["di", essay(), ["Which metal?", "Tin", "Iron"]]))
    assert sent() is None


def test_the_teacher_can_say_that_nothing_else_counts_and_take_that_back(take, sent, export_form):
    take(moodle_with_a_choice(10))
    export_form("#no-other").press("none")
    assert sent() == {"ann": "5", "bo": "5"}
    export_form("#other-points").press("start-again")
    assert sent() is None


def test_points_can_be_typed_and_a_student_without_them_is_left_out(
    page, assignment, take, sent, export_form
):
    take(moodle_with_a_choice(10))
    ann, bo = Student.objects.order_by("key")
    refused = export_form("#by-hand").press("give", **{f"points-{ann.pk}": "6", f"points-{bo.pk}": "9"})
    assert "bo@school.example: The score must be from 0 to 8" in refused.text
    refused.press("give", **{f"points-{bo.pk}": ""})
    assert sent() == {"ann": "7"}
    result = page.get(f"/assignments/{assignment.pk}/students/{bo.pk}/")
    Form(page, result, "#auto-points").press("auto-points", score="2.5")
    assert sent() == {"ann": "7", "bo": "3.5"}
    export_form("#other-points").press("start-again")
    export_form("#by-key").press("key", worth="8")
    assert sent() == {"ann": "9", "bo": "1"}


def test_a_sheets_totals_can_stand_for_the_questions_that_are_left_out(upload, page, sent, export_form):
    rows = [["Timestamp", "Email Address", "Score", "Which gas?", MUSCLES["text"]]]
    rows.append(["15/12/2026 09:10:00", "ann@school.example", "3 / 5", "Oxygen", ""])
    rows.append(["15/12/2026 09:11:00", "bo@school.example", "0 / 5", "Neon", ""])
    upload(csv_file(*rows)).choose("Which gas?", "Do not").press("import")
    for response in Response.objects.all():
        page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": "1"})
    assert sent() is None
    assert "cannot be less" in export_form("#by-totals").press("totals", maximum="2").text
    export_form("#by-totals").press("totals")
    assert sent() == {"ann": "4", "bo": "1"}


def test_points_that_an_earlier_release_left_out_are_asked_about(assignment, take, totals, export_form, fill):
    take(sample("d2l_attempt_details.csv"))
    assert totals()["a01"] == "3 / 6"
    Assignment.objects.update(adds_auto_points=False)
    assert totals()["a01"] == "2 / 5"
    export_form("#other-points form").press("start-again")
    form = submit(fill(sample("gradebook/canvas_gradebook_export.csv")).choose("The column", "Week 3"))
    assert "out of 6 here, and are scaled to this column's 5" in form.text
    assert download(form)[2] == ["A01, Student", "4101", "007301", "a01", "Period 1", "2.5"]
    assert QUESTION not in export_form("#other-points").press("take-out").text
    assert totals()["a01"] == "2 / 5"


def test_new_quizzes_points_possible_show_that_marks_are_unaccounted_for(take, export_form):
    take(sample("canvas_new_quizzes_student_analysis.csv"))
    assert "has this quiz out of 6, and these grades are out of 3" in export_form("form").text


def blackboard(*rows):
    headings = ["Username", "Question ID", "Question", "Answer", "Possible Points", "Auto Score"]
    return csv_file(headings, *rows)


def test_auto_marked_points_from_a_pool_are_out_of_each_students_own_and_never_above_it(take, totals):
    rows = []
    for username, question, possible, score in [("ann", "A?", 1, 1), ("bo", "B?", 3, 2), ("cy", "A?", 1, 4)]:
        rows.append([username, "Question ID 1", MUSCLES["text"], "They pull.", 2, ""])
        rows.append([username, "Question ID 2", question, "Yes", possible, score])
    take(blackboard(*rows))
    assert totals() == {"ann": "2 / 3", "bo": "3 / 5", "cy": "2 / 3"}


@pytest.fixture
def pool(bank, take):
    """One question of three is drawn. The last is worth twice as much."""
    bank(
        MUSCLES | {"id": "b", "text": "What are bones for?"},
        MUSCLES | {"id": "c", "text": "Why do we sweat?", "points": 4},
    )
    take(moodle(2, ["ann", essay()], ["bo", essay("What are bones for?")], ["cy", essay("Why do we sweat?")]))


@pytest.mark.usefixtures("pool")
def test_each_student_is_marked_out_of_what_the_pool_drew(page, assignment, teacher, sent, totals):
    assert totals() == {"ann": "1 / 2", "bo": "1 / 2", "cy": "1 / 4"}
    assert sent() == {"ann": "1", "bo": "1", "cy": "0.5"}
    cy = Student.objects.get(key="cy@school.example")
    result = text_of(page.get(f"/assignments/{assignment.pk}/students/{cy.pk}/"))
    assert "1 out of 4" in result
    assert "What are bones for?" not in result
    for address in (
        f"/assignments/{assignment.pk}/gradebook/",
        f"/courses/{assignment.course_id}/gradebook/",
    ):
        assert "1 out of 4" in text_of(page.get(address))
    assert [share for _, share in Insight(assignment).scored] == [0.5, 0.5, 0.25]
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    book = page.get(f"/api/v1/assignments/{assignment.pk}/gradebook", headers=headers).json()
    assert (book["points"], book["is_partial"], book["rows"][2]["out_of"]) == (2, False, 4)
    assert [cell["status"] for cell in book["rows"][2]["cells"]] == ["not_given", "not_given", "decided"]


@pytest.mark.usefixtures("pool")
def test_later_attempts_draw_from_the_same_pool(bank, take, totals):
    bank(MUSCLES | {"id": "d", "text": "How does a tendon work?"})
    take(moodle(2, ["di", essay("How does a tendon work?")]))
    take(moodle(2, ["cy", essay("What are bones for?")]))
    assert totals() == dict.fromkeys(["ann", "bo", "cy", "di"], "1 / 2")


@pytest.mark.usefixtures("pool")
def test_an_absent_student_makes_up_one_draw_and_not_the_whole_pool(page, assignment, sent, totals):
    page.post(f"/courses/{assignment.course_id}/students/", {"key": "ill@school.example"})
    assert totals()["ill"] == " / 2"
    student = Student.objects.get(key="ill@school.example")
    result = page.get(f"/assignments/{assignment.pk}/students/{student.pk}/")
    Form(page, result, "#make-up-2").press("mark", score="1.5")
    assert sent()["ill"] == "1.5"


def test_a_row_that_the_teachers_own_table_lacks_is_missing(bank, take, sent):
    bank(MUSCLES | {"id": "b", "text": "What are bones for?"})
    take(csv_file(["student", "question", "answer"], ["ann", "muscles", "x"], ["bo", "b", "y"]))
    assert sent() == {}


def test_a_moodle_quizs_column_takes_the_reports_maximum_and_any_other_is_asked_for(take, fill):
    take(moodle(2, ["ann", essay()]))
    form = fill(csv_file(["Email address", "Quiz: Quiz 1 (Real)", "Essay (Real)"], ["ann@school.example"]))
    assert download(form)[1] == ["ann@school.example", "1"]
    submit(form.choose("The column", "Essay"))
    assert not form.form.select("[name=download]")
    assert "must be a number" in submit(form, **{"scale-2": "0"}).text
    assert download(submit(form, **{"scale-2": "100"}))[1] == ["ann@school.example", "50"]


def test_a_moodle_quizs_column_is_chosen_in_another_language(take, fill):
    take(moodle(2, ["ann", essay()]))
    header = ["Nachname", "E-Mail-Adresse", "Aufgabe: Essay (Punkte)", "Test: Quiz 1 (Punkte)"]
    form = fill(csv_file(header, ["Sample", "ann@school.example"]))
    assert download(form) == [[*header[:2], header[3]], ["Sample", "ann@school.example", "1"]]


def test_blackboard_is_asked_for_letters_and_for_a_new_files_column(page, assignment, take, fill):
    take(blackboard(["ann", "Question ID 1", MUSCLES["text"], "They pull.", 2, ""]))
    form = fill(csv_file(["Username", "Quiz 1 [Total Pts: 10 Letter] |88"], ["ann", ""]))
    assert not form.form.select("[name=download]")
    assert download(submit(form, **{"scale-1": "A 70, B 50, F 0"}))[1] == ["ann", "B"]
    address = f"/assignments/{assignment.pk}/export/blackboard/"
    assert "Type that number first" in text_of(page.get(address, follow=True))
    rows = rows_of(page.get(address, {"column_id": "88", "display": "percentage"}).content)
    assert (rows[0][-1][-3:], rows[1][-1]) == ("|88", "50")
