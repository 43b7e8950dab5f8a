"""What people do in the sample LMS. Our side is Django's test client, and the LMS is served on loopback."""

from datetime import timedelta
from urllib.parse import urlsplit

import flask
from bs4 import BeautifulSoup
from django.db.models import F
from django.test import Client
from django.utils import timezone

from benchmarks.sample_lms.visiting import signed_launch
from grader.models import Delivery, LmsCourse, Platform
from tests.app.forms import text_of

SITE = "http://testserver"
ANN = "ann@school.example"
BO = "bo@school.example"


def new_browser():
    return Client(enforce_csrf_checks=True)


def signed(lms, browser, user, link, course="biology"):
    """The fields that the LMS has the browser post."""

    def get(url):
        return browser.get("?".join(urlsplit(url)[2:4]))

    return signed_launch(lms.link(user, link, course), get)[1]


def launch(lms, user, link, course="biology", browser=None):
    browser = browser or new_browser()
    return browser.post("/lti/launch/", signed(lms, browser, user, link, course), follow=True)


def go_on(reply, follow=True, **fields):
    """Sends one of the forms of a teacher's way in."""
    ticket = BeautifulSoup(reply.content, "html.parser").select_one("[name=ticket]")["value"]
    return reply.client.post(
        "/lti/continue/", {"ticket": ticket} | fields, headers={"Origin": SITE}, follow=follow
    )


def is_refused(reply, cause):
    return (
        reply.status_code == 403 and cause in text_of(reply) and "_auth_user_id" not in reply.client.session
    )


def wait(**span):
    """Brings every wait forward by so much."""
    passed = timedelta(**span)
    Platform.objects.update(paused_until=F("paused_until") - passed)
    Delivery.objects.update(due_at=F("due_at") - passed)
    LmsCourse.objects.update(list_due_at=F("list_due_at") - passed)


def seconds_until(moment):
    return (moment - timezone.now()).total_seconds()


def fail_scores(lms, *replies, column=""):
    """The next requests that post a score get these replies."""
    waiting = list(replies)

    def interfere(serve):
        is_a_score = flask.request.path.endswith(f"{column}/scores")
        return waiting.pop(0) if waiting and is_a_score else serve()

    lms.interfere = interfere
