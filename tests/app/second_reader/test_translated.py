"""The admin's pages are translated. What the server is sent, and what is stored, stay English."""

import pytest
from django.utils import translation

from grader.models import SecondReader
from tests.app.second_reader.steps import read


@pytest.fixture
def try_server(server, console, settings_form):
    def outcome(language):
        console.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        settings_form("server").press("test", address=server.address, model="sample-model")
        with translation.override(language):
            read()
        return settings_form("server").text

    yield outcome
    translation.deactivate()


def test_the_server_is_sent_the_same_in_every_language(server, try_server):
    assert "The connection works" in try_server("en")
    in_english = server.requests[-1]
    server.requests.clear()
    assert "Die Verbindung funktioniert" in try_server("de")
    assert server.requests[-1].body == in_english.body


@pytest.mark.parametrize(
    ("status", "stored", "shown"),
    [
        (429, "The server is too busy.", "Der Server ist überlastet."),
        (500, "The server failed (error 500). Its own log says why.", "eine Störung (Fehler 500)."),
    ],
)
def test_a_problem_is_stored_in_english_and_shown_translated(server, try_server, status, stored, shown):
    server.behaviour = lambda handler: handler.send(status)
    assert shown in try_server("de")
    assert SecondReader.objects.get().test_result["problem"] == stored
