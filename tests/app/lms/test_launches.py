"""Which launches are taken, and what each opens."""

import time
from datetime import timedelta

import jwt
import pytest
from django.utils import timezone

from benchmarks.sample_lms.server import CHOOSING, key_pair
from grader.models import Launch, Platform, Response
from grader.services import assignments, links
from grader.services.lms import passes
from tests.app.forms import text_of
from tests.app.lms.steps import SITE, is_refused, launch, new_browser, signed
from tests.examples import RIGHT

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"


@pytest.mark.parametrize(
    "spoilt",
    [
        {"token_seconds": -5},
        {"token_seconds": 0},  # No time limit at all.
        {"signing_key": key_pair("first")[0]},
        {"claims": {"iss": "https://other.example"}},
        {"claims": {"aud": "another-client"}},
        {"claims": {"aud": ["sample-client", "another-client"]}},
        {"claims": {"azp": "another-client"}},
        {"claims": {LTI + "version": "1.1"}},
        {"claims": {"sub": None}},
        {"claims": {"sub": "s" * 256}},
        {"claims": {LTI + "resource_link": None}},
    ],
)
def test_a_launch_that_is_not_sound_is_refused(lms, lms_course, spoilt):
    vars(lms).update(spoilt)
    assert is_refused(launch(lms, "teacher", "menu"), "The LMS's message")


def test_an_unsigned_launch_is_refused_and_names_no_deployment(lms, lms_course):
    browser = new_browser()
    lms.deployment = "made up"
    fields = signed(lms, browser, "teacher", "menu")
    claims = jwt.decode(fields["id_token"], options={"verify_signature": False})
    header = jwt.get_unverified_header(fields["id_token"]) | {"alg": "none"}
    fields["id_token"] = jwt.encode(claims, None, "none", header)
    assert is_refused(browser.post("/lti/launch/", fields), "not signed by the LMS")
    assert Platform.objects.get().refused_deployments == []


def test_a_launch_works_once_and_only_with_its_own_state(lms, quiz):
    browser = new_browser()
    first = signed(lms, browser, "ann", "link1")
    assert browser.post("/lti/launch/", first).status_code == 302
    assert is_refused(browser.post("/lti/launch/", first), "opened before")
    second = signed(lms, browser, "ann", "link1")
    assert is_refused(browser.post("/lti/launch/", second | {"id_token": first["id_token"]}), "has run out")
    Launch.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert is_refused(browser.post("/lti/launch/", second), "has run out")


def test_a_launch_that_was_begun_in_another_browser_opens_nothing(lms, quiz):
    fields = signed(lms, new_browser(), "ann", "link1")
    reply = new_browser().post("/lti/launch/", fields, headers={"Origin": lms.url})
    assert is_refused(reply, "not begun in this browser")
    assert not quiz.course.students.exists()


def test_an_lms_whose_clock_is_ahead_is_let_in(lms, quiz):
    lms.token_seconds = 0
    now = int(time.time())
    lms.claims = {"iat": now + 40, "nbf": now + 40, "exp": now + 100}
    assert launch(lms, "ann", "link1").status_code == 200


@pytest.mark.parametrize("fields", [{}, {"iss": "https://other.example", "login_hint": "1"}, {"iss": "\x00"}])
def test_a_login_from_an_unknown_lms_is_refused(platform, fields):
    assert is_refused(new_browser().post("/lti/login/", fields), "not registered")


@pytest.mark.parametrize(
    ("roles", "opens"),
    [
        (["membership#Learner", "institution/person#Instructor", "system/person#Administrator"], "/s/"),
        (["membership/Learner#Instructor"], "/s/"),
        (["membership/Instructor#TeachingAssistant"], "/assignments/"),
        (["membership#Mentor"], "/lti/launch/"),
        (
            ["institution/person#Administrator", "institution/person#Student", "system/person#User"],
            "/lti/launch/",
        ),
    ],
)
def test_only_the_role_in_the_course_counts(lms, quiz, roles, opens):
    lms.course.members["teacher"]["roles"] = [VOCABULARY + role for role in roles]
    reply = launch(lms, "teacher", "link1")
    assert reply.request["PATH_INFO"].startswith(opens)
    assert ("_auth_user_id" in reply.client.session) == (opens == "/assignments/")


def test_a_student_opens_no_teachers_page(lms, quiz):
    assert is_refused(launch(lms, "ann", CHOOSING), "only for a course's teachers")
    browser = launch(lms, "ann", "link1").client
    assert browser.get(f"/assignments/{quiz.pk}/gradebook/")["Location"].startswith("/login/")
    for ticket in ("", Launch.objects.last().state):
        reply = browser.post("/lti/continue/", {"ticket": ticket, "step": "open"}, headers={"Origin": SITE})
        assert is_refused(reply, "has run out")


def test_a_student_answers_with_no_cookie(lms, quiz):
    address = launch(lms, "ann", "link1").request["PATH_INFO"]
    typed = {f"answer-{quiz.items.get().pk}": RIGHT}
    assert new_browser().post(f"{address}draft/", typed).status_code == 204
    assert RIGHT in text_of(launch(lms, "ann", "link1"))
    assert "Your answers are handed in" in text_of(new_browser().post(address, typed, follow=True))
    assert Response.objects.values_list("student__name", "text").get() == ("Ann Sample", RIGHT)


def test_only_a_registered_lms_may_frame_and_only_its_own_pages(lms, quiz, page, teacher):
    framed = launch(lms, "ann", "link1")
    assert f"frame-ancestors {lms.url};" in framed["Content-Security-Policy"]
    assert "X-Frame-Options" not in framed
    links.give_links(quiz.course, teacher)
    for path in (f"/s/{quiz.course.students.get().link_token}/", "/", "/account/lms/"):
        assert "frame-ancestors 'none'" in page.get(path)["Content-Security-Policy"]


def test_a_pass_opens_only_its_assignment(lms, quiz, teacher):
    later = quiz.course.assignments.create(title="Next week's quiz")
    assignments.set_open(later, True, teacher)
    home = launch(lms, "ann", "link1").request["PATH_INFO"].removesuffix(f"{quiz.pk}/")
    assert "Next week" not in text_of(new_browser().get(home))
    assert new_browser().get(f"{home}{later.pk}/").status_code == 404
    forged = home.replace(f":{quiz.pk}:", ":0:")
    assert new_browser().get(f"{forged}{later.pk}/").status_code == 404
    assert "Next week" in text_of(launch(lms, "ann", "menu"))


@pytest.mark.parametrize("ending", ["time", "left", "switched off", "deployment", "archived", "removed"])
def test_what_ends_a_pass(lms, quiz, sync, console, page, platform, monkeypatch, ending):
    address = launch(lms, "ann", "link1").request["PATH_INFO"]
    assert new_browser().get(address).status_code == 200
    if ending == "time":
        monkeypatch.setattr(passes, "PASS_LASTS", timedelta(seconds=-1))
    elif ending == "left":
        del lms.course.members["ann"]
        sync()
    elif ending == "switched off":
        console.post(f"/platforms/{platform.pk}/", {"action": "off"})
    elif ending == "deployment":
        console.post(f"/platforms/{platform.pk}/edit/", lms.details() | {"deployments": "another"})
    elif ending == "archived":
        console.post(f"/courses/{quiz.course_id}/archive/", {"archived": "on"})
    else:
        page.post(f"/students/{quiz.course.students.get().pk}/remove/")
    reply = new_browser().get(address)
    assert reply.status_code == 404
    assert "Open it again from your course" in text_of(reply)
