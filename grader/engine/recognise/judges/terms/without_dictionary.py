"""Comparing the words of a language that the lexicon lacks.

No dictionary says whether a near spelling is another real term. So only the slips that seldom make one count
for sure, and the others go to the teacher.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

from grader.engine.recognise.judges.terms.similarity import (
    LONGEST_WORD,
    Similarity,
    Vocabulary,
    edits_between,
)
from grader.engine.recognise.judges.terms.word_parts import differ_by_part, with_other_endings
from grader.engine.recognise.judges.terms.words import FILLERS

SHORTEST_WITH_SLIP = 5  # Letters.
SHORTEST_WITH_SURE_SLIP = 8
SHORTEST_WITH_TWO_SLIPS = 10
EDGE = 2  # Letters. Terms differ at their ends: "asexual", "etanol".

_ENGLISH_PREFIXES = (("hiper", "hyper"), ("hipo", "hypo"), ("iper", "hyper"), ("ipo", "hypo"))


class VocabularyWithoutDictionary(Vocabulary):
    has_dictionary = False

    def __init__(self, spelling: Mapping[str, list[str]]) -> None:
        """Each of the `same_sounds` and `plurals` is two spellings, with a space between them."""
        self._same_sounds = [pair.split(" ") for pair in spelling["same_sounds"]]
        self._plurals = [pair.split(" ") for pair in spelling["plurals"]]
        self._families = [endings.split() for endings in spelling["families"]]
        self.similarity = lru_cache(maxsize=50_000)(self._similarity)

    def senses(self, phrase: Sequence[str]) -> list[Any]:
        return []

    def knows(self, word: str) -> bool:
        return word in FILLERS or word.isdigit()

    def near_words(self, written: str, edits: int) -> list[str]:
        return []

    def stems(self, word: str) -> set[str]:
        stems = {word}
        for singular, plural in self._plurals:
            stem = word.removesuffix(plural) + singular
            is_long_enough = len(word) - len(plural) > 3 or (len(stem) >= 3 and plural.endswith("s"))
            if word.endswith(plural) and is_long_enough:
                stems.add(stem)
        return stems

    def is_another_term(self, written: str, wanted: str) -> bool:
        for first, second in product(self.stems(written), self.stems(wanted)):
            if differ_by_part(_with_english_prefix(first), _with_english_prefix(second)):
                return True
            if any(first in with_other_endings(second, endings) for endings in self._families):
                return True
        return False

    def is_spelled_by_ear(self, written: Sequence[str], wanted: Sequence[str]) -> bool:
        return False

    def similarity_in_phrase(self, written: str, phrase: list[str], index: int) -> Similarity:
        return self.similarity(written, phrase[index])

    def _similarity(self, written: str, wanted: str) -> Similarity:
        if written == wanted:
            return Similarity.SAME
        if max(len(written), len(wanted)) > LONGEST_WORD or not (written.isalpha() and wanted.isalpha()):
            return Similarity.DIFFERENT
        if written in FILLERS or wanted in FILLERS or self.is_another_term(written, wanted):
            return Similarity.DIFFERENT
        if wanted in self.stems(written) or written in self.stems(wanted):
            return Similarity.SAME
        return max(self._of_spelling(stem, wanted) for stem in self.stems(written))

    def _of_spelling(self, written: str, wanted: str) -> Similarity:
        if len(wanted) < SHORTEST_WITH_SLIP - 1:
            return Similarity.DIFFERENT
        heard = self._as_heard(written)
        meant = self._as_heard(wanted)
        if heard == meant:  # A short word may sound like another: "vaca" and "baca".
            return Similarity.MISSPELLED if len(wanted) > SHORTEST_WITH_SLIP else Similarity.PROBABLE
        edits = min(edits_between(heard, meant), edits_between(written, wanted))
        if edits == 1 and len(wanted) >= SHORTEST_WITH_SURE_SLIP and _is_slip_within(written, wanted):
            return Similarity.MISSPELLED
        if edits == 1 and len(wanted) >= SHORTEST_WITH_SLIP:
            may_be_another = _is_replaced(written, wanted) and len(wanted) < SHORTEST_WITH_SURE_SLIP
            return Similarity.DOUBTFUL if may_be_another else Similarity.PROBABLE
        if edits == 2 and len(wanted) >= SHORTEST_WITH_TWO_SLIPS:
            return Similarity.PROBABLE
        return (
            Similarity.DOUBTFUL if edits <= 2 and len(wanted) > SHORTEST_WITH_SLIP else Similarity.DIFFERENT
        )

    def _as_heard(self, word: str) -> str:
        for letters, same in self._same_sounds:
            word = word.replace(letters, same)
        return "".join(letter for earlier, letter in pairwise(f" {word}") if letter != earlier)


def _is_slip_within(written: str, wanted: str) -> bool:
    """A letter is dropped, added or swapped with the next. One put for another makes "nucleósido"."""
    has_same_ends = written[:EDGE] == wanted[:EDGE] and written[-EDGE:] == wanted[-EDGE:]
    return has_same_ends and not _is_replaced(written, wanted)


def _is_replaced(written: str, wanted: str) -> bool:
    return len(written) == len(wanted) and sorted(written) != sorted(wanted)


def _with_english_prefix(word: str) -> str:
    for prefix, english in _ENGLISH_PREFIXES:
        if word.startswith(prefix):
            return english + word.removeprefix(prefix)
    return word
