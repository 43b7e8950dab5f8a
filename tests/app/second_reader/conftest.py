"""The real engine, and a stand-in for the second reader's server."""

import pytest

from grader.engine.results import Caution
from grader.models import Suggestion
from grader.services.second_reader import dispatch, setup
from grader.services.secret_files import SECOND_READER_KEY
from tests.app.forms import Form
from tests.app.second_reader.steps import KEY
from tests.model_server import ModelServer


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running
    SECOND_READER_KEY.forget()


@pytest.fixture
def settings_form(console):
    return lambda panel: Form(console, console.get("/second-reader/"), f"form#{panel}")


@pytest.fixture
def switched_on(server, admin):
    setup.save_and_test(server.address, "sample-model", KEY, admin)
    dispatch.run_next()
    setup.switch_on(server.address, reads_earlier=False, admin=admin)
    server.requests.clear()


@pytest.fixture
def doubted(hand_in):
    """Grades answers, and sets how much the grader doubts them, which would change with its model."""

    def grade(texts, caution=Caution.CAREFUL, confidence=0.8):
        hand_in(texts)
        suggestions = Suggestion.objects.filter(response__student__key__in=texts)
        suggestions.update(caution=caution, confidence=confidence)

    return grade


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something between the request and the saving of its reply."""

    def during_the_request(action):
        ask = dispatch.prompting.ask

        def ask_and_act(*arguments):
            opinions = ask(*arguments)
            action()
            return opinions

        monkeypatch.setattr(dispatch.prompting, "ask", ask_and_act)

    return during_the_request
