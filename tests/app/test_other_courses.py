"""An address or a form of one's own course gives no way to name something of another course."""

import pytest

from grader.models import Course, Decision, Question, Student, User
from grader.services import links, people
from grader.services.importing import answers
from tests.app.rule_based import MUSCLES
from tests.examples import RIGHT, WRONG, answers_file


@pytest.fixture
def assignment(course, bank):
    bank(MUSCLES, MUSCLES | {"id": "other", "text": "What are muscles for?"})
    return course.assignments.create(title="Quiz 1")


@pytest.fixture
def other_quiz(graded, work):
    """An open assignment in somebody else's course, whose one student has a link."""
    course = Course.objects.create(name="Other")
    other_teacher = course.members.create(username="outsider")
    quiz = course.assignments.create(title="Other quiz", is_open=True)
    answers.import_file(quiz, answers_file({"stranger": WRONG}, "other"), "quiz.csv")
    work()
    links.give_links(course, other_teacher)
    return quiz


@pytest.fixture
def stranger(other_quiz):
    return Student.objects.get(key="stranger")


@pytest.fixture
def token(teacher):
    return {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}


def test_their_student_has_no_page_in_my_assignment(page, graded, stranger):
    address = f"/assignments/{graded.pk}/students/{stranger.pk}/"
    assert page.get(address).status_code == 404
    assert page.post(address, {"excused": "on"}).status_code == 404
    assert page.get(f"{address}give/").status_code == 404


def test_their_student_cannot_be_merged_with_mine(page, stranger, answer_of):
    reply = page.post(f"/students/{answer_of('right').student_id}/merge/", {"into": stranger.pk}, follow=True)
    assert "Choose the other record" in reply.text
    assert "stranger" not in reply.text


def test_their_students_link_cannot_be_revoked(page, course, stranger):
    assert page.post(f"/courses/{course.pk}/links/", {"revoke": stranger.pk}).status_code == 404
    assert links.holder(stranger.link_token) == stranger


def test_my_students_link_does_not_open_their_assignment(client, course, teacher, other_quiz):
    links.give_links(course, teacher)
    address = f"/s/{course.students.first().link_token}/{other_quiz.pk}/"
    assert client.get(address).status_code == 404
    for path in ("", "draft/", "second-look/"):
        assert client.post(address + path, {f"answer-{other_quiz.items.get().pk}": RIGHT}).status_code == 404


def test_a_colleagues_private_question_cannot_be_asked(page, assignment):
    owner = User.objects.create(username="owner", may_author=True)
    Question.objects.filter(key="other").update(owner=owner, is_shared=False)
    private = Question.objects.get(key="other")
    assert page.post(f"/assignments/{assignment.pk}/questions/", {"question": private.pk}).status_code == 404
    assert not assignment.items.exists()


@pytest.mark.usefixtures("other_quiz")
def test_the_api_lists_only_the_assignments_own_results(client, graded, token):
    results = client.get(f"/api/v1/assignments/{graded.pk}/responses", headers=token).json()["results"]
    assert {result["student"] for result in results} == {"right", "wrong", "doubtful", "blank"}


def test_no_mark_is_given_by_another_questions_reference(client, other_quiz, token, answer_of, card):
    reference = other_quiz.items.get().rubric.references.get()
    reply = client.post(
        f"/api/v1/responses/{answer_of('wrong').pk}/decisions",
        {"reference": reference.pk, "labels": ["expressed", "expressed"]},
        content_type="application/json",
        headers=token,
    )
    assert reply.status_code == 400
    assert "give the “reference”" in reply.json()["detail"]
    assert card("wrong").press("accept", reference=reference.pk).reply.status_code == 400
    assert not Decision.objects.exists()
