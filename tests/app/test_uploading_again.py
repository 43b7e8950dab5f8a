"""A second file for one assignment, and a quiz's questions met again."""

import pytest

from grader.models import Question, Response, Student, Upload, User
from grader.services.importing import banks
from grader.services.reports import gradebook
from tests.app.forms import Form, text_of
from tests.app.imports import answers, marks
from tests.examples import HALF, MUSCLES, RIGHT, WRONG, form_export, questions_file, quiz

ANN = "ann@school.example"
BO = "bo@school.example"
FIRST = ("9:00", ANN, "", WRONG)
SECOND = ("9:30", ANN, "", RIGHT)


def test_an_older_export_does_not_revert_a_resubmission(upload):
    upload(form_export(SECOND)).press("import")
    form = upload(form_export(FIRST, ("9:00", BO, "", HALF)))
    assert "1 older attempt passed over" in form.text
    form.press("import")
    assert answers() == {ANN: RIGHT, BO: HALF}


def test_the_teacher_can_go_back_to_the_older_attempt_after_seeing_what_it_replaces(upload):
    upload(form_export(SECOND)).press("import")
    form = upload(form_export(FIRST)).press("import", takes_older="on")
    assert f"“{RIGHT}” becomes “{WRONG}”" in form.text
    assert answers() == {ANN: RIGHT}
    form.press("import")
    assert answers() == {ANN: WRONG}


def test_an_earlier_file_of_another_question_is_not_an_older_export(upload):
    upload(form_export(SECOND)).press("import")
    upload(form_export(FIRST, questions=["What does the heart do?"])).press("import")
    assert Response.objects.filter(is_current=True).count() == 2


def test_dates_that_could_go_either_way_between_two_files_are_asked_about(upload):
    upload(quiz(["Submitted", "Email"], ("3/4/2026 9:00", ANN, RIGHT))).press("import")
    form = upload(quiz(["Submitted", "Email"], ("4/3/2026 9:00", ANN, WRONG)))
    assert "whether the day or the month comes first" in form.text
    assert "Import and grade" not in form.text
    form.choose("Which attempt", "Dates have the day").press("reread").press("import")
    assert answers() == {ANN: RIGHT}


def test_a_later_attempt_from_a_pool_takes_the_place_of_the_whole_earlier_one(upload):
    headings = ["student", "attempt", "question", "answer"]
    first = [("a", 1, "What does the heart do?", "Pumps."), ("a", 1, "muscles", WRONG)]
    second = [("a", 2, "What do the lungs do?", "Breathe."), ("a", 2, "muscles", RIGHT)]
    upload(quiz(headings, *first, questions=())).press("import")
    form = upload(quiz(headings, *first, *second, questions=()))
    form.press("import")
    assert set(Response.objects.filter(is_current=True).values_list("text", flat=True)) == {"Breathe.", RIGHT}


def test_the_choices_of_one_upload_hold_at_the_next(upload):
    questions = ["muscles", "How was the quiz?"]
    rows = [(*FIRST, "Fine"), (*SECOND, "Long"), ("8:00", "teacher@school.example", "", "x", "y")]
    form = upload(form_export(*rows, questions=questions)).choose("Of several", "The first").press("reread")
    form.choose("How was", "Do not grade").choose("The row", "Row 4").choose("Whose it is", "Leave").press(
        "import"
    )
    rows += [("10:00", BO, "", HALF, "Hard"), ("10:30", "teacher@school.example", "", "z", "z")]
    upload(form_export(*rows, questions=questions)).press("import")
    assert answers() == {ANN: WRONG, BO: HALF}
    assert (Student.objects.count(), Question.objects.count()) == (2, 1)


def test_a_student_who_was_left_out_can_be_let_in(enrol, upload):
    enrol(("1", "Ann Sample", "A", ANN))
    file = form_export(FIRST, ("9:00", BO, "", HALF))
    upload(file).choose(BO, "Leave").press("import")
    upload(file).choose(BO, "A new student").press("import")
    assert not upload(file).form.select("[name^=student-]")
    assert answers() == {"1": WRONG, BO: HALF}


def test_the_teachers_mapping_of_the_columns_holds_for_the_same_headings(upload):
    headings = ["Wer", "Wann", "Was", "Dazu"]
    form = upload(quiz(headings, ("01", "x", "muscles", WRONG), questions=()))
    roles = {f"role_{at}": role for at, role in enumerate(["id", "ignore", "question", "answer"])}
    form.press("reread", **roles).press("import")
    upload(quiz(headings, ("01", "x", "muscles", RIGHT), questions=())).press("import")
    assert answers() == {"01": RIGHT}


def test_a_mended_typo_leaves_one_question(upload, assignment):
    rows = [("9:00", ANN, "", "It pumps the blood round."), ("9:00", BO, "", "It beats.")]
    upload(form_export(*rows, questions=["What does the haert do?"])).press("import")
    form = upload(form_export(*rows, questions=["What does the heart do?"]))
    assert "1 reworded question" in form.text
    assert "2 unchanged answers" in form.press("import").text
    assert gradebook.build(assignment).points == 1


def test_a_question_that_only_reads_alike_is_asked_about(upload, assignment):
    upload(form_export(FIRST, questions=["What happens in mitosis?"])).press("import")
    form = upload(form_export(("9:00", BO, "", HALF), questions=["What happens in meiosis?"]))
    assert "say which question" in form.press("import").text
    form.choose("What happens in meiosis", "Add it").press("import")
    assert assignment.items.count() == 2


