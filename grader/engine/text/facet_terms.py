"""A facet's terms as words of the parsed reference, and how an answer's word can stand for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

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
        words = {word for term in terms for word in term.words}
        given = {word for word in words if any(same_word(word, asked) for asked in question.words)}
        adds_meaning = any(word.pos in CONTENT_POS for word in words - given)
        return cls(facet, reference, terms, frozenset(given if adds_meaning else ()), statement=reference)

    @property
    def words(self) -> list[Word]:
        return [word for term in self.terms for word in term.words]


def _term(reference: Parse, span: Span) -> FacetTerm:
    covered = reference.within(span)
    words = [word for word in covered if not _is_filler(word)] or covered
    return FacetTerm(min(words, key=lambda word: (len(reference.lineage(word)), -word.index)), tuple(words))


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

    def describe(self) -> str:
        found, wanted = f"“{self.found.text}”", f"“{self.wanted.text}”"
        return {
            Relation.SAME: f"{found} is in the answer.",
            Relation.SPELLING: f"{found} is read as a misspelling of {wanted}.",
            Relation.DERIVATION: f"{found} is a form of {wanted}.",
            Relation.SYNONYM: f"{found} can mean {wanted}.",
            Relation.SIMILAR: f"{found} is related in meaning to {wanted}.",
        }[self.relation]


def same_word(first: Word, second: Word) -> bool:
    return not {first.form, first.lemma}.isdisjoint((second.form, second.lemma))


def matches(wanted: Word, reference: Parse, answer: Parse, lexicon: Lexicon) -> list[WordMatch]:
    found = [match for word in answer.words if (match := _match(wanted, word, lexicon))]
    # A reference that says both "salt" and "sand" tells them apart, however similar they are.
    taken = {spelling for word in reference.words for spelling in (word.form, word.lemma)}
    # And beside "falls", no loosely related word may stand for "rises".
    if any(lexicon.opposite(wanted.lemma, word.lemma) for word in answer.words if word.lemma not in taken):
        return [match for match in found if match.relation is not Relation.SIMILAR]
    return [
        match
        for match in found
        if match.relation is not Relation.SIMILAR or taken.isdisjoint((match.found.form, match.found.lemma))
    ]


def _match(wanted: Word, found: Word, lexicon: Lexicon) -> WordMatch | None:
    if same_word(wanted, found):
        return WordMatch(wanted, found, Relation.SPELLING if found.respelled else Relation.SAME)
    if not (_has_meaning(wanted) and _has_meaning(found)):
        return None
    if wanted.pos == "NUM" or found.pos == "NUM":  # All numbers are similar, but only equal ones will do.
        return (
            WordMatch(wanted, found, Relation.SYNONYM)
            if lexicon.same_sense(wanted.lemma, found.lemma)
            else None
        )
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
    return min(map(around, anchors), key=width)
