"""Small files of answers, and what the course holds after importing them."""

from django.core.files.uploadedfile import SimpleUploadedFile

from grader.models import Response
from tests.app.forms import Form
from tests.examples import table


def quiz(headings, *rows, questions=("muscles",)):
    return table([(*headings, *questions), *rows]).encode()


def form_export(*rows, questions=("muscles",)):
    """Each row has a time of day, an address, a name and the answers."""
    dated = [(f"2026-09-14 {time}:00", *rest) for time, *rest in rows]
    return quiz(["Timestamp", "Email Address", "Name"], *dated, questions=questions)


def answers():
    return dict(Response.objects.filter(is_current=True).values_list("student__key", "text"))


def marks():
    current = Response.objects.filter(is_current=True).exclude(decision=None)
    return dict(current.values_list("student__key", "decision__score"))


def import_bank(client, data):
    """Uploads a file of questions, and accepts what the check page proposes."""
    file = SimpleUploadedFile("bank", data)
    return Form(client, client.post("/questions/upload/", {"file": file}, follow=True)).press("import")
