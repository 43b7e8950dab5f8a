"""The way to the provider and back, and what is refused on it."""

import json
import logging
import time
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from django.core import serializers
from django.test import Client
from joserfc import jws, jwt
from joserfc.jwk import ECKey

from grader.models import Event, IdentityProvider, ProviderTie
from grader.services import throttling
from tests.app.single_sign_on.steps import DISCOVERY, arrive, leave, sign_in, way_back, who

pytestmark = pytest.mark.usefixtures("switched_on")
CALM = "The school's login cannot be used just now"


def value(path, name):
    return parse_qs(urlsplit(path).query)[name][0]


def test_the_code_is_bound_to_a_verifier(provider):
    sign_in(provider)
    asked = provider.sent_to("/oauth2/authorize")[-1]
    verifier = provider.sent_to("/oauth2/token")[-1]["code_verifier"]
    assert asked["code_challenge"] == create_s256_code_challenge(verifier)
    assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/questions/?q=a", "/questions/?q=a"), ("//other.example/", "/"), ("", "/")]
)
def test_it_leads_on_to_the_wanted_page_of_this_site(provider, client, wanted, reached):
    left = leave(client).show(client.post("/sign-on/", {"next": wanted}))
    assert client.get(way_back(provider, left))["Location"] == reached


def test_cancelling_leads_back_and_keeps_the_wanted_page(provider, client):
    left = leave(client, "/questions/")
    state = value(left.soup.select_one("#onward")["href"], "state")
    back = arrive(client, f"/sign-on/return/?error=access_denied&state={state}")
    assert "was cancelled" in back.text
    assert back.fields()["next"] == ["/questions/"]


def test_a_wrong_state_or_another_browser_is_refused(provider, client):
    back = way_back(provider, leave(client))
    assert "Try again" in arrive(client, back.replace(value(back, "state"), "guessed")).text
    assert "Try again" in arrive(Client(), back).text
    assert "Try again" in arrive(client, "/sign-on/return/").text
    assert not ProviderTie.objects.exists()


def test_a_code_works_once_and_only_for_the_browser_that_asked(provider, client):
    used = way_back(provider, leave(client))
    arrive(client, used)
    client.post("/logout/")
    assert "was used already" in arrive(client, used).text
    for taken in (used, way_back(provider, leave(Client()))):
        own = way_back(provider, leave(client))
        assert CALM in arrive(client, own.replace(value(own, "code"), value(taken, "code"))).text
    assert who(client) == ""


@pytest.mark.parametrize(
    ("changes", "is_accepted"),
    [
        ({}, True),
        ({"is_forged": True}, False),
        ({"iss": "https://other.example"}, False),
        ({"aud": "another-client"}, False),
        ({"nonce": "another"}, False),
        ({"exp": int(time.time()) - 3600}, False),
        ({"sub": ""}, False),
    ],
)
def test_only_a_sound_id_token_is_believed(provider, changes, is_accepted):
    published = ECKey.generate_key()
    signer = ECKey.generate_key() if "is_forged" in changes else published

    def sign_again(reply):
        claims = json.loads(jws.extract_compact(reply["id_token"].encode()).payload)
        return reply | {"id_token": jwt.encode({"alg": "ES256"}, claims | changes, signer)}

    provider.rewrites[DISCOVERY] = lambda reply: reply | {"id_token_signing_alg_values_supported": ["ES256"]}
    provider.rewrites["/jwks"] = lambda _: {"keys": [published.as_dict()]}
    provider.rewrites["/oauth2/token"] = sign_again
    arrived = sign_in(provider)
    assert (bool(who(arrived.client)), CALM not in arrived.text) == (is_accepted, is_accepted)


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        ("/oauth2/token", ("Down", 503)),
        ("/oauth2/token", {"access_token": "a", "userinfo": {"sub": "ann"}}),
        ("/oauth2/token", {"access_token": "a", "id_token": 7}),
        ("/jwks", []),
    ],
)
def test_a_provider_that_breaks_down_half_way_gives_a_calm_message(provider, path, reply):
    provider.rewrites[path] = lambda _: reply
    arrived = sign_in(provider)
    assert (who(arrived.client), CALM in arrived.text) == ("", True)


def test_an_admin_gets_in_while_the_provider_is_down(provider, client, admin, monkeypatch, caplog):
    admin.set_password("plum tree harbour")
    admin.save()
    monkeypatch.setattr(throttling, "SIGN_ONS_BY_ADDRESS", replace(throttling.SIGN_ONS_BY_ADDRESS, most=2))
    assert [bool(who(sign_in(provider).client)) for _ in range(2)] == [True, True]

    provider.rewrites[DISCOVERY] = lambda _: ("Down", 502)
    assert [CALM in leave(client).text for _ in range(2)] == [True, True]
    assert "answered with error 502" in caplog.text
    assert leave(client).reply.status_code == 429
    client.post("/login/", {"username": "admin", "password": "plum tree harbour"})
    assert who(client) == "admin"


def test_no_secret_is_in_a_log_a_page_or_a_table(provider, client, console, registration, caplog):
    caplog.set_level(logging.DEBUG)
    back = way_back(provider, leave(client))
    arrive(client, back)
    verifier = provider.sent_to("/oauth2/token")[-1]["code_verifier"]
    secrets = [registration["secret"], verifier, value(back, "code"), value(back, "state")]
    echo = {"error": registration["secret"] + "!", "error_description": " ".join(secrets)}
    provider.rewrites["/oauth2/token"] = lambda _: (echo, 400)
    seen = sign_in(provider).text + console.get("/single-sign-on/").text

    # The rest is from the provider, and from this test's own requests to it.
    lines = [line for line in caplog.messages if "/oauth2/authorize" not in line]
    assert "Single sign-on failed. The provider refused the request (unknown)." in lines
    rows = [*IdentityProvider.objects.all(), *ProviderTie.objects.all(), *Event.objects.all()]
    seen += " ".join(lines) + serializers.serialize("json", rows)
    assert [secret for secret in secrets if secret in seen] == []
