"""An admin registers an LMS, tests it, and rotates the key."""

import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks.sample_lms.server import REGISTRATION_TOKEN
from grader import addresses, logs
from grader.models import Platform, ToolKey
from grader.services.lms import keys
from tests.app.forms import Form, text_of
from tests.app.lms.steps import SITE, is_refused, launch, new_browser


@pytest.fixture
def invitation(console, lms):
    reply = console.post(
        "/platforms/", {"name": "Moodle", "origins": f"{lms.url}/my/", "newcomers": "teacher"}
    )
    return Form(console, reply).soup.select_one("#invitation")["value"].removeprefix(SITE)


def check(console, platform):
    soup = Form(console, console.post(f"/platforms/{platform.pk}/", {"action": "test"})).soup
    return [" ".join(row.text.split()) for row in soup.select("section:first-child li")]


def test_nothing_answers_until_an_lms_is_added(client, page, graded):
    assert client.post("/lti/login/", {"iss": "https://lms.example"}).status_code == 404
    assert client.get("/lti/keys/").json() == {"keys": []}
    for path in (f"/courses/{graded.course_id}/", f"/assignments/{graded.pk}/share/"):
        assert "LMS" not in text_of(page.get(path))


def test_an_lms_registers_itself_once(lms, invitation, console):
    browser = new_browser()
    asking = browser.get(lms.registering(invitation))
    assert f"frame-ancestors {lms.url};" in asking["Content-Security-Policy"]
    assert not Platform.objects.get().client_id

    assert "It is registered" in text_of(browser.post(lms.registering(invitation)))
    platform = Platform.objects.get()
    assert (platform.issuer, platform.client_id) == (lms.url, lms.client_id)
    assert platform.deployments == [lms.deployment]
    assert lms.tool["redirect_uris"] == [f"{SITE}/lti/launch/"]
    assert all(row.endswith("Works") for row in check(console, platform))
    assert "Have you used Facet Grader" in text_of(launch(lms, "teacher", "menu"))
    assert browser.post(lms.registering(invitation)).status_code == 404


def test_a_registration_that_fails_says_why_and_can_be_tried_again(lms, invitation):
    address = lms.registering(invitation)
    assert "401" in text_of(new_browser().post(address.replace(REGISTRATION_TOKEN, "stale")))
    assert "another host" in text_of(new_browser().post(address.replace("localhost", "127.0.0.1")))
    assert "It is registered" in text_of(new_browser().post(address))


def test_an_invitation_runs_out_and_stays_out_of_the_log(lms, invitation):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {invitation}"})
    assert logs.DiscreetFormatter().format(record).endswith("/lti/register/[secret]")
    Platform.objects.update(created_at=timezone.now() - timedelta(days=4))
    assert new_browser().post(lms.registering(invitation)).status_code == 404


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("token_url", "http://lms.example/token", "begins with https://"),
        ("origins", "lms.example 'unsafe-inline'", "begins with https://"),
        ("origins", "*", "begins with https://"),
        ("client_id", "sample-client", "registered already"),
    ],
)
def test_details_that_cannot_be_right_are_refused(console, lms, platform, field, typed, cause):
    reply = console.post("/platforms/new/", lms.details() | {"client_id": "another", field: typed})
    assert cause in text_of(reply)
    assert Platform.objects.count() == 1


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("HTTPS://School.Example:443/a?b", "https://school.example"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://school.example@other.example/", ""),
        ("https://school.example:x/", ""),
        ("javascript:alert(1)", ""),
    ],
)
def test_an_origin_is_as_a_browser_writes_it(address, origin):
    assert addresses.origin_of(address) == origin


def test_the_test_names_what_does_not_work(console, lms, platform):
    lms.tool_keys = {"keys": keys.published()[1:]}
    Platform.objects.update(key_set_url=f"{lms.url}/configuration")
    read, grades, _ = check(console, platform)
    assert "not one that LTI describes" in read
    assert "refused Facet Grader's key" in grades
    lms.stop()
    assert all("did not answer" in row for row in check(console, platform))


def test_a_rotated_key_works_with_the_list_that_the_lms_already_has(console, client, lms, platform):
    before = keys.signing_key()
    console.post("/platforms/keys/")
    assert keys.signing_key() != before
    assert all(row.endswith("Works") for row in check(console, platform))
    assert not ToolKey.objects.get(pk=before.pk).private_pem

    ToolKey.objects.filter(pk=before.pk).update(retired_at=timezone.now() - timedelta(minutes=11))
    published = client.get("/lti/keys/").json()["keys"]
    assert lms.tool_keys["keys"][0] not in published
    assert [set(key) for key in published] == [{"kty", "kid", "n", "e", "alg", "use"}] * 2


def test_another_deployment_is_refused_until_an_admin_allows_it(console, lms, platform):
    lms.deployment = "other school"
    assert is_refused(launch(lms, "teacher", "menu"), "allow this deployment")
    Form(console, console.get(f"/platforms/{platform.pk}/")).press("allow other school")
    assert launch(lms, "teacher", "menu").status_code == 200


def test_the_issuer_of_an_lms_in_use_cannot_change(console, lms, platform, lms_course):
    console.post(
        f"/platforms/{platform.pk}/edit/", lms.details() | {"issuer": "https://x.example", "name": "New"}
    )
    assert Platform.objects.values_list("issuer", "name").get() == (lms.url, "New")
