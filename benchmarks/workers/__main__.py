"""Throughput on PostgreSQL and Redis with one and two single-threaded workers, and pages under that load."""

import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles
from typing import TYPE_CHECKING

import requests
from django.conf import settings
from django.test import Client

from benchmarks import scratch
from benchmarks.cards import acceptance
from benchmarks.servers import Postgres, Redis, eventually, find, free_port, is_listening
from grader import resources

if TYPE_CHECKING:
    from grader.models import Assignment

STUDENTS = 80
QUESTIONS = 4
ROUNDS = 7  # Of one worker. A shared machine can change speed by a third from one to the next.
ROUNDS_WITH_TWO = 3
TEACHERS = 20
SECONDS_TO_A_CARD = 3.0


def main() -> None:
    if not (find("initdb") and find("redis-server")):
        sys.exit("Error: this benchmark needs PostgreSQL and Redis installed. It starts private servers.")
    resources.install_all()
    with ExitStack() as stack:
        postgres = Postgres(durable=True)
        stack.callback(postgres.remove)
        redis = Redis()
        stack.callback(redis.stop)
        scratch.start(DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL=redis.url, GRADER_THREADS="1")
        stack.enter_context(running("grader", "sweeper"))
        add_worker(stack, 1)
        # A machine's speed drifts, so the engine alone and the single worker take turns.
        rounds = [(bare_seconds(), queued_seconds()[0]) for _ in range(ROUNDS)]
        add_worker(stack, 2)
        with_two = [queued_seconds() for _ in range(ROUNDS_WITH_TWO)]
        pages = under_load(with_two[0][1])
    count = STUDENTS * QUESTIONS
    one = median(queued for _, queued in rounds)
    two = median(seconds for seconds, _ in with_two)
    overheads = [queued / bare - 1 for bare, queued in rounds]
    figures = {"scaling": one / two, "overhead": median(overheads)}
    figures |= {"least_overhead": min(overheads), "most_overhead": max(overheads)}
    scratch.report(figures | pages | {"answers_a_second_1": count / one, "answers_a_second_2": count / two})


@contextmanager
def running(*module: str) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-m", *module], stdout=sys.stderr) as process:
        try:
            yield
        finally:
            process.terminate()


def add_worker(stack: ExitStack, number: int) -> None:
    """Returns once it has loaded the engine, which shows in its taking work while the others do."""
    from grader.models import Job, State
    from grader.services.importing import answers

    stack.enter_context(running("grader", "worker"))
    answers.import_file(scratch.new_assignment(QUESTIONS), scratch.answers_file(1000, QUESTIONS), "warm-up")
    eventually(lambda: Job.objects.filter(state=State.RUNNING).values("claim").distinct().count() == number)
    Job.objects.filter(state=State.PENDING).delete()
    eventually(is_idle)


def is_idle() -> bool:
    from grader.models import Job, State

    return not Job.objects.filter(state__in=[State.PENDING, State.RUNNING]).exists()


def bare_seconds() -> float:
    """The same answers, a whole question at a time, with no database or broker."""
    from grader.engine.grading import shared_engine
    from grader.formats.responses import read_responses
    from grader.models import Question

    engine = shared_engine()
    rows = read_responses(scratch.answers_file(STUDENTS, QUESTIONS))
    engine.warm_up()
    work = []
    for stored in Question.objects.all():
        texts = [row.answer for row in rows if row.question == stored.key]
        work.append((stored.rubric.to_engine(), texts))
    started = time.perf_counter()
    for question, texts in work:
        engine.grade(question, texts)
    return time.perf_counter() - started


def queued_seconds() -> tuple[float, "Assignment"]:
    from grader.services.importing import answers

    assignment = scratch.new_assignment(QUESTIONS)
    answers.import_file(assignment, scratch.answers_file(STUDENTS, QUESTIONS), "timed")
    started = time.perf_counter()
    eventually(is_idle, seconds=3600)
    return time.perf_counter() - started, assignment


def under_load(graded: "Assignment") -> dict[str, float]:
    """The teachers share one class, which is harder on the database than a class each."""
    from grader.engine.results import Caution
    from grader.models import Job, State
    from grader.services import assignments

    assignments.set_caution(graded, Caution.EVERYTHING)
    sessions = [log_in(graded, f"sample{number}") for number in range(TEACHERS)]
    port = free_port()
    done = threading.Event()
    server = (
        "gunicorn",
        "grader.wsgi",
        f"--bind=127.0.0.1:{port}",
        "--workers=2",
        "--threads=4",
        "--log-level=error",
    )
    with running(*server), ThreadPoolExecutor(TEACHERS) as pool:
        eventually(lambda: is_listening(port))
        site = f"http://127.0.0.1:{port}"
        for session in sessions:  # Each server process loads the pages on its first request.
            session.get(site)
        reviewers = [pool.submit(review, session, site, graded.pk, done) for session in sessions]
        try:
            queued_seconds()
        finally:
            done.set()
        replies = []
        for reviewer in reviewers:
            replies += reviewer.result()
    refused = [reply for reply in replies if not reply.ok]
    times = [1000 * reply.elapsed.total_seconds() for reply in replies]
    return {
        "errors": len(refused) + Job.objects.filter(state=State.FAILED).count(),
        "pages": len(times),
        "page_ms": median(times),
        "page_ms_95": quantiles(times, n=20)[-1],
    }


def log_in(assignment: "Assignment", username: str) -> requests.Session:
    client = Client()
    session = requests.Session()
    session.headers["Connection"] = "close"  # A browser tries again when an idle connection has been dropped.
    client.force_login(assignment.course.members.create(username=username))
    session.cookies.set(settings.SESSION_COOKIE_NAME, client.cookies[settings.SESSION_COOKIE_NAME].value)
    return session


def review(
    session: requests.Session, site: str, assignment: int, done: threading.Event
) -> list[requests.Response]:
    replies: list[requests.Response] = []
    while not done.wait(random.uniform(0, 2 * SECONDS_TO_A_CARD)):
        form = acceptance(replies[-1].text) if replies else None
        if form:
            replies.append(session.post(site + form[0], form[1], headers={"HX-Request": "true"}))
        else:
            replies.append(session.get(f"{site}/assignments/{assignment}/review/"))
    return replies


if __name__ == "__main__":
    main()
