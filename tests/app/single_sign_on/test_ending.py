"""Access that has ended does not come back by the provider."""

import pytest
from django.test import Client

from grader.models import Event, IdentityProvider, ProviderTie, User
from grader.services import people
from grader.services.backup import restoring, saving
from grader.services.secret_files import SIGN_ON_SECRET
from grader.services.single_sign_on import setup
from tests.app.forms import Form, text_of
from tests.app.single_sign_on.steps import (
    ANN,
    admin_form,
    arrive,
    invitation,
    leave,
    sign_in,
    way_back,
    who,
)

pytestmark = pytest.mark.usefixtures("switched_on")
RENAMED = ANN | {"email": "ann.married@school.example"}


def ann():
    return User.objects.get(username=ANN["email"])


def remove_tie(console, person):
    form = Form(console, console.get(f"/people/{person.pk}/"), "form[action^='/ties/']")
    return text_of(console.post(form.form["action"], follow=True))


def test_a_deactivated_person_stays_out_whatever_else_changes(provider, console, admin):
    browser = sign_in(provider).client
    people.change_person(ann().pk, {"is_active": False, "email": ""}, admin)
    assert who(browser) == ""
    assert "may not log in" in sign_in(provider).text
    remove_tie(console, ann())
    people.change_person(ann().pk, {"username": "left"}, admin)
    assert "may not log in" in sign_in(provider, claims=RENAMED).text
    assert "may not log in" in sign_in(provider, "new-subject").text
    User.objects.create(username="successor", email=ANN["email"])
    assert "may not log in" in sign_in(provider, "new-subject").text
    assert User.objects.count() == 3


def test_so_does_one_who_never_used_the_provider(provider, admin):
    person = User.objects.create(username="ann", email="Ann@school.example")
    people.change_person(person.pk, {"is_active": False}, admin)
    assert "may not log in" in sign_in(provider).text
    people.change_person(person.pk, {"email": "archive@school.example"}, admin)
    assert "may not log in" in sign_in(provider).text


@pytest.mark.parametrize("start", ["link", "account page"])
def test_tying_fails_if_access_ends_while_the_person_is_at_the_provider(
    provider, console, page, teacher, admin, start
):
    browser = Client() if start == "link" else page
    back = way_back(
        provider, leave(browser, invitation(console, teacher) if start == "link" else "/account/")
    )
    people.change_person(teacher.pk, {"is_active": False}, admin)
    arrive(browser, back)
    assert (who(browser), ProviderTie.objects.count()) == ("", 0)


def test_removing_a_tie_ends_logins_and_tokens_until_a_new_link(provider, console):
    browser = sign_in(provider).client
    people.create_token(ann(), "Script")
    assert "The tie is removed" in remove_tie(console, ann())
    assert Event.objects.first().text.startswith("Removed the tie of ann@school.example")
    assert (who(browser), ann().tokens.count()) == ("", 0)
    assert "no longer opens an account" in sign_in(provider, claims=RENAMED).text
    assert who(sign_in(provider, page=invitation(console, ann())).client) == ann().username


@pytest.mark.parametrize("how", ["switch", "issuer"])
def test_switching_off_ends_only_the_logins_made_through_it(provider, console, page, registration, how):
    browser = sign_in(provider).client
    under_way = Client()
    back = way_back(provider, leave(under_way))
    if how == "switch":
        admin_form(console, "switch").press("off")
    else:
        admin_form(console, "settings").press("test", issuer=f"{provider.issuer}/other", secret="another")
    assert "Single sign-on is off" in arrive(under_way, back).text
    assert [who(each) for each in (browser, under_way, page, console)] == ["", "", "teacher", "admin"]

    admin_form(console, "settings").press("test", **registration)
    admin_form(console, "switch").press("on")
    assert who(browser) == ""
    assert who(sign_in(provider).client) == ann().username


def test_an_admin_without_a_password_cannot_lock_themselves_out(provider):
    browser = sign_in(provider).client
    User.objects.update(is_admin=True)
    assert "would lock you out" in admin_form(browser, "switch").press("off").text
    assert (
        "would lock you out" in admin_form(browser, "settings").press("test", client_id="2", secret="2").text
    )
    assert "would lock you out" in remove_tie(browser, ann())
    assert who(sign_in(provider).client) == ann().username


def test_a_mailbox_gives_no_password_to_someone_who_logs_in_by_the_provider(
    provider, console, page, settings, mailoutbox
):
    settings.SENDS_MAIL = True

    def gets_a_link(address):
        mailoutbox.clear()
        assert Client().post("/forgotten/", {"email": address})["Location"] == "/login/"
        return bool(mailoutbox)

    User.objects.filter(username="teacher").update(email="bo@school.example")
    assert gets_a_link("bo@school.example")
    sign_in(provider, "bo", {}, browser=page, page="/account/")
    sign_in(provider)
    assert (gets_a_link("bo@school.example"), gets_a_link(ANN["email"])) == (False, False)
    admin_form(console, "switch").press("off")
    assert (gets_a_link("bo@school.example"), gets_a_link(ANN["email"])) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_no_tie_and_no_domain(provider, console, tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "save_for_safety", lambda _: None)  # A second backup would only take time.
    sign_in(provider)
    saving.save(tmp_path / "backup.zip")
    remove_tie(console, ann())
    admin_form(console, "settings").press("test", allowed_domains="")
    restoring.restore(tmp_path / "backup.zip", replace=True)
    assert IdentityProvider.objects.get().allowed_domains == ""
    assert "no longer opens an account" in sign_in(provider).text


def test_a_restore_elsewhere_asks_for_the_secret(provider, console, client, registration):
    SIGN_ON_SECRET.forget()
    setup.after_restore()
    assert "school account" not in text_of(client.get("/login/"))
    assert "no backup holds its client secret" in text_of(console.get("/"))
    assert "Type the secret" in admin_form(console, "settings").press("test").text
    admin_form(console, "settings").press("test", secret=registration["secret"])
    admin_form(console, "switch").press("on")
    assert who(sign_in(provider).client) == ann().username
