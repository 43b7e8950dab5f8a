"""What WordNet says about two words: how similar they are, and whether one derives from the other."""

import io
import math
import warnings
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import nltk.data
from nltk.corpus.reader.api import CorpusReader
from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader, WordNetICCorpusReader

from grader.resources import wordnet

# WordNet lists senses by frequency. Words that share only a rare one are similar, but not synonyms.
COMMON_SENSES = 3


@dataclass(frozen=True)
class LexiconEntry:
    senses: frozenset[Synset]  # The common ones.
    near_senses: frozenset[Synset]  # Adjectives have no hierarchy, only these "similar to" links.
    concepts: dict[Synset, float]  # Every sense and ancestor, with its information content.
    derivations: frozenset[str]
    antonyms: frozenset[str]


class _WholeFileReader(CorpusReader):  # type: ignore[misc]
    def open(self, file: str) -> Any:
        """NLTK's own stream is slow to go through line by line. Only the data files are read in places."""
        if file.startswith("data."):
            return super().open(file)
        with super().open(file) as stream:
            return io.StringIO(stream.read())


class _WordCounts(_WholeFileReader, WordNetICCorpusReader):  # type: ignore[misc]
    pass


class _EnglishWordNet(_WholeFileReader, WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the seconds that NLTK spends on a table for other languages."""


class Lexicon:
    def __init__(self) -> None:
        folder = wordnet.install()
        nltk.data.path.append(str(folder))  # NLTK reads from these folders only.
        with warnings.catch_warnings(action="ignore"):  # It warns that other languages are absent.
            self.wordnet = _EnglishWordNet(str(folder / "wordnet"), None)
        self.counts = _WordCounts(str(folder / "wordnet_ic"), r".*\.dat").ic(wordnet.COUNTS_FILE)
        self._most_information = math.log(self.counts["n"][0])
        self.entry = lru_cache(maxsize=50_000)(self._entry)
        self._base_form = lru_cache(maxsize=50_000)(self.wordnet.morphy)

    def knows(self, word: str) -> bool:
        return self._base_form(word) is not None

    def usual_part(self, word: str) -> str:
        """Where nearly all a word's senses are: noun ("n"), verb ("v") or adjective ("a"). Else empty."""
        uses = {part: len(self.wordnet.synsets(word, part)) for part in "nva"}
        usual = max(uses, key=lambda part: uses[part])
        return usual if uses[usual] > 0.7 * sum(uses.values()) else ""

    def resnik(self, first: str, second: str) -> float:
        """The information content of the most specific concept above a sense of each word."""
        information = self.entry(first).concepts
        shared = information.keys() & self.entry(second).concepts.keys()
        return max((information[concept] for concept in shared), default=0.0)

    def similarity(self, first: str, second: str) -> float:
        """Resnik similarity from 0 to 1, where 1 is for synonyms and forms of one word."""
        if self.opposite(first, second):
            return 0.0  # Opposites share their nearest ancestor, so Resnik rates them highly.
        if self.synonymous(first, second) or self.derived(first, second):
            return 1.0
        return self.resnik(first, second) / self._most_information

    def synonymous(self, first: str, second: str) -> bool:
        first_entry = self.entry(first)
        second_entry = self.entry(second)
        return bool(first_entry.senses & second_entry.senses or first_entry.near_senses & second_entry.senses)

    def same_sense(self, first: str, second: str) -> bool:
        return bool(self.entry(first).senses & self.entry(second).senses)

    def derived(self, first: str, second: str) -> bool:
        return second in self.entry(first).derivations or first in self.entry(second).derivations

    def opposite(self, first: str, second: str) -> bool:
        return second in self.entry(first).antonyms or first in self.entry(second).antonyms

    def _information(self, concept: Synset) -> float:
        counts = self.counts[concept.pos()]
        return math.log(counts[0] / (counts[concept.offset()] or 1))  # A few concepts have no count.

    def _entry(self, word: str) -> LexiconEntry:
        common_senses = []
        concepts = {}
        for part in "nvar":  # Nouns, verbs, adjectives and adverbs.
            senses = self.wordnet.synsets(word, part)
            common_senses += senses[:COMMON_SENSES]
            for sense in senses:
                for concept in _with_ancestors(sense):
                    concepts[concept] = self._information(concept)

        near_senses = set()
        derivations: set[str] = set()
        antonyms: set[str] = set()
        for sense in common_senses:
            near_senses.update(sense.similar_tos())
            for lemma in sense.lemmas():
                antonyms.update(antonym.name().lower() for antonym in lemma.antonyms())
                if lemma.name().lower() == word:
                    forms = lemma.derivationally_related_forms() + lemma.pertainyms()
                    derivations.update(form.name().lower() for form in forms)
        return LexiconEntry(
            senses=frozenset(common_senses),
            near_senses=frozenset(near_senses),
            concepts=concepts,
            derivations=frozenset(derivations),
            antonyms=frozenset(antonyms),
        )


@cache
def shared_lexicon() -> Lexicon:
    """Loading takes seconds, so a process keeps one."""
    return Lexicon()


def _named_qualities(sense: Synset) -> list[Synset]:
    """Resnik needs a hierarchy, so an adjective borrows its noun's: "hardness" for "hard"."""
    forms = []
    for lemma in sense.lemmas():
        forms += [form.synset() for form in lemma.derivationally_related_forms()]
    return [noun for noun in forms + sense.attributes() if noun.pos() == "n"]


def _with_ancestors(sense: Synset) -> set[Synset]:
    waiting = [sense] if sense.pos() in "nv" else _named_qualities(sense)
    concepts = set(waiting)
    while waiting:
        concept = waiting.pop()
        above = set(concept.hypernyms() + concept.instance_hypernyms()) - concepts
        concepts |= above
        waiting += above
    return concepts
