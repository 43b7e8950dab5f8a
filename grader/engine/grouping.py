"""Grouping a class's answers by meaning, so that a teacher can read and mark the like ones together."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from grader.engine.aggregate.language_flags import LanguageFlags
from grader.engine.recognise.recogniser import Recogniser
from grader.engine.rubric import Kind, Question
from grader.engine.text.contrasts import Contrasts, Lemmas, is_term, lemma_of
from grader.engine.text.duplicates import literal_key
from grader.engine.text.language import language_of
from grader.engine.text.parse import Parse
from grader.engine.text.similarity import Floats, meaning_similarity, wording_similarity

# Both were chosen on training questions. What all the answers share counts as zero.
LEAST_SIMILARITY = 0.05  # On average, between the answers of two groups that are joined.
WORDING_SHARE = 2 / 3  # The rest is the network's view.
MOST_COMPARED = 400  # At once, so that time grows only linearly with a larger class.
_NEVER = -np.inf
_SYMBOL = re.compile(r"\w+|[^\w\s.,;\"]")


@dataclass(frozen=True)
class AnswerToGroup:
    text: str
    embedding: bytes = b""  # Empty unless the network has read it.


def group(recogniser: Recogniser, question: Question, answers: Sequence[AnswerToGroup]) -> list[int]:
    """Gives each answer the position of the first one in its group. The question has been decomposed."""
    parses = recogniser.parse_graded(question, [answer.text for answer in answers])
    contrasts = Contrasts(recogniser.lexicon, _key_terms(recogniser, question))
    language_flags = LanguageFlags(question)
    by_signature: dict[Hashable, list[int]] = {}
    for position, parse in enumerate(parses):
        signature: Hashable = (contrasts.signature(parse), _symbols(question, parse))
        if not language_flags.is_readable(parse.text):  # Any word of it may be a negation or a number.
            signature = literal_key(answers[position].text, language_of(question))
        by_signature.setdefault(signature, []).append(position)
    signature_numbers: dict[int, int] = {}
    in_order = []
    for number, positions in enumerate(by_signature.values()):
        signature_numbers |= dict.fromkeys(positions, number)
        in_order += sorted(positions, key=lambda position: answers[position].text.lower())

    lemmas = [Lemmas.of(parse) for parse in parses]
    firsts = list(range(len(answers)))
    for start in range(0, len(answers), MOST_COMPARED):
        compared = in_order[start : start + MOST_COMPARED]
        signatures = np.array([signature_numbers[position] for position in compared])
        alike = _similarities([answers[position] for position in compared])
        alike[signatures[:, None] != signatures] = _NEVER
        for members in _join(
            compared, alike, lambda one, other: contrasts.conflict(lemmas[one], lemmas[other])
        ):
            for position in members:
                firsts[position] = min(members)
    return firsts


def _key_terms(recogniser: Recogniser, question: Question) -> set[str]:
    """Each facet's terms, what the scheme rejects or ignores, and the nouns that it adds to the question."""
    named = []
    for reference, probes in zip(question.references, recogniser.probes(question), strict=True):
        named += [*reference.rejects, *reference.ignored]
        for point in reference.facets:
            named += point.rejects
        for probe in probes.members:
            named += [probe.parsed.facet.w1, probe.parsed.facet.w2]
    terms: set[str] = set()
    for parse in recogniser.parser.parse(named):
        terms |= Lemmas.of(parse).terms

    statements = [point.statement for point in recogniser.stated_points(question)]
    asked, *stated = recogniser.parser.parse([question.text, *statements])
    given = Lemmas.of(asked).terms
    for parse in stated:
        nouns = {lemma_of(word) for word in parse.words if is_term(word) and word.pos in ("NOUN", "PROPN")}
        terms |= nouns - given
    return terms


def _symbols(question: Question, answer: Parse) -> tuple[str, ...]:
    """In an exact answer a sign, a capital or the order can be the whole difference, so all of them count."""
    kinds = {point.kind for reference in question.references for point in reference.facets}
    if kinds <= {Kind.PROSE}:
        return ()
    symbols = []
    for symbol in _SYMBOL.findall(answer.text):
        is_a_word = len(symbol) > 3 and symbol.isalpha() and symbol[1:].islower()
        if not is_a_word and not _is_small_word(symbol):
            symbols.append(symbol)
    return tuple(symbols)


def _is_small_word(symbol: str) -> bool:
    return symbol.lower() in ("the", "it", "its", "is", "are", "was", "of", "and", "so", "to")


def _similarities(answers: Sequence[AnswerToGroup]) -> Floats:
    by_wording = wording_similarity([answer.text for answer in answers], len(answers))
    by_meaning = meaning_similarity([answer.embedding for answer in answers], len(answers))
    return WORDING_SHARE * by_wording + (1 - WORDING_SHARE) * by_meaning


def _join(positions: Sequence[int], alike: Floats, conflict: Callable[[int, int], bool]) -> list[list[int]]:
    """Joins the two most alike groups again and again, unless any two of their answers conflict."""
    groups = [[position] for position in positions]
    np.fill_diagonal(alike, _NEVER)
    while alike.max() >= LEAST_SIMILARITY:
        kept, joined = np.unravel_index(alike.argmax(), alike.shape)
        if any(conflict(one, other) for one, other in product(groups[kept], groups[joined])):
            alike[kept, joined] = alike[joined, kept] = _NEVER
            continue
        sizes = [len(groups[kept]), len(groups[joined])]
        alike[kept, :] = alike[:, kept] = np.average(alike[[kept, joined]], axis=0, weights=sizes)
        alike[joined, :] = alike[:, joined] = _NEVER
        groups[kept] += groups[joined]
        groups[joined] = []
    return [members for members in groups if members]
