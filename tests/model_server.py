"""A stand-in for Ollama or llama.cpp, on loopback. Each test says how it replies."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    body: str

    @property
    def case(self):
        return json.loads(json.loads(self.body)["messages"][-1]["content"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._note()
        self.send(200, json.dumps({"data": [{"id": name} for name in self.server.models]}))

    def do_POST(self):
        self.asked = self._note()
        with contextlib.suppress(OSError):  # The client may have given up.
            self.server.behaviour(self)

    def send(self, status, text="", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(text.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def say(self, content):
        self.send(200, json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]}))

    def label(self, *entries):
        """Each entry is a label and a quotation."""
        reply = {}
        for number, (label, quotation) in enumerate(entries, 1):
            reply[number] = {"quotation": quotation, "label": label}
        self.say(json.dumps(reply))

    def log_message(self, *_):
        pass

    def _note(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(self.path, dict(self.headers), body)
        self.server.requests.append(request)
        return request


def finds_nothing(handler):
    handler.label(*[("missing", "")] * len(handler.asked.case["points"]))


def finds_everything(handler):
    case = handler.asked.case
    handler.label(*[("expressed", case["student_answer"])] * len(case["points"]))


def hangs(handler):
    handler.server.stopping.wait()


class ModelServer(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/v1"
        self.models = ["sample-model"]
        self.behaviour = finds_nothing
        self.requests = []
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def labels(self, *entries):
        self.behaviour = lambda handler: handler.label(*entries)
