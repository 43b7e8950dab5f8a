"""The grid for the marks of a test that was marked in pen."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grader.models import Course, Event, MakeUp, Student
from grader.services import make_ups, versions
from grader.services.pen_marks import questions
from grader.web.views import pen_marks
from tests.app.forms import Form, text_of

CLASS = [("1001", "Ada Sample", "A"), ("1002", "Bo Sample", "A"), ("1003", "Zoë Sample", "A")]


class Grid(Form):
    def __init__(self, client, assignment, query=""):
        self.address = f"/assignments/{assignment.pk}/marks/"
        self.assignment = assignment
        super().__init__(client, client.get(self.address + query), "#pen-marks")

    def cell(self, key, number):
        student = Student.objects.get(key=key)
        return self.form.find(id=f"mark-{student.pk}-{self.assignment.items.get(position=number).pk}")

    def type(self, key, *texts):
        for number, text in enumerate(texts, 1):
            self.cell(key, number)["value"] = text
        return self

    def save(self):
        return self.show(self.client.post(self.address, self.fields(), follow=True))

    def paste(self, text, at=("1001", 1)):
        """The check that the teacher is shown, with the `marks` that it would fill in."""
        _, student, item = self.cell(*at)["id"].split("-")
        sent = {"text": text, "student": student, "item": item}
        sent["students"] = " ".join(row["data-student"] for row in self.form.select("[data-student]"))
        sent["items"] = " ".join(column["data-item"] for column in self.form.select("[data-item]"))
        check = Form(self.client, self.client.post(f"{self.address}paste/", sent))
        check.marks = {}
        for mark in check.soup.select("[data-field]"):
            _, student, item = mark["data-field"].split("-")
            position = self.assignment.items.get(pk=item).position
            check.marks[Student.objects.get(pk=student).key, position] = mark.text
        return check


def stored():
    return {(mark.student.key, mark.item.position): float(mark.score) for mark in MakeUp.objects.all()}


@pytest.fixture
def paper(course, teacher, enrol):
    enrol(*CLASS)
    assignment = course.assignments.create(title="Paper test")
    questions.add(assignment, "2", "3 5", teacher)
    return assignment


@pytest.fixture
def grid(page, paper):
    return Grid(page, paper)


def test_a_class_list_is_enough_to_type_and_export_marks(page, course, enrol):
    enrol(*CLASS)
    assignment = course.assignments.create(title="Paper test")
    base = f"/assignments/{assignment.pk}"
    assert f"{base}/marks/" in page.get(f"{base}/").text
    setup = Form(page, page.get(f"{base}/marks/"), "#add-questions")
    for count, points, refusal in [
        ("0", "1", "from 1 to 100"),
        ("3", "1 2", "each of the 3"),
        ("1", "x", "“x”"),
    ]:
        assert refusal in setup.press("add-questions", count=count, points=points).text
        assert setup.fields()["points"] == [points]
    setup.press("add-questions", count="3", points="2, 1,5; 4")
    assert [item.rubric.points for item in assignment.items.all()] == [2, 1.5, 4]

    Grid(page, assignment).type("1001", "2", "1,5", "0").type("1002", "1").save()
    lines = page.get(f"{base}/gradebook.csv").text.splitlines()
    assert lines[1] == "1001,Ada Sample,A,2,1.5,0,3.5,7.5,"
    assert lines[2].startswith("1002,Bo Sample,A,1,,,1,7.5,")
    assert lines[3].startswith("1003,Zoë Sample,A,,,,,7.5,")
    assert "make-up" not in text_of(page.get(f"{base}/gradebook/"))
    assert "4 marks are typed in" in text_of(page.get(f"{base}/"))
    sheets = text_of(page.get(f"{base}/feedback/"))
    assert "2 feedback sheets" in sheets
    assert "3.5 out of 7.5" in sheets
    assert "Paper test, question 2" in text_of(page.get(f"{base}/insight/"))


def test_a_refused_mark_stays_in_its_cell_and_the_others_are_saved(grid):
    grid.type("1001", "4", "5").type("1002", "<b>", "0").save()
    assert stored() == {("1001", 2): 5, ("1002", 2): 0}
    assert (grid.cell("1001", 1)["value"], grid.cell("1002", 1)["value"]) == ("4", "<b>")
    assert "must be from 0 to 3" in grid.cell("1001", 1).parent.text
    assert "2 marks were not saved" in grid.text


def test_emptying_a_cell_removes_its_mark_and_the_log_keeps_it(grid):
    grid.type("1001", "2", "3").save().type("1001", "", "4").save()
    assert stored() == {("1001", 2): 4}
    assert "Q1 removed (was 2), Q2 4 (was 3) for student #" in Event.objects.first().text


def test_a_mark_survives_the_german_page(page, paper):
    page.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    grid = Grid(page, paper).type("1001", "1,25").save()
    assert grid.cell("1001", 1)["value"] == "1,25"
    grid.type("1002", "1").save()
    assert stored() == {("1001", 1): 1.25, ("1002", 1): 1}


def test_a_colleagues_mark_is_replaced_only_once_it_was_shown(grid, paper, colleague, browser_of):
    Grid(browser_of(colleague), paper).type("1001", "3", "5").type("1002", "1").save()
    grid.type("1001", "2", "99").save()
    assert stored() == {("1001", 1): 3, ("1001", 2): 5, ("1002", 1): 1}
    assert grid.cell("1001", 1)["value"] == "3"
    assert "colleague gave this mark meanwhile. To put “2”" in grid.text
    grid.type("1001", "2", "4").save()  # The refused 99 hid the colleague's 5.
    assert stored() == {("1001", 1): 2, ("1001", 2): 5, ("1002", 1): 1}


def test_marks_follow_a_change_of_points_and_one_typed_before_it_is_refused(grid, paper, teacher):
    grid.type("1001", "3").save()
    item = paper.items.first()
    versions.move_item(
        item, versions.with_points(item.rubric, Decimal(6), teacher), teacher, scale_marks=True
    )
    assert "now worth 6" in grid.type("1002", "3").save().text
    assert stored() == {("1001", 1): 6}


def test_an_answer_or_an_excuse_is_never_marked_over(page, assignment, hand_in, course, teacher):
    hand_in({"early": "They pull."})
    course.students.create(key="late")
    absent = course.students.create(key="absent")
    grid = Grid(page, assignment)
    assert not grid.cell("early", 1).has_attr("name")
    hand_in({"late": "They pull."})
    make_ups.excuse(assignment.items.get(), absent, teacher)
    grid.type("late", "1").type("absent", "1").save()
    assert grid.text.count("“1” was not saved, since this now has an answer or is excused") == 2
    assert list(MakeUp.objects.values_list("score", flat=True)) == [None]


def test_a_mark_goes_only_to_a_student_of_the_course(grid):
    grid.type("1001", "1").type("1002", "2")
    Student.objects.filter(key="1001").update(course=Course.objects.create(name="Another"))
    assert "“1” was not saved, since its student" in grid.save().text
    assert stored() == {("1002", 1): 2}


def test_a_large_class_takes_few_queries_and_a_larger_one_has_pages(page, course, teacher, monkeypatch):
    students = Student.objects.bulk_create(
        Student(course=course, key=n, lookup=f"{n:03}") for n in range(150)
    )
    assignment = course.assignments.create(title="Exam")
    questions.add(assignment, "30", "2", teacher)
    address = f"/assignments/{assignment.pk}/marks/"
    item_ids = list(assignment.items.values_list("pk", flat=True))
    fields = {f"mark-{student.pk}-{item}:/2": "1" for student in students for item in item_ids}
    with CaptureQueriesContext(connection) as queries:
        reply = page.post(address, fields, follow=True)
    assert MakeUp.objects.count() == reply.text.count(':1/2" value="1"') == 4500
    assert len(queries) < 70  # SQLite takes the new rows in batches.

    monkeypatch.setattr(pen_marks, "MOST_CELLS_ON_A_PAGE", 60)
    last_page = Grid(page, assignment, f"?student={students[-1].pk}")
    assert "Page 75 of 75" in last_page.text
    assert last_page.cell("149", 30)["value"] == "1"


BY_NAME = {("1003", 1): "1", ("1003", 2): "2", ("1001", 1): "3", ("1001", 2): "4,5"}


def test_pasted_rows_go_by_their_names_or_ids(grid):
    for text in [
        "Sample, Zoe\t1\t2\r\nada sample\t3\t4,5\r\n",
        "1003\t1\t2\n1001\t3\t4,5",
        "Zoë\tSample\t1\t2\nAda\tSample\t3\t4,5",
        "1\tZoë Sample\t1\t2\n2\tAda Sample\t3\t4,5",
        "1\t2\tZoë Sample\n3\t4,5\tAda Sample",
        "ID\tName\tSection\tQ2\tQ1\tTotal\n1003\tZoë Sample\t1\t2\t1\t3\n1001\tAda Sample\t1\t4,5\t3\t7,5",
    ]:
        assert grid.paste(text, at=("1002", 1)).marks == BY_NAME, text
    assert stored() == {}


def test_pasted_rows_that_fit_no_single_student_are_shown_and_left_out(grid, course):
    course.students.create(key="1004", name="Bo Sample")
    for text in [
        "Cy Stranger\t1\nDi Stranger\t2",
        "1\tCy Stranger\t1\n2\tDi Stranger\t2",
        "9001\t1\n9002\t2",
        "Bo Sample\t1",
        "Ada Sample\t1\nAda Sample\t2",
        "1001\tZoë Sample\t1",
        "1001\tCy Stranger\t1",
        "9001\tAda Sample\t1\n1002\tCy Stranger\t1",
    ]:
        check = grid.paste(text)
        assert check.marks == {}, text
        assert text.splitlines()[0].replace("\t", " · ") in check.text


def test_a_block_without_names_fills_from_the_focused_cell(grid):
    grid.type("1002", "2").save()
    whole = grid.paste("1\n\n3\n")
    assert whole.marks == {("1001", 1): "1", ("1003", 1): "3"}
    assert "You pasted" not in whole.text
    assert "2 stays as it is" in whole.text
    short = grid.paste("1\t9\n2\t9", at=("1003", 2))
    assert short.marks == {("1003", 2): "1"}
    assert "You pasted 2 rows, and the list has 3." in short.text
    assert "1 column has no question" in short.text
    assert "could not be read" in grid.paste('"1\t2\n3').text


def test_a_block_goes_by_the_rows_that_the_page_had(grid, course):
    course.students.create(key="1000", name="Aaron Sample")
    assert grid.paste("1\n2\n3").marks == {("1001", 1): "1", ("1002", 1): "2", ("1003", 1): "3"}


def test_short_ids_are_told_from_marks_or_the_teacher_is_warned(page, course, teacher, enrol):
    enrol(("1", "Ada Sample", "A"), ("2", "Bo Sample", "A"))
    assignment = course.assignments.create(title="Paper test")
    questions.add(assignment, "2", "5", teacher)
    grid = Grid(page, assignment)
    assert grid.paste("2\t3\n1\t4", at=("1", 2)).marks == {("2", 2): "3", ("1", 2): "4"}
    assert "If it holds student numbers" in grid.paste("2\t3\n1\t4", at=("1", 1)).text
