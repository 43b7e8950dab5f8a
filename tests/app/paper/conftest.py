import pytest

from grader.models import Question
from grader.resources.handwriting_model import HandwritingModel
from grader.services import assignments, courses
from tests.app.paper.steps import Desk


@pytest.fixture(autouse=True)
def _no_handwriting_model(monkeypatch):
    """Whether or not this computer has it."""
    monkeypatch.setattr(HandwritingModel, "installed", lambda _: False)


@pytest.fixture
def desk(assignment, page, work):
    """One question, printed for Ann, Bo and Cy, and then a spare."""
    for name in ("ann", "bo", "cy"):
        courses.save_student(assignment.course.students.create(key=name, name=name.title()), key_is_new=True)
    assignments.ask(assignment, Question.objects.get())
    return Desk(assignment, page, work)
