"""What the second reader's tests share."""

from django.test import Client

from grader.models import SecondReader, SecondReading
from grader.services import links
from grader.services.second_reader import dispatch
from tests.app.forms import text_of

KEY = "sample-key-123"
OTHER_RIGHT = "Muscles move bones."


def read():
    while dispatch.run_next():
        pass


def end_pauses():
    SecondReader.objects.update(retry_at=None)
    SecondReading.objects.update(retry_at=None)


def sent_answers(server):
    return [request.case["student_answer"] for request in server.requests if request.body]


def student_page(response, teacher):
    links.give_links(response.student.course, teacher)
    response.student.refresh_from_db()
    return text_of(Client().get(f"/s/{response.student.link_token}/{response.item.assignment_id}/"))
