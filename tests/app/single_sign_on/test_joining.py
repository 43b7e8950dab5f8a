"""Which account a school account opens, and who gets none."""

import pytest
from django.test import Client
from django.utils import timezone

from grader.models import Event, ProviderTie, User
from grader.services.single_sign_on import identities
from tests.app.forms import text_of
from tests.app.single_sign_on.steps import ANN, arrive, invitation, leave, sign_in, way_back, who

UNVERIFIED = ANN | {"email_verified": False}


def test_an_allowed_domain_gives_the_least_role_and_then_only_the_subject_counts(provider, switched_on):
    assert who(sign_in(provider, claims=ANN | {"email": "Ann@School.example"}).client) == ANN["email"]
    ann = User.objects.get(email=ANN["email"])
    assert (ann.name, ann.is_teacher, ann.can_author, ann.is_admin) == ("Ann Sample", True, False, False)
    assert not ann.has_usable_password()
    assert Event.objects.first().text.endswith("as a new account from an allowed domain.")

    assert who(sign_in(provider, claims={"email": "renamed@elsewhere.example"}).client) == ann.username
    successor = sign_in(provider, "another-ann")
    assert (who(successor.client), "has or had the address" in successor.text) == ("", True)


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        (UNVERIFIED, "is not verified"),
        ({"email": ANN["email"]}, "is not verified"),
        (ANN | {"email": "ann@other.example"}, "no account here for"),
        (ANN | {"email": "ann@pupils.school.example"}, "no account here for"),
        (ANN | {"email": "ann@preschool.example"}, "no account here for"),
    ],
)
def test_anyone_else_gets_no_account(provider, switched_on, claims, reason):
    refused = sign_in(provider, claims=claims)
    assert reason in refused.text
    assert (who(refused.client), User.objects.count()) == ("", 1)


def test_a_verified_address_opens_the_account_that_an_admin_made_for_it(provider, switched_on):
    User.objects.create(username="guest", email="Guest@other.example", may_author=True)
    claims = {"email": "guest@other.example"}
    assert who(sign_in(provider, claims=claims | {"email_verified": False}).client) == ""
    assert who(sign_in(provider, claims=claims | {"xms_edov": True}).client) == "guest"


@pytest.mark.parametrize(
    "accounts",
    [
        [{"email": ANN["email"], "last_login": timezone.now()}],
        [{"email": ANN["email"]}, {"email": ANN["email"].upper()}],
        [{"username": ANN["email"]}],
    ],
    ids=["used", "shared", "as a username"],
)
def test_an_address_opens_no_other_account_and_makes_no_second_one(provider, switched_on, accounts):
    for number, fields in enumerate(accounts):
        User.objects.create(**{"username": f"ann{number}"} | fields)
    assert "has or had the address" in sign_in(provider).text
    assert not ProviderTie.objects.exists()


def test_an_address_that_is_no_username_still_gets_an_account(provider, switched_on):
    User.objects.create(username="oneil@school.example", email="oneil@school.example")
    arrived = sign_in(provider, claims=ANN | {"email": "o'neil@school.example", "name": "<b>\x00" * 99})
    assert who(arrived.client) == "oneil@school.example-2"
    assert not arrived.soup.select("header b")


def test_an_invitation_ties_any_school_account_once(provider, switched_on, console, teacher):
    link = invitation(console, teacher)
    latecomer = Client()
    late = way_back(provider, leave(latecomer, link), "bo")
    assert who(sign_in(provider, claims=UNVERIFIED, page=link).client) == "teacher"
    assert "That link no longer works" in arrive(latecomer, late).text
    assert who(latecomer) == ""
    assert who(sign_in(provider, claims={}).client) == "teacher"


def test_a_new_link_replaces_the_tie_and_ends_its_logins(provider, switched_on, console, teacher):
    earlier = sign_in(provider, page=invitation(console, teacher)).client
    assert who(sign_in(provider, "new-subject", page=invitation(console, teacher)).client) == "teacher"
    assert (who(earlier), who(sign_in(provider).client)) == ("", "")


def test_a_person_ties_their_own_account_but_not_to_a_colleagues_school_account(provider, switched_on, page):
    sign_in(provider, "bo", ANN | {"email": "bo@school.example"})
    assert "is tied to another account" in sign_in(provider, "bo", browser=page, page="/account/").text
    assert who(page) == "teacher"
    tied = sign_in(provider, browser=page, page="/account/")
    assert "You can log in as ann@school.example" in tied.text
    assert who(sign_in(provider).client) == "teacher"


def test_someone_without_a_password_is_told_so_and_not_asked_for_it(provider, switched_on):
    browser = sign_in(provider).client
    assert "Change your password" not in text_of(browser.get("/account/"))
    assert "You have no password here" in text_of(browser.get("/password/"))


@pytest.mark.parametrize(
    ("issuer", "claims", "is_verified"),
    [
        (identities.GOOGLE, ANN | {"hd": "school.example"}, True),
        (identities.GOOGLE, ANN, False),
        ("https://sso.example", ANN | {"email_verified": "false"}, False),
        ("https://sso.example", UNVERIFIED | {"xms_edov": True}, False),
        ("https://sso.example", {"preferred_username": ANN["email"], "xms_edov": True}, False),
        ("https://sso.example", ANN | {"email": "\N{KELVIN SIGN}im@school.example"}, False),
        ("https://sso.example", ANN | {"email": "ann@other.example@school.example"}, False),
        ("https://sso.example", ANN | {"email": [ANN["email"]]}, False),
    ],
)
def test_what_counts_as_verified(issuer, claims, is_verified):
    assert bool(identities.from_claims(issuer, claims | {"sub": "1"}).verified_address) == is_verified
