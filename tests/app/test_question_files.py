"""A file of questions shows what it would add and replace, and can be undone."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.formats.banks import read_bank
from grader.models import Question, Upload
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, SAMPLES, questions_file, table

HEART = ("Q1", "What does the heart do?", "It pumps blood round the body.")
LUNGS = ("Q1", "Where is oxygen taken in?", "In the alveoli of the lungs.")


def sheet(*rows):
    return table([("id", "question", "reference", "points")[: len(rows[0])], *rows]).encode()


def stored():
    return {
        question.key: (question.rubric.text, question.rubric.points) for question in Question.objects.all()
    }


@pytest.fixture
def send(page, teacher):
    teacher.may_author = True
    teacher.save()
    return lambda data: Form(
        page, page.post("/questions/upload/", {"file": SimpleUploadedFile("q", data)}, follow=True)
    )


@pytest.fixture
def undo(page):
    def undo_latest():
        latest = Upload.objects.exclude(imported_at=None).filter(kind="questions").latest("imported_at")
        return text_of(page.post(f"/uploads/{latest.pk}/questions/undo/", follow=True))

    return undo_latest


def test_nothing_is_stored_until_the_plan_is_accepted(send):
    form = send(sheet(HEART))
    assert "1 new question “What does the heart do?”" in form.text
    form.press("cancel")
    assert (Question.objects.count(), Upload.objects.count()) == (0, 0)


@pytest.mark.parametrize("name", ["moodle_questions.xml", "questions.gift.txt", "canvas_quiz_qti.zip"])
def test_an_lms_bank_comes_in_once_and_lists_what_was_skipped(send, name):
    form = send((SAMPLES / name).read_bytes())
    assert ("skipped" in form.text) == bool(read_bank((SAMPLES / name).read_bytes()).skipped)
    form.press("import")
    count = Question.objects.count()
    assert f"Read {count} unchanged questions." in send((SAMPLES / name).read_bytes()).press("import").text


@pytest.mark.parametrize("as_json", [True, False])
def test_an_unrelated_question_with_the_same_id_is_added_beside_it(send, as_json):
    for key, text, reference in (HEART, LUNGS):
        entry = {"id": key, "text": text, "references": [reference]}
        send(questions_file(entry) if as_json else sheet((key, text, reference))).press("import")
    assert stored() == {"Q1": (HEART[1], 1), "Q1-2": (LUNGS[1], 1)}


def test_one_that_only_reads_alike_is_asked_about(send):
    send(sheet(HEART)).press("import")
    form = send(sheet(("Q1", "What does the liver do?", "It makes bile.")))
    assert "say whether" in form.press("import").text
    assert "Check the list once more" in form.choose("What does the liver", "Replace").press("import").text
    form.press("import")
    assert stored() == {"Q1": ("What does the liver do?", 1)}


def test_a_sheet_without_points_leaves_them_alone(send):
    send(sheet((*HEART, 3))).press("import")
    form = send(sheet(("Q1", "What does the human heart do?", HEART[2])))
    assert "becomes “What does the human heart do?”" in form.text
    form.press("import")
    assert stored() == {"Q1": ("What does the human heart do?", 3)}


def test_undoing_steps_back_through_each_file(send, undo):
    send(sheet((*HEART, 3))).press("import")
    send(sheet((*HEART, 5), ("Q2", *LUNGS[1:], 1))).press("import")
    undo()
    assert stored() == {"Q1": (HEART[1], 3)}
    undo()
    assert stored() == {}


@pytest.mark.parametrize("is_applied", [True, False])
def test_a_change_that_would_move_scores_waits_and_is_undone_either_way(
    send, undo, hand_in, work, page, answer_of, is_applied
):
    hand_in({"a": RIGHT})
    assert "is not applied yet" in send(questions_file(MUSCLES | {"points": 10})).press("import").text
    work()
    assert answer_of("a").score == 2
    if is_applied:
        Form(page, page.get(f"/questions/{Question.objects.get().pk}/change/")).press("apply")
        work()
        assert answer_of("a").score == 10
    assert "is not applied yet" not in undo()
    work()
    assert (answer_of("a").score, stored()["muscles"][1]) == (2, 2)


def test_undoing_keeps_a_question_that_an_assignment_asks(send, undo, upload):
    send(sheet(HEART)).press("import")
    upload(table([("student", HEART[1]), ("a", "Pumps.")]).encode()).press("import")
    assert "These stay: “Q1” is part of an assignment" in undo()
