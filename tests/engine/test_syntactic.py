import pytest

from grader.engine.recognise.modules.syntactic.graph import Graph
from grader.engine.recognise.modules.syntactic.hypothesis import Hypothesis
from grader.engine.recognise.modules.syntactic.proof import Operation
from grader.engine.rubric import Point, Question, Reference
from grader.engine.text.parse import Parse, Word
from grader.formats.reason_wording import sentences

MUSCLES = "The main job of muscles is to move bones."
BEES = "Bees carry pollen."


def hand_parsed(description):
    """Words as text/POS/dep/head, so that a rule's test does not depend on the trained parser."""
    rows = [word.split("/") for word in description.split()]
    text = " ".join(row[0] for row in rows)
    starts = [sum(len(row[0]) + 1 for row in rows[:index]) for index in range(len(rows))]
    words = (
        Word(index, form, form, form, pos, "WDT" if form == "which" else "", dep, int(head), start)
        for index, ((form, pos, dep, head), start) in enumerate(zip(rows, starts, strict=True))
    )
    return Parse(text, tuple(words))


def test_a_path_runs_through_the_lowest_common_ancestor():
    parse = hand_parsed(
        "big/ADJ/amod/1 bees/NOUN/nsubj/2 carry/VERB/ROOT/2 pollen/NOUN/dobj/2 yes/INTJ/ROOT/4"
    )
    big, bees, carry, pollen, yes = parse.words
    assert parse.path(big, pollen) == [big, bees, carry, pollen]
    assert parse.path(bees, big) == [bees, big]
    assert parse.path(bees, yes) is None


@pytest.mark.parametrize(
    ("description", "head", "dependent", "roles"),
    [
        (
            "pollen/NOUN/nsubjpass/1 carried/VERB/ROOT/1 by/ADP/agent/1 bees/NOUN/pobj/2",
            *(1, 3, {"subject": (Operation.PASSIVE,)}),
        ),
        (
            "flies/NOUN/nsubj/3 and/CCONJ/cc/0 bees/NOUN/conj/0 carry/VERB/ROOT/3 pollen/NOUN/dobj/3",
            *(3, 2, {"subject": (Operation.CONJUNCTION,)}),
        ),
        (
            "bees/NOUN/ROOT/0 which/PRON/nsubj/2 carry/VERB/relcl/0 pollen/NOUN/dobj/2",
            *(2, 0, {"subject": (Operation.RELATIVE_CLAUSE,)}),
        ),
        (
            "workers/NOUN/nsubj/2 bees/NOUN/appos/0 carry/VERB/ROOT/2 pollen/NOUN/dobj/2",
            *(2, 1, {"subject": (Operation.APPOSITION,)}),
        ),
        ("bees/NOUN/nsubj/1 carry/VERB/ROOT/1 pollen/NOUN/dobj/1", 1, 2, {"object": ()}),
    ],
)
def test_rewrites_give_words_their_roles(description, head, dependent, roles):
    parse = hand_parsed(description)
    assert Graph(parse).roles(parse.words[head], parse.words[dependent]) == roles


def facets_of(engine, reference, terms):
    question = Question("q", "Explain.", (Reference(reference, (Point(*terms),)),))
    return question, engine.recogniser.probes(question)[0].facets


def test_a_hypothesis_keeps_the_verb_and_drops_the_connectors(engine):
    _, (facet,) = facets_of(engine, "Bees carry pollen to flowers.", ("Bees", "flowers"))
    assert [word.text for word in Hypothesis.of(facet).path] == ["Bees", "carry", "flowers"]


@pytest.mark.parametrize(
    ("reference", "terms", "answer", "operation", "proved"),
    [
        (MUSCLES, ("muscles", "move"), "Muscles generate movement in the body.", Operation.DERIVATION, True),
        (MUSCLES, ("muscles", "move"), "The bones are moved by the muscles.", Operation.PASSIVE, True),
        (MUSCLES, ("muscles", "move"), "The bones move the muscles.", Operation.SWAP_ROLES, False),
        (MUSCLES, ("move", "bones"), "The bones move the muscles.", Operation.SWAP_ROLES, False),
        (MUSCLES, ("muscles", "move"), "The muscles are moved by the bones.", Operation.SWAP_ROLES, False),
        (MUSCLES, ("move", "bones"), "Muscles do not move bones.", Operation.FLIP_POLARITY, False),
        (BEES, ("Bees", "carry"), "No bees carry pollen.", Operation.FLIP_POLARITY, False),
        (BEES, ("Bees", "pollen"), "The pollen carries the bees.", Operation.SWAP_ROLES, False),
        (BEES, ("carry", "pollen"), "Bees transport pollen.", Operation.SYNONYM, True),
        (BEES, ("Bees", "carry"), "The bees visit flowers and carry pollen.", Operation.CONJUNCTION, True),
        (BEES, ("Bees", "carry"), "We saw bees that carry pollen.", Operation.RELATIVE_CLAUSE, True),
        (
            BEES,
            ("Bees", "carry"),
            "My favourite insect, the bee, carries pollen.",
            Operation.APPOSITION,
            True,
        ),
        (BEES, ("Bees", "carry"), "Bees are busy. They carry pollen.", Operation.PRONOUN, True),
        (BEES, ("carry", "pollen"), "I like football.", Operation.INSERT_FACET_WORD, False),
        ("Wood does not conduct.", ("Wood", "conduct"), "The wood conducts.", Operation.FLIP_POLARITY, False),
        (
            "Roots absorb water, and leaves make sugar.",
            *(("Roots", "water"), "The leaves absorb water, and the roots make sugar."),
            *(Operation.SWAP_SUBJECTS, False),
        ),
    ],
)
def test_proofs(engine, vote, reference, terms, answer, operation, proved):
    question, facets = facets_of(engine, reference, terms)
    module = next(module for module in engine.recogniser.modules if module.name == "syntactic")
    (proof,) = module.prove(engine.recogniser.parse_answers(question, [answer])[0], facets)
    assert operation in [step.operation for step in proof.steps]
    assert vote("syntactic", reference, terms, answer).expressed is proved


def test_the_proof_explains_the_vote(vote):
    answer = "The bones are moved by the muscles."
    found = vote("syntactic", MUSCLES, ("muscles", "move"), answer)
    assert [answer[start:end] for start, end in found.evidence] == ["moved", "muscles"]
    assert sentences(found.explanation) == ("Turn the passive around “moved” and “muscles” into the active.",)
