"""What WordNet says about two words: how similar they are, and whether one derives from the other."""

import math
import warnings
from dataclasses import dataclass
from functools import lru_cache

import nltk.data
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


class _EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the seconds that NLTK spends on a table for other languages."""


class Lexicon:
    def __init__(self) -> None:
        folder = wordnet.install()
        nltk.data.path.append(str(folder))  # NLTK reads from these folders only.
        with warnings.catch_warnings(action="ignore"):  # It warns that other languages are absent.
            self.wordnet = _EnglishWordNet(str(folder / "wordnet"), None)
        self.counts = WordNetICCorpusReader(str(folder / "wordnet_ic"), r".*\.dat").ic(wordnet.COUNTS_FILE)
        self._most_information = math.log(self.counts["n"][0])
        self.entry = lru_cache(maxsize=50_000)(self._entry)

    def knows(self, word: str) -> bool:
        return self.wordnet.morphy(word) is not None

    def usual_part(self, word: str) -> str:
        """Where nearly all a word's senses are: noun ("n"), verb ("v") or adjective ("a"). Else empty."""
        uses = {part: len(self.wordnet.synsets(word, part)) for part in "nva"}
        usual = max(uses, key=uses.__getitem__)
        return usual if uses[usual] > 0.7 * sum(uses.values()) else ""

    def resnik(self, first: str, second: str) -> float:
        """The information content of the most specific concept above a sense of each word."""
        ours, theirs = self.entry(first).concepts, self.entry(second).concepts
        return max((ours[concept] for concept in ours.keys() & theirs.keys()), default=0.0)

    def similarity(self, first: str, second: str) -> float:
        """Resnik similarity from 0 to 1, where 1 is for synonyms and forms of one word."""
        if self.opposite(first, second):
            return 0.0  # Opposites share their nearest ancestor, so Resnik rates them highly.
        if self.synonymous(first, second) or self.derived(first, second):
            return 1.0
        return self.resnik(first, second) / self._most_information

    def synonymous(self, first: str, second: str) -> bool:
        ours, theirs = self.entry(first), self.entry(second)
        return bool(ours.senses & theirs.senses or ours.near_senses & theirs.senses)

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
        by_part = [self.wordnet.synsets(word, part) for part in "nvar"]
        senses = [sense for part_senses in by_part for sense in part_senses[:COMMON_SENSES]]
        lemmas = [lemma for sense in senses for lemma in sense.lemmas()]
        own = [lemma for lemma in lemmas if lemma.name().lower() == word]
        return LexiconEntry(
            senses=frozenset(senses),
            near_senses=frozenset(near for sense in senses for near in sense.similar_tos()),
            concepts={
                concept: self._information(concept)
                for part_senses in by_part
                for sense in part_senses
                for concept in _with_ancestors(sense)
            },
            derivations=frozenset(
                form.name().lower()
                for lemma in own
                for form in lemma.derivationally_related_forms() + lemma.pertainyms()
            ),
            antonyms=frozenset(antonym.name().lower() for lemma in lemmas for antonym in lemma.antonyms()),
        )


def _named_qualities(sense: Synset) -> list[Synset]:
    """Resnik needs a hierarchy, so an adjective borrows its noun's: "hardness" for "hard"."""
    forms = [form.synset() for lemma in sense.lemmas() for form in lemma.derivationally_related_forms()]
    return [noun for noun in forms + sense.attributes() if noun.pos() == "n"]


def _with_ancestors(sense: Synset) -> set[Synset]:
    waiting = [sense] if sense.pos() in "nv" else _named_qualities(sense)
    found = set(waiting)
    while waiting:
        concept = waiting.pop()
        above = set(concept.hypernyms() + concept.instance_hypernyms()) - found
        found |= above
        waiting += above
    return found
