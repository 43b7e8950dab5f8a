"""Scratch data for the benchmarks that use the app. Import the models only after `start`."""

import atexit
import csv
import io
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db import connection

from grader.commands.startup import migrate, start_django

if TYPE_CHECKING:
    from grader.models import Assignment

_SAMPLES = Path(__file__).with_name("samples")
_OPENINGS = (
    "",
    "Well, ",
    "In short, ",
    "To me, ",
    "Basically ",
    "My view: ",
    "So ",
    "Simply put, ",
    "Mostly ",
)


def start(**environment: str) -> None:
    """On data of its own, whatever the environment says."""
    home = tempfile.mkdtemp(prefix="facet-grader-benchmark-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "GRADER_URL"):
        os.environ.pop(name, None)
    os.environ.update(environment, GRADER_HOME=home)
    start_django()
    migrate()


def new_assignment(questions: int) -> "Assignment":
    """In a new course with one teacher. The questions, q0 and on, are the sample ones over again."""
    from grader.models import Course, User
    from grader.services.importing import banks

    samples = json.loads((_SAMPLES / "questions.json").read_bytes())
    copies = [samples[number % len(samples)] | {"id": f"q{number}"} for number in range(questions)]
    banks.import_questions(json.dumps(copies).encode(), author=None)
    course = Course.objects.create(name="Benchmark")
    course.members.add(User.objects.create(username=f"teacher{course.pk}"))
    return course.assignments.create(title="Benchmark")


def answers_file(students: int, questions: int) -> bytes:
    """The sample answers, with openings that keep nearby students' answers from being equal."""
    by_question: dict[str, list[str]] = {}
    for row in csv.DictReader(io.StringIO((_SAMPLES / "answers.csv").read_text(encoding="utf-8"))):
        pool = by_question.setdefault(row["question"], [])
        if row["answer"]:
            pool.append(row["answer"])
    pools = list(by_question.values())
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "name", "section", "question", "answer"])
    for student in range(students):
        for question in range(questions):
            pool = pools[question % len(pools)]
            answer = _OPENINGS[student // len(pool) % len(_OPENINGS)] + pool[student % len(pool)]
            writer.writerow([f"s{student}", f"Sample student {student}", student % 6, f"q{question}", answer])
    return text.getvalue().encode()


def timed(request: Callable[..., Any], *arguments: object, **options: object) -> tuple[str, float, float]:
    """A page's text, its milliseconds and its number of queries."""
    queries = []

    def count(execute: Callable[..., Any], *query: object) -> Any:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(count):  # Django's own query log would slow the request down.
        started = time.perf_counter()
        reply = request(*arguments, **options)
        milliseconds = 1000 * (time.perf_counter() - started)
    assert reply.status_code == 200, reply.status_code
    return reply.text, milliseconds, len(queries)


def report(figures: Mapping[str, float]) -> None:
    print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))
