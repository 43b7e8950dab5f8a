"""Schemes in Spanish, French, German, Portuguese, Italian and Dutch."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.decompose.schemes.worth import likely_marks
from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES
from grader.engine.rubric import Question, Reference

WHY = {
    "es": "Explica por qué.",
    "fr": "Expliquez pourquoi.",
    "de": "Erkläre, warum.",
    "pt": "Explique por quê.",
    "it": "Spiega perché.",
    "nl": "Leg uit waarom.",
}


@pytest.fixture(scope="module")
def read(engine):
    def read(language, scheme, points=2, question=""):
        asked = Question("q", question or WHY[language], (Reference(scheme),), points, language=language)
        return engine.decompose(asked).references[0]

    return read


def statements(reference):
    return [point.statement for point in reference.facets]


@pytest.mark.parametrize(
    ("language", "line", "marks"),
    [
        ("es", "{} (1 punto)", "1"),
        ("es", "{} (0,5 ptos.)", "0.5"),
        ("es", "1 punto por {}", "1"),
        ("es", "Se dará medio punto por {}", "0.5"),
        ("fr", "{} : 0,5 pt", "0.5"),
        ("fr", "- {} (1,5 point)", "1.5"),
        ("fr", "Accorder 1 point pour {}", "1"),
        ("de", "{} 2 P.", "2"),
        ("de", "{} (2 BE)", "2"),
        ("de", "{} – 1 Pkt.", "1"),
        ("de", "2 Punkte für {}", "2"),
        ("de", "{} (1P)", "1"),
        ("pt", "{} (2,0 pontos)", "2"),
        ("pt", "{} (0,5 valores)", "0.5"),
        ("it", "{} (2 punti)", "2"),
        ("it", "1 punto per {}", "1"),
        ("nl", "{} (2p)", "2"),
        ("nl", "{} 2p", "2"),
        ("nl", "1p {}", "1"),
        ("nl", "1 punt voor {}", "1"),
    ],
)
def test_marks(read, language, line, marks):
    ideas = ["xilema transporta agua", "floema transporta savia"]
    reference = read(language, "\n".join(line.format(idea) for idea in ideas), Decimal(marks) * 2)
    assert [(point.statement, point.weight) for point in reference.facets] == [
        (idea, Decimal(marks)) for idea in ideas
    ]
    assert reference.unread == ()


@pytest.mark.parametrize(
    ("language", "rule"),
    [
        ("es", "Dos de las siguientes:"),
        ("es", "1 punto por cada respuesta correcta, máximo 2 puntos:"),
        ("fr", "Deux réponses au choix :"),
        ("fr", "2 parmi les suivantes (1 pt chacune) :"),
        ("fr", "1 point par argument, 2 points maximum"),
        ("de", "Zwei der folgenden Gründe:"),
        ("de", "Pro Nennung 1 Punkt, höchstens 2 Punkte"),
        ("pt", "Duas das seguintes:"),
        ("pt", "1 ponto por cada, no máximo 2 pontos"),
        ("it", "Due tra le seguenti:"),
        ("it", "1 punto per ogni risposta corretta, fino a 2 punti"),
        ("nl", "Twee van de volgende:"),
        ("nl", "1 punt per juist antwoord, maximaal 2 punten"),
    ],
)
def test_only_so_many_count(read, language, rule):
    reference = read(language, f"{rule}\n• xilema largo\n• floema vivo\n• estoma abierto")
    assert statements(reference) == ["xilema largo", "floema vivo", "estoma abierto"]
    (group,) = reference.groups
    assert (group.needed or group.most, reference.unread) == (2, ())


GUIDANCE = {
    "rejects": {
        "es": [
            "No aceptar {}",
            "No se admite {}.",
            "{} no es válido",
            "Respuestas incorrectas:\n- {}",
            "NO {}",
        ],
        "fr": ["Ne pas accepter {}", "Refuser : {}", "{} : refusé", "On n'acceptera pas « {} »"],
        "de": ["Nicht akzeptieren: {}", "{} nicht akzeptieren", "{} ist falsch.", "Falsch: {}", "Nicht: {}"],
        "pt": ["Não aceitar {}", "{} não é aceito", "Errado: {}"],
        "it": ["Non accettare {}", "{} è sbagliato", "{} (non accettabile)"],
        "nl": ["{} niet goed rekenen", "Fout: {}", "Niet accepteren: {}", "{} fout rekenen"],
    },
    "alternatives": {
        "es": ["Aceptar {}", "También se admite {}", "{} también es válido"],
        "fr": ["Accepter aussi {}", "On acceptera {}", "{} est accepté"],
        "de": ["Auch richtig: {}", "{} ist auch richtig", "Akzeptiert wird auch {}"],
        "pt": ["Aceitar também {}", "Aceita-se {}"],
        "it": ["Accettare anche {}", "Va bene anche {}"],
        "nl": ["Ook goed: {}", "{} is ook goed", "{} goed rekenen"],
    },
    "ignored": {
        "es": ["Ignorar {}", "{} no puntúa"],
        "fr": ["Ignorer {}", "{} ne suffit pas", "Pas de point pour {}"],
        "de": ["{} reicht nicht aus", "Kein Punkt für {}"],
        "pt": ["Ignorar {}", "{} não é suficiente"],
        "it": ["Ignorare {}", "{} non basta"],
        "nl": ["Negeer {}", "{} is niet voldoende"],
    },
}


@pytest.mark.parametrize("field", GUIDANCE)
@pytest.mark.parametrize("language", WHY)
def test_guidance(read, language, field):
    for line in GUIDANCE[field][language]:
        reference = read(language, "xilema largo (1)\n" + line.format("floema vivo"), 1)
        (point,) = reference.facets
        found = {"rejects": point.rejects, "alternatives": point.alternatives, "ignored": reference.ignored}
        assert {name: words for name, words in found.items() if words} == {field: ("floema vivo",)}, line
        assert (point.statement, reference.unread) == ("xilema largo", ()), line


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("es", "Se descontará por las faltas de ortografía"),
        ("es", "La savia no se acepta en ningún caso"),
        ("fr", "Enlever 0,5 point si l'unité manque"),
        ("de", "Phloem nicht akzeptieren, da es Zucker leitet"),
        ("pt", "Penalizar os erros de linguagem"),
        ("it", "Lo studente deve usare il lessico specifico"),
        ("nl", "Bij een rekenfout 1 punt aftrekken"),
    ],
)
def test_a_line_that_is_not_understood_is_shown_as_written_and_never_credited(read, language, line):
    reference = read(language, f"- xilema largo\n- estoma abierto\n- {line}")
    assert statements(reference) == ["xilema largo", "estoma abierto"]
    assert reference.unread == (line,)


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("es", "Aceptar cualquier otra respuesta razonable"),
        ("fr", "Accepter tout autre exemple pertinent."),
        ("de", "Andere sinnvolle Antworten sind möglich."),
        ("pt", "Qualquer outro exemplo válido"),
        ("it", "Qualsiasi altra risposta corretta"),
        ("nl", "Andere juiste antwoorden ook goed rekenen"),
    ],
)
def test_other_answers_may_count(read, language, line):
    reference = read(language, f"- xilema largo\n- estoma abierto\n{line}")
    assert (len(reference.facets), reference.is_open, reference.unread) == (2, True, ())


@pytest.mark.parametrize(
    ("language", "question", "scheme", "wordings"),
    [
        ("es", "¿Cómo se llama?", "eteno o etileno", ("eteno", "etileno")),
        ("fr", "Quel est son nom ?", "l'éthène ou l'éthylène", ("l'éthène", "l'éthylène")),
        ("de", "Wie heißt es?", "Ethen bzw. Ethylen", ("Ethen", "Ethylen")),
        ("nl", "Hoe heet het?", "etheen of ethyleen", ("etheen", "ethyleen")),
        ("it", "", "l'acqua evapora OPPURE il sale resta", ("l'acqua evapora", "il sale resta")),
        ("pt", "", "a água fica turva / leitosa", ("a água fica turva", "a água fica leitosa")),
        ("de", "", "das Wasser verdunstet o. Ä. (1 P.)", ("das Wasser verdunstet",)),
        ("es", "", "La recta pasa por 2 puntos", ("La recta pasa por 2 puntos",)),
        ("es", "Traduce: the sea", "el mar / la mar", ("el mar", "la mar")),
    ],
)
def test_alternatives_keep_the_teachers_words(read, language, question, scheme, wordings):
    (point,) = read(language, scheme, 1, question).facets
    assert point.wordings == wordings


def test_a_bare_denial_below_the_answer_is_not_credited(read):
    reference = read("de", "Mitochondrien\nZellkern nicht", 1, "Welche Organellen sind es?")
    assert (statements(reference), reference.unread) == (["Mitochondrien"], ("Zellkern nicht",))


def test_a_criterion_is_left_to_the_teacher(read):
    reference = read("de", "1 Punkt für ein passendes Beispiel\n1 Punkt für die Begründung")
    assert [(point.statement, point.kind) for point in reference.facets] == [
        ("ein passendes Beispiel", "by_hand"),
        ("die Begründung", "by_hand"),
    ]


def test_levels(read):
    scheme = "Niveau 2 (3-4 points) : analyse de l'œuvre détaillée\nNiveau 1 : 1 à 2 points : une paraphrase"
    levels = [(level.least, level.most, level.descriptor) for level in read("fr", scheme, 4).levels]
    assert levels == [(3, 4, "analyse de l'œuvre détaillée"), (1, 2, "une paraphrase")]


@pytest.mark.parametrize(
    ("language", "parts", "joints"),
    [
        ("es", ["El hielo flota en el agua", "su densidad es menor."], [" porque "]),
        ("de", ["Am 3. Oktober trat die DDR bei.", "Die Mauer war z. B. schon offen."], [" "]),
        ("fr", ["L'eau s'évapore.", "La vapeur monte", "elle forme des nuages."], [" ", ", donc "]),
        ("nl", ["De lucht warmt op", "de deeltjes sneller bewegen."], [", waardoor "]),
        ("pl", ["Lód pływa po wodzie.", "Jego gęstość jest mniejsza."], [" "]),
    ],
)
def test_a_model_answer_has_a_statement_for_each_mark(read, language, parts, joints):
    text = "".join(part + joint for part, joint in zip(parts, [*joints, ""], strict=True))
    reference = read(language, text, len(parts), "?")
    assert statements(reference) == parts
    assert [text[slice(*point.span)] for point in reference.facets] == parts


@pytest.mark.parametrize(
    ("scheme", "question", "marks"),
    [
        ("el xilema (2 puntos)\nel floema (1 punto)", "¿Qué tejidos conducen la savia?", 3),
        ("Xylem", "Wie heißt das Gewebe? (2 Punkte)", 2),
        ("maximumscore 4\nhet xyleem", "Welke vaten zijn het?", 4),
    ],
)
def test_what_a_scheme_is_worth(scheme, question, marks):
    assert likely_marks(scheme, question) == marks


PIECES = (
    "1 2,5 1.250 punto pt P. je no aceptar nicht ist falsch ou o l' « » ( ) : ; . - / dos de mil XV siglo"
)


@settings(max_examples=60, deadline=None)
@given(
    st.sampled_from(sorted(GLOSSED_LANGUAGES)),
    st.lists(st.sampled_from([*PIECES.split(), "\n"]), max_size=12),
)
def test_any_scheme_is_read_and_keeps_its_text(read, language, pieces):
    scheme = " ".join([*pieces, "agua"])
    reference = read(language, scheme)
    assert (reference.text, reference.is_decomposed) == (scheme, True)
    assert all(point.span[1] <= len(scheme) for point in reference.facets)


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("es", "Que sube la savia no sirve como respuesta"),
        ("fr", "à proscrire : la sève monte"),
        ("de", "Dass der Saft steigt, lassen wir nicht durchgehen"),
        ("pt", "não computar se disser que a seiva sobe"),
        ("it", "Dire che la linfa sale è da escludere"),
        ("nl", "Dat het sap stijgt wordt afgekeurd"),
    ],
)
def test_a_refusal_in_unknown_words_is_never_a_key_idea(read, language, line):
    reference = read(language, f"- xilema largo\n- estoma abierto\n- {line}")
    assert (statements(reference), reference.unread) == (["xilema largo", "estoma abierto"], (line,))


def test_a_sentence_after_an_allowance_is_not_allowed_too(read):
    reference = read("it", "xilema largo (1)\nAccettare floema. Guai a chi scrive linfa.", 1)
    assert (reference.facets[0].alternatives, reference.unread) == (("floema",), ("Guai a chi scrive linfa",))


@pytest.mark.parametrize(
    ("language", "scheme"),
    [
        ("es", "M1 xilema largo\nM2 estoma abierto\nM2 depende de M1"),
        ("de", "P1 xilema largo\nP2 estoma abierto\nP2 nur, wenn P1 erreicht wurde"),
        ("fr", "xilema largo (1)\nestoma abierto (1)\nLe second point dépend du premier"),
        ("it", "1 punto per l'idea e 1 ulteriore punto per lo sviluppo\nxilema largo (1) estoma abierto (1)"),
    ],
)
def test_dependent_marks(read, language, scheme):
    reference = read(language, scheme)
    first, second = reference.facets
    assert (second.statement, second.depends_on, reference.unread) == ("estoma abierto", (first.id,), ())


def test_an_accepted_number_keeps_its_own_digits(read):
    scheme = "M1 por 84 × 0,85\nA1 por 71,40, se tolera 71,4"
    assert read("es", scheme, 2, "Calcula el precio.").facets[1].wordings == ("71,40", "71,4")


@pytest.mark.parametrize(
    ("language", "scheme", "wordings"),
    [
        (
            "fr",
            "rend le vent/le temps très menaçant",
            "rend le vent très menaçant|rend le temps très menaçant",
        ),
        ("pt", "plantar mais árvores/reduzir o desmatamento", "plantar mais árvores|reduzir o desmatamento"),
        ("nl", "meer bomen planten/minder ontbossen", "meer bomen planten|minder ontbossen"),
    ],
)
def test_a_slash_may_part_several_words(read, language, scheme, wordings):
    assert read(language, f"{scheme} (1)", 1).facets[0].wordings == tuple(wordings.split("|"))


@pytest.mark.parametrize(
    ("language", "text", "parts"),
    [
        (
            "de",
            "Er senkt die Hürde, beschleunigt so die Reaktion und bleibt dabei erhalten.",
            "Er senkt die Hürde|beschleunigt so die Reaktion|bleibt dabei erhalten.",
        ),
        (
            "it",
            "Lavo la ferita, tolgo anelli e bracciali e copro con una garza.",
            "Lavo la ferita|tolgo anelli e bracciali|copro con una garza.",
        ),
        (
            "es",
            "El hielo flota (como vimos todos en clase). Su densidad es menor. Por cierto, el mar es salado.",
            "El hielo flota.|Su densidad es menor.",
        ),
    ],
)
def test_a_model_answer_is_cut_into_clean_ideas(read, language, text, parts):
    assert statements(read(language, text, parts.count("|") + 1)) == parts.split("|")


@pytest.mark.parametrize(
    ("asked", "scheme", "answer"),
    [
        ("Calcula la frecuencia de la luz.", "4,6 × 10^14 (2 puntos)", "4,6e14"),
        (
            "Escribe la ecuación ajustada de la combustión del metano.",
            "CH4 + 2O2 → CO2 + 2H2O\n1 punto por las fórmulas correctas, 1 punto por el ajuste",
            "CH4 + 2O2 -> CO2 + 2H2O",
        ),
    ],
)
def test_an_exponent_and_a_mark_for_balancing_are_read(engine, asked, scheme, answer):
    (grade,) = engine.grade(Question("q", asked, (Reference(scheme),), Decimal(2)), [answer])
    assert grade.score == 2


@pytest.mark.parametrize(
    ("language", "remark"),
    [
        ("es", "Dar el 2.º punto solo si se ha conseguido el primero"),
        ("fr", "N'accorder le 2e point que si le premier est obtenu"),
        ("pt", "Só atribuir o 2.º ponto se o primeiro estiver correto"),
        ("it", "Assegnare il secondo punto solo se è stato ottenuto il primo"),
    ],
)
def test_a_second_mark_that_needs_the_first(read, language, remark):
    reference = read(language, f"glucosa (1)\nlactosa (1)\n{remark}")
    first, second = reference.facets
    assert second.depends_on == (first.id,)
    assert not reference.unread


@pytest.mark.parametrize(
    ("language", "guidance"),
    [
        ("es", "No aceptar sacarosa para el segundo punto"),
        ("fr", "Refuser sacarosa pour le 2e point"),
        ("pt", "Não aceitar sacarosa no segundo ponto"),
        ("it", "Non accettare sacarosa per il secondo punto"),
    ],
)
def test_guidance_about_one_mark(read, language, guidance):
    reference = read(language, f"glucosa (1)\nlactosa (1)\n{guidance}")
    assert [point.rejects for point in reference.facets] == [(), ("sacarosa",)]


@pytest.mark.parametrize(
    ("wording", "accepted"),
    [('"paso" por "difusión"', [("paso", "difusión")]), ("transporte por difusión", [])],
)
def test_por_may_mean_in_place_of_or_by_means_of(read, wording, accepted):
    point = read("es", f"el gas entra mediante difusión (1)\nAceptar {wording}", points=1).facets[0]
    assert [(other.text, other.stands_for) for other in point.accepted] == accepted


def test_words_that_open_a_scheme_are_no_remark(read):
    assert statements(read("es", "No importa el orden", points=1)) == ["No importa el orden"]


def test_a_method_mark_for_a_calculation_or_its_result(read):
    scheme = "M1 por 0,65 × 84 o equivalente, o si aparece 29,4\nA1 54,60 €"
    method = read("es", scheme, question="Calcula el precio.").facets[0]
    assert method.wordings == ("0,65 × 84 o equivalente", "29,4")
