import pytest
import requests
from django.core.cache import cache

from benchmarks.sample_lms.school import INSTRUCTOR
from benchmarks.sample_lms.server import CHOOSING, SampleLms, key_pair
from benchmarks.sample_lms.visiting import form_in
from grader.models import Placement, Platform, Question, ToolKey
from grader.services import assignments
from grader.services.lms import keys
from grader.services.queue import sweeping
from tests.app.forms import text_of
from tests.app.lms.steps import SITE, go_on, launch
from tests.examples import RIGHT, WRONG


@pytest.fixture
def lms():
    cache.clear()
    for name in ("first", "second"):  # Making keys is slow.
        private_pem, public_pem = key_pair(name)
        ToolKey.objects.create(private_pem=private_pem, public_pem=public_pem)
    sample = SampleLms()
    sample.add_tool(SITE)
    sample.tool_keys = {"keys": keys.published()}
    sample.course.enrol("teacher", INSTRUCTOR, name="Sample Teacher", email="teacher@school.example")
    sample.course.enrol("ann", name="Ann Sample", email="ann@school.example")
    sample.course.enrol("bo", name="Bo Example", email="bo@school.example")
    yield sample
    sample.stop()


@pytest.fixture
def platform(lms, console):
    console.post("/platforms/new/", lms.details())
    return Platform.objects.get()


@pytest.fixture
def lms_course(lms, platform, teacher, course):
    platform.accounts.create(subject="teacher", user=teacher)
    go_on(launch(lms, "teacher", "menu"), course=course.pk)
    return course.lms_courses.get()


@pytest.fixture
def link_to(lms, lms_course):
    """By deep linking. Returns the link's id in the LMS."""

    def link(assignment, course="biology"):
        returning = go_on(launch(lms, "teacher", CHOOSING, course), assignment=assignment.pk)
        return requests.post(*form_in(returning.content)).text.split()[-1]

    return link


@pytest.fixture
def quiz(assignment, teacher, link_to):
    """It takes answers, through the LMS's "link1"."""
    assignments.ask(assignment, Question.objects.get())
    assignments.set_open(assignment, True, teacher)
    link_to(assignment)
    assignment.refresh_from_db()
    return assignment


@pytest.fixture
def sync(work):
    """Does what the sweeper and a worker would."""

    def run():
        work()
        sweeping.sweep()
        work()

    return run


@pytest.fixture
def answer(lms, quiz):
    def hand_in(user, text):
        reply = launch(lms, user, "link1")
        fields = {f"answer-{quiz.items.get().pk}": text}
        return reply.client.post(reply.request["PATH_INFO"], form_in(reply.content)[1] | fields, follow=True)

    return hand_in


@pytest.fixture
def release(page, quiz, sync):
    def switch(state="on"):
        page.post(f"/assignments/{quiz.pk}/switch/", {"switch": f"released {state}"})
        sync()

    return switch


@pytest.fixture
def answered(answer, sync):
    answer("ann", RIGHT)
    answer("bo", WRONG)
    sync()


@pytest.fixture
def report(page):
    """The page that says who has been sent, after pressing one of its buttons if given."""

    def show(switch=None):
        address = f"/placements/{Placement.objects.get().pk}/"
        return text_of(page.post(address, {"switch": switch}, follow=True) if switch else page.get(address))

    return show
