"""Whether words are plainly another answer than a term, where no dictionary says so."""

from itertools import product

import jellyfish

from grader.engine.recognise.judges.terms.kinship import Kinship
from grader.engine.recognise.judges.terms.matching import Term
from grader.engine.recognise.judges.terms.words import ARTICLES, AnswerWord, texts_of, words

NAMES_ALIKE = 0.65  # Jaro-Winkler similarity. It is low, since a name can be transcribed in many ways.


def is_plainly_another(run: list[AnswerWord], terms: list[Term]) -> bool:
    """`terms` are the wordings of one point."""
    kinships: set[Kinship] = set()
    for term in terms:
        kinships |= _kinships(texts_of(run), term)
    if kinships & {Kinship.SAME, Kinship.UNCLEAR}:
        return False
    if Kinship.RIVALS in kinships:
        return True
    return all(_has_another_number(run, term) for term in terms) or _is_another_person(run, terms)


def _kinships(phrase: list[str], term: Term) -> set[Kinship]:
    """With and without the question's words, as in "enlace iónico"."""
    vocabulary = term.vocabulary
    unasked = [word for word in phrase if not vocabulary.stems(word) & term.asked]
    pairs = product([phrase, unasked], [term.words, *term.short_forms])
    return {vocabulary.kinship(written, wanted) for written, wanted in pairs}


def _has_another_number(run: list[AnswerWord], term: Term) -> bool:
    """As Louis XVI has than Louis XIV."""
    if len(run) != len(term.words) or len(run) < 2:
        return False
    changes = [
        word.text + wanted for word, wanted in zip(run, term.words, strict=True) if word.text != wanted
    ]
    return len(changes) == 1 and changes[0].isdigit()


def _is_another_person(run: list[AnswerWord], terms: list[Term]) -> bool:
    """A name that is like no part of the full name. After an article it may be a byname: "le Roi-Soleil"."""
    is_name = all(word.written.istitle() for word in run) and not run[0].follows_article
    if not is_name or terms[0].vocabulary.is_place(texts_of(run)) or not any(map(_is_one_person, terms)):
        return False
    parts = [part for term in terms for part in term.words if part != "of"]
    for word, part in product(texts_of(run), parts):
        if jellyfish.jaro_winkler_similarity(word, part) >= NAMES_ALIKE:
            return False
    return True


def _is_one_person(term: Term) -> bool:
    """ "Who?" can also be answered by "los Reyes Católicos", who have other names."""
    is_plural = all(word.endswith("s") for word in term.words)
    return term.is_person and not is_plural and words(term.text)[0].text not in ARTICLES
