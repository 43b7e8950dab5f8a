import csv
import io
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from grader.models import Event, Student
from grader.services.importing import answers, staging
from tests.app.forms import Form, text_of
from tests.app.rule_based import MUSCLES
from tests.examples import RIGHT, SAMPLES, WRONG, answers_file


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


@pytest.fixture
def assignment(course, bank):
    bank(MUSCLES)
    return course.assignments.create(title="Quiz 1")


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
    totals = {row.th.a.text: row.strong.text for row in screen}
    assert (totals["right"], totals["wrong"]) == ("0.5", "1")
    assert {key: row["total"] for key, row in exported().items()} == canvas(zero="on") == totals
    assert exported()["right"]["notes"] == "second: excused; total scaled up"
    course = rows_of(page.get(f"/courses/{graded.course_id}/gradebook.csv"))
    assert {row["student"]: row["Quiz 1"] for row in course} == totals
    sheet = load_workbook(io.BytesIO(page.get(f"/assignments/{graded.pk}/export/workbook/").content))[
        "Scores"
    ]
    assert {row[0]: row[5] for row in list(sheet.values)[1:]} == {
        key: float(total) for key, total in totals.items()
    }


@pytest.mark.usefixtures("two_questions")
def test_a_missing_answer_is_zero_only_if_the_teacher_says_so(page, graded, canvas):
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
    first = page.get(f"/assignments/{graded.pk}/review/", follow=True).context["response"]
    assert first.item.question.key == "second"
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
    assert [rows["wrong"][text] for text in wanted] == ["teacher", "'=1+1", "Bones are moved.", "expressed"]
    assert rows["right"]["decided by"] == "the grader"
    moodle = rows_of(page.get(f"/assignments/{graded.pk}/export/moodle/?comments"))
    assert moodle == [{"ID number": "wrong", "Quiz 1": "1", "Quiz 1 (Feedback)": "=1+1"}]


@pytest.fixture
def result_page(page, graded):
    """A form on a student's result page, reached by a link in the gradebook."""

    def open_form(key, selector="#make-up-2"):
        address = f"/assignments/{graded.pk}/gradebook/"
        rows = Form(page, page.get(address)).soup.select("tbody tr")
        link = next(row for row in rows if row.th.a.text == key).select_one('a[href$="#make-up"]')
        return Form(page, page.get(urljoin(address, link["href"])), selector)

    return open_form


@pytest.mark.usefixtures("two_questions")
def test_a_missing_answer_can_be_marked_excused_and_made_missing_again(result_page, canvas, card, exported):
    card("blank").press("save", score="1")
    result_page("blank").press("mark", score="0,5")
    assert (canvas()["blank"], exported()["blank"]["notes"]) == ("1.5", "muscles: blank; second: make-up")
    assert "must be from 0 to 1" in result_page("blank").press("mark", score="2").text
    assert canvas()["blank"] == "1.5"
    card("blank").press("save", score="2")
    result_page("blank").press("excuse")
    assert canvas()["blank"] == "3"
    result_page("blank").press("take-back")
    assert "blank" not in canvas()


@pytest.mark.usefixtures("two_questions")
def test_a_make_up_holds_until_a_later_answer_is_marked(page, graded, result_page, hand_in, canvas, card):
    result_page("blank").press("mark", score="1")
    hand_in({"blank": WRONG}, "second")
    assert canvas()["blank"] == "1"
    assert "An answer has come in since" in result_page("blank").text
    rows = rows_of(page.get(f"/assignments/{graded.pk}/export/answers/"))
    assert [row["decided by"] for row in rows if row["student"] == "blank"] == ["the grader", "teacher"]
    card("blank", question="second").press("save", score="0.25")
    assert canvas()["blank"] == "0.25"


