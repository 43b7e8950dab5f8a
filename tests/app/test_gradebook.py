import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from grader.models import Response, Student
from grader.services.importing import answers
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, SAMPLES, WRONG, answers_file


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


@pytest.fixture
def exported(page, assignment):
    return lambda: {
        row["student"]: row for row in rows_of(page.get(f"/assignments/{assignment.pk}/gradebook.csv"))
    }


@pytest.fixture
def canvas(page, assignment):
    """Each student's grade in a new file for Canvas."""

    def grades(**policy):
        rows = rows_of(page.get(f"/assignments/{assignment.pk}/export/canvas/", policy))
        return {row["Student"]: row["Quiz 1"] for row in rows[1:]}

    return grades


@pytest.fixture
def two_questions(graded, bank, hand_in):
    bank(MUSCLES | {"id": "second", "text": "What are muscles for?", "points": 1})
    hand_in({"right": RIGHT, "wrong": RIGHT, "doubtful": WRONG}, "second")


def test_missing_blank_excused_and_unreviewed_are_distinct(page, graded, decide, exported):
    page.post(f"/courses/{graded.course_id}/students/", {"key": "007", "name": "=Sample"})
    decide("wrong", "excuse")
    rows = exported()
    assert rows.pop("doubtful")["notes"] == "muscles: to review"
    assert {student: (row["muscles"], row["total"], row["notes"]) for student, row in rows.items()} == {
        "007": ("", "", "muscles: missing"),
        "blank": ("0", "0", "muscles: blank"),
        "right": ("2", "2", ""),
        "wrong": ("", "", "excused"),
    }
    assert rows["007"]["name"] == "'=Sample"


def test_an_answer_that_is_not_graded_yet_has_no_score(page, assignment, exported, canvas):
    answers.import_file(assignment, answers_file({"a": RIGHT}), "quiz.csv")
    assert exported()["a"]["total"] == ""
    assert canvas(zero="on") == {}
    assert "still being graded" in page.get(f"/assignments/{assignment.pk}/gradebook/").text


@pytest.mark.usefixtures("two_questions")
def test_every_export_has_the_totals_of_the_screen(page, graded, card, exported, canvas):
    card("right").press("save", score="0.33")
    card("right", question="second").press("excuse")
    screen = Form(page, page.get(f"/assignments/{graded.pk}/gradebook/")).soup.select("tbody tr")
    totals = {row.th.text: row.strong.text for row in screen}
    assert (totals["right"], totals["wrong"]) == ("0.5", "1")
    assert {key: row["total"] for key, row in exported().items()} == canvas(zero="on") == totals
    course = rows_of(page.get(f"/courses/{graded.course_id}/gradebook.csv"))
    assert {row["student"]: row["Quiz 1"] for row in course} == totals
    sheet = load_workbook(io.BytesIO(page.get(f"/assignments/{graded.pk}/export/workbook/").content))[
        "Scores"
    ]
    assert {row[0]: row[5] for row in list(sheet.values)[1:]} == {
        key: float(its) for key, its in totals.items()
    }


@pytest.mark.usefixtures("two_questions")
def test_a_missing_answer_is_zero_only_if_she_says_so(page, graded, canvas):
    check = text_of(page.get(f"/assignments/{graded.pk}/export/"))
    assert "1 student with missing answers blank" in check
    assert "1 student with answers still to review doubtful" in check
    assert set(canvas()) == {"right", "wrong", "doubtful"}
    assert set(canvas(zero="on", hold="on")) == {"right", "wrong", "blank"}


@pytest.mark.usefixtures("two_questions")
def test_a_dropped_question_counts_for_nobody_and_can_return(page, answer_of, exported, graded):
    drop = f"/items/{answer_of('right').item_id}/drop/"
    page.post(drop, {"dropped": "on"})
    assert (exported()["right"]["total"], exported()["right"]["out of"]) == ("1", "1")
    assert "Nothing is left to review" in page.get(f"/assignments/{graded.pk}/review/").text
    page.post(drop)
    assert exported()["right"]["total"] == "3"


def test_a_student_who_handed_nothing_in_can_be_excused(page, graded, canvas):
    page.post(f"/courses/{graded.course_id}/students/", {"key": "ill"})
    page.post(f"/assignments/{graded.pk}/students/{Student.objects.get(key='ill').pk}/", {"excused": "on"})
    assert canvas(zero="on")["ill"] == "EX"


def test_the_readable_export_says_who_decided_each_key_idea(page, graded, decide):
    decide("wrong", "expressed 1", comment="=1+1")
    rows = {row["student"]: row for row in rows_of(page.get(f"/assignments/{graded.pk}/export/answers/"))}
    wanted = ("decided by", "comment", "key idea 2", "label 2")
    assert [rows["wrong"][its] for its in wanted] == ["teacher", "'=1+1", "Bones are moved.", "expressed"]
    assert rows["right"]["decided by"] == "the grader"
    moodle = rows_of(page.get(f"/assignments/{graded.pk}/export/moodle/"))
    assert {"ID number": "wrong", "Quiz 1": "1", "Quiz 1 (Feedback)": "'=1+1"} in moodle


def test_a_canvas_quiz_goes_back_into_her_own_gradebook_with_its_auto_marked_points(
    page, assignment, upload, teacher, exported
):
    upload((SAMPLES / "canvas_new_quizzes_student_analysis.csv").read_bytes()).press("import")
    for response in Response.objects.all():
        page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": "1"})
    page.post(f"/assignments/{assignment.pk}/switch/", {"switch": "auto-points off"})
    written = exported()["4101"]
    page.post(f"/assignments/{assignment.pk}/switch/", {"switch": "auto-points on"})
    whole = exported()["4101"]
    assert float(whole["total"]) - float(written["total"]) == float(whole["auto-marked"]) > 0

    original = (SAMPLES / "gradebook/canvas_gradebook_export.csv").read_bytes()
    file = SimpleUploadedFile("grades.csv", original)
    form = Form(page, page.post(f"/assignments/{assignment.pk}/fill/", {"file": file}, follow=True))
    address, query = form.reply.request["PATH_INFO"], form.choose("The column", "Week 3 quiz").fields()
    button = Form(page, page.get(address, query)).form.select_one("[name=download]")
    filled = rows_of(page.get(address, query | {"download": button["value"]}))
    before = list(csv.DictReader(io.StringIO(original.decode("utf-8-sig"))))
    changed = {
        name for old, new in zip(before, filled, strict=True) for name in old if old[name] != new[name]
    }
    assert changed == {"Week 3 quiz (7702)"}
    assert next(row for row in filled if row["ID"] == "4101")["Week 3 quiz (7702)"] == whole["total"]


def test_any_title_makes_a_safe_file_name(page, graded):
    graded.title = 'Контроль "1"\r\nX: y'
    graded.save()
    header = page.get(f"/assignments/{graded.pk}/gradebook.csv")["Content-Disposition"]
    assert header.startswith("attachment; filename*=utf-8''%D0")


def test_query_counts_do_not_grow_with_the_class(page, graded, hand_in, answer_of, decide):
    decide("wrong", "accept")
    names = ("", "review/", "gradebook/", "answers/", "insight/", "export/", "feedback/", "export/workbook/")
    addresses = [
        f"/responses/{answer_of('right').pk}/",
        *(f"/assignments/{graded.pk}/{its}" for its in names),
    ]

    def counts():
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                page.get(address, follow=True)
            yield address, len(queries)

    small = dict(counts())
    hand_in({f"s{number}": [RIGHT, WRONG, ""][number % 3] for number in range(60)})
    assert dict(counts()) == small
