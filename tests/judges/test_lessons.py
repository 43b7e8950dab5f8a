import pytest

from grader.engine.recognise.judges.lessons import is_lesson
from grader.formats.reason_wording import sentence


@pytest.mark.parametrize(
    "question",
    [
        "Translate into French: Why do you sing?",
        "Put “comer” into the preterite.",
        "Fill in the blank: Ayer yo ______ (comer) paella.",
        "Traduce al inglés: tengo hambre",
        "¿Cómo se dice «perro» en francés?",
        "Conjuguez être au présent.",
        "Mettez au passé composé : elle va",
        "Übersetzen Sie ins Französische: das Wasser",
        "Wie lautet der Plural von Haus?",
        "Traduza para o espanhol: menino",
        "Coniuga il verbo essere.",
        "Vertaal naar het Duits: de kat",
    ],
)
def test_lessons(question):
    assert is_lesson(question)


@pytest.mark.parametrize(
    "question",
    [
        "Explain why the plural of sheep is unusual.",
        "Translate the triangle by (2, 3).",
        "What happens to prices in the imperfect market?",
        "The heart has ____ (number) chambers.",
        "¿Dónde se traduce el ARN mensajero?",
        "Traduisez cette phrase par une équation.",
        "¿Cuál es la base conjugada del ácido acético?",
        "Explica cuándo se usa el pretérito de ser.",
    ],
)
def test_other_questions(question):
    assert not is_lesson(question)


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("Él comió.", "e\u0301l comio\u0301", "right"),
        ("¿Comió?", "comió", "right"),
        ("l'eau", "L\u2019eau !", "right"),
        ("l'eau", "l\u02bceau", "right"),
        ("der Hund", "Der Hund.", "right"),
        ("der Hund", "der hund", "right?"),
        ("niño", "nino", "wrong"),
        ("comió", "comía", "wrong?"),
        ("comió", "comió o comía", "right?"),
        ("किताब", "कताब", "wrong?"),
        ("我是一个学生", "他是一个学生", "wrong?"),
    ],
)
def test_what_counts_in_a_translation(outcome, key, answer, expected):
    assert outcome("Translate it.", key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "reason"),
    [
        ("comió", "comio", "“comio” should be “comió”: the accents count."),
        ("comió", "comieron", "“comieron” should be “comió”: the ending counts."),
        ("comió", "bebió", "“bebió” should be “comió”."),
        ("j'aime", "je aime", "“je” should be “j'”."),
    ],
)
def test_the_reason_names_the_difference(find, outcome, key, answer, reason):
    assert sentence(find("Conjuga el verbo.", key, answer).reason) == reason
    assert outcome("Conjuga el verbo.", key, answer) == "wrong"