@pytest.mark.parametrize(("points", "shown"), [(1, ""), (10, "2")])
def test_a_mark_out_of_other_points_reaches_no_lms(page, graded, card, exported, canvas, points, shown):
    card("right").press("save", score="2")
    item = graded.items.get()
    item.rubric.pk = None
    item.rubric.version += 1
    item.rubric.points = points
    item.rubric.save()
    graded.items.update(rubric=item.rubric)
    assert exported()["right"]["total"] == shown
    assert "right" not in canvas(zero="on")
    listings = Form(page, page.get(f"/assignments/{graded.pk}/export/")).soup.select(".listing")
    (outdated,) = [listing for listing in listings if "points changed" in listing.summary.text]
    assert "right" in outdated.p.text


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
        *(f"/assignments/{graded.pk}/{name}" for name in names),
    ]

    def counts():
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                page.get(address, follow=True)
            yield address, len(queries)

    small = dict(counts())
    hand_in({f"s{number}": [RIGHT, WRONG, ""][number % 3] for number in range(60)})
    assert dict(counts()) == small


def test_a_total_reaches_no_lms_while_one_of_its_answers_is_ungraded(graded, bank, canvas):
    bank(MUSCLES | {"id": "second", "text": "What are muscles for?"})
    answers.import_file(graded, answers_file({"right": RIGHT}, "second"), "quiz.csv")
    assert set(canvas(zero="on")) == {"wrong", "doubtful", "blank"}


@pytest.mark.usefixtures("two_questions")
def test_comments_name_their_questions_if_there_are_several(page, graded, card):
    card("wrong").press("accept", comment="Think of bones.")
    card("wrong", question="second").press("accept", comment="Better.")
    rows = rows_of(page.get(f"/assignments/{graded.pk}/export/moodle/?comments"))
    comments = {row["ID number"]: row["Quiz 1 (Feedback)"] for row in rows}
    assert "Question 1: Think of bones." in comments["wrong"]
    assert "Question 2: Better." in comments["wrong"]


def test_the_course_total_is_out_of_the_assignments_that_a_student_took(page, graded, work):
    second_quiz = graded.course.assignments.create(title="Quiz 2")
    answers.import_file(second_quiz, answers_file({"wrong": RIGHT}), "quiz.csv")
    work()
    rows = rows_of(page.get(f"/courses/{graded.course_id}/gradebook.csv"))
    totals = {row["student"]: (row["total"], row["out of"]) for row in rows}
    assert totals["right"] == ("2", "2")
    assert totals["wrong"] == ("2", "4")


@pytest.mark.parametrize("form", ["scores", "answers", "workbook", "canvas"])
def test_downloads_are_in_the_audit_log(page, graded, teacher, form):
    page.get(f"/assignments/{graded.pk}/export/{form}/")
    event = Event.objects.get(kind=Event.Kind.EXPORT)
    assert (event.actor, event.course) == (teacher, graded.course)
    assert form in event.text


@pytest.fixture
def fill(page, assignment, teacher, hand_in):
    """The page that fills a Canvas export. The student has a grade in column 5, and none in column 6."""
    hand_in({"007301": RIGHT})
    export = (SAMPLES / "gradebook/canvas_gradebook_export.csv").read_bytes()
    staged = staging.stage("gradebook", assignment, teacher, "grades.csv", export)
    return lambda **query: page.get(f"/uploads/{staged.pk}/gradebook/", query)


def download_button(reply):
    return Form(None, reply).soup.select_one("button[name=download]")["value"]


def test_a_filled_gradebook_keeps_the_grades_that_are_there_if_the_teacher_says_so(fill):
    replacing = fill(column=5, download=download_button(fill(column=5)))
    assert rows_of(replacing)[-1]["Week 2 quiz (7701)"] == "5"
    assert "0 students get a grade" in text_of(fill(column=5, keep="on"))


def test_a_filled_gradebook_is_written_only_for_the_column_that_was_shown(fill):
    button = download_button(fill(column=6))
    assert "Content-Disposition" in fill(column=6, download=button)
    assert "Content-Disposition" not in fill(column=5, download=button)
