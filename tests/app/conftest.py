from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from grader.models import Course, Question, Response, Upload, User
from grader.services import assignments, courses
from grader.services.importing import answers, banks
from grader.services.queue import sweeping
from grader.services.work import dispatch
from tests.app.beliefs import with_belief
from tests.app.forms import Form, text_of
from tests.examples import DOUBTFUL, RIGHT, WRONG, answers_file, questions_file, table


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def teacher():
    return User.objects.create(username="teacher")


@pytest.fixture
def colleague(course):
    return course.members.create(username="colleague")


@pytest.fixture
def admin():
    return User.objects.create(username="admin", is_admin=True, is_teacher=False)


@pytest.fixture
def course(teacher):
    course = Course.objects.create(name="Biology")
    course.members.add(teacher)
    return course


@pytest.fixture
def bank():
    """Saves questions at once, with no preview."""
    return lambda *questions: banks.import_questions(questions_file(*questions), author=None)


@pytest.fixture
def assignment(course, bank):
    bank()
    return course.assignments.create(title="Quiz 1")


@pytest.fixture
def browser_of():
    def log_in(user):
        client = Client()
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def page(browser_of, teacher):
    return browser_of(teacher)


@pytest.fixture
def console(browser_of, admin):
    return browser_of(admin)


@pytest.fixture
def work(engine, request):
    """Does what a worker would, with the real engine, until nothing is pending.

    It grades by the paper's Majority mechanism, so that no test depends on what the neural model happens to
    say. A test that is about the calibrated mechanism asks for the `neural` fixture too.
    """

    def drain():
        while sweeping.anything_pending():
            dispatch.run_next()

    with pytest.MonkeyPatch.context() as patch:
        if "neural" not in request.fixturenames:
            patch.setattr(engine, "grade", partial(engine.grade, mechanism="majority"))
            needs_multilingual = partial(engine.needs_multilingual, mechanism="majority")
            patch.setattr(engine, "needs_multilingual", needs_multilingual)
        yield drain


@pytest.fixture
def learnable(engine, work):
    """Gives each grade the belief that learning needs, which otherwise only the neural model provides."""
    grade = engine.grade

    def grade_with_beliefs(question, answers, trusts_language=False):
        return list(map(with_belief, grade(question, answers), answers))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "grade", grade_with_beliefs)
        yield


@pytest.fixture
def answer_of():
    return lambda student, question="muscles": Response.objects.with_status().get(
        student__key=student, item__question__key=question
    )


@pytest.fixture
def hand_in(assignment, work):
    """Imports and grades a dictionary from student to answer."""

    def store(texts, question="muscles"):
        answers.import_file(assignment, answers_file(texts, question), "quiz.csv")
        work()

    return store


@pytest.fixture
def new_class(teacher, work):
    """Grades the answers in a course of their own."""

    def grade(texts, taught_by=teacher):
        quiz = courses.create_course("Another class", taught_by).assignments.create(title="Quiz 2")
        assignments.ask(quiz, Question.objects.get())
        answers.import_file(quiz, answers_file(texts), "quiz.csv")
        work()
        return quiz

    return grade


@pytest.fixture
def graded(assignment, hand_in):
    hand_in({"right": RIGHT, "wrong": WRONG, "doubtful": DOUBTFUL, "blank": ""})
    return assignment


@pytest.fixture
def card(page, answer_of):
    """The review form of a student's answer, as it stands now."""

    def open_card(student, client=page, question="muscles"):
        return Form(client, client.get(f"/responses/{answer_of(student, question).pk}/"), "form.review")

    return open_card


@pytest.fixture
def decide(card):
    return lambda student, action, **typed: card(student).press(action, **typed)


@pytest.fixture
def upload(page, assignment):
    """Sends a file, and returns the page where the teacher checks it."""

    def send(data, name="quiz.csv"):
        file = SimpleUploadedFile(name, data)
        return Form(page, page.post(f"/assignments/{assignment.pk}/upload/", {"file": file}, follow=True))

    return send


@pytest.fixture
def class_list(page, course):
    """Sends rows of a number, a name, a section and perhaps an address, and returns the check page."""

    def send(*rows, data=None):
        headings = ("Student ID", "Name", "Section", "Email")
        file = SimpleUploadedFile("class.csv", data or table([headings[: len(rows[0])], *rows]).encode())
        return Form(page, page.post(f"/courses/{course.pk}/students/upload/", {"file": file}, follow=True))

    return send


@pytest.fixture
def enrol(class_list):
    return lambda *rows, data=None: class_list(*rows, data=data).press("import")


@pytest.fixture
def undo_import(page):
    """The latest of that kind."""

    def undo(kind="answers"):
        latest = Upload.objects.filter(kind=kind).exclude(imported_at=None).latest("imported_at")
        return text_of(page.post(f"/uploads/{latest.pk}/undo/", follow=True))

    return undo
