"""The files in languages/ are model-written. Their answers are to ICE, and the English ones are odd."""

import csv
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from grader.engine import grouping
from grader.engine.reasons import Code
from grader.engine.results import Caution
from grader.engine.rubric import Misconception, Question, Reference
from grader.engine.text.language import is_foreign, language_of
from grader.engine.text.phrases import places_of, tokens_of
from grader.formats.reason_wording import sentences


def question(text, scheme, **fields):
    return Question("q", text, (Reference(scheme),), **fields)


ICE = question("Why does ice float on water?", "Ice is less dense than water.")
HIELO = question("¿Por qué flota el hielo?", "El hielo es menos denso que el agua.")
PRODUCT = question("¿Cuánto es seis por siete?", "42")
PLANET = question("Quale pianeta è il più grande?\nA. Marte\nB. Giove\nC. Venere", "B")
WATER = question("Quelle est la formule de l'eau ?", "H2O")
CAPITAL = question("¿Cuál es la capital de Francia?", "París")
METRES = question("Ile metrów ma półtora kilometra?", "1500")


def rows(name):
    with (Path(__file__).parent / "languages" / name).open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def grade(engine, asked, answer):
    return engine.grade(asked, [answer], "majority")[0]


def codes(graded):
    return [reason.code for reason in graded.warnings]


def test_short_questions_are_recognised_and_no_english_one_is_mistaken():
    mistaken = []
    for row in rows("questions.csv"):
        language = language_of(question(row["question"], row["scheme"]))
        assert (language == "en") == (row["language"] == "en"), row
        if language != row["language"]:
            mistaken.append(row)
    assert len(mistaken) <= 1


def test_short_foreign_answers_are_noticed_and_odd_english_ones_seldom():
    missed = []
    false_alarms = []
    for row in rows("answers.csv"):
        is_noticed = is_foreign(row["answer"], "en")
        if row["is_english"] == "no" and not is_noticed:
            missed.append(row["answer"])
        if row["is_english"] == "yes" and is_noticed:
            false_alarms.append(row["answer"])
    assert len(missed) <= 1
    assert len(false_alarms) <= 3


def test_a_chosen_language_overrules_the_recognised_one(engine):
    assert Code.LANGUAGE_NOT_READ in codes(grade(engine, replace(ICE, language="nl"), "Ice is less dense."))
    assert codes(grade(engine, replace(PRODUCT, language="en"), "It is 42")) == []


@pytest.mark.parametrize("answer", ["El hielo es menos denso que el agua.", "Porque tiene frío", "3"])
def test_a_mark_on_prose_that_no_network_read_goes_to_review(engine, answer):
    graded = grade(engine, HIELO, answer)
    assert graded.caution is Caution.LIGHT
    assert sentences(graded.warnings) == (
        "The grader could not read these words in Spanish, so its mark is a guess.",
    )


@pytest.mark.parametrize(
    ("asked", "answer", "score"),
    [
        (HIELO, "", 0),
        (PRODUCT, "42", 1),
        (PRODUCT, "6 x 7 = 41", 0),
        (PRODUCT, "El resultado es 42,0", 1),
        (question("Calculez l'aire du rectangle.", "13,5 cm²"), "Elle vaut 13,50 cm2", 1),
        (PLANET, "b", 1),
        (PLANET, "Marte", 0),
        (WATER, "H₂O", 1),
        (WATER, "CO2", 0),
        (CAPITAL, "parís.", 1),
        (METRES, "1500", 1),
    ],
)
def test_a_mark_that_needs_no_network_stands(engine, asked, answer, score):
    graded = grade(engine, asked, answer)
    assert (graded.score, graded.flagged) == (score, False)


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (replace(PRODUCT, misconceptions=(Misconception("Suma los números.", deduction=1),)), "42"),
        (CAPITAL, "Lutecia"),
        (CAPITAL, "lejos de París"),
        (question("Escribe la probabilidad con la notación de clase.", "0,5"), "1/2"),
        (METRES, "nie 1500"),
        (METRES, "1,500"),
        (question("Ile osób mieszka w tym mieście?", "3 miliony"), "3000000"),
        (question("Skróć ułamek 4/8 do najprostszej postaci.", "1/2"), "4/8"),
    ],
)
def test_an_exact_mark_that_words_could_change_goes_to_review(engine, asked, answer):
    assert {Code.LANGUAGE_NOT_READ, Code.FORM_NOT_CHECKED} & set(codes(grade(engine, asked, answer)))


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (PRODUCT, "media docena de sietes"),
        (PRODUCT, "42 no es"),
        (PLANET, "tutti tranne B"),
        (WATER, "tout sauf H2O"),
    ],
)
def test_a_judge_doubts_the_words_that_it_cannot_read(engine, asked, answer):
    graded = grade(engine, asked, answer)
    assert (graded.score, graded.flagged, codes(graded)) == (0, True, [])


