"""Reviewing in another language than English."""

import json
from decimal import Decimal

import pytest
from django.utils import translation

from grader.engine.reasons import Code, Reason
from grader.formats.stored_reasons import in_english, in_readers_language, stored_reason
from grader.models import Suggestion
from grader.services import privacy
from grader.web.writing_systems import quoting
from tests.app.forms import Form, text_of
from tests.app.screen import Screen
from tests.examples import MUSCLES, RIGHT, WRONG

SPEED = {"id": "speed", "text": "Calculate it.", "points": 2, "references": ["22.5 (1) m/s (1)"]}
TOO_LARGE = "225 m/s is 10 times too large."


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language switched on."""
    yield
    translation.deactivate()


@pytest.fixture
def german(browser_of, teacher):
    client = browser_of(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    return client


@pytest.fixture
def too_fast(assignment, bank, hand_in, answer_of):
    bank(SPEED)
    hand_in({"a": "225 m/s"}, "speed")
    return answer_of("a", "speed")


def read_back(reason):
    return json.loads(json.dumps(stored_reason(reason)))


@pytest.mark.parametrize(
    ("language", "reason", "words"),
    [
        (
            "de",
            Reason(Code.EARNED_OF_ONE, points=Decimal("1.00"), given=1),
            "1 Punkt für 1 von 1 Kernaussage",
        ),
        ("nl", Reason(Code.EARNED, points=Decimal("1.50"), given=1, listed=2), "1,5 punten voor 1 van 2"),
        ("es", Reason(Code.WRONG_CHOICE, given=("A", "C"), expected=("B",)), "elige A y C, no B."),
        ("de", Reason(Code.WRONG_MONTH, given="4 May", month=7), "Richtig ist Juli."),
        ("fr", Reason(Code.LANGUAGE_NOT_READ, language="de"), "ces mots en allemand"),
        ("it", Reason(Code.TIMES_TOO_SMALL, given="2.5", factor=1000), "2.5 è 1\u202f000 volte"),
        ("de", Reason(Code.ELEMENT_NOT_BALANCED, element="O", left=2, right=1), "O kommt links 2-mal"),
        ("pt", Reason(Code.REJECTED, given="{x}"), "rejeitam {x}."),
    ],
)
def test_a_stored_reason_is_worded_for_its_reader(language, reason, words):
    english = in_english(read_back(reason))
    assert in_readers_language(read_back(reason)) == english
    with translation.override(language):
        assert words in in_readers_language(read_back(reason))
        assert in_english(read_back(reason)) == english


def test_a_reason_that_cannot_be_worded_again_keeps_its_english():
    stored = read_back(Reason(Code.RIGHT_VALUE, given="4"))
    with translation.override("de"):
        for outdated in (stored["sentence"], stored | {"code": "gone"}, stored | {"values": {}}):
            assert in_readers_language(outdated) == "4 is the right value."


def test_each_reader_gets_a_rules_reason_in_their_language(too_fast, german, page, admin):
    in_german = "225 m/s ist um den Faktor 10 zu groß."
    assert in_german in text_of(german.get(f"/responses/{too_fast.pk}/"))
    assert in_german in Screen(german, too_fast.item).text_of("a")
    assert in_german in text_of(german.get(f"/assignments/{too_fast.item.assignment_id}/feedback/"))
    assert TOO_LARGE in text_of(page.get(f"/responses/{too_fast.pk}/"))
    assert f'"reason": "{TOO_LARGE}"' in json.dumps(privacy.export(too_fast.student, admin), default=str)


def test_flags_and_checks_are_translated_and_old_sentences_still_show(graded, german, card):
    assert "Die Antwort scheint nicht auf Englisch zu sein" in card("doubtful", german).text
    assert "Gleiche Wörter: gefunden „muscles“ steht in der Antwort." in card("right", german).text
    Suggestion.objects.update(warnings=["As an earlier release put it."])
    assert "As an earlier release put it." in card("doubtful", german).text


def test_a_mark_with_decimals_survives_the_card(assignment, bank, hand_in, german, card, answer_of):
    bank(MUSCLES | {"points": 2.5})
    hand_in({"a": WRONG})
    form = card("a", german).press("save", score="1,25")
    decision = answer_of("a").decision
    assert decision.score == Decimal("1.25")
    assert form.fields()["score"] == ["1,25"]
    assert "1,25 von 2,5" in form.text

    form.press("save", comment="Knapp.")
    assert (answer_of("a").decision, answer_of("a").comment) == (decision, "Knapp.")
    assert "zwischen 0 und 2,5" in form.press("save", score="3").text


def test_a_mark_with_decimals_survives_the_questions_screen(assignment, bank, hand_in, german, answer_of):
    bank(MUSCLES | {"points": 2.5})
    hand_in({"a": WRONG, "b": RIGHT})
    screen = Screen(german)
    assert screen.section_of("b") == "2,5 von 2,5 1 Antwort"
    assert "1 Antwort mit 0,75 bewertet." in screen.press("apply", "a", score="0,75").status
    assert "Bewertung 2,5 für 1 Antwort bestätigt." in screen.press_on("b", "confirm").status
    assert [answer_of(student).decision.score for student in "ab"] == [Decimal("0.75"), Decimal("2.5")]


def test_a_tried_answer_is_explained_in_the_authors_language(too_fast, teacher, german, work):
    teacher.may_author = True
    teacher.save()
    address = f"/questions/{too_fast.item.question_id}/edit/"
    fields = Form(german, german.get(address), "#editor").fields()
    german.post(address.replace("edit", "try"), fields | {"trial": "225 m/s"})
    work()
    text = text_of(german.get(address.replace("edit", "try")))
    assert "um den Faktor 10 zu groß" in text
    assert "1 Punkt für 1 von 2 Kernaussagen" in text


@pytest.mark.parametrize("sentence", ["„{}“ ist nicht „x“.", "Falta «{}»."])
def test_a_right_to_left_quotation_is_set_apart_in_any_quotation_marks(sentence):
    assert "<bdi>ماء</bdi>" in quoting(sentence.format("ماء"))
