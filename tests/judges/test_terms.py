import pytest


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("photosynthesis", "fotosynthesis", "right"),
        ("photosynthesis", "photo synthesis", "right"),
        ("photosynthesis", "Photosinthesis", "right"),
        ("photosynthesis", "it is called photosynthasis", "right"),
        ("carbon dioxide", "carbondioxide", "right"),
        ("carbon dioxide", "carbon dioxyde", "right"),
        ("carbon dioxide", "CO2", "right"),
        ("mitochondria", "mitochondrion", "right"),
        ("mitochondria", "mitocondria", "right"),
        ("mitochondria", "the mitochondrias", "right"),
        ("meiosis", "meosis", "right"),
        ("meiosis", "mieosis", "right"),
        ("meiosis", "meitosis", "wrong?"),
        ("Ribosome(s)", "ribosomes", "right"),
        ("Ribosome(s)", "ribosome", "right"),
        ("Ribosome(s)", "rybosome", "right"),
        ("Bogotá", "bogota", "right"),
    ],
)
def test_a_misspelling_counts(outcome, key, answer, expected):
    question = "Name it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("meiosis", "mitosis", "wrong"),
        ("meiosis", "mitossis", "wrong"),
        ("ethene", "ethane", "wrong"),
        ("ethene", "ethyne", "wrong"),
        ("ethene", "polyethene", "wrong"),
        ("ethene", "propene", "wrong"),
        ("ethene", "methane", "wrong"),
        ("ethene", "ethylene", "right"),
        ("hypertonic", "hypotonic", "wrong"),
        ("hypertonic", "isotonic", "wrong"),
        ("ureter", "urethra", "wrong"),
        ("ureter", "uterus", "wrong"),
        ("glucagon", "glycogen", "wrong"),
        ("glucagon", "glucose", "wrong"),
        ("sulfate", "sulfite", "wrong"),
        ("sulfate", "sulfide", "wrong"),
        ("sulfate", "sulphite", "wrong"),
        ("sulfate", "sulphate", "right"),
        ("maltase", "maltose", "wrong"),
        ("(the) left ventricle", "left ventricle", "right"),
        ("(the) left ventricle", "Left ventrical", "right"),
        ("(the) left ventricle", "right ventricle", "wrong"),
        ("(the) left ventricle", "ventricle", "wrong"),
        ("(the) left ventricle", "left atrium", "wrong"),
        ("(the) left ventricle", "LV", "right?"),
        ("carbon", "carbon dioxide", "wrong"),
        ("carbon dioxide", "carbon monoxide", "wrong"),
        ("carbon dioxide", "carbon", "wrong"),
        ("speed", "velocity", "right?"),
    ],
)
def test_another_term_does_not(outcome, key, answer, expected):
    question = "Name it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("The plants give out oxygen.", "right"),
        ("oxygen gas", "right"),
        ("I think it's oxygen", "right"),
        ("oxygen, not nitrogen", "right"),
        ("O2", "right"),
        ("Oxygen because they photosynthesise", "right"),
        ("not oxygen", "contradicted"),
        ("oxygen or nitrogen", "contradicted"),
        ("hydrogen/oxygen", "contradicted"),
        ("oxygen, nitrogen, hydrogen", "contradicted?"),
        ("nitrogen", "wrong"),
        ("I don't know", "wrong"),
        ("the stuff we need to breathe in to stay alive", "wrong?"),
    ],
)
def test_a_term_among_other_words(outcome, answer, expected):
    question = "Name the gas that plants give out in the light."
    assert outcome(question, "oxygen", answer) == expected


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("Who was it?", "Abraham Lincoln", "Lincoln", "right"),
        ("Who was it?", "Abraham Lincoln", "President Lincoln", "right"),
        ("Who was it?", "Abraham Lincoln", "abraham lincon", "right"),
        ("Who was it?", "Abraham Lincoln", "A. Lincoln", "right"),
        ("Who was it?", "Abraham Lincoln", "George Washington", "wrong"),
        ("Who was it?", "Franklin Roosevelt", "Theodore Roosevelt", "wrong"),
        ("Who was it?", "Franklin Roosevelt", "Franklin D. Roosevelt", "right"),
        ("Who was it?", "Henry VIII", "Henry the eighth", "right"),
        ("Who was it?", "Henry VIII", "King Henry 8th", "right"),
        ("Who was it?", "Henry VIII", "Henry VII", "wrong"),
        ("Who was it?", "Henry VIII", "Henry", "wrong"),
        ("Who was it?", "Chinua Achebe", "Achebe", "right"),
        ("What type of bond is it?", "covalent bond", "covalent", "right"),
        ("What type of bond is it?", "covalent bond", "ionic bond", "wrong"),
        ("Name the treaty.", "Treaty of Versailles", "Versailles", "right"),
        ("Name the treaty.", "Treaty of Versailles", "the Versailles Treaty", "right"),
    ],
)
def test_names(outcome, question, key, answer, expected):
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("oxygen and glucose", "right"),
        ("glucose, nitrogen", "right"),
        ("oxygen and water", "wrong"),
        ("glucose, oxygen, starch", "contradicted?"),
    ],
)
def test_terms_for_other_points_are_no_rivals(outcome, answer, expected):
    question = "Name the two products."
    assert outcome(question, "glucose", answer, others=["oxygen"]) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("destructive", "distructive", "right"),
        ("precipitation", "percipitation", "right"),
        ("cell membrane", "cell membrene", "right"),
        ("motor neurone", "motor neuron", "right"),
    ],
)
def test_a_slip_that_looks_like_a_word_part_is_still_a_slip(outcome, key, answer, expected):
    question = "Name it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("propene", "C3H6", "right"),
        ("sodium chloride", "NaCl", "right?"),
        ("Bb", "bB", "right"),
        ("TACG", "tacg", "right"),
    ],
)
def test_formulas_and_codes(outcome, key, answer, expected):
    question = "Name it."
    assert outcome(question, key, answer) == expected


@pytest.mark.parametrize(("key", "answer"), [("Bb", "BB"), ("bb", "Bb"), ("TACG", "TAGC")])
def test_no_letter_of_a_code_is_a_slip(outcome, key, answer):
    assert outcome("Give the code.", key, answer).startswith("wrong")


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("refraction", "defraction", "wrong?"),
        ("random sampling", "stratified random sampling", "right?"),
        ("Leonardo da Vinci", "Leonardo DiCaprio", "wrong?"),
        ("judicial", "judiciary", "right?"),
    ],
)
def test_near_misses_go_to_review(outcome, key, answer, expected):
    question = "Name it."
    assert outcome(question, key, answer) == expected
