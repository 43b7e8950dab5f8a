"""A 9-mark form: two choices that it marked itself, and four written questions."""

import csv
import io

import pytest

from grader.models import Response, Upload
from tests.app.forms import text_of
from tests.formats.files import rows_of, sample

QUIZ = sample("mixed-quiz.csv")
HEADINGS, *ROWS = rows_of(QUIZ)


@pytest.fixture
def written_questions(bank):
    questions = []
    for number, (text, points) in enumerate(zip(HEADINGS[-4:], [2, 2, 1, 2], strict=True)):
        questions.append({"id": f"q{number}", "text": text, "points": points, "references": ["Blood flows."]})
    bank(*questions)


@pytest.fixture
def exported(page, assignment):
    def download():
        reply = page.get(f"/assignments/{assignment.pk}/export/scores/")
        return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))

    return download


def test_it_exports_out_of_9_with_the_forms_own_points(written_questions, upload, page, assignment, exported):
    form = upload(QUIZ)
    assert "the form marked 2 questions itself, worth 2 of the 9 marks" in form.text
    form.press("import")
    for response in Response.objects.filter(student__key="sample01@school.example"):
        page.post(f"/responses/{response.pk}/decide/", {"action": "save", "score": "1"})
    rows = exported()
    assert [f"{row['auto-marked']} / {row['out of']}" for row in rows] == [row[2] for row in ROWS]
    assert rows[0]["total"] == "6"
    assert "has this quiz out of" not in text_of(page.get(f"/assignments/{assignment.pk}/export/"))


def test_the_export_page_asks_when_the_marks_do_not_add_up_to_the_files(upload, page, assignment):
    upload(QUIZ).press("import")
    text = text_of(page.get(f"/assignments/{assignment.pk}/export/"))
    assert "has this quiz out of 9, and these grades are out of 6" in text
    assert page.get(f"/assignments/{assignment.pk}/export/moodle/").status_code == 302


def test_a_choice_that_is_graded_here_counts_once(written_questions, upload, exported):
    upload(QUIZ).choose("Which blood vessels", "Add it").press("import")
    rows = exported()
    assert rows[0]["out of"] == "9"
    assert [row["auto-marked"] for row in rows[:3]] == ["1", "0", "1"]


def test_uploading_again_to_grade_every_choice_here_takes_the_forms_points_out(
    written_questions, upload, page, exported
):
    upload(QUIZ).press("import")
    before = exported()
    upload(QUIZ).choose("Which blood vessels", "Add it").choose("Which part", "Add it").press("import")
    assert exported()[0]["out of"] == "9"
    assert "auto-marked" not in exported()[0]
    page.post(f"/uploads/{Upload.objects.latest('pk').pk}/undo/")
    assert exported() == before


def test_undoing_restores_the_full_marks(upload, page, assignment):
    upload(QUIZ).press("import")
    upload(QUIZ.replace(b" / 9", b" / 10")).press("import")
    for full_marks in (9, None):
        page.post(f"/uploads/{Upload.objects.latest('pk').pk}/undo/")
        assignment.refresh_from_db()
        assert assignment.full_marks == full_marks
