"""The ordinary phrases of German and Dutch schemes, and subjects that share a verb."""

import pytest

from grader.engine.rubric import Question, Reference


@pytest.fixture(scope="module")
def read(engine):
    def read(language, scheme, points=2, question="?"):
        asked = Question("q", question, (Reference(scheme),), points, language=language)
        return engine.decompose(asked).references[0]

    return read


@pytest.mark.parametrize(
    ("language", "scheme", "first"),
    [
        ("de", "Luftwiderstand / Reibung nimmt mit dem Tempo zu", "Luftwiderstand nimmt mit dem Tempo zu"),
        ("de", "das Enzym / die Amylase spaltet Stärke", "das Enzym spaltet Stärke"),
        ("nl", "enzym / amylase wordt afgebroken", "enzym wordt afgebroken"),
        ("fr", "La résistance de l'air / la traînée augmente", "La résistance de l'air augmente"),
        ("de", "Osmose / Wasser strömt in die Zelle", "Osmose"),
        ("de", "Preis steigt / Angebot sinkt", "Preis steigt"),
        ("fr", "le prix chute / la demande augmente", "le prix chute"),
    ],
)
def test_only_a_lone_subject_shares_the_next_verb(read, language, scheme, first):
    assert read(language, f"{scheme} (1)", 1).facets[0].statement == first


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("de", "Den 2. Punkt nur vergeben, wenn der erste gegeben wurde"),
        ("nl", "Het 2e scorepunt alleen toekennen als het eerste is toegekend"),
    ],
)
def test_the_second_mark_depends_on_the_first(read, language, line):
    reference = read(language, f"xilema largo (1)\nestoma abierto (1)\n{line}")
    first, second = reference.facets
    assert (second.depends_on, reference.unread) == ((first.id,), ())


@pytest.mark.parametrize(
    ("language", "question", "line"),
    [
        ("de", "Berechne die Menge.", "Bei falschem Ergebnis 1 Punkt für 9000 / 12"),
        ("nl", "Bereken de afzet.", "Bij een fout antwoord 1 punt toekennen voor 9000 / 12"),
    ],
)
def test_a_method_mark_for_a_wrong_result(read, language, question, line):
    reference = read(language, f"750 [2]\n{line}", 2, question)
    assert [(point.kind, point.weight) for point in reference.facets] == [("number", 2), ("working", 1)]


@pytest.mark.parametrize(
    ("language", "question"),
    [("de", "Nenne sie der Größe nach."), ("nl", "Zet de planeten van klein naar groot.")],
)
def test_the_question_asks_for_an_order(read, language, question):
    assert read(language, "Mars, Venus, Jupiter", 1, question).facets[0].kind == "ordered_list"


def test_a_condition_beside_the_mark_for_balancing_is_read(read):
    marks = "1 Punkt für richtige Formeln, 1 Punkt für das Ausgleichen (nur bei richtigen Formeln)"
    reference = read("de", f"CH4 + 2O2 → CO2 + 2H2O\n{marks}", 2, "Formuliere die Reaktionsgleichung.")
    assert [point.kind for point in reference.facets] == ["chemistry", "chemistry"]
