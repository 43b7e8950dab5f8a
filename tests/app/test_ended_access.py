"""Access that has ended stays ended, and an admin is told what a person's leaving leaves behind."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from grader.models import Event, Student, User
from grader.services import links, people
from tests.app.forms import Form, text_of

PASSWORD = "plum tree harbour"
NEW_PASSWORD = {"new_password1": "pear tree island", "new_password2": "pear tree island"}


def save(form, **changes):
    """A change of None unticks a box."""
    fields = {name: value for name, value in (form.fields() | changes).items() if value is not None}
    return form.client.post(form.reply.request["PATH_INFO"], fields, follow=True)


def account_form(console, person):
    return Form(console, console.get(f"/people/{person.pk}/"))


def teachers_form(console, course):
    return Form(console, console.get(f"/courses/{course.pk}/teachers/"))


def new_link(console, person):
    return re.search(r"/welcome/[^\"]+", console.post(f"/people/{person.pk}/link/").text)[0]


def link_works(link):
    return "Your username is" in Client().get(link, follow=True).text


def token_works(token):
    return Client().get("/api/v1/courses", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def log_in(password, address="127.0.0.1"):
    form = {"username": "teacher", "password": password}
    return Client().post("/login/", form, REMOTE_ADDR=address).status_code


@pytest.fixture
def teacher():
    teacher = User(username="teacher")
    teacher.set_password(PASSWORD)
    teacher.save()
    return teacher


@pytest.fixture
def student_link(course, teacher):
    student = course.students.create(key="s1")
    links.give_links(course, teacher)
    student.refresh_from_db()
    return f"/s/{student.link_token}/"


def test_allowing_a_person_back_in_revives_no_login_token_or_link(console, teacher, page):
    token = people.create_token(teacher, "Script")
    link = new_link(console, teacher)
    assert (page.get("/").status_code, token_works(token), link_works(link)) == (200, True, True)
    save(account_form(console, teacher), is_active=None)
    save(account_form(console, teacher), is_active="on")
    assert (page.get("/").status_code, token_works(token), link_works(link)) == (302, False, False)
    assert log_in(PASSWORD) == 302


def test_nor_for_a_person_whom_an_earlier_release_deactivated(console, teacher, page):
    token = people.create_token(teacher, "Script")
    User.objects.filter(pk=teacher.pk).update(is_active=False)
    save(account_form(console, teacher), is_active="on")
    assert (page.get("/").status_code, token_works(token)) == (302, False)


@pytest.mark.parametrize("role", ["is_active", "is_admin", "is_teacher", "may_author"])
def test_a_stale_form_saves_what_was_changed_in_it_and_gives_nothing_back(console, teacher, role):
    User.objects.filter(pk=teacher.pk).update(**{role: True})
    stale = account_form(console, teacher)
    save(account_form(console, teacher), **{role: None})
    save(stale, name="Ann Sample")
    teacher.refresh_from_db()
    assert (teacher.name, getattr(teacher, role)) == ("Ann Sample", False)


def test_a_stale_form_stays_harmless_after_a_mistake_in_it(console, teacher):
    stale = account_form(console, teacher)
    save(account_form(console, teacher), is_active=None)
    save(stale.show(save(stale, email="no address")), email="ann@school.example")
    teacher.refresh_from_db()
    assert (teacher.email, teacher.is_active) == ("ann@school.example", False)


def test_a_stale_list_of_teachers_brings_nobody_back(console, course, teacher, colleague):
    stale = teachers_form(console, course)
    newcomer = User.objects.create(username="newcomer")
    save(teachers_form(console, course), members=[colleague.pk, newcomer.pk], name="Botany")
    save(stale)
    course.refresh_from_db()
    assert (course.name, set(course.members.all())) == ("Botany", {colleague, newcomer})


def test_a_new_password_link_ends_the_earlier_one_even_if_it_is_open(console, teacher, client):
    first = new_link(console, teacher)
    open_form = client.get(first)["Location"]
    second = new_link(console, teacher)
    client.post(open_form, NEW_PASSWORD)
    assert (link_works(first), link_works(second), log_in(PASSWORD)) == (False, True, 302)


def test_a_password_link_ends_with_a_login_a_new_address_or_three_days(console, teacher, monkeypatch):
    link = new_link(console, teacher)
    log_in(PASSWORD)
    assert not link_works(link)
    link = new_link(console, teacher)
    save(account_form(console, teacher), email="right@school.example")
    assert not link_works(link)
    link = new_link(console, teacher)
    later = timezone.now() + timedelta(days=3, minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert not link_works(link)


def test_an_invitation_does_not_depend_on_the_secret_key(console, teacher, settings):
    link = new_link(console, teacher)
    settings.SECRET_KEY = "as in the data folder that a backup is restored to"
    assert link_works(link)


def test_a_reset_ends_logins_and_tokens_and_lifts_a_lock_out(console, teacher, page, client):
    token = people.create_token(teacher, "Script")
    for attempt in range(50):
        log_in("guess", f"10.0.0.{attempt % 5}")
    assert log_in(PASSWORD, "10.0.0.1") == log_in(PASSWORD, "10.0.0.9") == 429
    client.post(client.get(new_link(console, teacher))["Location"], NEW_PASSWORD)
    assert (client.get("/").status_code, page.get("/").status_code, token_works(token)) == (200, 302, False)
    assert log_in("pear tree island", "10.0.0.1") == 302


def test_a_change_of_password_ends_everything_but_the_login_that_made_it(console, teacher, page, browser_of):
    elsewhere = browser_of(teacher)
    token = people.create_token(teacher, "Script")
    link = new_link(console, teacher)
    reply = page.post("/password/", {"old_password": PASSWORD, **NEW_PASSWORD}, follow=True)
    assert "Your password is changed" in reply.text
    assert (elsewhere.get("/").status_code, token_works(token), link_works(link)) == (302, False, False)


def test_an_admin_sees_and_revokes_anyones_token(console, teacher):
    token = people.create_token(teacher, "Nightly script")
    form = Form(console, console.get(f"/people/{teacher.pk}/"), ".rows form")
    assert "Nightly script" in form.text
    console.post(form.form["action"])
    assert not token_works(token)
    event = Event.objects.first()
    assert (event.actor.username, event.text) == (
        "admin",
        "Revoked the API token “Nightly script” of teacher.",
    )


def test_a_deactivated_person_gets_no_link(console, teacher):
    save(account_form(console, teacher), is_active=None)
    assert "Make a link" not in account_form(console, teacher).text
    asked = console.post(f"/people/{teacher.pk}/link/", follow=True)
    added = console.post("/people/new/", {"username": "later"}, follow=True)
    for reply in (asked, added):
        assert "/welcome/" not in reply.text
        assert "may not log in" in reply.text


def test_changes_of_name_username_and_address_are_logged(console, teacher):
    save(account_form(console, teacher), name="Ann Sample", username="ann", email="ann@school.example")
    assert set(Event.objects.values_list("text", flat=True)) == {
        "Changed the name of ann from “” to “Ann Sample”.",
        "Changed the username of ann from “teacher” to “ann”.",
        "Changed the e-mail address of ann from “” to “ann@school.example”.",
    }


@pytest.fixture(params=["deactivated", "no longer a teacher", "removed from the course"])
def leave(request, console, course, teacher):
    def let_the_teacher_leave():
        if request.param == "removed from the course":
            others = course.members.exclude(pk=teacher.pk).values_list("pk", flat=True)
            return save(teachers_form(console, course), members=list(others))
        box = "is_active" if request.param == "deactivated" else "is_teacher"
        return save(account_form(console, teacher), **{box: None})

    return let_the_teacher_leave


def test_a_course_whose_only_teacher_has_left_is_pointed_out(console, leave):
    assert "Nobody teaches" not in console.get("/people/").text
    text = text_of(leave())
    assert "Nobody teaches Biology" in text
    assert "Make new links" not in text


def test_when_a_teacher_leaves_the_admin_is_offered_new_links(
    console, course, leave, student_link, colleague, browser_of
):
    without_link = course.students.create(key="s2")
    offer = Form(console, leave(), "form.notice")
    assert "Nobody teaches" not in offer.text
    assert Client().get(student_link).status_code == 200
    offer.press("replace")
    renewed = Student.objects.get(key="s1").link_token
    assert (Client().get(student_link).status_code, Client().get(f"/s/{renewed}/").status_code) == (404, 200)
    assert Student.objects.get(pk=without_link.pk).link_token is None
    assert offer.form is None
    assert renewed not in offer.reply.text
    stays = browser_of(colleague)
    assert "made new links" in stays.get("/").text
    assert "made new links" not in stays.get("/").text


def test_an_offer_of_new_links_is_answered_once(console, teacher, student_link):
    save(account_form(console, teacher), is_active=None)
    first, second = (Form(console, console.get("/people/"), "form.notice") for _ in range(2))
    assert first.press("keep").form is None
    second.press("replace")
    assert Client().get(student_link).status_code == 200
