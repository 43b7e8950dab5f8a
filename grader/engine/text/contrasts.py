"""What sets two answers apart, however alike they read: a negation, a number or a key term."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction

import jellyfish

from grader.engine.text.lexicon import Lexicon
from grader.engine.text.numbers import numbers
from grader.engine.text.parse import Parse, Word

_NEGATION = re.compile(
    r"no|not|n'?t|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|non|hardly|barely|unable|≠"
    r"|(?:ca|do|does|did|is|are|was|were|wo|would|could|should|has|have|had)n'?t"
)
_MEANINGFUL_PARTS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "SYM", "X"})
_EMPTY_WORD = re.compile("be|have|do|get|go|think|thing|also|just|so|then|very|really|there|when|how|why")
# Small words that turn a claim round. WordNet pairs few of them.
_DIRECTIONS = [
    ("up", "down"),
    ("in", "out"),
    ("into", "out"),
    ("to", "from"),
    ("on", "off"),
    ("inside", "outside"),
    ("before", "after"),
    ("above", "below"),
    ("over", "under"),
    ("more", "less"),
    ("more", "few"),
    ("most", "least"),
    ("all", "some"),
    ("yes", "no"),
    ("towards", "away"),
    ("toward", "away"),
]
NEAR_MISS_EDITS = 2  # "Mitosis" and "meiosis", or "ethene" and "ethyne".
NEAR_MISS_LETTERS = 6  # Shorter words are that near by chance.
FEW_TERMS = 3  # In so short an answer, every term is a key one.
ALMOST_THE_SAME = 0.6  # The share of words that two answers have in the same order.


@dataclass(frozen=True)
class Signature:
    """Answers can be in one group only if theirs are equal."""

    negated: tuple[str, ...]  # The term that each negation bears on.
    numbers: tuple[Fraction, ...]
    key_terms: frozenset[str]


@dataclass(frozen=True)
class Lemmas:
    in_order: tuple[str, ...]
    terms: frozenset[str]  # Those that carry the meaning.

    @classmethod
    def of(cls, text: Parse) -> "Lemmas":
        in_order = [lemma_of(word) for word in text.words if word.pos != "PUNCT" and word.form != "the"]
        return cls(tuple(in_order), frozenset(lemma_of(word) for word in text.words if is_term(word)))


def lemma_of(word: Word) -> str:
    return word.lemma.rstrip(".")  # The parser takes the end of "12 m/s." for an abbreviation.


def is_term(word: Word) -> bool:
    if _NEGATION.fullmatch(word.form) or _EMPTY_WORD.fullmatch(word.lemma):
        return False
    names_something = word.index > 0 and word.text != "I" and word.text.isupper() and len(word.text) == 1
    return names_something or word.pos in _MEANINGFUL_PARTS  # As in "bulb A".


class Contrasts:
    def __init__(self, lexicon: Lexicon, key_terms: Collection[str]) -> None:
        self._lexicon = lexicon
        self._key_terms = key_terms

    def signature(self, answer: Parse) -> Signature:
        said = Lemmas.of(answer).terms
        key_terms = frozenset(term for term in self._key_terms if self._is_among(term, said))
        values = dict.fromkeys(number.value for number in numbers(answer.text))
        return Signature(_negated(answer.words), tuple(values), key_terms)

    def conflict(self, first: Lemmas, second: Lemmas) -> bool:
        """Whether they differ by a term that matters, though the scheme does not name it."""
        only_first = set(first.in_order) - set(second.in_order)
        only_second = set(second.in_order) - set(first.in_order)
        for word, opposite in _DIRECTIONS:
            if word in only_first and opposite in only_second:
                return True
            if opposite in only_first and word in only_second:
                return True
        own_terms = [term for term in first.terms if not self._is_among(term, second.terms)]
        other_terms = [term for term in second.terms if not self._is_among(term, first.terms)]
        if first.terms | second.terms and len(own_terms) == len(first.terms):
            return True  # They have no term in common.
        if own_terms and other_terms and max(len(first.terms), len(second.terms)) <= FEW_TERMS:
            return True
        for term in first.terms & only_first:
            for other in second.terms & only_second:
                if self._are_rivals(term, other):
                    return True
        return self._replaces_a_term(first, second)

    def _are_rivals(self, term: str, other: str) -> bool:
        """Opposites, or different terms that look alike."""
        if self._lexicon.opposite(term, other):
            return True
        if min(len(term), len(other)) < NEAR_MISS_LETTERS or self._mean_the_same(term, other):
            return False
        return bool(jellyfish.damerau_levenshtein_distance(term, other) <= NEAR_MISS_EDITS)

    def _replaces_a_term(self, first: Lemmas, second: Lemmas) -> bool:
        """Whether they are almost one sentence, with another term in some place or two terms exchanged."""
        alignment = SequenceMatcher(None, first.in_order, second.in_order, autojunk=False)
        if alignment.ratio() < ALMOST_THE_SAME:
            return _exchanges_terms(first, second)
        for operation, start, end, other_start, other_end in alignment.get_opcodes():
            removed = first.terms.intersection(first.in_order[start:end])
            added = second.terms.intersection(second.in_order[other_start:other_end])
            if operation == "replace" and removed and added:
                is_reworded = all(self._is_among(term, added) for term in removed)
                if not is_reworded and not all(self._is_among(term, removed) for term in added):
                    return True
        return _exchanges_terms(first, second)

    def _is_among(self, term: str, others: Collection[str]) -> bool:
        return term in others or any(self._mean_the_same(term, other) for other in others)

    def _mean_the_same(self, term: str, other: str) -> bool:
        if min(len(term), len(other)) < 3:  # WordNet takes letters for units and elements.
            return term == other
        return term == other or self._lexicon.same_sense(term, other) or self._lexicon.derived(term, other)


def _exchanges_terms(first: Lemmas, second: Lemmas) -> bool:
    """As "foxes eat rabbits" and "rabbits eat foxes" do."""
    if first.terms != second.terms:
        return False
    order = [lemma for lemma in first.in_order if lemma in first.terms]
    other_order = [lemma for lemma in second.in_order if lemma in second.terms]
    moved = [term for term, other in zip(order, other_order, strict=False) if term != other]
    return len(order) == len(other_order) and len(moved) == 2


def _negated(words: Sequence[Word]) -> tuple[str, ...]:
    negated = []
    waiting = 0  # Negations since the last term.
    for word in words:
        if _NEGATION.fullmatch(word.form):
            waiting += 1
        elif is_term(word):
            negated += [lemma_of(word)] * waiting
            waiting = 0
    return tuple(sorted(negated + [""] * waiting))
