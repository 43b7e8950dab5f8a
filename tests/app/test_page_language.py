"""Which language a teacher, a student and a program are answered in."""

from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.core import mail
from django.test import Client
from django.utils.translation import get_language

from grader.formats.text import MOST_BYTES
from grader.models import Event, Response, User
from grader.services import assignments, links, notices, people, teacher_departures
from grader.services.reports import exports, gradebook
from tests.app.forms import Form, text_of
from tests.examples import MUSCLES, RIGHT

GASES = {
    "id": "gases",
    "text": "Nomina due gas presenti nell’aria che respiriamo.",
    "points": 2,
    "references": ["any two from:\n• ossigeno\n• azoto\n• argon"],
}


def speaking(languages):
    return {"Accept-Language": languages}


def language_of(reply, selector="html"):
    return BeautifulSoup(reply.content, "html.parser").select_one(selector)["lang"]


@pytest.fixture
def italian_quiz(assignment, bank, hand_in, card):
    bank(GASES)
    hand_in({"a": "ossigeno"}, "gases")
    card("a", question="gases").press("accept")
    return assignment


@pytest.fixture
def link_to(teacher):
    def share(assignment):
        links.give_links(assignment.course, teacher)
        assignments.set_released(assignment, True, teacher)
        return f"/s/{assignment.course.students.get().link_token}/"

    return share


@pytest.mark.parametrize(
    ("asked", "language", "words"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de", "Ihr Passwort ändern"),
        ("en;q=0.5,es-419", "es", "Cambiar su contraseña"),
        ("it,fr;q=0.8", "fr", "Changer votre mot de passe"),
        ("it-IT,it;q=0.9", "en", "Courses Questions teacher Log out"),
        ("de;q=0", "en", "Change your password"),
        ("nonsense;;", "en", "Change your password"),
    ],
)
def test_a_teachers_pages_follow_the_browser_as_far_as_they_exist(page, asked, language, words):
    reply = page.get("/account/", headers=speaking(asked))
    assert language_of(reply) == language
    assert words in text_of(reply)
    assert get_language() == "en"


def test_a_language_chosen_on_the_account_holds_in_every_browser_until_it_is_given_up(
    page, browser_of, teacher, colleague
):
    page.post("/account/language/", {"language": "fr"})
    elsewhere = browser_of(teacher).get("/account/", headers=speaking("de"))
    assert language_of(elsewhere) == "fr"
    assert Form(page, elsewhere, "#language").fields()["language"] == ["fr"]
    assert language_of(browser_of(colleague).get("/account/")) == "en"

    assert page.post("/account/language/", {"language": "it"}).status_code == 400
    assert language_of(page.get("/account/")) == "fr"
    page.post("/account/language/", {"language": ""})
    assert language_of(page.get("/account/", headers=speaking("de"))) == "de"


def test_refusals_before_any_view_are_translated(client):
    too_large = client.post("/login/", headers=speaking("de"), CONTENT_LENGTH=str(2 * MOST_BYTES))
    assert "Diese Datei ist zu groß" in text_of(too_large)
    stale = Client(enforce_csrf_checks=True).post("/login/", headers=speaking("de"))
    assert "Diese Seite war veraltet" in text_of(stale)
    assert "Este link não funciona" in text_of(client.get("/s/any/", headers=speaking("pt-BR")))


def test_the_api_stays_english(client, teacher):
    people.set_language(teacher, "de")
    headers = {"Authorization": f"Bearer {people.create_token(teacher, 'Script')}", **speaking("de")}
    reply = client.post("/api/v1/questions", MUSCLES, content_type="application/json", headers=headers)
    assert "Only an admin can change questions" in reply.json()["detail"]


def test_dates_are_local(console, admin):
    when = datetime(2025, 3, 14, 12, tzinfo=UTC)
    Event.objects.create(kind=Event.Kind.ROLE, actor=admin, text="Set a new password.", created_at=when)
    assert "Mar 2025, " in text_of(console.get("/audit/"))
    assert ". März 2025 " in text_of(console.get("/audit/", headers=speaking("de")))


