"""Importing through the pages, and what the course holds afterwards."""

from django.core.files.uploadedfile import SimpleUploadedFile

from grader.models import Response
from tests.app.forms import Form


def answers():
    return dict(Response.objects.filter(is_current=True).values_list("student__key", "text"))


def marks():
    current = Response.objects.filter(is_current=True).exclude(decision=None)
    return dict(current.values_list("student__key", "decision__score"))


def import_bank(client, data):
    """Uploads a file of questions, and accepts what the check page proposes."""
    file = SimpleUploadedFile("bank", data)
    return Form(client, client.post("/questions/upload/", {"file": file}, follow=True)).press("import")