def test_with_the_network_a_term_in_a_sentence_needs_no_review(multilingual):
    answers = ["Creo que la capital es Paris", "lejos de París"]
    assert [each.flagged for each in multilingual.grade(CAPITAL, answers)] == [False, True]
    assert codes(grade(multilingual, CAPITAL, answers[0])) == [Code.LANGUAGE_NOT_READ]


def test_prose_in_an_untried_language_goes_to_review_until_it_is_trusted(multilingual):
    answer = "Lód ma mniejszą gęstość niż woda."
    asked = question("Dlaczego lód pływa po wodzie?", answer)
    assert Code.UNTRIED_LANGUAGE in codes(multilingual.grade(asked, [answer])[0])
    assert codes(multilingual.grade(asked, [answer], trusts_language=True)[0]) == []
    assert codes(multilingual.grade(HIELO, ["El hielo es menos denso que el agua."])[0]) == []


@pytest.mark.parametrize(
    ("asked", "answer", "language"),
    [
        (ICE, "weil es leichter ist", "English"),
        (
            question("Name the process that makes glucose.", "photosynthesis"),
            "se llama fotosíntesis",
            "English",
        ),
        (HIELO, "It is less dense than the water.", "Spanish"),
    ],
)
def test_an_answer_in_another_language_is_flagged(engine, asked, answer, language):
    reason = f"The answer does not seem to be in {language}, so check its mark."
    assert reason in sentences(grade(engine, asked, answer).warnings)


def test_a_foreign_model_answer_to_an_english_question_is_not_trusted(engine):
    asked = question("Answer in French: why does ice float?", "Elle est moins dense.")
    assert codes(grade(engine, asked, "Elle est moins dense.")) == [Code.FOREIGN_REFERENCE]


@pytest.mark.parametrize(
    "text", ["Translate into Spanish: she ate bread", "Traduis en espagnol : elle a mangé"]
)
def test_a_lesson_is_marked_without_review(engine, text):
    graded = engine.grade(question(text, "Ella comió pan."), ["ella comió pan", "Ella comio pan"], "majority")
    assert [(each.score, each.flagged) for each in graded] == [(1, False), (0, False)]


def test_a_statement_keeps_its_own_full_stop(engine):
    (reference,) = engine.decompose(question("冰为什么浮在水上？", "冰的密度比水小。")).references
    assert [point.statement for point in reference.facets] == ["冰的密度比水小。"]


def test_foreign_words_are_not_respelled(engine):
    assert engine.recogniser_for("es").speller(HIELO)("cielo") == "cielo"


def are_duplicates(engine, asked, *answers):
    return len(set(engine.duplicate_keys(asked, answers, engine.grade(asked, answers, "majority")))) == 1


@pytest.mark.parametrize(
    ("asked", "first", "second"),
    [
        (HIELO, "por el hielo", "por el cielo"),
        (HIELO, "sí flota", "si flota"),
        (HIELO, "Nunca, flota", "Nunca flota"),
        (HIELO, "Aa", "aa"),
        (question("Translate into German: the cat", "die Katze"), "die Katze", "die katze"),
        (ICE, "porque tiene mucha denso", "porque tiene mucha densa"),
    ],
)
def test_different_words_are_no_duplicates(engine, asked, first, second):
    assert not are_duplicates(engine, asked, first, second)


def test_capitals_spacing_and_normal_forms_make_no_difference(engine):
    decomposed = unicodedata.normalize("NFD", "es  más ligero")
    assert are_duplicates(engine, HIELO, "Es más ligero.", "¡Es más ligero!", decomposed)


@pytest.mark.parametrize("asked", [HIELO, ICE])
def test_foreign_answers_are_grouped_only_when_they_are_the_same(engine, asked):
    start = "porque el agua congelada que vemos en los lagos"
    endings = [
        "pesa menos",
        "nunca pesa menos",
        "pesa dos veces menos",
        "pesa tres veces menos",
        "pesa menos.",
    ]
    answers = [grouping.AnswerToGroup(f"{start} {ending}") for ending in endings]
    assert grouping.group(engine.recogniser, engine.decompose(asked), answers) == [0, 1, 2, 3, 0]


@pytest.mark.parametrize(("words", "answer"), [("密度小", "因为冰的密度小。"), ("เบากว่า", "น้ำแข็งเบากว่าน้ำ")])
def test_quoted_words_are_found_in_a_script_without_spaces(words, answer):
    (place,) = places_of(tokens_of(words), tokens_of(answer))
    assert answer[slice(*place.span)] == words
