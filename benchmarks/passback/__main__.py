"""Scores sent through an LMS that fails one request in five, with the worker killed half-way.

The LMS refuses, or takes the score and then reports an error, or asks for a pause. A tenth of the marks are
changed at the kill, so some newer scores race older ones.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import requests
from django.utils import timezone

from benchmarks import scratch
from benchmarks.sample_lms.school import INSTRUCTOR
from benchmarks.sample_lms.server import CHOOSING, SampleLms
from benchmarks.sample_lms.visiting import form_in, signed_launch
from benchmarks.servers import eventually, free_port, is_listening
from grader import resources

if TYPE_CHECKING:
    from grader.models import Assignment

FAILING_SHARE = 0.2
CHANGED_SHARE = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    students = parser.parse_args().students
    resources.install_all()
    scratch.start(GRADER_NEURAL="off")  # No answer is graded.
    with ExitStack() as stack:
        lms = SampleLms()
        stack.callback(lms.stop)
        port = free_port()
        start(stack, "web", "--port", str(port))
        start(stack, "sweeper")
        worker = start(stack, "worker")
        eventually(lambda: is_listening(port))
        assignment = set_up(lms, f"http://127.0.0.1:{port}", students)
        figures = measure(lms, assignment, worker, lambda: start(stack, "worker"))
    scratch.report(figures)


def start(stack: ExitStack, *command: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-m", "grader", *command], stdout=sys.stderr, start_new_session=True
    )
    stack.callback(kill, process)
    return process


def kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def set_up(lms: SampleLms, site: str, students: int) -> "Assignment":
    """Registers the LMS, and has its teacher link to an assignment. The class comes by Names and Roles."""
    from grader.models import Question
    from grader.services import assignments
    from grader.services.lms import platforms
    from grader.web.lms.forms import PlatformForm

    assignment = scratch.new_assignment(1)
    assignments.ask(assignment, Question.objects.get())
    teacher = assignment.course.members.get()
    platform = PlatformForm(lms.details()).save(commit=False)
    platforms.add(platform, teacher)
    platform.accounts.create(subject="teacher", user=teacher)
    lms.add_tool(site)
    lms.course.enrol("teacher", INSTRUCTOR)
    for number in range(students):
        lms.course.enrol(f"s{number}", name=f"Sample student {number}", email=f"s{number}@school.example")

    browser = requests.Session()
    launch = signed_launch(lms.link("teacher", CHOOSING), lambda url: browser.get(url, allow_redirects=False))
    ticket = form_in(browser.post(*launch).text)[1]
    choices = {"course": str(assignment.course_id), "assignment": str(assignment.pk)}
    returning = browser.post(f"{site}/lti/continue/", ticket | choices, headers={"Origin": site})
    browser.post(*form_in(returning.text)).raise_for_status()
    eventually(lambda: assignment.course.students.count() == students)
    return assignment


def measure(
    lms: SampleLms,
    assignment: "Assignment",
    worker: subprocess.Popen[bytes],
    start_worker: Callable[[], object],
) -> dict[str, float]:
    from grader.models import Delivery, Placement
    from grader.services import assignments
    from grader.services.lms import scheduling

    chance = random.Random(1)
    outcomes: Counter[str] = Counter()
    lms.interfere = lambda serve: fail_sometimes(serve, chance, outcomes)
    user_ids = [user_id for user_id in lms.course.members if user_id != "teacher"]
    marks = {user_id: Decimal(chance.randrange(101)) / 100 for user_id in user_ids}
    give_marks(assignment, marks)
    started = time.perf_counter()
    assignments.set_released(assignment, True, assignment.course.members.get())

    while len(lms.course.gradebook()) < len(marks) / 2 and time.perf_counter() < started + 180:
        time.sleep(0.002)
    kill(worker)
    sent_at_the_kill = len(lms.course.gradebook())
    changed = {
        user_id: 1 - marks[user_id] for user_id in chance.sample(user_ids, int(CHANGED_SHARE * len(marks)))
    }
    give_marks(assignment, changed)
    scheduling.note_change(assignment)
    marks |= changed
    start_worker()

    def has_ended() -> bool:
        is_checked = Placement.objects.filter(check_at__gt=timezone.now()).exists()
        return is_checked and not Delivery.objects.filter(stage=Delivery.Stage.WAITING).exists()

    eventually(has_ended, seconds=900)
    held = lms.course.gradebook()
    return {
        "sent": len(held),
        "right": sum(held.get(user_id) == float(mark) for user_id, mark in marks.items()),
        "sent_at_the_kill": sent_at_the_kill,
        "requests": outcomes.total(),
        "failed_requests": outcomes.total() - outcomes["served"],
        "seconds": time.perf_counter() - started,
    }


def fail_sometimes(serve: Callable[[], Any], chance: random.Random, outcomes: Counter[str]) -> Any:
    outcome = "served"
    if chance.random() < FAILING_SHARE:
        (outcome,) = chance.choices(["refused", "reply lost", "pause"], weights=[5, 4, 1])
    outcomes[outcome] += 1
    if outcome == "refused":
        return "Sample failure", 500
    if outcome == "pause":
        return "Too many requests", 429, {"Retry-After": "1"}
    reply = serve()
    return ("Sample failure", 504) if outcome == "reply lost" else reply


def give_marks(assignment: "Assignment", marks: dict[str, Decimal]) -> None:
    """As if typed in from a test that was marked in pen."""
    from django.db import transaction

    item = assignment.items.get()
    given = {"teacher": assignment.course.members.get(), "out_of": item.rubric.points, "is_in_pen": True}
    with transaction.atomic():
        for student in assignment.course.students.all():
            user_id = student.key.partition("@")[0]  # By the address, so that a wrong join would show.
            if user_id in marks:
                item.make_ups.update_or_create(student=student, defaults=given | {"score": marks[user_id]})


if __name__ == "__main__":
    main()
