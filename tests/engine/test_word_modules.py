import pytest

MUSCLES = "The main job of muscles is to move bones."


def quoted(answer, vote):
    return [answer[start:end] for start, end in vote.evidence]


@pytest.mark.parametrize(
    ("answer", "evidence"),
    [
        ("Muscles move bones.", ["move", "bones"]),
        ("A BONE was moved.", ["BONE", "moved"]),
        ("💪\n\nthey   move\tbones", ["move", "bones"]),
        ("Bones are hard and white, and muscles move bones.", ["move", "bones"]),
        ("Muscles move.", []),
        ("Movement of bones.", []),
        ("They moov bones.", []),
    ],
)
def test_exact_match_needs_both_words_as_tokens_or_lemmas(vote, answer, evidence):
    found = vote("exact", MUSCLES, ("move", "bones"), answer)
    assert (found.expressed, quoted(answer, found)) == (bool(evidence), evidence)


def test_exact_match_needs_every_word_of_a_term_but_not_its_article(vote):
    reference, terms = "Plants absorb the carbon dioxide.", ("absorb", "the carbon dioxide")
    assert vote("exact", reference, terms, "They absorb carbon dioxide.").expressed
    assert not vote("exact", reference, terms, "They absorb the carbon.").expressed


@pytest.mark.parametrize(
    ("reference", "terms", "answer", "expressed"),
    [
        ("People buy cars.", ("buy", "cars"), "They purchase automobiles.", True),
        (MUSCLES, ("muscles", "move"), "Muscles generate movement in the body.", True),
        (MUSCLES, ("move", "bones"), "Muscles generate movement in the body.", False),
        ("The rock is big.", ("rock", "big"), "The stone is large.", True),
        ("Plants need sunlight.", ("need", "sunlight"), "they need sunlite", True),
        ("Spiders have eight legs.", ("eight", "legs"), "It has 8 legs.", True),
        ("Spiders have eight legs.", ("eight", "legs"), "It has six legs.", False),
        ("The tide rises.", ("tide", "rises"), "The tide falls.", False),
        ("Dogs chase cats.", ("chase", "cats"), "They chase dogs.", False),
    ],
)
def test_lexical_inference(vote, reference, terms, answer, expressed):
    assert vote("lexical", reference, terms, answer).expressed is expressed


def test_an_answer_need_not_repeat_what_the_question_supplies(vote):
    case = ("The string vibrates.", ("string", "vibrates"))
    assert vote("lexical", *case, "It vibrates.", question="Why does a string make sound?").expressed
    assert not vote("lexical", *case, "It vibrates.", question="What makes the sound?").expressed
    assert not vote("lexical", *case, "No idea.", question="Which string vibrates?").expressed


@pytest.mark.parametrize(("first", "second"), [("oak", "pine"), ("spoon", "fork"), ("whisper", "shout")])
def test_resnik_similarity_is_the_one_that_nltk_computes(engine, first, second):
    lexicon = engine.recogniser.lexicon
    expected = max(
        ours.res_similarity(theirs, lexicon.counts)
        for ours in lexicon.entry(first).senses
        for theirs in lexicon.entry(second).senses
        if ours.pos() == theirs.pos() and ours.pos() in "nv"
    )
    assert lexicon.resnik(first, second) == pytest.approx(expected)
    assert expected > 0


def test_a_real_word_is_never_respelled(vote):
    assert not vote(
        "lexical", "The fluid is hypertonic.", ("fluid", "hypertonic"), "A hypotonic fluid."
    ).expressed
