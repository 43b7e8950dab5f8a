import json
import ssl

import pytest

from grader.engine.results import Label
from grader.engine.rubric import Point, Reference
from grader.services.second_reader import client, prompting
from grader.services.second_reader.connection_test import SAMPLE
from grader.services.second_reader.masking import Names
from tests.certificates import make_certificate
from tests.model_server import ModelServer, hangs

KEY = "sample-key-123"
MISSING = json.dumps({number: {"quotation": "", "label": "missing"} for number in "12"})


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def ask(server, case=SAMPLE, names=()):
    opinions = prompting.ask(client.Server(server.address, KEY), "sample-model", case, Names(names))
    return [opinions.get(point.id) for point in case.reference.facets]


def test_it_asks_for_structured_output_with_an_entry_for_each_point(server):
    server.labels(("expressed", "get sunlight"), ("missing", "anything"))
    assert ask(server) == [prompting.Opinion(Label.EXPRESSED, (13, 25)), prompting.Opinion(Label.UNADDRESSED)]
    (request,) = server.requests
    response_format = json.loads(request.body)["response_format"]
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert response_format["type"] == "json_schema"
    assert response_format["json_schema"]["schema"]["required"] == ["1", "2"]


def test_a_label_falls_with_a_quotation_that_is_not_in_the_answer(server):
    server.labels(("expressed", "Plants need light."), ("contradicted", ""))
    assert ask(server) == [None, None]


def test_a_name_is_masked_in_every_part_of_the_request(server):
    point = Point(
        statement="Zed is right", alternatives=("Zed wins",), rejects=("not Zed",), accepted=("Zed",)
    )
    case = prompting.Case("Is Zed right?", Reference("Zed is.", (point,)), [point.statement], "Yes, Zed is")
    server.labels(("expressed", "[name1] is"))
    assert ask(server, case, ["Zed Sample"]) == [prompting.Opinion(Label.EXPRESSED, (5, 11))]
    assert "zed" not in server.requests[0].body.lower()
    assert server.requests[0].case["points"]["1"]["do_not_accept"] == ["not [name1]"]


def test_json_is_read_from_behind_thoughts_and_fences(server):
    server.behaviour = lambda handler: handler.say(f"<think>\nHm.</think>\n```json\n{MISSING}\n```")
    assert ask(server) == [prompting.Opinion(Label.UNADDRESSED)] * 2


@pytest.mark.parametrize(
    ("behaviour", "error"),
    [
        (lambda handler: handler.say("Full marks!"), client.UnusableError),
        (lambda handler: handler.say(None), client.UnusableError),
        (lambda handler: handler.say("[" * 100_000), client.UnusableError),
        (lambda handler: handler.say(MISSING + " " * client.MOST_REPLY_BYTES), client.UnusableError),
        (lambda handler: handler.label(("missing", "")), client.UnusableError),
        (lambda handler: handler.label(("missing", ""), ("10/10", "They")), client.UnusableError),
        (lambda handler: handler.send(400, KEY), client.UnusableError),
        (lambda handler: handler.send(401, f"{KEY} is wrong"), client.OutageError),
        (lambda handler: handler.send(503), client.OutageError),
        (lambda handler: handler.send(200, f"<html>{KEY}"), client.OutageError),
        (lambda handler: handler.send(500, KEY), client.StalledError),
        (lambda handler: None, client.StalledError),
    ],
)
def test_a_bad_reply_is_an_error_that_quotes_nothing(server, behaviour, error):
    server.behaviour = behaviour
    with pytest.raises(error) as raised:
        ask(server)
    assert KEY not in str(raised.value)


def drips(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nPadding: ")
    while not handler.server.stopping.wait(0.01):
        handler.wfile.write(b"x")


@pytest.mark.parametrize("behaviour", [hangs, drips])
def test_a_reply_has_one_deadline_however_its_bytes_arrive(server, behaviour, monkeypatch):
    monkeypatch.setattr(client, "REPLY_SECONDS", 0.2)
    server.behaviour = behaviour
    with pytest.raises(client.StalledError, match="did not finish"):
        ask(server)


def test_nothing_goes_to_another_server_by_a_redirect_or_a_proxy(server, monkeypatch):
    with ModelServer() as other:
        for variable in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(variable, other.address.removesuffix("/v1"))
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(variable, raising=False)
        server.behaviour = lambda handler: handler.send(307, Location=f"{other.address}/chat/completions")
        with pytest.raises(client.OutageError, match="redirects"):
            ask(server)
    assert not other.requests


def test_a_schools_own_certificate_must_be_trusted_first(tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ModelServer(tls) as server:
        with pytest.raises(client.OutageError, match="certificate"):
            ask(server)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(server) == [prompting.Opinion(Label.UNADDRESSED)] * 2
