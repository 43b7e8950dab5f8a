"""The words of a language that has a glossary: its fillers, and the terms whose English names are known."""

from collections.abc import Sequence

from grader.engine.glossary.word_lists import word_lists
from grader.engine.recognise.judges.terms.english_names import EnglishNames
from grader.engine.recognise.judges.terms.kinship import Kinship
from grader.engine.recognise.judges.terms.similarity import Similarity, edits_between
from grader.engine.recognise.judges.terms.without_dictionary import (
    EDGE,
    SHORTEST_WITH_SURE_SLIP,
    VocabularyWithoutDictionary,
)
from grader.engine.recognise.judges.terms.words import texts_of, words

SHORTEST_SHARED_ROOT = 6  # Letters.
LONGEST_SUFFIX = 5


class GlossedVocabulary(VocabularyWithoutDictionary):
    def __init__(self, language: str) -> None:
        spelling = word_lists(language).spelling
        super().__init__(spelling)
        self.fillers = _plain_words(spelling["fillers"])
        self.qualifiers = _plain_words(spelling["qualifiers"])
        self.words_of_knowing = _plain_words(spelling["knowing"])
        self._elided = spelling["elided"]
        self._names = EnglishNames(language, self.stems)

    def kinship(self, first: Sequence[str], second: Sequence[str]) -> Kinship:
        return self._names.kinship(first, second)

    def is_place(self, phrase: Sequence[str]) -> bool:
        return self._names.is_place(phrase)

    def english_name(self, phrase: Sequence[str]) -> str:
        return min(self._names.of(phrase), key=lambda name: (not name.islower(), name), default="")

    def _similarity(self, written: str, wanted: str) -> Similarity:
        if wanted[0] in "aeiouh" and any(written == article + wanted for article in self._elided):
            return Similarity.MISSPELLED
        by_letters = super()._similarity(written, wanted)
        if by_letters is Similarity.SAME or not (written.isalpha() and wanted.isalpha()):
            return by_letters
        if by_letters is Similarity.DIFFERENT:
            if self.is_another_term(written, wanted) or not _share_a_root(written, wanted):
                return by_letters
            by_letters = Similarity.PROBABLE
        kinship = self.kinship([written], [wanted])
        if kinship is Kinship.RIVALS:
            # A slip of one letter can spell a rare term by chance.
            is_one_slip = edits_between(written, wanted) == 1
            return Similarity.DOUBTFUL if is_one_slip else Similarity.DIFFERENT
        if kinship is Kinship.UNCLEAR:
            return min(by_letters, Similarity.PROBABLE)
        if by_letters is Similarity.PROBABLE and self._is_ordinary_slip(written, wanted):
            return Similarity.MISSPELLED
        return by_letters

    def _is_ordinary_slip(self, written: str, wanted: str) -> bool:
        """One in a long word, which leaves it near no other term. Terms often differ in how they start."""
        if len(wanted) < SHORTEST_WITH_SURE_SLIP:
            return False
        heard = self._as_heard(written)
        meant = self._as_heard(wanted)
        edits = edits_between(written, wanted)
        is_one_slip = edits == 1 or (edits == 2 and edits_between(heard, meant) == 1)
        is_slip = is_one_slip and heard[:EDGE] == meant[:EDGE]
        return is_slip and not self._names.is_near_a_rival(written, wanted)


def _plain_words(lines: list[str]) -> frozenset[str]:
    return frozenset(texts_of(words(" ".join(lines))))


def _share_a_root(first: str, second: str) -> bool:
    """As "evapora" and "evaporación" do."""
    shorter, longer = sorted((first, second), key=len)
    root = shorter if longer.startswith(shorter) else shorter[:-1]
    is_shared = len(root) >= SHORTEST_SHARED_ROOT and longer.startswith(root)
    return is_shared and len(longer) - len(root) <= LONGEST_SUFFIX
