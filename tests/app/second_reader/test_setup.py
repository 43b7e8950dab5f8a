"""An admin's settings, and the test of the connection."""

import stat

import pytest
from django.conf import settings
from django.core import serializers

from grader.models import Event, SecondReader
from grader.services.second_reader import setup
from tests.app.forms import Form
from tests.app.second_reader.steps import KEY, read
from tests.model_server import ModelServer


def test_an_admin_sets_it_up_from_the_address_alone(server, settings_form, console):
    server.labels(("expressed", "sunlight"), ("missing", ""))
    typed = server.address.removeprefix("http://").removesuffix("v1")
    assert "Testing the connection" in settings_form("server").press("test", address=typed, key=KEY).text
    assert console.get("/second-reader/test/").status_code == 204
    read()
    assert console.get("/second-reader/test/")["HX-Refresh"] == "true"
    shown = settings_form("switch")
    assert "The connection works" in shown.text
    assert "wrong" not in shown.text
    assert "It is on" in shown.press("on").text
    assert (setup.active().address, setup.active().model) == (server.address, "sample-model")


def test_the_test_says_what_to_do_next(server, settings_form):
    def outcome(**typed):
        settings_form("server").press("test", **typed)
        read()
        return " ".join(settings_form("server").soup.select_one("#test").text.split())

    server.models = ["one", "two", "large:120b-cloud"]
    assert "Its models: one, two Tested" in outcome(address=server.address)
    assert "Try a larger model" in outcome(model="two")
    server.behaviour = lambda handler: handler.send(404)
    assert "no such model" in outcome(model="three")


@pytest.mark.parametrize(
    "typed",
    [
        {"address": "ftp://127.0.0.1"},
        {"address": "http://127.0.0.1:port"},
        {"address": f"http://user:{KEY}@127.0.0.1"},
        {"address": f"ftp://user:{KEY}@127.0.0.1:port"},
        {"address": f"http://127.0.0.1/v1?key={KEY}"},
        {"address": "http://127.0.0.1", "model": "large:120b-cloud", "key": KEY},
        {"address": "http://127.0.0.1", "key": f"{KEY}\n é"},
    ],
)
def test_unusable_settings_are_refused_without_showing_a_key(settings_form, typed):
    refused = settings_form("server").press("test", **typed)
    assert refused.soup.select(".problem")
    assert KEY not in refused.reply.content.decode()
    assert not SecondReader.objects.exists()


def test_the_key_is_in_no_page_or_table_and_goes_to_no_other_address(switched_on, server, settings_form):
    saved = settings_form("server").press("test")
    read()
    assert server.requests[-1].headers["Authorization"] == f"Bearer {KEY}"
    rows = serializers.serialize("json", [*SecondReader.objects.all(), *Event.objects.all()])
    assert KEY not in saved.reply.content.decode() + rows
    assert stat.S_IMODE((settings.HOME / "second-reader-key").stat().st_mode) == 0o600

    left_open = Form(saved.client, saved.reply, "form#switch").press("off")
    with ModelServer() as other:
        settings_form("switch").press("on")
        assert "It is off" in settings_form("server").press("test", address=other.address).text
        read()
    assert [request.headers.get("Authorization") for request in other.requests] == [None, None]
    assert "The address has been changed" in left_open.press("on").text
    assert not setup.active()


def test_a_restore_sends_answers_nowhere_new(switched_on):
    setup.after_restore(before=setup.active())
    assert setup.active()
    setup.after_restore(before=SecondReader(address="http://127.0.0.1:1/v1"))
    assert not setup.active()