def test_a_notice_is_read_in_the_language_of_the_one_who_gets_it(course, teacher, colleague, admin, page):
    course.name = "Biology {1}"
    course.save()
    course.students.create(key="a")
    links.give_links(course, teacher)
    people.change_teachers(course, [], [colleague.pk], admin)
    teacher_departures.resolve(course, replace_links=True, admin=admin)
    assert "Eine Lehrkraft hat Biology {1} verlassen" in text_of(page.get("/", headers=speaking("de")))


def test_a_notice_from_an_earlier_release_is_still_shown(teacher):
    User.objects.filter(pk=teacher.pk).update(notices="A teacher has left {1}.\n")
    assert notices.take(User.objects.get(pk=teacher.pk)) == ["A teacher has left {1}."]


def test_a_password_link_is_mailed_in_its_persons_language(console, teacher, settings):
    settings.SENDS_MAIL = True
    User.objects.filter(pk=teacher.pk).update(email="teacher@school.example", name="O'Sample", language="es")
    assert language_of(console.post(f"/people/{teacher.pk}/link/", headers=speaking("de"))) == "de"
    assert mail.outbox[0].subject == "Su contraseña de Facet Grader"
    assert mail.outbox[0].body.startswith("Hola, O'Sample:\n\nAbra este enlace")


def test_a_students_pages_follow_the_browser_or_else_the_questions(italian_quiz, link_to, client):
    home = link_to(italian_quiz)
    result = f"{home}{italian_quiz.pk}/"
    for asked, language in {
        "nl": "nl",
        "ca,es": "es",
        "en-GB": "en",
        "pl": "it",
        "pl,en;q=0.8": "it",
    }.items():
        assert language_of(client.get(home, headers=speaking(asked))) == language
        assert language_of(client.get(result, headers=speaking(asked))) == language
    advice = "Per 1 punto in più: Includi una di queste idee: «azoto» o «argon»."
    assert advice in text_of(client.get(result))


def test_a_logged_in_teacher_sees_a_students_link_as_the_student_would(italian_quiz, link_to, teacher, page):
    people.set_language(teacher, "de")
    assert language_of(page.get(link_to(italian_quiz))) == "it"


def test_sheets_are_in_the_language_of_the_questions_unless_another_is_chosen(italian_quiz, page):
    address = f"/assignments/{italian_quiz.pk}/feedback/"
    for chosen, language, words in [("", "it", "1 su 2"), ("pt", "pt", "1 em 2"), ("xx", "it", "1 su 2")]:
        reply = page.get(address, {"language": chosen}, headers=speaking("de"))
        assert (language_of(reply), language_of(reply, "#sheets")) == ("de", language)
        assert "1 Rückmeldebogen" in text_of(reply)
        assert words in text_of(reply)


def test_a_lesson_asked_in_english_gets_sheets_in_the_teachers_language(assignment, bank, hand_in, page):
    bank({"id": "ate", "text": "Translate into Spanish: she ate.", "points": 1, "references": ["ella comió"]})
    hand_in({"a": "ella comió"}, "ate")
    address = f"/assignments/{assignment.pk}/feedback/?all"
    assert language_of(page.get(address), "#sheets") == "en"
    assert language_of(page.get(address, headers=speaking("fr")), "#sheets") == "fr"


def test_comments_for_an_lms_are_numbered_in_the_language_of_most_questions(italian_quiz, bank, hand_in):
    hand_in({"a": RIGHT})
    bank(GASES | {"id": "more"})
    hand_in({"a": "azoto"}, "more")
    Response.objects.filter(item__question__key="more").update(comment="Bene {così}")
    [grade] = exports.student_grades(gradebook.build(italian_quiz), exports.Policy())
    assert grade.feedback == "Domanda 3: Bene {così}"
