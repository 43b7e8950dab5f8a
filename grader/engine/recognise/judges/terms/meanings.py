"""How other words stand to a term: as a rival, a description, or perhaps another name for it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from grader.engine.reasons import Code
from grader.engine.recognise.judges.terms.matching import Term
from grader.engine.recognise.judges.terms.other_terms import is_plainly_another
from grader.engine.recognise.judges.terms.similarity import Similarity, Vocabulary
from grader.engine.recognise.judges.terms.words import AnswerWord, words

MAIN_SENSES = 3


@lru_cache(maxsize=10_000)
def _parents(sense: Any) -> frozenset[Any]:
    return frozenset(sense.hypernyms() + sense.instance_hypernyms())


@lru_cache(maxsize=10_000)
def _defining_words(sense: Any) -> frozenset[str]:
    """Those of its definition, its names and the names of what it is a kind of."""
    names = list(sense.lemma_names())
    for path in sense.hypernym_paths():
        for ancestor in path[-4:]:
            names += ancestor.lemma_names()
    return frozenset(
        word.text for word in words(" ".join([sense.definition(), *names])) if not word.is_filler
    )


def describes(vocabulary: Vocabulary, word: str, term: Term) -> bool:
    """As "gas" describes oxygen, and "Isaac" describes Newton."""
    if vocabulary.senses([*term.words, word]) or vocabulary.senses([word, *term.words]):
        return False
    return any(vocabulary.stems(word) & _defining_words(sense) for sense in term.senses[:MAIN_SENSES])


def is_kind_of(vocabulary: Vocabulary, phrase: Sequence[str], term: Term) -> bool:
    return any(_parents(sense) & set(term.senses) for sense in vocabulary.senses(phrase)[:MAIN_SENSES])


def is_rival(vocabulary: Vocabulary, run: list[AnswerWord], term: Term) -> bool:
    """Whether it is a real term of the same sort, and so plainly another answer."""
    phrase = [word.text for word in run]
    if _shares_stem(vocabulary, phrase, term):
        return True
    if not vocabulary.has_dictionary:
        return is_plainly_another(run, [term])
    senses = vocabulary.senses(phrase) or vocabulary.senses(phrase[-1:])
    wanted = term.senses or vocabulary.senses(term.words[-1:])
    if not wanted:
        return len(run) == 1 and bool(senses)
    sorts = {sense.lexname() for sense in wanted[:MAIN_SENSES]}
    return any(sense.lexname() in sorts for sense in senses[:MAIN_SENSES])


def _shares_stem(vocabulary: Vocabulary, phrase: list[str], term: Term) -> bool:
    """Whether a word of it is another term on the same stem, as sulfite is to sulfate."""
    return any(vocabulary.is_another_term(word, wanted) for word, wanted in product(phrase, term.words))


def may_modify(vocabulary: Vocabulary, word: AnswerWord, is_before: bool, ends_run: bool) -> bool:
    """Whether the word could be part of a longer name, and is not the verb of a sentence."""
    parts = {sense.pos() for sense in vocabulary.senses([word.text])}
    opens_answer = is_before and word.span[0] == 0 and word.text.endswith("ed")
    if "v" in parts and word.text.endswith(("s", "ed", "ing")) and not opens_answer:
        return False
    if is_before:
        return parts != {"r"} and parts != {"v"}
    return ends_run and (not parts or "n" in parts)


def doubt(vocabulary: Vocabulary, run: list[AnswerWord], terms: list[Term], in_prose: bool) -> Code | None:
    """Why words that are not the term might still earn it."""
    if not vocabulary.has_dictionary and is_plainly_another(run, terms):
        return None
    phrase = [word.text for word in run]
    for term in terms:
        if _abbreviates(phrase, term.words) or _abbreviates(term.words, phrase):
            return Code.MAY_STAND_FOR
        if vocabulary.is_spelled_by_ear(phrase, term.words):
            return Code.SOUNDS_LIKE
        if is_kind_of(vocabulary, phrase, term):
            return Code.IS_A_KIND_OF
        if _is_defined_as(vocabulary, phrase, term):
            return Code.MAY_BE_ANOTHER_NAME_FOR
        if _is_distinctive_part(vocabulary, phrase, term):
            return Code.IS_ONLY_PART_OF
    term = max(terms, key=lambda candidate: bool(candidate.senses))
    if _is_place_within(vocabulary, phrase, term):
        return Code.IS_ONLY_PART_OF
    if in_prose:
        defining = [word for word in phrase if describes(vocabulary, word, term)]
        return Code.MAY_DESCRIBE if len(defining) > 1 else None
    if vocabulary.senses(phrase):
        is_short_form = len(run) == 1 and run[0].written.isupper() and len(phrase[0]) <= 4
        if is_short_form and not term.senses:
            return Code.MAY_STAND_FOR
        if len(run) > 1 and not term.senses and not _shares_head(phrase, term):
            return Code.MAY_BE_ANOTHER_NAME_FOR
        return None
    if _shares_stem(vocabulary, phrase, term):
        return None
    for word in phrase:
        if not vocabulary.knows(word) and not _is_misspelled_rival(vocabulary, word, term):
            return Code.MAY_BE_ANOTHER_NAME_FOR
    if len(run) > 1 and not _shares_head(phrase, term) and not _names_rival(vocabulary, run, term):
        return Code.MAY_DESCRIBE
    return None


def _abbreviates(short: Sequence[str], long: Sequence[str]) -> bool:
    if len(short) != 1 or not 2 <= len(short[0]) <= 5 or len(long) < 2:
        return False
    letters = iter("".join(long))
    return (
        short[0][0] == long[0][0] and short[0] not in long and all(letter in letters for letter in short[0])
    )


def _is_place_within(vocabulary: Vocabulary, phrase: list[str], term: Term) -> bool:
    """England is often written for Britain."""
    for sense in vocabulary.senses(phrase)[:1]:
        if sense.lexname() == "noun.location" and set(sense.part_holonyms()) & set(term.senses):
            return True
    return False


def _is_defined_as(vocabulary: Vocabulary, phrase: list[str], term: Term) -> bool:
    """As table salt is defined as sodium chloride."""
    if len(term.words) < 2:
        return False
    name = " ".join(term.words)
    return any(name in sense.definition().lower() for sense in vocabulary.senses(phrase)[:MAIN_SENSES])


def _is_distinctive_part(vocabulary: Vocabulary, phrase: list[str], term: Term) -> bool:
    """Whether it may be enough, as "Golgi" is for "Golgi apparatus" and "apparatus" is not."""
    if len(term.words) < 2 or term.words[-1].isdigit() or term.is_person:
        return False
    if "of" in term.words or (term.text.istitle() and len(phrase) == 1):
        return any(vocabulary.similarity(phrase[-1], word) >= Similarity.MISSPELLED for word in term.words)
    if vocabulary.similarity(phrase[0], term.words[0]) < Similarity.MISSPELLED:
        return False
    if any(sense.lexname() == "noun.substance" for sense in vocabulary.senses(term.words[:1])[:1]):
        return False  # Carbon is not carbon dioxide.
    return len(phrase) == 1 or not vocabulary.senses(phrase)


def _shares_head(phrase: list[str], term: Term) -> bool:
    """As "right ventricle" does with "left ventricle", and "Henry VII" with "Henry VIII"."""
    return len(term.words) > 1 and len(phrase) == len(term.words) and bool(set(phrase) & set(term.words))


def _names_rival(vocabulary: Vocabulary, run: list[AnswerWord], term: Term) -> bool:
    """Whether a word of it is a sister term, as mitosis is to meiosis."""
    term_parents: set[Any] = set()
    for sense in term.senses[:MAIN_SENSES]:
        term_parents |= _parents(sense)
    for word in run:
        if any(_parents(sense) & term_parents for sense in vocabulary.senses([word.text])[:MAIN_SENSES]):
            return True
    return False


def _is_misspelled_rival(vocabulary: Vocabulary, word: str, term: Term) -> bool:
    if not word.isalpha() or not 5 <= len(word) <= 30:
        return False
    near = vocabulary.near_words(word, 1 if len(word) < 8 else 2)
    if any(vocabulary.shared_senses([rival], term.words) for rival in near[:1]):
        return False
    return any(is_rival(vocabulary, words(rival), term) for rival in near[:3])
