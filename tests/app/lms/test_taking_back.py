"""Whatever happens to a link, a student or a mark, the LMS is not left with a score that no longer holds."""

import pytest

from benchmarks.sample_lms.school import SampleCourse
from grader.models import Assignment, Enrolment, Placement, Response, Student
from grader.services import assignments, courses, housekeeping, links
from grader.services.lms import enrolling
from tests.app.forms import text_of
from tests.app.lms.steps import ANN, fail_scores, go_on, launch, wait
from tests.examples import DOUBTFUL, RIGHT, answers_file


def test_a_link_that_is_pointed_at_another_assignment_loses_the_first_ones_scores(
    lms, answered, release, course, link_to, sync
):
    release()
    link_to(course.assignments.create(title="Quiz 2"))
    lms.course.links["link1"]["custom"] = lms.course.links.pop("link2")["custom"]
    assert "Quiz 2" in text_of(launch(lms, "teacher", "link1"))
    sync()
    assert lms.course.gradebook() == {}


def test_a_second_look_does_not_make_an_unreviewed_doubt_final(
    lms, answer, quiz, release, decide, sync, page
):
    answer("ann", DOUBTFUL)
    sync()
    decide(ANN, "save", score="1.5")
    release()
    links.ask_for_second_look(Response.objects.get(), "Please")
    assert "Still being marked" not in text_of(launch(lms, "ann", "link1"))
    page.post(f"/assignments/{quiz.pk}/undo/", {"decision": Response.objects.get().decision_id})
    sync()
    assert lms.course.gradebook() == {}
    assert "Still being marked" in text_of(launch(lms, "ann", "link1"))


@pytest.mark.parametrize("was_sent", [True, False])
def test_a_student_who_comes_back_gets_no_score_that_was_taken_back_meanwhile(
    lms, answered, release, sync, was_sent
):
    if not was_sent:
        fail_scores(lms, ("Down", 500))
    release()
    ann = lms.course.members.pop("ann")
    release("off")
    lms.course.members["ann"] = ann
    launch(lms, "teacher", "menu")
    wait(minutes=1)
    sync()
    assert lms.course.gradebook() == {}


def test_an_assignment_is_not_deleted_while_the_lms_has_its_grades(answered, release, page, quiz):
    release()
    assert "The LMS has its grades" in text_of(page.post(f"/assignments/{quiz.pk}/delete/", follow=True))
    release("off")
    page.post(f"/assignments/{quiz.pk}/delete/")
    assert not Assignment.objects.exists()


def test_a_removed_students_score_is_still_taken_back(lms, quiz, upload, undo_import, release, sync):
    sync()
    upload(answers_file({ANN: RIGHT})).press("import")
    release()
    undo_import()
    courses.remove_student(Student.objects.get(key=ANN))
    housekeeping.tidy()
    assert lms.course.gradebook() == {"ann": 2}
    sync()
    assert lms.course.gradebook() == {}
    housekeeping.tidy()
    assert not Enrolment.objects.filter(subject="ann").exists()


def test_a_refusal_to_take_a_score_back_is_listed(lms, answered, release, teacher, sync, report):
    release()
    fail_scores(lms, ("Locked", 422))
    enrolling.separate(Enrolment.objects.get(subject="ann"), teacher)
    sync()
    assert "no longer joined Not sent The earlier grade is to be taken back." in report()
    report("retry")
    sync()
    assert lms.course.gradebook() == {"bo": 0}


def test_a_student_who_changes_section_gets_the_grade_there(
    lms, answered, quiz, course, link_to, release, sync
):
    second = lms.courses["second"] = SampleCourse(
        "Second section", {"teacher": lms.course.members["teacher"]}
    )
    go_on(launch(lms, "teacher", "menu", "second"), course=course.pk)
    link_to(quiz, "second")
    release()
    second.members["ann"] = lms.course.members.pop("ann")
    launch(lms, "ann", "link1", "second")
    sync()
    assert second.gradebook() == {"ann": 2}


def test_a_link_that_was_never_saved_makes_no_column_unasked(lms, quiz, upload, release, sync, report):
    lms.course.columns.clear()
    sync()
    upload(answers_file({ANN: RIGHT})).press("import")
    release()
    assert lms.course.columns == {}
    assert "Open its link there once" in report()
    report("column")
    sync()
    assert lms.course.gradebook() == {"ann": 2}


def test_a_deleted_column_can_be_made_again(lms, answered, release, sync, report):
    lms.course.columns = {"7": {"label": "Something else"}}
    release()
    assert "Make a new column" in report()
    report("column")
    sync()
    assert lms.course.gradebook("8") == {"ann": 2, "bo": 0}


def test_one_broken_column_holds_up_no_other(lms, quiz, course, teacher, link_to, release, sync):
    for number in range(30):
        lms.course.enrol(f"u{number}")
    other = course.assignments.create(title="Quiz 2")
    assignments.ask(other, quiz.items.get().question)
    link_to(other)
    Placement.objects.update(missing_is_zero=True)
    fail_scores(lms, *[("Not for you", 401)] * 100, column="1")
    release()
    assignments.set_released(other, True, teacher)
    sync()
    assert len(lms.course.gradebook("2")) == 32
