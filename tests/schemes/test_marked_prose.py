"""Model answers with marks inside their sentences."""

from decimal import Decimal

import pytest

from grader.engine.rubric import Question, Reference

GOGGLES = (
    "Vor dem Versuch muss eine Schutzbrille (0,25P) und ein Kittel (0,25P) angezogen werden. Das gilt für "
    "alle im Raum. Danach wird die Säure ins Wasser (0.5 Punkte) gegossen, weil es sonst spritzt."
)


@pytest.fixture(scope="module")
def read(engine):
    def read(language, text, points=1):
        question = Question("q", "?!x", (Reference(text),), points, language=language)
        return engine.decompose(question).references[0]

    return read


@pytest.mark.parametrize(
    ("language", "text", "statements"),
    [
        (
            "de",
            GOGGLES,
            "Vor dem Versuch muss eine Schutzbrille angezogen werden|Vor dem Versuch muss ein Kittel "
            "angezogen werden|Danach wird die Säure ins Wasser gegossen",
        ),
        (
            "de",
            "Es muss ggf. der Hausmeister (0.5 P), der den Schlüssel hat, gerufen werden. Am 3. Tag ist zu "
            "prüfen (0.5 P), ob es trocken ist.",
            "Es muss ggf. der Hausmeister gerufen werden|Am 3. Tag ist zu prüfen, ob es trocken ist",
        ),
        (
            "de",
            "Auf dem Etikett müssen Name und Datum (jeweils 0.5 P) stehen.",
            "Auf dem Etikett müssen Name stehen|Auf dem Etikett müssen Datum stehen",
        ),
        (
            "de",
            "Ins Protokoll gehören (je 0,25 P):\n- Datum\n- Ort\nAm Ende wird es unterschrieben. (0,5 P) Das "
            "dient allen später als Kontrolle.",
            "Datum|Ort|Am Ende wird es unterschrieben",
        ),
        (
            "nl",
            "Hij moet eerst op de zij (0,5 punt) worden gelegd. Dat is zo. "
            "Bel dan 112 (0,5p), want hij kan stikken.",
            "Hij moet eerst op de zij worden gelegd|Bel dan 112",
        ),
        (
            "es",
            "La planta necesita la luz (0,5 p) y el agua (0,5 ptos.) para crecer. Esto se vio en clase.",
            "La planta necesita la luz para crecer|La planta necesita el agua para crecer",
        ),
        (
            "it",
            "Le cause sono ad esempio la fame (0,5 punti) o le tasse (0,5 punti). Il re non capì.",
            "Le cause sono ad esempio la fame|Le cause sono ad esempio le tasse",
        ),
        (
            "pt",
            "O coração bombeia o sangue (0,5 valores) e os pulmões recebem o ar (0,5 valores), "
            "pois estão ligados.",
            "O coração bombeia o sangue|os pulmões recebem o ar",
        ),
        (
            "en",
            "She records the pulse (0.25 P) and the temperature (0.25 P) on the chart. Wards are busy at "
            "night.\nThe doctor signs (0.5 P) before noon, because the law requires it.",
            "She records the pulse on the chart|She records the temperature on the chart|"
            "The doctor signs before noon",
        ),
        (
            "pl",
            "Woda paruje (1 pkt) pod wpływem ciepła słońca. To trwa. "
            "Para skrapla się (1 pkt), ponieważ jest zimno.",
            "Woda paruje pod wpływem ciepła słońca|Para skrapla się",
        ),
        (
            "zh",
            "水受热蒸发（1分），这很常见。水蒸气遇冷凝结（1分）成小水滴。",
            "水受热蒸发|水蒸气遇冷凝结成小水滴",
        ),
    ],
)
def test_each_mark_gives_its_clause_and_the_rest_is_background(read, language, text, statements):
    reference = read(language, text)
    assert [point.statement for point in reference.facets] == statements.split("|")
    assert not reference.unread


def test_an_item_counts_alone_and_points_to_its_place(read):
    coat = read("de", GOGGLES).facets[1]
    assert coat.alternatives == ("ein Kittel",)
    assert GOGGLES[slice(*coat.span)].startswith("ein Kittel")


@pytest.mark.parametrize(
    ("points", "weights"), [(1, "0.25 0.25 0.5"), (100, "25 25 50"), (Decimal("0.5"), "0.25 0.25 0.5")]
)
def test_marks_are_shares_of_more_and_count_up_to_less(read, points, weights):
    reference = read("de", GOGGLES, points)
    assert [point.weight for point in reference.facets] == [Decimal(each) for each in weights.split()]
    assert reference.in_marks


def test_eighths_come_to_exactly_the_mark(read):
    reference = read("de", "Dazu gehören: Salz, Mehl, Öl und Hefe (je 0.125 P). Der Teig ruht (0.5 P) lange.")
    assert len(reference.facets) == 5
    assert sum(point.weight for point in reference.facets) == 1


def test_guidance_beside_the_prose_still_counts(read):
    reference = read("de", f"{GOGGLES}\nNicht akzeptieren: Wasser in die Säure\nPunktabzug bei Unordnung.")
    assert [point.rejects for point in reference.facets] == [(), (), ("Wasser in die Säure",)]
    assert reference.unread == ("Punktabzug bei Unordnung",)


def test_background_that_forbids_something_is_no_guidance(read):
    reference = read("de", f"{GOGGLES} Das Arbeiten ohne eine Aufsicht ist nicht zulässig.")
    assert (reference.unread, reference.rejects) == ((), ())
    assert not any(point.rejects for point in reference.facets)
