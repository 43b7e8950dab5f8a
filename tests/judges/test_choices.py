import pytest


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Which part releases energy? A nucleus B mitochondria C cell wall D ribosome", "B", "b", "right"),
        ("Which part releases energy? A nucleus B mitochondria C cell wall D ribosome", "B", "(B)", "right"),
        ("Which part releases energy? A nucleus B mitochondria C cell wall D ribosome", "B", "B.", "right"),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "The answer is B",
            "right",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "mitochondria",
            "right",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "B - mitochondria",
            "right",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "B because A holds the DNA",
            "right",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "not A, B",
            "right",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "it is a mitochondrion",
            "right",
        ),
        ("Which part releases energy? A nucleus B mitochondria C cell wall D ribosome", "B", "A", "wrong"),
        ("Which part releases energy? A nucleus B mitochondria C cell wall D ribosome", "B", "a", "wrong"),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "C cell wall",
            "wrong",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "ribosome",
            "wrong",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "B or C",
            "contradicted",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "A, B",
            "contradicted",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "B/C",
            "contradicted",
        ),
        (
            "Which part releases energy? A nucleus B mitochondria C cell wall D ribosome",
            "B",
            "B nucleus",
            "contradicted?",
        ),
        ("Which is right?", "B - mitochondria", "mitochondria", "right"),
        ("Which is right?", "B - mitochondria", "B", "right"),
        ("Which is right?", "A and C", "C, A", "right"),
        ("Which is right?", "A and C", "AC", "right"),
        ("Which is right?", "A and C", "a & c", "right"),
        ("Which is right?", "A and C", "A", "wrong"),
        ("Which is right?", "A and C", "A, B and C", "contradicted"),
    ],
)
def test_letters(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("F", "right"),
        ("false.", "right"),
        ("no", "right"),
        ("not true", "right"),
        ("flase", "right"),
        ("False, they have no gills", "right"),
        ("T", "wrong"),
        ("True", "wrong"),
        ("yes", "wrong"),
        ("true or false", "contradicted"),
        ("T/F", "contradicted"),
        ("They are mammals", "wrong?"),
    ],
)
def test_true_or_false(outcome, answer, expected):
    question = "True or false: whales are fish."
    assert outcome(question, "False", answer) == expected
