"""Prose outside English: its words, its spelling, and what the multilingual network makes of it."""

from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.reasons import Code
from grader.engine.recognise.multilingual.near_words import RubricSpeller, StemLexicon
from grader.engine.recognise.multilingual.stemming import StemmingParser
from grader.engine.results import Label
from grader.engine.rubric import Question, Reference


def question(text, scheme, points=2):
    return Question("q", text, (Reference(scheme),), Decimal(points))


PLANTS = question(
    "Explica cómo obtiene una planta lo que necesita para crecer.",
    "- recibe luz del sol (1)\n- absorbe agua del suelo (1)",
)
SALT = question("Warum streut man im Winter Salz?", "Salz senkt den Gefrierpunkt, sodass das Eis schmilzt.")
ICE = question("Why does ice float?", "Ice is less dense than water.", 1)
OWLS = question("Why are there fewer mice when owls arrive?", "The owls eat the mice.", 1)


def parse(language, text):
    return next(StemmingParser(language).parse([text]))


@given(st.sampled_from(["es", "de", "ar", "zh", "mul"]), st.text(max_size=80))
def test_words_stand_where_they_say_and_hang_from_a_root(language, text):
    parsed = parse(language, text)
    for word in parsed.words:
        assert text[word.span[0] : word.span[1]] == word.text
        assert len(parsed.lineage(word)) <= 2
    for before, after in pairwise(parsed.words):
        assert before.span[1] <= after.start


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("es", "células", "celula"),
        ("fr", "l'eau", "eaux"),
        ("de", "Häusern", "Haus"),
        ("it", "piante", "pianta"),
    ],
)
def test_forms_of_a_word_share_a_stem(language, one, other):
    assert parse(language, one).words[-1].lemma == parse(language, other).words[-1].lemma


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("fotosintesis", "fotosíntesis"),
        ("mitocodria", "mitocondria"),
        ("hipotónica", "hipotónica"),
        ("meiosis", "meiosis"),
        ("esta", "esta"),
    ],
)
def test_only_safe_slips_are_mended(written, read):
    respell = RubricSpeller(
        StemLexicon("es"), ["La fotosíntesis está en la mitocondria hipertónica: mitosis."]
    )
    assert respell(written) == read


@pytest.mark.parametrize(
    ("asked", "answer", "score"),
    [
        (PLANTS, "le tiene que dar el sol y coge agua de la tierra", 2),
        (PLANTS, "Necesita la luz solar.", 1),
        (PLANTS, "No lo sé, no estudié.", 0),
        (SALT, "Durch Salz sinkt der Gefrierpunkt, darum schmilzt das Eis.", 2),
        (SALT, "Damit die Straße schön weiß aussieht.", 0),
    ],
)
def test_prose_is_marked_on_its_meaning_with_no_flag_for_its_language(multilingual, asked, answer, score):
    (grade,) = multilingual.grade(asked, [answer])
    assert (grade.score, grade.warnings) == (score, ())


def test_each_point_has_its_own_evidence(multilingual):
    answer = "Necesita luz solar, y sus raíces toman agua de la tierra."
    (grade,) = multilingual.grade(PLANTS, [answer])
    light, water = [" ".join(answer[start:end] for start, end in facet.evidence) for facet in grade.facets]
    assert "luz" in light
    assert "agua" in water
    assert "agua" not in light


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (ICE, "Porque el hielo es menos denso que el agua.", "Porque hace mucho frío en el invierno."),
        (PLANTS, "It needs sunlight and takes water from the soil.", "It needs somebody to sing to it."),
    ],
)
def test_an_answer_in_another_language_is_marked_on_its_content_and_flagged(
    multilingual, asked, right, wrong
):
    grades = multilingual.grade(asked, [right, wrong])
    assert [grade.score for grade in grades] == [asked.points, 0]
    for grade in grades:
        assert grade.flagged
        assert Code.OTHER_LANGUAGE in [reason.code for reason in grade.warnings]


def test_a_foreign_answer_changes_no_english_one(neural, multilingual):
    alone = multilingual.grade(OWLS, ["Owls hunt them."])
    together = multilingual.grade(OWLS, ["Les hiboux mangent les souris.", "Owls hunt them."])
    assert together[1:] == alone


def test_a_script_without_spaces_is_read(multilingual):
    asked = question("为什么冰会浮在水面上？", "冰的密度比水小。", 1)
    right, wrong = multilingual.grade(asked, ["因为冰的密度小于水", "因为冰很冷"])
    assert (right.facets[0].label, wrong.score) == (Label.EXPRESSED, 0)


def test_only_real_foreign_text_is_worth_the_download(engine):
    assert engine.needs_multilingual(PLANTS, [])
    assert engine.needs_multilingual(OWLS, ["Porque los búhos se comen a los ratones."])
    assert not engine.needs_multilingual(OWLS, ["teh owels eet dem", "Tyto alba", "je ne sais pas"])
    assert not engine.needs_multilingual(question("¿Cuánto es siete por ocho?", "56"), ["56"])
    assert not engine.needs_multilingual(PLANTS, [], "majority")
