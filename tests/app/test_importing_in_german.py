"""The pages of an import speak the teacher's language. What it reads, stores and writes does not."""

import re
from decimal import Decimal

import pytest
from django.db import transaction
from django.utils import translation

from grader.errors import InputError
from grader.formats.banks import BankFormat, read_bank, write_bank
from grader.formats.responses import parse_response_file
from grader.formats.table import check_cell_count
from grader.models import Event, Item, Listing, Response, Submission, Upload
from grader.services.importing import summaries
from grader.services.importing.summaries import ChangeKind
from tests.app.forms import text_of
from tests.app.imports import answers
from tests.examples import HALF, RIGHT, SAMPLES, answers_file, table


@pytest.fixture(autouse=True)
def _english_afterwards():
    with translation.override("en"):
        yield


def speak(page, language):
    page.defaults["HTTP_ACCEPT_LANGUAGE"] = language


def stored():
    """Without the ids of rows, which PostgreSQL does not hand out twice."""
    upload = Upload.objects.get()
    return {
        "upload": (upload.name, upload.summary),
        "choices": upload.choices
        | {"questions": list(upload.choices["questions"]), "points": list(upload.choices["points"].values())},
        "items": list(Item.objects.values_list("heading", "rubric__text", "rubric__points")),
        "answers": sorted(Response.objects.values_list("student__key", "item__position", "text")),
        "listings": list(Listing.objects.values_list("details", "identifiers", "signature")),
        "submissions": sorted(Submission.objects.values_list("row", "fingerprint")),
        "log": list(Event.objects.values_list("text", flat=True)),
    }


def test_an_import_in_german_stores_what_one_in_english_does(page, upload):
    # The last column has no heading, so its question gets a made-up text.
    data = table(
        [
            ("Student ID", "Name", "Why does ice float? (1.5 marks)", ""),
            ("1", "Ann Sample", "It is less dense than water.", "Because of the bonds."),
            ("2", "Bo Sample", "It is lighter than the water.", "The molecules spread out."),
        ]
    ).encode()

    def import_in(language):
        speak(page, language)
        with transaction.atomic():
            form = upload(data).press("reread", role_3="answer")
            shown = form.text
            reply = form.press("import").text
            result = stored()
            transaction.set_rollback(True)
        return shown, reply, result

    _, _, in_english = import_in("en")
    shown, reply, in_german = import_in("de")

    assert "Tabelle mit einer Spalte je Frage" in shown
    assert "1,5 Punkte" in shown
    assert "Eingelesen: 4 neue Antworten, 2 neue Lernende, 2 neue Fragen." in reply
    assert in_german["upload"] == ("quiz.csv", "4 new answers, 2 new students, 2 new questions")
    assert in_german["items"] == [
        ("Why does ice float?", "Why does ice float?", Decimal("1.5")),
        ("Column 4", "Column 4", 1),
    ]
    assert in_german == in_english


def test_changes_that_were_shown_in_one_language_can_be_imported_in_another(page, upload):
    upload(answers_file({"ann": HALF})).press("import")
    speak(page, "de")
    form = upload(answers_file({"ann": RIGHT}))
    assert f"ann, Frage 1: “{HALF}” wird zu “{RIGHT}”" in form.text

    speak(page, "fr")
    assert "1 réponse modifiée" in form.press("import").text
    assert answers() == {"ann": RIGHT}


def test_an_earlier_import_is_listed_in_the_readers_language(page, assignment, upload):
    upload(answers_file({"ann": HALF}), name="The pasted table").press("import")
    speak(page, "de")
    listed = text_of(page.get(f"/assignments/{assignment.pk}/"))
    assert "Die eingefügte Tabelle 1 neue Antwort, 1 neue Person" in listed


@pytest.mark.parametrize(
    ("summary", "german"),
    [
        (
            "1,200 new answers, 2 attempts passed over, as you chose",
            "1.200 neue Antworten, 2 Versuche nach Ihrer Wahl übergangen",
        ),
        ("from student #3 to student #14", "von Person Nr. 3 an Person Nr. 14"),
        ("nothing new", "nichts Neues"),
        ("3 things of an older version, 1 new student", "3 things of an older version, 1 neue Person"),
    ],
)
def test_a_stored_summary_is_translated(summary, german):
    with translation.override("de"):
        assert summaries.translated(summary) == german


def test_every_kind_of_change_is_recognised_in_a_stored_summary():
    with translation.override("de"):
        for kind in ChangeKind:
            summary = summaries.summarise([(kind, 2)])
            assert summaries.translated(summary) == summaries.counted_changes(kind, 2) != summary


def test_a_limit_is_not_mistaken_for_a_decimal():
    with translation.override("de"), pytest.raises(InputError, match=r"höchstens 10\.000\.000 Zellen"):
        check_cell_count(10_000_001)


@pytest.mark.parametrize("language", ["es", "fr", "de"])
def test_the_headings_that_a_refusal_asks_for_are_recognised(language):
    with translation.override(language):
        refusal = parse_response_file(b"x,Why?\na,Because it is.\nb,It is not.\n").ambiguity.message
    headings = re.findall(r"[«„]\s?(.+?)\s?[»“]", refusal)
    assert len(headings) == 4
    for heading in headings:
        assert not parse_response_file(f"{heading},Why?\na,Because it is.\nb,It is not.\n".encode()).ambiguity


@pytest.mark.parametrize("name", ["banks/bank-mark-scheme.csv", "schemes/board.pdf"])
def test_question_files_are_read_and_written_alike_in_german(name):
    def rewritten():
        questions = read_bank((SAMPLES / name).read_bytes()).questions
        return [write_bank(questions, form) for form in BankFormat if form is not BankFormat.QTI]

    with translation.override("de"):
        in_german = rewritten()
    assert in_german == rewritten()
