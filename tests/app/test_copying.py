"""Copying an assignment or a course for another class or term."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.engine.results import Caution
from grader.formats.questions import parse_question
from grader.models import Assignment, Course, Event, Question, Response, User
from grader.services import assignments, authoring, courses, links, versions
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, quiz

AIR = {"id": "air", "text": "Name the commonest gas in the air.", "points": 1, "references": ["nitrogen"]}


def send(client, address, **typed):
    form = Form(client, client.get(address))
    return form.show(client.post(address, form.fields() | typed, follow=True))


@pytest.fixture
def copy(page, assignment):
    def make(client=page, **typed):
        reply = send(client, f"/assignments/{assignment.pk}/copy/", **typed).reply
        return reply.context["assignment"]

    return make


@pytest.fixture
def upload_to(page):
    def upload(assignment, data):
        file = SimpleUploadedFile("quiz.csv", data)
        return Form(page, page.post(f"/assignments/{assignment.pk}/upload/", {"file": file}, follow=True))

    return upload


def test_a_course_is_copied_with_its_questions_and_settings_and_nothing_of_its_students(
    graded, course, teacher, colleague, admin, page, decide
):
    decide("wrong", "accept", comment="No.")
    course.assignments.create(title="Quiz 2", is_open=True, learns=False, adds_auto_points=False)
    assignments.set_caution(graded, Caution.CAREFUL)
    assignments.set_released(graded, True, teacher)
    links.give_links(course, teacher)
    Course.objects.update(is_sample=True)
    courses.set_archived(course, True, admin)

    new = send(page, f"/courses/{course.pk}/copy/", name="Biology, spring").reply.context["course"]
    assert (new.name, new.is_archived, new.is_sample) == ("Biology, spring", False, False)
    assert list(new.members.all()) == [teacher]
    settings = ("title", "caution", "learns", "adds_auto_points")
    assert list(new.assignments.values_list(*settings)) == list(course.assignments.values_list(*settings))
    assert set(new.assignments.values_list("is_open", "is_released")) == {(False, False)}
    asked = ("question", "rubric", "position", "heading")
    assert list(new.assignments.last().items.values_list(*asked)) == list(graded.items.values_list(*asked))
    assert not new.students.exists()
    assert not new.uploads.exists()
    assert not Response.objects.exclude(item__assignment=graded).exists()
    assert Event.objects.get(course=new, actor=teacher).text == "Copied the assignments of Biology."


def test_a_copy_keeps_its_own_scheme_and_points_and_otherwise_takes_the_latest(
    assignment, bank, teacher, copy
):
    bank(AIR)
    air, muscles = (assignments.ask(assignment, question) for question in Question.objects.all())
    own = versions.add(air.question, replace(air.rubric.to_engine(), points=3), teacher, based_on=air.rubric)
    versions.move_item(air, own, teacher, scale_marks=True)
    versions.move_item(muscles, versions.with_points(muscles.rubric, Decimal(10), teacher), teacher, True)
    assignments.set_released(assignment, True, teacher)
    bank(AIR | {"references": ["N2"]}, MUSCLES | {"references": ["They pull on bones."]})

    first, second = copy().items.all()
    assert first.rubric == own
    assert (second.rubric.points, second.rubric.references.get().text) == (10, "They pull on bones.")


def test_a_dropped_question_is_left_out_and_the_page_says_so(graded, bank, hand_in, teacher, page, copy):
    bank(AIR)
    hand_in({"right": "nitrogen"}, "air")
    assignments.set_dropped(graded.items.first(), True, teacher)
    assert "leaves out what was dropped: Q1." in text_of(page.get(f"/assignments/{graded.pk}/copy/"))
    assert list(copy().items.values_list("position", "question__key")) == [(1, "air")]


def test_the_new_terms_file_is_taken_as_the_old_one_was(assignment, teacher, copy, upload_to, work):
    headings = ["Explain your answer. (1 point)", "What did you think of the lesson?"]
    check = upload_to(assignment, quiz(["Student ID"], ["1", RIGHT, "It was long."], questions=headings))
    check.choose("Explain", "muscles").choose("What did", "Do not").press("import")
    item = assignment.items.get()
    versions.move_item(item, versions.with_points(item.rubric, Decimal(6), teacher), teacher, True)

    new = copy(course=courses.create_course("Spring", teacher).pk)
    upload_to(new, quiz(["Student ID"], ["2", RIGHT, "It was fun."], questions=headings)).press("import")
    work()
    assert [(answer.item.question, answer.score) for answer in new.items.get().responses.all()] == [
        (item.question, 6)
    ]


def test_a_question_that_was_reworded_since_is_asked_about(graded, copy, upload_to):
    reworded = quiz(["Student ID"], ["2", RIGHT], questions=["What is the main job of the muscles?"])
    assert "Is it one of this assignment's, reworded?" in upload_to(copy(), reworded).text


def test_a_question_that_the_new_quiz_lacks_is_offered_for_dropping(
    graded, bank, hand_in, copy, upload_to, page
):
    bank(AIR)
    hand_in({"right": "nitrogen"}, "air")
    new = copy()
    assert "Nobody has answered" not in text_of(page.get(f"/assignments/{new.pk}/"))
    overview = upload_to(new, quiz(["Student ID"], ["2", RIGHT])).press("import")
    assert "Nobody has answered Q2" in overview.text
    page.post(overview.form["action"], {"dropped": "on"})
    assert [item.question.key for item in new.items.all()] == ["muscles"]
    assert graded.items.count() == 2


def test_a_colleagues_private_question_goes_with_the_copy_and_stays_theirs(
    assignment, colleague, teacher, course, page, copy
):
    question = authoring.save_question(parse_question(AIR), colleague)
    assignments.ask(assignment, question)
    assert "1 question is private" in text_of(page.get(f"/assignments/{assignment.pk}/copy/"))
    new = copy(course=courses.create_course("Spring", teacher).pk)
    course.members.remove(teacher)
    assert page.get(f"/questions/{question.pk}/").status_code == 200
    assert (new.items.get().question.owner, new.items.get().question.is_shared) == (colleague, False)


def test_a_copy_goes_only_into_an_open_course_of_ones_own(assignment, teacher, admin, page):
    others = courses.create_course("Theirs", User.objects.create(username="outsider"))
    archived = courses.create_course("Old", teacher)
    courses.set_archived(archived, True, admin)
    for course in (others, archived):
        refused = send(page, f"/assignments/{assignment.pk}/copy/", course=course.pk, title="Resit")
        assert "Choose a course that you teach" in refused.text
        assert refused.fields()["title"] == ["Resit"]
    assert Assignment.objects.count() == 1


def test_an_assignment_of_an_archived_course_can_be_copied_once_there_is_an_open_one(
    assignment, course, teacher, admin, page, copy
):
    courses.set_archived(course, True, admin)
    assert "All your courses are archived" in text_of(page.get(f"/assignments/{assignment.pk}/copy/"))
    spring = courses.create_course("Spring", teacher)
    assert (copy().course, spring.assignments.get().title) == (spring, "Quiz 1")


def test_copies_in_one_course_have_titles_of_their_own(assignment, copy):
    assert [copy().title, copy().title] == ["Quiz 1 (copy)", "Quiz 1 (copy 2)"]
    assert [len(copy(title="x" * 200).title) for _ in range(2)] == [200, 200]


def test_a_double_click_makes_one_copy(assignment, course, page):
    for address in (f"/assignments/{assignment.pk}/copy/", f"/courses/{course.pk}/copy/"):
        fields = Form(page, page.get(address)).fields()
        assert page.post(address, fields)["Location"] == page.post(address, fields)["Location"]
    assert (Course.objects.count(), course.assignments.count()) == (2, 2)
