import pytest

from grader.services.secret_files import SIGN_ON_SECRET
from tests.app.single_sign_on.steps import SITE, admin_form
from tests.login_provider import LoginProvider


@pytest.fixture(scope="session")
def running_provider():
    with LoginProvider() as provider:
        yield provider


@pytest.fixture
def provider(running_provider, settings):
    settings.PUBLIC_URL = SITE
    running_provider.received.clear()
    yield running_provider
    running_provider.rewrites.clear()
    SIGN_ON_SECRET.forget()


@pytest.fixture
def registration(provider):
    return provider.register(f"{SITE}/sign-on/return/")


@pytest.fixture
def switched_on(console, registration):
    admin_form(console, "settings").press("test", **registration, allowed_domains="school.example")
    assert "Single sign-on is on" in admin_form(console, "switch").press("on").text
