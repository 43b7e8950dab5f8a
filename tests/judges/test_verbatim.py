import pytest


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "je suis arrivée à l’école",
            "right",
        ),
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "Je suis arrivé à l'école!",
            "right",
        ),
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "Je suis arrive a l'ecole",
            "wrong",
        ),
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "Je suis arivé à l'école",
            "wrong",
        ),
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "Je suis arrivé au collège",
            "wrong?",
        ),
        (
            "Translate into French: I arrived at school.",
            "Je suis arrivé(e) à l'école.",
            "À l'école je suis arrivé",
            "right?",
        ),
        ("Conjugate tener in the first person singular.", "tengo", "Tengo.", "right"),
        ("Conjugate tener in the first person singular.", "tengo", "teno", "wrong"),
        ("Conjugate tener in the first person singular.", "tengo", "tiene", "wrong"),
    ],
)
def test_translations(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("estoy cansado", "right"),
        ("Estoy cansada", "right"),
    ],
)
def test_either_gender(outcome, answer, expected):
    question = "Translate into Spanish: I am tired."
    assert outcome(question, "Estoy cansado/a.", answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("0000 1101", "right"),
        ("1101", "right?"),
        ("00001011", "wrong"),
    ],
)
def test_binary_is_compared_by_its_digits(outcome, answer, expected):
    question = "Convert 13 to 8-bit binary."
    assert outcome(question, "00001101", answer) == expected
