"""Exact answers in Spanish, French, German, Portuguese, Italian and Dutch.

An outcome is the mark, with a question mark where the judge is unsure.
"""

import pytest

from grader.engine.glossary.glossing import glossary_for
from grader.engine.rubric import Question, Reference
from grader.formats.reason_wording import sentences


@pytest.fixture(scope="module")
def grade(engine):
    def grade(language, question, key, answers):
        return engine.grade(
            Question("q", question, (Reference(key),), language=language), answers, "majority"
        )

    return grade


@pytest.mark.parametrize(
    ("language", "written", "glossed"),
    [
        ("es", "treinta y dos mil quinientos", "32500"),
        ("es", "dos y tres", "2 and 3"),
        ("es", "dos mil millones", "2000000000"),
        ("es", "tres coma cinco", "3.5"),
        ("es", "una célula en una hora", "a célula in 1 hours"),
        ("es", "2x + y = 3 o y = 1", "2x + y = 3 or y = 1"),
        ("fr", "mille neuf cent quatre-vingt-dix-sept", "1997"),
        ("fr", "soixante et onze", "71"),
        ("fr", "deux tiers", "2/3"),
        ("fr", "Au et Ag", "Au and Ag"),
        ("de", "zweihundertfünfundzwanzig", "225"),
        ("de", "neunzehnhundertvierzehn", "1914"),
        ("de", "zwei und drei", "2 and 3"),
        ("de", "2,5 Mrd. Kubikmeter", "2.5 billion cubic metres"),
        ("pt", "duzentos e quarenta e um", "241"),
        ("it", "milleottocentosessantuno", "1861"),
        ("it", "centottanta", "180"),
        ("nl", "drieëntwintig", "23"),
        ("nl", "de twintigste", "the 20th"),
    ],
)
def test_numbers_in_words(language, written, glossed):
    assert glossary_for(language, "").answer(written).text == glossed


