"""A facet's terms as words of the parsed reference, and how an answer's word can stand for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from grader.engine.reasons import Code, Reason
from grader.engine.rubric import Facet
from grader.engine.text.lexicon import Lexicon
from grader.engine.text.parse import Parse, Word
from grader.engine.text.spans import Span, locate

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})
_ARTICLES = frozenset({"a", "an", "the"})


@dataclass(frozen=True)
class FacetTerm:
    head: Word
    words: tuple[Word, ...]  # The head too, but no article or punctuation.


@dataclass(frozen=True, eq=False)
class ParsedFacet:
    facet: Facet
    reference: Parse
    terms: tuple[FacetTerm, ...]
    # Words that the question supplies, which an answer need not repeat. Never all of the facet's.
    given: frozenset[Word]
    statement: Parse

    @classmethod
    def of(cls, facet: Facet, reference: Parse, question: Parse) -> "ParsedFacet":
        """The reference stands in for its statement, until that is parsed."""
        terms = tuple(_term(reference, span) for span in locate(facet, reference.text))
        words = set(_words_of(terms))
        given = {word for word in words if has_word(question.words, word)}
        adds_meaning = any(word.pos in CONTENT_POS for word in words - given)
        return cls(facet, reference, terms, frozenset(given if adds_meaning else ()), statement=reference)

    @property
    def words(self) -> list[Word]:
        return _words_of(self.terms)

    @property
    def content_words(self) -> list[Word]:
        """Of its statement or, where that has none, the words of its terms."""
        return [word for word in self.statement.words if word.pos in CONTENT_POS] or self.words


def _words_of(terms: Iterable[FacetTerm]) -> list[Word]:
    words: list[Word] = []
    for term in terms:
        words += term.words
    return words


def _term(reference: Parse, span: Span) -> FacetTerm:
    covered = reference.within(span)
    words = [word for word in covered if not _is_filler(word)] or covered
    # The word nearest the root and, of equals, the last.
    head = min(words, key=lambda word: (len(reference.lineage(word)), -word.index))
    return FacetTerm(head, tuple(words))


def _is_filler(word: Word) -> bool:
    return (
        word.pos == "PUNCT" or word.tag in ("POS", "HYPH") or (word.dep == "det" and word.form in _ARTICLES)
    )


class Relation(StrEnum):
    SAME = "same"
    SPELLING = "spelling"
    DERIVATION = "derivation"
    SYNONYM = "synonym"
    SIMILAR = "similar"


@dataclass(frozen=True)
class WordMatch:
    """A word of the answer that can stand for a word of the reference."""

    wanted: Word
    found: Word
    relation: Relation
    similarity: float = 1.0

    def describe(self) -> Reason:
        found = self.found.text
        wanted = self.wanted.text
        return {
            Relation.SAME: Reason(Code.WORD_FOUND, given=found),
            Relation.SPELLING: Reason(Code.WORD_MISSPELLED, given=found, expected=wanted),
            Relation.DERIVATION: Reason(Code.WORD_DERIVED, given=found, expected=wanted),
            Relation.SYNONYM: Reason(Code.WORD_SYNONYM, given=found, expected=wanted),
            Relation.SIMILAR: Reason(Code.WORD_RELATED, given=found, expected=wanted),
        }[self.relation]


def same_word(first: Word, second: Word) -> bool:
    return not {first.form, first.lemma}.isdisjoint((second.form, second.lemma))


def has_word(words: Iterable[Word], wanted: Word) -> bool:
    return any(same_word(wanted, word) for word in words)


def matches(wanted: Word, reference: Parse, answer: Parse, lexicon: Lexicon) -> list[WordMatch]:
    """The answer's words that can stand for a word of the reference."""
    in_reference = {word.form for word in reference.words} | {word.lemma for word in reference.words}
    new_lemmas = [word.lemma for word in answer.words if word.lemma not in in_reference]
    has_opposite = any(lexicon.opposite(wanted.lemma, lemma) for lemma in new_lemmas)
    word_matches = []
    for word in answer.words:
        match = _match(wanted, word, lexicon)
        if match is None:
            continue
        if match.relation is Relation.SIMILAR:
            if has_opposite:
                continue  # Beside "falls", no loosely related word may stand for "rises".
            if word.form in in_reference or word.lemma in in_reference:
                continue  # A reference that says both "salt" and "sand" tells them apart.
        word_matches.append(match)
    return word_matches


def _match(wanted: Word, found: Word, lexicon: Lexicon) -> WordMatch | None:
    if same_word(wanted, found):
        return WordMatch(wanted, found, Relation.SPELLING if found.respelled else Relation.SAME)
    if not (_has_meaning(wanted) and _has_meaning(found)):
        return None
    if wanted.pos == "NUM" or found.pos == "NUM":  # All numbers are similar, but only equal ones will do.
        if lexicon.same_sense(wanted.lemma, found.lemma):
            return WordMatch(wanted, found, Relation.SYNONYM)
        return None
    similarity = lexicon.similarity(wanted.lemma, found.lemma)
    if similarity < 1:
        return WordMatch(wanted, found, Relation.SIMILAR, similarity) if similarity else None
    derived = lexicon.derived(wanted.lemma, found.lemma)
    return WordMatch(wanted, found, Relation.DERIVATION if derived else Relation.SYNONYM)


def _has_meaning(word: Word) -> bool:
    # A lone letter is a label ("graph B"), whatever WordNet has under it.
    return word.pos in CONTENT_POS and (len(word.form) > 1 or word.pos == "NUM")


def evidence(words: Iterable[Word]) -> tuple[Span, ...]:
    return tuple(sorted({word.span for word in words}))


def closest_together(options: list[list[WordMatch]]) -> list[WordMatch]:
    """One match from each list, chosen to lie near each other."""

    def around(anchor: WordMatch) -> list[WordMatch]:
        return [
            min(choices, key=lambda match: abs(match.found.index - anchor.found.index)) for choices in options
        ]

    def width(chosen: list[WordMatch]) -> int:
        return max(match.found.index for match in chosen) - min(match.found.index for match in chosen)

    anchors = min(options, key=len)[:50]  # Bounds the work on an answer that repeats its words.
    return min((around(anchor) for anchor in anchors), key=width)
