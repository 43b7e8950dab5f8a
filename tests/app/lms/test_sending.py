"""Released grades reach the LMS's gradebook, and only final ones."""

from datetime import timedelta

import flask
import pytest
from django.utils import timezone

from grader.models import BackgroundTask, Delivery, Placement, Platform, Response
from grader.services import people
from grader.services.lms import class_lists, deliveries, requesting, sending, turns
from grader.services.lms.requesting import LmsError
from grader.services.queue import background_tasks, sweeping
from tests.app.forms import text_of
from tests.app.lms.steps import ANN, BO, fail_scores, seconds_until, wait
from tests.examples import DOUBTFUL, RIGHT, answers_file


def test_releasing_sends_scores_and_comments_and_so_does_a_change(
    lms, answered, release, decide, sync, report
):
    decide(BO, "save", comment="Think of <bones> & joints.")
    sync()
    assert lms.course.received == []
    release()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}
    sent = lms.course.scores["1", "bo"]
    assert (sent["scoreMaximum"], sent["comment"]) == (2, "Think of <bones> & joints.")
    assert sent["submission"]["submittedAt"] < sent["timestamp"]
    assert "Sent: 2" in report()

    decide(BO, "save", score="1.5")
    assert "Waiting to be sent: 1" in report()
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 1.5}
    assert len(lms.course.received) == 3


def test_a_change_through_the_api_or_to_the_assignment_is_sent_too(
    lms, answered, release, sync, client, teacher, page
):
    release()
    response = Response.objects.get(student__key=ANN)
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    reply = client.post(
        f"/api/v1/responses/{response.pk}/decisions", {"score": 1}, "application/json", headers=headers
    )
    assert reply.status_code < 300, reply.content
    sync()
    assert lms.course.gradebook()["ann"] == 1
    page.post(f"/items/{response.item_id}/drop/", {"dropped": "on"})
    sync()
    assert lms.course.gradebook() == {}


def test_the_page_that_releases_says_what_is_known_of_the_unreviewed_marks(answered, quiz, page):
    assert "have not been checked against yours" in text_of(page.get(f"/assignments/{quiz.pk}/share/"))


def test_a_change_that_nothing_announced_is_found_within_the_hour(lms, answered, release, sync):
    release()
    Response.objects.filter(student__key=ANN).update(comment="Well put.")
    assert 3500 < seconds_until(Placement.objects.get().check_at) <= 3600
    Placement.objects.update(check_at=timezone.now())
    sync()
    assert lms.course.scores["1", "ann"]["comment"] == "Well put."


def test_a_doubtful_mark_waits_for_the_teacher_and_is_taken_back_if_the_review_is_undone(
    lms, answer, quiz, release, decide, sync, report, page
):
    answer("ann", DOUBTFUL)
    release()
    assert lms.course.received == []
    assert "still to be graded or reviewed" in report()
    decide(ANN, "save", score="2")
    sync()
    assert lms.course.gradebook() == {"ann": 2}
    page.post(f"/assignments/{quiz.pk}/undo/", {"decision": Response.objects.get().decision_id})
    sync()
    assert lms.course.gradebook() == {}
    assert "scoreGiven" not in lms.course.scores["1", "ann"]


def test_taking_the_grades_back_takes_them_out_of_the_lms(lms, answered, release):
    release()
    release("off")
    assert lms.course.gradebook() == {}
    release()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


def test_an_absent_student_gets_a_zero_only_on_the_teachers_word(lms, answer, release, report, sync):
    answer("ann", RIGHT)
    release()
    assert lms.course.gradebook() == {"ann": 2}
    assert "An answer is missing" in report()
    report("zero on")
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


def test_an_uploaded_quiz_gets_one_new_column_even_if_a_reply_is_lost(
    lms, lms_course, assignment, upload, page, sync
):
    sync()
    upload(answers_file({ANN: RIGHT, "stranger": RIGHT})).press("import")
    page.post(f"/assignments/{assignment.pk}/lms/", {"lms_course": lms_course.pk})

    def lose_the_new_column(serve):
        reply = serve()
        return (
            ("Lost", 504)
            if (flask.request.method, flask.request.path) == ("POST", "/biology/columns")
            else reply
        )

    lms.interfere = lose_the_new_column
    page.post(f"/assignments/{assignment.pk}/switch/", {"switch": "released on"})
    sync()
    wait(seconds=5)
    sync()
    assert [(column["label"], column["scoreMaximum"]) for column in lms.course.columns.values()] == [
        ("Quiz 1", 2)
    ]
    assert lms.course.gradebook() == {"ann": 2}
    assert "Not in the LMS" in text_of(page.get(f"/placements/{Placement.objects.get().pk}/"))


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [(("Slow down", 429, {"Retry-After": "120"}), 120), (("403 Forbidden (Rate Limit Exceeded)", 403), 30)],
)
def test_a_rate_limit_pauses_everything_for_as_long_as_it_asks(
    lms, answered, release, sync, report, reply, seconds
):
    fail_scores(lms, reply)
    release()
    assert seconds - 10 < seconds_until(Platform.objects.get().paused_until) <= seconds
    sync()
    assert lms.course.received == []
    assert "Sending goes on by itself" in report()
    wait(seconds=seconds)
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