CASES = [
    ("de", "Wie weit ist es?", "1.250 m", {"1250": "1", "1,25 km": "1", "1,250 m": "0?", "125": "0"}),
    ("de", "Berechne die Masse.", "1,25 kg", {"1,250 kg": "1", "1.250 kg": "1?", "1250 Gramm": "1"}),
    ("es", "Calcula el valor de pi.", "3.142", {"3.142": "1", "3,142": "0?", "3,14": "0?", "4": "0"}),
    (
        "es",
        "Calcula la velocidad.",
        "12,5 metros por segundo",
        {"12,5 m/s": "1", "45 kilómetros por hora": "1", "12,5 metros": "0", "12,5 o 14": "0", "no sé": "0"},
    ),
    ("es", "¿Cuántos huevos hay?", "12", {"doce": "1", "no son 12": "0", "una docena": "0?", "once": "0"}),
    ("de", "Wie lange dauert es?", "1,5 Stunden", {"90 Minuten": "1", "anderthalb Std.": "1", "2 Tage": "0"}),
    ("fr", "Calculez la part.", "0,75 ou équivalent", {"trois quarts": "1", "75 pour cent": "1", "0,7": "0"}),
    ("fr", "Calculez la durée.", "2 h 30", {"2h30": "1", "deux heures et demie": "1", "2,3 heures": "0"}),
    ("es", "Calcula el precio.", "12,50 €", {"12'50 €": "1", "doce euros con cincuenta": "0?"}),
    ("de", "Wie heißt das Land?", "Island", {"Irland": "0?"}),
    (
        "es",
        "¿Qué guerra fue?",
        "Segunda Guerra Mundial",
        {"la 2ª guerra mundial": "1", "II Guerra Mundial": "1"},
    ),
    ("de", "Berechne v.", "v = 45 : 3 (1 P.)\n15 km/h (1 P.)", {"45:3 = 15 km/h": "1", "15": "1"}),
    ("de", "In welchem Verhältnis?", "3 : 1", {"3:1": "1", "1 : 3": "0"}),
    ("it", "Vero o falso?", "Risposta: sbagliato", {"falso": "1", "V": "0"}),
    ("it", "Quanti minuti dura?", "45 minuti", {"tre quarti d'ora": "0?", "quarantacinque": "1"}),
    ("nl", "Bereken de oppervlakte.", "6 m²", {"zes vierkante meter": "1", "6 kubieke meter": "0"}),
    (
        "fr",
        "Quand la Bastille a-t-elle été prise ?",
        "14 juillet 1789",
        {"le quatorze juillet 1789": "1", "14/07/1789": "1", "14 juin 1789": "0", "14 juilet 1789": "0?"},
    ),
    ("de", "Wann war das?", "3. Oktober 1990", {"03.10.1990": "1", "10.03.1990": "0?", "3. Mai 1990": "0"}),
    ("es", "¿En qué siglo fue?", "siglo XV", {"XV": "1", "en el siglo quince": "1", "s. XVI": "0"}),
    ("it", "In che secolo fu?", "XVIII secolo", {"nel Settecento": "1", "diciottesimo secolo": "1"}),
    ("pt", "Em que ano morreu César?", "44 a.C.", {"em 44 antes de Cristo": "1", "44 d.C.": "0"}),
    ("nl", "Wanneer was het?", "1 maart 1815", {"1e maart 1815": "1", "niet 1 maart 1815": "0"}),
    ("pt", "Verdadeiro ou falso?", "V", {"verdadeiro": "1", "Sim": "1", "não é verdade": "0", "V ou F": "0"}),
    ("nl", "Waar of niet waar?", "niet waar", {"onwaar": "1", "Nee": "1", "waar": "0"}),
    ("fr", "Vrai ou faux ?", "Vrai", {"c'est vrai": "1", "ce n'est pas vrai": "0", "F": "0"}),
    ("pt", "Qual é? a) sal b) areia c) ouro", "b", {"É a B": "1", "a areia": "1", "a ou b": "0", "c": "0"}),
    (
        "es",
        "¿Cómo se llama esta división?",
        "la mitosis",
        {
            "Es una mitosis": "1",
            "mitósis": "1",
            "mitocis": "1",
            "meiosis": "0",
            "no es la mitosis": "0",
            "la mitosis no es": "0?",
            "mitosis o meiosis": "0",
        },
    ),
    (
        "de",
        "Wie heißt der Stoff?",
        "Ethen, nicht aber Ethan",
        {"Ethan": "0", "das Ethen": "1", "Ethin": "0", "nicht Ethen": "0"},
    ),
    ("es", "¿Cómo se llama?", "nucleótido", {"nucleotidos": "1", "nucletido": "1", "nucleósido": "0?"}),
    ("es", "¿Qué células son?", "glóbulos rojos", {"el globulo rojo": "1", "glóbulos blancos": "0"}),
    ("it", "Come si chiama?", "soluzione ipertonica", {"soluzione ipotonica": "0?"}),
    ("fr", "Quel est le symbole de l'or ?", "Au", {"Au": "1", "c'est Au": "1", "Ag": "0"}),
    (
        "de",
        "Nenne die Grundfarben.",
        "Rot, Gelb und Blau",
        {"blau, rot und gelb": "1", "Rot und Gelb": "0", "Rot, Gelb, Blau und Grün": "1?"},
    ),
    # Another term is known by its cognate, or from the list of school terms.
    (
        "es",
        "¿Qué orgánulo fabrica proteínas?",
        "el ribosoma",
        {"Lo hace el lisosoma": "0", "las mitocondrias": "0", "el retículo rugoso": "0?", "rivosomas": "1"},
    ),
    (
        "de",
        "Welches Organ bildet Insulin?",
        "Bauchspeicheldrüse",
        {"die Leber": "0", "Pankreas": "1?", "Bauchspeicheldrüße": "1", "Langerhans-Inseln": "0?"},
    ),
    (
        "fr",
        "Quel gaz respirons-nous ?",
        "l'oxygène",
        {"O2": "1", "loxygène": "1", "l'azote": "0", "air": "0?"},
    ),
    ("pt", "Que órgãos filtram o sangue?", "os rins", {"o rim": "1", "o rim, não o fígado": "1"}),
    ("it", "Quale proteina lo trasporta?", "emoglobina", {"emoglobima": "1", "mioglobina": "0"}),
    ("de", "Wie heißt die Epoche?", "Romantik", {"Romanik": "0?", "Man nennt sie Romantik": "1"}),
    ("nl", "Welke stof ontstaat er?", "water", {"waterdamp": "0?", "waterstof": "0", "H2O": "1?"}),
    ("fr", "Quel roi était-ce ?", "Louis XIV", {"Louis XVI": "0", "le Roi-Soleil": "0?"}),
    (
        "es",
        "¿Quién escribió el Quijote?",
        "Miguel de Cervantes",
        {"Lope de Vega": "0", "Miguel de Cervantes Saavedra": "1", "el Manco de Lepanto": "0?"},
    ),
    ("es", "¿Quién conquistó Granada?", "Reyes Católicos", {"Isabel y Fernando": "0?"}),
    (
        "es",
        "Nombra los tres estados de la materia.",
        "sólido, líquido y gaseoso",
        {"Hay gas, líquido y sólido": "1?", "sólido, líquido y plasma": "0"},
    ),
    # Words that deny or limit an answer, or give up.
    (
        "fr",
        "Quels vaisseaux ramènent le sang ?",
        "les veines",
        {"tout sauf les veines": "0?", "les veines, je crois pas": "1?", "je sais pas, désolé": "0"},
    ),
    ("it", "Qual è il fiume più lungo?", "il Po", {"Il fiume più lungo è il Po": "1", "vicino al Po": "0?"}),
    ("es", "¿Cuántos cromosomas hay?", "46", {"más de 46": "0?", "23 pares": "0?", "23 cromosomas": "0"}),
    ("it", "In che anno fu?", "1861", {"prima del 1861": "0?", "nel 1861": "1", "non me lo ricordo": "0"}),
    ("es", "¿En qué fecha fue?", "12 de octubre de 1492", {"12-X-1492": "0?"}),
    ("de", "Was ist es? A) Chlor B) Argon", "B", {"B ist es nicht": "0?", "Es ist B": "1"}),
    ("pt", "Qual é o preço?", "R$ 60,00", {"sessenta reais": "1", "R$60": "1", "R$ 20,00": "0"}),
]


