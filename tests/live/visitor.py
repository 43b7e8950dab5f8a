"""A teacher who uses the running product over HTTP."""

import csv
import io
import re

import requests

from benchmarks.servers import eventually
from tests.app.forms import Form

PASSWORD = "plum tree harbour"


class Visitor:
    def __init__(self, url):
        self.url, self.session = url, requests.Session()
        self.session.headers["Connection"] = "close"  # Servers get killed between requests.

    def get(self, path):
        return self.session.get(self.url + path)

    def post(self, path, data=None, file=None):
        token = {"csrfmiddlewaretoken": self.session.cookies["grader_csrf"]}
        files = {"file": ("upload", file)} if file else None
        reply = self.session.post(self.url + path, (data or {}) | token, files=files)
        reply.raise_for_status()
        return reply

    def path_of(self, reply):
        return reply.url.removeprefix(self.url)

    def sign_up(self, printed):
        path = re.search(r"/setup/\S+", printed)[0]
        self.get(path)
        self.post(path, {"username": "sample", "password1": PASSWORD, "password2": PASSWORD})

    def import_questions(self, questions):
        reply = self.post("/questions/upload/", file=questions)
        return self.post(self.path_of(reply), Form(None, reply).fields() | {"action": "import"})

    def new_assignment(self, questions):
        self.import_questions(questions)
        course = self.path_of(self.post("/", {"name": "Biology"}))
        self.assignment = self.path_of(self.post(course, {"title": "Quiz"}))

    def check(self, answers):
        """Uploads a file, and returns a function that confirms its import."""
        reply = self.post(f"{self.assignment}upload/", file=answers)
        return lambda: self.post(self.path_of(reply), Form(None, reply).fields() | {"action": "import"})

    def upload(self, answers):
        return self.check(answers)()

    def mark(self, student, **typed):
        listed = Form(None, self.get(f"{self.assignment}answers/?q={student}")).soup.select_one("tbody a")
        card = Form(None, self.get(listed["href"]), "form.review")
        return self.post(card.form["action"], card.fields() | {"action": "save", "fellows": ""} | typed)

    def is_graded(self):
        reply = self.get(f"{self.assignment}progress/")
        return reply.ok and "Grading:" not in reply.text

    def totals(self):
        """Once grading has finished."""
        eventually(self.is_graded)
        text = self.get(f"{self.assignment}gradebook.csv").content.decode("utf-8-sig")
        return {row["student"]: row["total"] for row in csv.DictReader(io.StringIO(text))}
