"""Telling two terms of another language apart by their English names.

`school_terms.csv`, which is model-written, has common ones. A slash parts the names of one thing. Any other
term is known only if it has a cognate, and since that may be a false friend, less is concluded from it.
"""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from grader.engine.glossary.glossing import Glossary
from grader.engine.recognise.judges.terms.cognates import cognates, near_cognates
from grader.engine.recognise.judges.terms.kinship import Kinship
from grader.engine.recognise.judges.terms.words import ARTICLES, texts_of, words
from grader.engine.text.lexicon import shared_lexicon

LONGEST_NAME = 4  # Words.
MAIN_SENSES = 2
GENERATIONS = 4  # So far up, a broader term may still be given for a narrower one.

_SCHOOL_TERMS = Path(__file__).with_name("school_terms.csv")
_LINKS = ARTICLES | {"of"}
# Among qualities, acts and ideas, two words that differ in English are often one in another language.
_TECHNICAL_SORTS = "animal body event location object phenomenon plant process shape state substance"
_TECHNICAL = {f"noun.{sort}" for sort in _TECHNICAL_SORTS.split()}


class EnglishNames:
    """Phrases are given as their words, once glossed."""

    def __init__(self, language: str, stems: Callable[[str], set[str]]) -> None:
        self._stems = stems
        self._listed: dict[str, set[str]] = defaultdict(set)
        glossary = Glossary(language, "")
        with _SCHOOL_TERMS.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines):
                for name in row[language].split("/"):
                    phrase = texts_of(words(glossary.answer(name).text))
                    self._listed["".join(_without_links(phrase))].add(row["en"])

    def of(self, phrase: Sequence[str]) -> set[str]:
        return self._in_list(phrase) or self._by_spelling(phrase)

    def kinship(self, first: Sequence[str], second: Sequence[str]) -> Kinship:
        first_names = self.of(first)
        second_names = self.of(second)
        if not (first_names and second_names):
            return Kinship.UNKNOWN
        listed = len([phrase for phrase in (first, second) if self._in_list(phrase)])
        return _kinship(first_names, second_names, listed)

    def is_place(self, phrase: Sequence[str]) -> bool:
        return "noun.location" in _sorts(_senses(self.of(phrase)))

    def is_near_a_rival(self, written: str, wanted: str) -> bool:
        """As "miosis" is as near to mitosis as to meiosis."""
        wanted_names = self.of([wanted])
        for noun in near_cognates(written):
            if _kinship({noun}, wanted_names, listed=0) is Kinship.RIVALS:
                return True
        return False

    def _in_list(self, phrase: Sequence[str]) -> set[str]:
        kept = _without_links(phrase)
        if len(kept) > LONGEST_NAME:
            return set()
        if "".join(kept) in self._listed:
            return self._listed["".join(kept)]
        names: set[str] = set()
        for stems in product(*map(self._stems, kept)):
            names.update(self._listed.get("".join(stems), ()))
        return names

    def _by_spelling(self, phrase: Sequence[str]) -> set[str]:
        if len(phrase) != 1:
            return set()
        (word,) = phrase
        if word[0].isalpha() and not word.isalpha():  # A formula is the same in every language.
            return {word} if _senses([word]) else set()
        for stem in sorted(self._stems(word), key=lambda stem: (stem != word, stem)):
            if nouns := cognates(stem):
                return set(nouns)
        return set()


def _without_links(phrase: Sequence[str]) -> list[str]:
    return [word for word in phrase if word not in _LINKS]


def _kinship(first_names: set[str], second_names: set[str], listed: int) -> Kinship:
    """`listed` is how many of the two are among the school terms, whose meaning is certain."""
    first = _senses(first_names)
    second = _senses(second_names)
    if first_names & second_names or (first & second and listed < 2):
        return Kinship.SAME
    if first & _broader(second) or second & _broader(first):
        return Kinship.UNCLEAR
    for one, other in product(first_names, second_names):
        if one in other.split() or other in one.split():  # Water, and water vapor.
            return Kinship.UNCLEAR
    are_technical = _sorts(first) and _sorts(second)
    if listed == 2 or (listed == 1 and are_technical) or _sorts(first) & _sorts(second):
        return Kinship.RIVALS
    return Kinship.UNCLEAR


def _senses(names: Iterable[str]) -> set[Any]:
    return {sense for name in names for sense in _main_senses(name)}


@lru_cache(maxsize=10_000)
def _main_senses(name: str) -> list[Any]:
    return list(shared_lexicon().wordnet.synsets(name.replace(" ", "_"), "n")[:MAIN_SENSES])


def _sorts(senses: set[Any]) -> set[str]:
    return {sense.lexname() for sense in senses} & _TECHNICAL


def _broader(senses: set[Any]) -> set[Any]:
    """With the places that they lie in, since England is often written for Britain."""
    broader = set()
    for sense in senses:
        if sense.lexname() == "noun.location":
            broader.update(sense.part_holonyms())
    generation = senses
    for _ in range(GENERATIONS):
        generation = {parent for sense in generation for parent in sense.hypernyms()}
        broader |= generation
    return broader