@pytest.mark.parametrize(("language", "question", "key", "outcomes"), CASES, ids=[case[2] for case in CASES])
def test_exact_answers(grade, language, question, key, outcomes):
    grades = grade(language, question, key, list(outcomes))
    found = [f"{result.score:.0f}{'?' if result.doubts else ''}" for result in grades]
    assert dict(zip(outcomes, found, strict=True)) == outcomes


def test_a_reason_and_its_evidence_have_the_words_that_were_written(grade):
    answer = "Creo que es de cuarenta y cinco kilómetros por hora"
    (result,) = grade("es", "Calcula la velocidad.", "12,5 metros por segundo", [answer])
    (facet,) = result.facets
    assert [answer[start:end] for start, end in facet.evidence] == ["cuarenta y cinco kilómetros por hora"]
    (sentence,) = sentences([facet.reason])
    assert "cuarenta y cinco kilómetros por hora" in sentence
    assert "12,5 metros por segundo" in sentence


@pytest.mark.parametrize(
    ("language", "question", "leeway"),
    [
        ("es", "Calcula el área.", "se aceptan valores comprendidos entre 132,5 y 133"),
        ("es", "Calcula el área.", "con un margen de 0,3"),
        ("fr", "Calculer l'aire.", "accepter toute valeur comprise entre 132,5 et 133"),
        ("pt", "Calcule a área.", "aceitar respostas no intervalo de 132,5 a 133"),
        ("pt", "Calcule a área.", "mais ou menos 0,3"),
        ("it", "Calcola l'area.", "accettare valori compresi tra 132,5 e 133"),
    ],
)
def test_leeway_in_words(grade, language, question, leeway):
    graded = grade(language, question, f"132,7 cm² ({leeway})", ["132,9 cm²", "134 cm²"])
    assert [answer.score for answer in graded] == [1, 0]
