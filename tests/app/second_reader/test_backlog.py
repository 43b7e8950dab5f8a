"""Which answers are read, in what order, and what happens when the server fails."""

from datetime import timedelta

import pytest
from django.utils import timezone

from grader.engine.results import Caution
from grader.models import Response, SecondReader, Status
from grader.services import assignments
from grader.services.importing import answers
from grader.services.second_reader import dispatch
from tests.app.second_reader.steps import KEY, OTHER_RIGHT, end_pauses, read, sent_answers
from tests.examples import RIGHT, WRONG, answers_file
from tests.model_server import finds_nothing


def test_it_reads_only_doubtful_answers_and_first_those_that_would_go_unreviewed(
    switched_on, server, doubted, decide, assignment
):
    doubted({"s01": WRONG}, Caution.STANDARD)
    doubted({"s02": RIGHT, "s03": "", "s04": "It is marked.", "s05": "It is long."})
    Response.objects.filter(student__key="s05").update(text="Long. " * 1001)  # Slow to grade.
    doubted({"s06": OTHER_RIGHT}, Caution.EVERYTHING, confidence=0.88)
    doubted({"s07": "They are sure."}, Caution.EVERYTHING, confidence=0.99)
    decide("s04", "accept")
    read()
    assert sent_answers(server) in ([RIGHT, OTHER_RIGHT, WRONG], [OTHER_RIGHT, RIGHT, WRONG])
    assignments.set_caution(assignment, Caution.EVERYTHING)
    assert not dispatch.run_next()


def test_a_model_on_this_computer_waits_for_the_grader(switched_on, doubted, assignment, work):
    doubted({"s01": RIGHT})
    answers.import_file(assignment, answers_file({"s02": ""}), "quiz.csv")
    assert not dispatch.run_next()
    work()
    assert dispatch.run_next()


def test_an_outage_is_waited_out_with_longer_and_longer_pauses(
    switched_on, server, doubted, answer_of, settings_form, caplog
):
    doubted({"s01": RIGHT})
    server.behaviour = lambda handler: handler.send(401, f"{KEY} is wrong")
    for seconds in (5, 10, 20, 40, 80, 160, 300, 300):
        end_pauses()
        started = timezone.now()
        assert dispatch.run_next()
        failed_at = SecondReader.objects.get().retry_at - timedelta(seconds=seconds)
        assert started <= failed_at <= timezone.now()
    assert not dispatch.run_next()
    assert answer_of("s01").status == Status.SUGGESTED
    assert caplog.text.count("refused the API key") == 1
    assert KEY not in caplog.text

    server.behaviour = finds_nothing
    assert "refused the API key" in settings_form("switch").text
    settings_form("switch").press("retry")
    read()
    assert answer_of("s01").status == Status.FLAGGED


@pytest.mark.parametrize(("status", "outcome"), [(400, "unusable"), (500, "pending")])
def test_an_answer_that_the_server_chokes_on_holds_up_no_other(
    switched_on, server, doubted, answer_of, status, outcome
):
    def chokes(handler):
        if handler.asked.case["student_answer"] == WRONG:
            handler.send(status)
        else:
            finds_nothing(handler)

    doubted({"s01": WRONG, "s02": RIGHT})
    Response.objects.filter(text=WRONG).update(rank=-1)
    server.behaviour = chokes
    for _ in range(4):
        dispatch.run_next()
        end_pauses()
    assert sent_answers(server) == [WRONG, RIGHT, WRONG, WRONG]
    assert answer_of("s01").second_reading.outcome == outcome
    assert (answer_of("s01").status, answer_of("s02").status) == ("suggested", "flagged")