@pytest.mark.parametrize("text", ["Explain your answer.", "Q1", "Name the part labelled A in the diagram."])
def test_a_text_that_does_not_stand_alone_does_not_get_another_quizs_scheme(
    bank, course, upload, assignment, text
):
    bank(MUSCLES | {"id": "q1", "text": text})
    other = Question.objects.get(key="q1")
    course.assignments.create(title="Other").items.create(question=other, rubric=other.rubric, position=1)
    upload(form_export(FIRST, questions=[text])).press("import")
    assert not assignment.items.get().rubric.references.exists()


def test_beside_the_rest_of_its_quiz_it_does(bank, course, upload, assignment):
    bank(MUSCLES | {"id": "why", "text": "Explain your answer."})
    earlier = course.assignments.create(title="Last year")
    for position, question in enumerate(Question.objects.all(), 1):
        earlier.items.create(question=question, rubric=question.rubric, position=position)
    upload(form_export((*FIRST, HALF), questions=[MUSCLES["text"], "Explain your answer."])).press("import")
    assert [item.question.key for item in assignment.items.all()] == ["muscles", "why"]


def test_the_teachers_own_bank_goes_first_and_a_private_one_is_not_searched(teacher, upload, assignment):
    heart = MUSCLES | {"id": "heart", "text": "What does the heart do?"}
    banks.import_questions(questions_file(heart), User.objects.create(username="other", may_author=True))
    banks.import_questions(questions_file(MUSCLES | {"id": "mine"}), teacher)
    form = upload(form_export((*FIRST, HALF), questions=[MUSCLES["text"], heart["text"]]))
    assert "heart (other)" not in form.text
    form.press("import")
    assert [item.question.owner for item in assignment.items.all()] == [teacher, teacher]
    assert assignment.items.first().question.key == "mine"


@pytest.mark.parametrize("takes_key", [True, False])
def test_an_answer_key_among_the_students_is_offered_as_the_scheme(
    upload, teacher, assignment, undo_import, takes_key
):
    teacher.may_author = True
    teacher.save()
    rows = [("Answer key", "It pumps blood."), ("a", "It beats."), ("b", "It pumps.")]
    form = upload(quiz(["student"], *rows, questions=["What does the heart do?"]))
    assert "Marked by: “It pumps blood.”" in form.text
    if not takes_key:
        del form.form.select_one("[name=takes_key]")["checked"]
    form.press("import")
    schemes = [reference.text for reference in assignment.items.get().rubric.references.all()]
    assert (schemes, len(answers())) == (["It pumps blood."] if takes_key else [], 2)
    undo_import()
    assert Question.objects.count() == 1


def canvas(points):
    headings = ["name", "id", "sis_id", "section", "submitted", "attempt"]
    questions = [f"90011: {MUSCLES['text']}", points, "n correct", "n incorrect", "score"]
    row = ("Ann Sample", "7", "1", "A", "2026-09-14 09:00:00 UTC", 1, RIGHT, "0.0", 0, 1, "0.0")
    return quiz(headings, row, questions=questions)


def test_a_question_is_marked_out_of_the_files_points(upload, work, assignment, undo_import):
    form = upload(canvas("10.0"))
    assert "10 points in all" in form.text
    assert "Out of 2, as in the bank" in form.text
    form.press("import")
    work()
    assert (gradebook.build(assignment).points, Response.objects.get().score) == (10, 10)
    assert Question.objects.get().rubric.points == 2
    upload(canvas("4.0")).press("import")
    assert gradebook.build(assignment).points == 4
    undo_import()
    assert gradebook.build(assignment).points == 10


def test_the_teachers_own_points_hold_at_the_next_upload(upload, assignment):
    upload(canvas("10.0")).choose("Points for", "Out of 2").press("import")
    upload(canvas("10.0")).press("import")
    assert gradebook.build(assignment).points == 2


def test_a_file_does_not_change_the_points_of_a_question_that_the_teacher_has_marked(
    upload, work, decide, assignment
):
    upload(canvas("2.0")).press("import")
    work()
    decide(Student.objects.get().key, "save", score="1.5")
    assert "The file says 10" in upload(canvas("10.0")).text
    upload(canvas("10.0")).press("import")
    assert (gradebook.build(assignment).points, list(marks().values())) == (2, [1.5])


@pytest.mark.parametrize(("kind", "path"), [("answers", "answers"), ("roster", "roster")])
def test_a_kept_file_that_cannot_be_read_any_more_is_refused_once(page, assignment, kind, path):
    staged = assignment.uploads.create(kind=kind, course=assignment.course, name="old.csv", data=b"")
    assert "old.csv: the file is empty" in text_of(page.get(f"/uploads/{staged.pk}/{path}/", follow=True))
    assert not Upload.objects.exists()


def test_what_a_colleague_imports_meanwhile_is_not_replaced_unseen(upload, page):
    waiting = Form(page, upload(quiz(["Email"], (ANN, WRONG))).reply)
    upload(quiz(["Email"], (ANN, RIGHT))).press("import")
    assert "Check the list once more" in waiting.press("import").text
    assert answers() == {ANN: RIGHT}
