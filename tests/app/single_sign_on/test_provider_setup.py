"""The admin's page, and what its test says."""

import socket

import pytest

from grader.models import Event, IdentityProvider
from grader.services.single_sign_on import setup
from grader.web.single_sign_on import client
from grader.web.single_sign_on.form import ProviderForm
from tests.app.forms import text_of
from tests.app.single_sign_on.steps import DISCOVERY, SITE, admin_form, sign_in, who
from tests.certificates import make_certificate
from tests.login_provider import LoginProvider

WORKS = "The provider answers"


def save(console, typed):
    return admin_form(console, "settings").press("test", **typed)


def test_nothing_changes_for_teachers_until_it_is_switched_on(console, client, page, registration):
    saved = save(console, registration | {"label": "<Sample>", "allowed_domains": "@B.example, a.example"})
    assert WORKS in saved.text
    assert saved.soup.select_one("#redirect-address")["value"] == f"{SITE}/sign-on/return/"
    assert "<Sample>" not in text_of(client.get("/login/"))
    assert "School account" not in text_of(page.get("/account/"))
    assert "Single sign-on is off" in text_of(client.post("/sign-on/", follow=True))

    admin_form(console, "switch").press("on")
    assert "<Sample>" in text_of(client.get("/login/"))
    assert Event.objects.filter(text__endswith="single sign-on to a.example, b.example.").exists()


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"issuer": "http://sso.school.example"}, "must start with https://"),
        ({"issuer": "https://ann:word@sso.school.example"}, "Type an address"),
        ({"issuer": "https://[broken"}, "Type an address"),
        ({"issuer": "https://login.microsoftonline.com/common/v2.0"}, "Directory (tenant) ID"),
        ({"issuer": "login.microsoftonline.com/Organizations/v2.0"}, "Directory (tenant) ID"),
        ({"allowed_domains": "*.school.example"}, "is not a domain"),
        ({"client_id": "two words"}, "Paste it again"),
    ],
)
def test_unusable_settings_are_refused_before_any_request(registration, typed, problem):
    form = ProviderForm(registration | typed, IdentityProvider())
    assert problem in form.errors[next(iter(typed))][0]
    assert registration["secret"] not in str(form)


def test_the_secret_goes_only_to_the_issuer_that_it_was_typed_for(console, provider, switched_on):
    left_open = admin_form(console, "switch").press("off")
    assert WORKS in save(console, {"label": "School"}).text
    provider.received.clear()
    assert "Type the secret" in save(console, {"issuer": f"{provider.issuer}/other"}).text
    assert provider.received == []

    save(console, provider.register(f"{SITE}/sign-on/return/"))
    assert "The settings have been changed" in left_open.press("on").text
    assert not setup.active()


@pytest.mark.parametrize(
    ("path", "rewrite", "cause"),
    [
        (DISCOVERY, lambda _: ("", 404), "no provider at this address"),
        (DISCOVERY, lambda _: "<h1>Our school</h1>", "not as an OpenID Connect provider"),
        (DISCOVERY, lambda reply: {"issuer": reply["issuer"]}, "not as an OpenID Connect provider"),
        (
            DISCOVERY,
            lambda reply: reply | {"issuer": reply["issuer"] + "/"},
            "calls itself by another issuer",
        ),
        (
            DISCOVERY,
            lambda reply: reply | {"authorization_endpoint": "ftp://127.0.0.1"},
            "start with https://",
        ),
        ("/oauth2/token", lambda _: ("", 307, {"Location": "/moved"}), "redirects to another address"),
        ("/oauth2/token", lambda _: ({"error": "unauthorized_client"}, 401), "refused the client ID or"),
    ],
)
def test_the_test_names_the_cause_and_it_stays_off(console, provider, registration, path, rewrite, cause):
    provider.rewrites[path] = rewrite
    assert cause in save(console, registration).text
    assert cause in admin_form(console, "switch").press("on").text
    assert (setup.active(), provider.sent_to("/moved")) == (None, [])


def test_a_wrong_secret_is_named(console, registration):
    assert "refused the client ID or the secret" in save(console, registration | {"secret": "wrong"}).text


def test_a_provider_that_is_absent_or_silent_is_given_up_on(console, registration, monkeypatch):
    monkeypatch.setattr(client, "REPLY_SECONDS", 0.05)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        typed = registration | {"issuer": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        assert "Nothing answers" in save(console, typed).text
        silent.listen()
        assert "did not answer in time" in save(console, typed).text


def test_the_certificate_must_be_one_that_this_computer_trusts(console, registration, tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    with LoginProvider((certificate, key)) as secure:
        typed = secure.register(f"{SITE}/sign-on/return/")
        assert "does not trust the provider's certificate" in save(console, typed).text
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert WORKS in save(console, typed).text
        secure.rewrites[DISCOVERY] = lambda reply: reply | {"token_endpoint": registration["issuer"]}
        assert "token_endpoint does not start with https://" in save(console, typed).text


def test_the_secret_goes_in_the_body_if_the_provider_wants_that(console, provider):
    methods = {"token_endpoint_auth_methods_supported": ["client_secret_post"]}
    provider.rewrites[DISCOVERY] = lambda reply: reply | methods
    typed = provider.register(f"{SITE}/sign-on/return/", "client_secret_post")
    save(console, typed | {"allowed_domains": "school.example"})
    admin_form(console, "switch").press("on")
    assert who(sign_in(provider).client) == "ann@school.example"