@pytest.mark.parametrize(
    "reply", [("Oops", 500), ("", 401), ("", 302, {"Location": "/page"}), ("<html>", 200)]
)
def test_a_passing_failure_is_tried_again_with_the_latest_score(lms, answered, release, decide, sync, reply):
    fail_scores(lms, reply)
    release()
    decide(ANN, "save", score="1")
    wait(seconds=5)
    sync()
    assert [score["scoreGiven"] for score in lms.course.received if score["userId"] == "ann"] == [1]


def test_a_refusal_is_shown_with_its_cause_and_can_be_tried_again(lms, answered, release, page, report, sync):
    fail_scores(lms, ({"errors": {"message": "This assignment is still <i>unpublished"}}, 422))
    release()
    assert "did not reach Sample LMS" in text_of(page.get("/"))
    assert "Not sent The LMS refused it. 422" in report()
    assert "unpublished" in report()
    report("retry")
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


def test_an_lms_that_stays_down_is_given_up_in_the_end(lms, answered, release, sync, report, monkeypatch):
    monkeypatch.setattr(sending, "MOST_ATTEMPTS", 6)
    fail_scores(lms, *[("Down", 500)] * 1000)
    release()
    for _ in range(2 * sending.MOST_ATTEMPTS):
        wait(hours=1)
        sync()
    assert "Not sent: 2" in report()
    assert set(Delivery.objects.values_list("attempts", flat=True)) == {sending.MOST_ATTEMPTS - 1}


def test_a_request_that_arrives_late_does_not_overtake(lms, answered, release, decide, sync, platform):
    release()
    delayed = Delivery.objects.get(enrolment__subject="ann")
    sending.stamp(delayed)
    decide(ANN, "save", score="1")
    sync()
    with pytest.raises(LmsError, match="later time"):
        sending.send(delayed, requesting.Connector(platform))
    assert lms.course.gradebook()["ann"] == 1


def test_a_worker_that_has_lost_its_task_sends_nothing(lms, answered, page, quiz, sync):
    page.post(f"/assignments/{quiz.pk}/switch/", {"switch": "released on"})
    sweeping.sweep()
    lost = background_tasks.claim()
    assert lost.kind == BackgroundTask.Kind.LMS
    sweeping.sweep(timezone.now() + timedelta(hours=1))
    turns.take_turn(lost)
    assert lms.course.received == []
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


def test_a_class_list_that_kills_the_worker_holds_up_no_score(lms, answered, page, quiz, sync, monkeypatch):
    def outlast_the_limit(lms_course):
        raise SystemExit

    monkeypatch.setattr(class_lists, "fetch", outlast_the_limit)
    page.post(f"/assignments/{quiz.pk}/switch/", {"switch": "released on"})
    with pytest.raises(SystemExit):
        sync()
    sweeping.restart()
    sync()
    assert lms.course.gradebook() == {"ann": 2, "bo": 0}


def test_after_a_restore_nothing_is_sent_until_the_teacher_says(lms, answered, release, decide, sync, report):
    release()
    deliveries.stop_after_restore()
    decide(ANN, "save", score="1")
    sync()
    assert lms.course.gradebook()["ann"] == 2
    assert "Sending is stopped" in report()
    report("sending on")
    sync()
    assert lms.course.gradebook()["ann"] == 1


def test_no_token_key_or_name_is_logged(lms, answered, release, caplog):
    caplog.set_level("INFO")
    fail_scores(lms, ("Ann Sample is not enrolled", 422))
    release()
    assert Delivery.objects.filter(stage="failed").exists()
    assert not any(secret in caplog.text for secret in ("eyJ", "PRIVATE", "Ann Sample"))
