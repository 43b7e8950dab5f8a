from datetime import timedelta

import pytest
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from grader.models import BackgroundTask, Item, Job, Response, State, Status, Suggestion, Upload
from grader.services import housekeeping
from grader.services.importing import answers
from grader.services.queue import background_tasks, jobs, leases, sweeping, workers
from grader.services.work import dispatch, grading
from tests.examples import MUSCLES, RIGHT, answers_file


@pytest.fixture
def item(assignment):
    answers.import_file(assignment, answers_file({f"s{number}": RIGHT for number in range(20)}), "quiz.csv")
    return Item.objects.get()


def after_the_lease():
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS + 1)


def test_two_claims_share_no_job(item):
    first = set(jobs.claim().jobs)
    second = set(jobs.claim().jobs)
    assert len(first | second) == len(first) + len(second) == 20
    assert jobs.claim() is None


def test_a_message_that_arrives_while_a_batch_is_being_graded_leaves_that_batch_alone(
    item, engine, work, monkeypatch
):
    real = engine.grade
    batch_sizes = []

    def grade(question, texts, trusts_language):
        batch_sizes.append(len(texts))
        if len(batch_sizes) == 1:
            dispatch.run_next()  # The first takes the other batch, and the second must find nothing.
            dispatch.run_next()
        return real(question, texts)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "grade", grade)
        work()
    assert batch_sizes == [jobs.BATCH, 20 - jobs.BATCH]
    assert Suggestion.objects.count() == 20


def test_a_worker_that_outlasts_its_lease_saves_nothing_over_its_successor(item, engine, work, monkeypatch):
    saved_by_successor = {}

    def grade_too_slowly(question, texts, trusts_language):
        monkeypatch.undo()
        sweeping.sweep(after_the_lease())
        work()
        saved_by_successor.update(Response.objects.values_list("pk", "suggestion"))
        return engine.grade(question, texts)

    monkeypatch.setattr(engine, "grade", grade_too_slowly)
    grading.grade(jobs.claim())
    assert dict(Response.objects.values_list("pk", "suggestion")) == saved_by_successor
    assert Suggestion.objects.count() == 20


def test_the_sweeper_takes_back_only_expired_leases(item, work):
    batch = jobs.claim()
    sweeping.sweep()
    assert batch.jobs.count() == jobs.BATCH
    sweeping.sweep(after_the_lease())
    with transaction.atomic():
        assert leases.finish(batch.jobs) == set()
    work()
    assert Suggestion.objects.count() == 20


def test_the_sweeper_wakes_only_the_workers_that_are_idle(item):
    workers.beat("test", processes=3)
    jobs.claim()
    before = set(settings.QUEUE_FOLDER.glob("*.msg"))
    sweeping.sweep()
    assert len(set(settings.QUEUE_FOLDER.glob("*.msg")) - before) == 2


def test_a_small_upload_and_a_background_task_overtake_a_large_upload(assignment, course, work):
    answers.import_file(assignment, answers_file({f"s{number}": RIGHT for number in range(400)}), "large")
    dispatch.run_next()
    small = course.assignments.create(title="Small")
    answers.import_file(small, answers_file({"a": RIGHT}), "small")
    background_tasks.enqueue(BackgroundTask.Kind.TRY, 1, request={"question": MUSCLES, "answer": RIGHT})
    dispatch.run_next()
    assert Response.objects.get(item__assignment=small).score == 2
    assert BackgroundTask.objects.get(kind=BackgroundTask.Kind.TRY).result["score"] == 2
    assert Job.objects.filter(state=State.PENDING).count() == 400 - jobs.BATCH


@pytest.mark.parametrize(
    ("answer", "sizes"), [("Bones.", [16, 48, 6]), ("Bones. " * 40, [16, 16, 16, 16, 6])]
)
def test_only_short_answers_go_in_larger_batches(assignment, answer, sizes):
    answers.import_file(assignment, answers_file({f"s{number}": answer for number in range(70)}), "class")
    assert [batch.jobs.count() for batch in iter(jobs.claim, None)] == sizes


def test_a_result_for_a_rubric_that_changed_meanwhile_is_dropped(item, engine, work, monkeypatch, bank):
    def grade_during_an_edit(*arguments, trusts_language):
        monkeypatch.undo()
        bank(MUSCLES | {"points": 5})
        return engine.grade(*arguments)

    monkeypatch.setattr(engine, "grade", grade_during_an_edit)
    work()
    assert [suggestion.score for suggestion in Suggestion.objects.all()] == [5] * 20


def test_one_answer_that_crashes_the_engine_fails_alone_and_can_be_retried(
    item, engine, work, hand_in, answer_of, monkeypatch, decide, console
):
    real = engine.grade

    def grade(question, texts, trusts_language):
        if "Ah" in texts:
            raise ValueError
        return real(question, texts)

    monkeypatch.setattr(engine, "grade", grade)
    hand_in({"s3": "Ah"})
    assert (answer_of("s3").status, answer_of("s3").score) == (Status.FAILED, None)
    assert Response.objects.in_status(Status.SUGGESTED).count() == 19
    assert "Mark the key ideas, or type a score" in decide("s3", "accept").text
    assert "1 could not be graded" in console.get("/status/").text
    monkeypatch.undo()
    console.post("/status/")
    work()
    assert not Job.objects.exclude(state=State.DONE).exists()


def test_everyone_is_told_when_no_worker_is_running(client, page, console):
    def signs():
        told = "grader is not running" in page.get("/").text, "No worker" in console.get("/status/").text
        return client.get("/healthz").status_code, *told

    assert signs() == (503, True, True)
    workers.beat("test")
    assert signs() == (200, False, False)


def test_a_file_that_was_never_imported_is_removed_after_a_day(item, upload):
    upload(answers_file({"a": RIGHT}))
    housekeeping.tidy()
    assert Upload.objects.count() == 2
    Upload.objects.update(created_at=timezone.now() - timedelta(hours=25))
    housekeeping.tidy()
    assert bytes(Upload.objects.get().data) == b""
