"""Requests that meet, on PostgreSQL, with two web processes and two workers."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.servers import Redis, eventually, is_listening
from tests.app.forms import Form
from tests.examples import MUSCLES, RIGHT, WRONG, answers_file, questions_file
from tests.live.product import Product
from tests.live.visitor import PASSWORD, Visitor
from tests.needs import require_program

GROUP = {"a": WRONG, "b": WRONG, "c": WRONG}
OTHERS = {f"s{number:02}": f"{RIGHT} Note {number}." for number in range(15)}  # A batch for each worker.
ADD_COLLEAGUE = f"""
from grader.models import Course
user = Course.objects.get().members.create(username="colleague")
user.set_password("{PASSWORD}")
user.save()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    require_program("redis-server")
    redis = Redis()
    services = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": redis.url}
    site = Product(tmp_path_factory.mktemp("meeting"), GRADER_NEURAL="off", **services)
    try:
        printed = site.run("setup").stdout
        site.start("--workers=2", f"--bind=127.0.0.1:{site.port}", "grader.wsgi", program="gunicorn")
        for _ in range(2):
            site.start("worker", "--processes=1")
        eventually(lambda: is_listening(site.port) and len(site.query("SELECT name FROM grader_worker")) == 2)
        site.teacher, site.colleague = Visitor(site.url), Visitor(site.url)
        site.teacher.sign_up(printed)
        site.teacher.new_assignment(questions_file(MUSCLES))
        site.teacher.upload(answers_file(GROUP | OTHERS))
        assert site.run("django", "shell", "-c", ADD_COLLEAGUE).returncode == 0
        site.colleague.get("/login/")
        site.colleague.post("/login/", {"username": "colleague", "password": PASSWORD})
        site.teacher.totals()
        yield site
    finally:
        site.stop()
        redis.stop()


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def sender(visitor, form, **typed):
    """Unlike `Visitor.post`, it sends the page's own token."""
    address = visitor.url + form.form["action"] if form.form.get("action") else form.reply.url
    return lambda: visitor.session.post(address, form.fields() | typed)


def card(site, visitor, student):
    ((pk,),) = site.query(
        "SELECT r.id FROM grader_response r JOIN grader_student s ON s.id = r.student_id "
        f"WHERE s.key = '{student}'"
    )
    return Form(None, visitor.get(f"/responses/{pk}/"), "form.review")


def marks(site):
    return site.query(
        "SELECT d.score::text, u.username, r.comment FROM grader_response r "
        "JOIN grader_decision d ON d.id = r.decision_id JOIN grader_user u ON u.id = d.teacher_id"
    )


def test_of_two_marks_on_a_group_one_stands_and_the_other_is_asked_about(site):
    people = {"sample": site.teacher, "colleague": site.colleague}
    for turn in range(4):
        given = {"sample": f"0.{turn}5", "colleague": f"1.{turn}5"}
        senders = []
        for (name, visitor), student in zip(people.items(), "ac", strict=True):
            form = card(site, visitor, student)
            senders.append(sender(visitor, form, action="save", score=given[name], comment=given[name]))
        site.teacher.post(f"{site.teacher.assignment}regrade/")  # So the workers write to the same rows.
        replies = dict(zip(people, at_once(*senders), strict=True))

        assert [reply.status_code for reply in replies.values()] == [200, 200]
        conflicts = {name: Form(None, reply, ".conflict form") for name, reply in replies.items()}
        (first,) = [name for name, conflict in conflicts.items() if not conflict.form]
        (second,) = people.keys() - {first}
        assert marks(site) == [(given[first], first, given[first])] * 3

        sender(people[second], conflicts[second], action="save")().raise_for_status()
        site.teacher.totals()
        assert marks(site) == [(given[second], second, given[second])] * 3
        assert "changed your mark on 3 answers" in Form(None, people[first].get("/")).text
    assert "deadlock" not in site.log.read_text()


def test_a_form_that_reaches_two_processes_at_once_is_acted_on_once(site):
    for turn in range(5):
        send = sender(site.teacher, Form(None, site.teacher.get("/courses/1/")), title=f"Twice {turn}")
        replies = at_once(send, send, send)
        ((pk,),) = site.query(f"SELECT id FROM grader_assignment WHERE title = 'Twice {turn}'")
        assert {site.teacher.path_of(reply) for reply in replies} == {f"/assignments/{pk}/"}
