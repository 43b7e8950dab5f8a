"""Whose a question is, who sees it and who changes it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.errors import InputError
from grader.formats.questions import parse_question, read_questions
from grader.models import Event, Question, User
from grader.services import assignments, authoring
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT, answers_file


def write(owner, **changes):
    return authoring.save_question(parse_question(MUSCLES | changes), owner)


def keys(questions):
    return {question.key for question in questions}


@pytest.fixture
def ann():
    return User.objects.create(username="ann", may_author=True)


@pytest.fixture
def ben():
    return User.objects.create(username="ben", may_author=True)


def test_a_private_question_is_on_no_page_of_anyone_else(ann, ben, admin, browser_of, course):
    question = write(ann)
    course.members.add(ben)
    quiz = course.assignments.create(title="Quiz")
    for stranger in (browser_of(ben), browser_of(admin)):
        for address in ("/questions/", "/questions/?q=bones", "/questions/download/"):
            assert "main job" not in stranger.get(address).text
        for page in ("", "edit/", "proposals/", "try/", "change/"):
            assert stranger.get(f"/questions/{question.pk}/{page}").status_code == 404
        for action in ("copy", "delete"):
            assert stranger.post(f"/questions/{question.pk}/{action}/").status_code == 404
        stranger.post("/questions/share/", {"question": question.pk, "action": "share"})
    assert "main job" not in browser_of(ben).get(f"/assignments/{quiz.pk}/edit/").text
    asked = browser_of(ben).post(f"/assignments/{quiz.pk}/questions/", {"question": question.pk})
    assert asked.status_code == 404
    assert "main job" in browser_of(ann).get("/questions/").text


def test_the_owner_shares_one_or_some_or_all(ann, ben, browser_of):
    first, second, _ = [write(ann, id=key) for key in ("a", "b", "c")]
    page = browser_of(ann)
    Form(page, page.get(f"/questions/{first.pk}/"), "form.actions").press("share")
    assert keys(Question.objects.visible_to(ben)) == {"a"}
    Form(page, page.get("/questions/"), "#sharing").press("share", all="on")
    assert keys(Question.objects.visible_to(ben)) == {"a", "b", "c"}
    Form(page, page.get("/questions/"), "#sharing").press("unshare", question=[first.pk, second.pk])
    assert keys(Question.objects.visible_to(ben)) == {"c"}
    assert Event.objects.filter(text="Stopped sharing the question a of ann's bank.", actor=ann).exists()


def test_a_shared_question_is_copied_by_others_and_changed_only_by_its_owner(ann, ben, browser_of):
    question = write(ann)
    authoring.set_shared([question], True, ann)
    page = browser_of(ben)
    assert page.get(f"/questions/{question.pk}/edit/").status_code == 403
    assert page.post(f"/questions/{question.pk}/delete/").status_code == 403
    page.post(f"/questions/{question.pk}/copy/")
    copied = Question.objects.owned_by(ben).get()
    assert (copied.key, copied.is_shared) == ("muscles-copy", False)


def test_a_courses_teachers_see_what_it_asks_though_it_is_private(ann, teacher, course):
    assignments.ask(course.assignments.create(title="Quiz"), write(ann))
    write(ann, id="other")
    assert keys(Question.objects.visible_to(teacher)) == {"muscles"}
    teacher.is_teacher = False
    assert not Question.objects.visible_to(teacher).exists()


def test_an_id_is_unique_in_one_bank_and_is_looked_up_in_ones_own_first(ann, ben, teacher):
    anns = write(ann)
    bens = write(ben)
    with pytest.raises(InputError, match="already has the id"):
        write(ann, id="Muscles")
    assert authoring.with_key("muscles", teacher) is None
    authoring.set_shared([anns, bens], True, ann)
    with pytest.raises(InputError, match="Several colleagues"):
        authoring.with_key("muscles", teacher)
    schools = write(None)
    assert [authoring.with_key("MUSCLES", user) for user in (ann, ben, teacher)] == [anns, bens, schools]


def test_a_download_from_two_banks_has_distinct_ids(ann, browser_of):
    write(None, points=5)
    write(ann)
    downloaded = read_questions(browser_of(ann).get("/questions/download/").content)
    assert {question.id: question.points for question in downloaded} == {"muscles": 2, "muscles-2": 5}
    assert len(read_questions(browser_of(ann).get("/questions/download/?own=on").content)) == 1


def test_an_admin_writes_the_scheme_for_a_teacher_who_may_not(
    page, console, teacher, ann, course, work, answer_of
):
    quiz = course.assignments.create(title="Quiz")
    file = SimpleUploadedFile("quiz.csv", answers_file({"a": RIGHT}, "What do muscles do?"))
    Form(page, page.post(f"/assignments/{quiz.pk}/upload/", {"file": file}, follow=True)).press("import")
    question = Question.objects.owned_by(teacher).get()
    assert "Needs a mark scheme" in text_of(console.get("/questions/"))
    editor = Form(console, console.get(f"/questions/{question.pk}/edit/"), "#editor")
    editor.press("save", r0__text="Muscles move the bones.", points="3")
    work()
    assert answer_of("a", question.key).score == 3
    assert Question.objects.get().owner == teacher
    assert not Question.objects.editable_by(teacher).exists()
    assert not Question.objects.visible_to(ann).exists()
    course.members.add(ann)
    assert Question.objects.editable_by(ann).get() == question


def test_an_admin_looks_after_the_bank_of_an_owner_who_is_deactivated(ann, ben, admin, console):
    question = write(ann)
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert Question.objects.editable_by(admin).get() == question
    assert not Question.objects.visible_to(ben).exists()
    Form(console, console.get(f"/questions/{question.pk}/"), "form.actions").press("share")
    assert Question.objects.visible_to(ben).get() == question


def test_everyone_sees_the_schools_questions_and_every_author_edits_them(ann, admin, teacher):
    write(None)
    for user in (ann, admin, teacher):
        assert Question.objects.visible_to(user).exists()
        assert Question.objects.editable_by(user).exists() == (user != teacher)
