import re
import smtplib
import socket

import pytest
from django.core.mail.backends import locmem
from django.test import Client
from django.utils import timezone

from grader.models import Course, Throttle, User
from grader.services import people

PASSWORD = "plum tree harbour"
NEW_ACCOUNT = {"username": "first", "password1": PASSWORD, "password2": PASSWORD}


def test_the_setup_link_makes_one_admin_who_teaches_the_sample_course(client):
    sample = Course.objects.create(name="Sample", is_sample=True)
    link = f"/setup/{people.setup_token()}/"
    client.post("/setup/guessed/", NEW_ACCOUNT)
    assert not User.objects.exists()
    client.post(link, NEW_ACCOUNT)
    Client().post(link, NEW_ACCOUNT | {"username": "second"})
    user = User.objects.get()
    assert (user.username, user.is_admin, user.is_teacher) == ("first", True, True)
    assert client.get(f"/courses/{sample.pk}/").status_code == 200


def test_before_setup_the_login_page_explains_but_does_not_give_the_link(client):
    text = client.get("/", follow=True).text
    assert "no account yet" in text
    assert people.setup_token() not in text


def test_a_new_teacher_chooses_a_password_through_a_link_that_works_once(admin, browser_of, client):
    form = {"username": "New", "is_teacher": "on", "is_active": "on"}
    link = re.search(r"/welcome/[^\"]+", browser_of(admin).post("/people/new/", form).text)[0]
    client.post(client.get(link)["Location"], {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.get("/").status_code == 200
    assert "has been used" in Client().get(link, follow=True).text
    assert Client().post("/login/", {"username": "nEW", "password": PASSWORD})["Location"] == "/"


def test_a_username_is_taken_in_any_letter_case(admin, browser_of, teacher):
    assert "taken" in browser_of(admin).post("/people/new/", {"username": "TEACHER"}).text


def test_admins_cannot_lock_themselves_out(admin, browser_of):
    browser_of(admin).post(f"/people/{admin.pk}/", {"username": "admin", "is_teacher": "on"})
    admin.refresh_from_db()
    assert (admin.is_admin, admin.is_active, admin.is_teacher) == (True, True, True)


def test_an_admin_lets_a_teacher_author_and_join_a_course(admin, browser_of, teacher, page):
    course = Course.objects.create(name="History")
    console = browser_of(admin)
    roles = dict.fromkeys(["is_teacher", "may_author", "is_active"], "on")
    console.post(f"/people/{teacher.pk}/", {"username": "teacher", **roles})
    console.post(f"/courses/{course.pk}/teachers/", {"name": "History", "members": [teacher.pk]})
    assert page.get("/questions/new/").status_code == page.get(f"/courses/{course.pk}/").status_code == 200


def log_in(password, username="teacher", **extra):
    return Client().post("/login/", {"username": username, "password": password}, **extra).status_code


def test_wrong_passwords_are_throttled_for_a_while(teacher):
    teacher.set_password(PASSWORD)
    teacher.save()
    assert {log_in(PASSWORD) for _ in range(12)} == {302}
    assert [log_in("guess", name) for name in ["teacher", "TEACHER"] * 5] == [200] * 10
    assert log_in(PASSWORD) == 429
    assert log_in(PASSWORD, headers={"X-Forwarded-For": "10.0.0.9"}) == 429
    assert log_in(PASSWORD, REMOTE_ADDR="10.0.0.9") == 302
    Throttle.objects.update(ends_at=timezone.now())
    assert log_in(PASSWORD) == 302


def test_with_a_mail_server_invitations_and_resets_go_by_mail(console, client, settings, mailoutbox):
    assert "Send me a link" not in client.get("/forgotten/").text
    settings.SENDS_MAIL = True
    form = {"username": "new", "email": "new@example.org", "is_active": "on"}
    assert "has been sent to new@example.org" in console.post("/people/new/", form).text
    known, unknown = (client.post("/forgotten/", {"email": f"{name}@example.org"}) for name in ("NEW", "no"))
    assert known["Location"] == unknown["Location"]
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]] * 2
    assert (
        "Your username is" in client.get(re.search(r"/welcome/\S+", mailoutbox[1].body)[0], follow=True).text
    )


@pytest.fixture
def mail_is_down(settings):
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = unanswered.getsockname()
        yield


def test_a_mail_that_failed_is_reported_and_leaves_the_link_to_the_admin(console, mail_is_down):
    reply = console.post("/people/new/", {"username": "new", "email": "new@example.org", "is_active": "on"})
    assert "The mail to new@example.org could not be sent" in reply.text
    assert "Pass this link on" in reply.text
    assert "The mail with a password link for new failed." in console.get("/audit/").text


def test_a_reset_says_that_mail_is_down_whether_or_not_the_address_has_an_account(client, mail_is_down):
    User.objects.create(username="known", email="known@example.org")
    for name in ("known", "unknown"):
        assert "No link was sent" in client.post("/forgotten/", {"email": f"{name}@example.org"}).text


def test_a_reset_mail_that_is_refused_tells_the_admin_and_ends_no_invitation(
    console, client, settings, monkeypatch
):
    def refuse(*_):
        raise smtplib.SMTPRecipientsRefused({})

    form = {"username": "new", "email": "new@example.org", "is_active": "on"}
    invitation = re.search(r"/welcome/[^\"]+", console.post("/people/new/", form).text)[0]
    settings.SENDS_MAIL = True
    monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse)
    assert client.post("/forgotten/", {"email": "new@example.org"})["Location"] == "/login/"
    assert "new asked for a password link, but the mail" in console.get("/").text
    assert "Your username is" in client.get(invitation, follow=True).text


def test_deactivation_ends_logins_and_links_and_is_logged(console, teacher, page):
    link = re.search(r"/welcome/[^\"]+", console.post(f"/people/{teacher.pk}/link/").text)[0]
    console.post(f"/people/{teacher.pk}/", {"username": "teacher", "is_teacher": "on"})
    assert page.get("/")["Location"].startswith("/login/")
    assert "has been used" in Client().get(link, follow=True).text
    assert "Made teacher: teacher, deactivated." in console.get("/audit/?kind=role").text


def test_an_api_token_is_shown_once_and_can_be_revoked(page, client, teacher):
    secret = page.post("/account/", {"name": "Script"}).context["secret"]
    headers = {"Authorization": f"Bearer {secret}"}
    assert secret not in page.get("/account/").text + teacher.tokens.get().digest
    assert client.get("/api/v1/courses", headers=headers).status_code == 200
    page.post(f"/tokens/{teacher.tokens.get().pk}/revoke/")
    assert client.get("/api/v1/courses", headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/v1/nothing", 404),
        ("POST", "/api/v1/courses/", 404),
        ("GET", "/api/v1/", 404),
        ("GET", "/api/v2/courses", 404),
        ("GET", "/api/v1/questions/x/y", 404),
        ("DELETE", "/api/v1/courses", 405),
        ("GET", "/api/v1/courses?x=%00", 400),
    ],
)
def test_every_refusal_of_the_api_is_json(client, teacher, method, path, status):
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Test')}"}
    reply = client.generic(method, path, headers=headers)
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])
