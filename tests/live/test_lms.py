"""LTI in a real browser that blocks third-party cookies, with a real worker, against lti1p3platform."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.sample_lms.server import SampleLms
from tests.live.accessibility import SCREENS, problems_in
from tests.live.lms_tour import lms_tour
from tests.live.product import Product
from tests.needs import require_program


@pytest.fixture
def lms():
    sample = SampleLms()
    yield sample
    sample.stop()


@pytest.fixture
def strict_tab(tmp_path):
    """With "Block third-party cookies" chosen in Chromium's settings."""
    profile = tmp_path / "profile"
    (profile / "Default").mkdir(parents=True)
    (profile / "Default" / "Preferences").write_text(json.dumps({"profile": {"cookie_controls_mode": 1}}))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=require_program("chromium"),
            # The first replaces Playwright's list, which switches off a frame's own storage.
            args=["--disable-features=Translate", "--disable-background-networking", "--disable-sync"],
        )
        browser.set_default_timeout(90_000)
        expect.set_options(timeout=90_000)
        yield browser.pages[0]
        browser.close()


def test_from_registration_to_a_score_in_the_gradebook(strict_tab, product, lms, tmp_path):
    problems = []
    strict_tab.context.on("weberror", lambda error: problems.append(error.error))
    for name, frame in lms_tour(strict_tab, product, lms):
        problems += problems_in(frame, name)
        frame.page.set_viewport_size(SCREENS["light"])  # The LMS's frame is wider than a phone.
    assert problems == []

    keeps_a_cookie = "document.cookie = 'probe=1; SameSite=None; Secure', document.cookie.includes('probe')"
    assert not strict_tab.frames[1].evaluate(keeps_a_cookie)
    with strict_tab.expect_console_message(lambda line: "frame-ancestors" in line.text):
        strict_tab.goto(lms.framing(f"{product.url}/lti/login/").replace("localhost", "127.0.0.1"))
    assert not any(secret in product.log.read_text() for secret in ("eyJ", "lms:", "PRIVATE", "Ann"))

    _check_backup(product, tmp_path)


def _check_backup(product, tmp_path):
    """It brings everything, sends nothing unasked, and does not undo an admin's or a teacher's later step."""
    file = product.run("backup", tmp_path).stdout.strip()
    product.stop()
    copy = Product(tmp_path / "copy")
    assert copy.run("restore", file).returncode == 0
    for table in ("toolkey", "platform", "lmsaccount", "lmscourse", "enrolment", "delivery"):
        assert (
            copy.query(f"SELECT * FROM grader_{table}")
            == product.query(f"SELECT * FROM grader_{table}")
            != []
        )
    assert copy.query("SELECT is_sending FROM grader_placement") == [(0,)]

    later = """
from grader.models import *
from grader.services.lms import enrolling, keys
user = User.objects.first()
keys.rotate(user)
Platform.objects.update(is_on=False)
enrolling.separate(Enrolment.objects.get(subject="ann"), user)
"""
    assert product.run("django", "shell", "-c", later).returncode == 0
    keys = product.query("SELECT * FROM grader_toolkey")
    assert product.run("restore", file, "--replace").returncode == 0
    assert product.query("SELECT * FROM grader_toolkey") == keys
    assert product.query("SELECT is_on FROM grader_platform") == [(0,)]
    assert product.query("SELECT subject FROM grader_enrolment WHERE student_id IS NULL") == [("ann",)]


def test_every_score_ends_up_right_through_failures_and_a_killed_worker(product):
    done = product.run("benchmark", "passback", "--students", 40)
    figures = json.loads(done.stdout.splitlines()[-1])
    assert (figures["sent"], figures["right"]) == (40, 40)
    assert figures["sent_at_the_kill"] < 40
    assert figures["failed_requests"] > 0
