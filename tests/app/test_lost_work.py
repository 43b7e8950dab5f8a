"""Messages and work that something outside the grader has harmed."""

import sqlite3
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest
from django.conf import settings as real_settings
from django.db import OperationalError
from django.utils import timezone
from kombu import Connection

from grader.models import BackgroundTask, Job, State
from grader.services.importing import answers
from grader.services.queue import background_tasks, leases, sweeping
from grader.services.work import dispatch, grading
from tests.examples import RIGHT, answers_file


@pytest.fixture
def queue(settings, tmp_path):
    settings.QUEUE_FOLDER = tmp_path / "queue"
    with Connection(transport=real_settings.CELERY_BROKER_TRANSPORT) as connection:
        yield connection.SimpleQueue("sample", no_ack=True)


def test_a_message_cannot_be_read_while_it_is_being_written(queue, monkeypatch):
    waiting = []
    write_text = Path.write_text

    def write_by_halves(file, text, **options):
        write_text(file, text[:10], **options)
        waiting.append(queue.qsize())
        write_text(file, text, **options)

    monkeypatch.setattr(Path, "write_text", write_by_halves)
    queue.put("wake up")
    assert (waiting, queue.get_nowait().payload) == ([0], "wake up")


@pytest.mark.parametrize("content", [b"", b'{"body": "ey', b"\x00\xff\x00"])
def test_a_message_that_a_power_cut_damaged_is_passed_over(queue, settings, content):
    queue.put("wake up")
    (settings.QUEUE_FOLDER / "0.sample.msg").write_bytes(content)
    assert queue.get_nowait().payload == "wake up"
    assert list(settings.QUEUE_FOLDER.iterdir()) == []


def test_learning_that_lost_all_its_workers_is_tried_again_later(work):
    background_tasks.enqueue(BackgroundTask.Kind.LEARN, 1)
    for _ in range(leases.MOST_ATTEMPTS):
        background_tasks.claim()
        sweeping.restart()
    sweeping.sweep()
    assert BackgroundTask.objects.get().state == State.FAILED
    sweeping.sweep(timezone.now() + timedelta(hours=1))
    work()
    assert BackgroundTask.objects.get().state == State.DONE


def full_sqlite():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("CREATE TABLE more (text)")
    database.close()
    return raised.value


@pytest.mark.parametrize("cause", [full_sqlite, psycopg.errors.DiskFull])
def test_a_full_disk_uses_up_no_attempts(assignment, work, answer_of, monkeypatch, cause):
    def fail_to_save(batch):
        raise OperationalError from cause()

    answers.import_file(assignment, answers_file({"a": RIGHT}), "quiz.csv")
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grade", fail_to_save)
        for _ in range(leases.MOST_ATTEMPTS + 1):
            dispatch.run_next()
    assert list(Job.objects.values_list("state", "attempts")) == [(State.PENDING, 0)]
    work()
    assert answer_of("a").score == 2
