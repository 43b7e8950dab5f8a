"""Words that look alike, in a language with no dictionary: a slip, a compound, or another term."""

import re
from collections.abc import Iterable

from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES, word_lists
from grader.engine.recognise.judges.terms.similarity import Similarity
from grader.engine.recognise.judges.terms.without_dictionary import VocabularyWithoutDictionary
from grader.engine.recognise.multilingual.stemming import fold
from grader.engine.text.lexicon import Lexicon

SHORTEST_RESPELLED = 5  # Letters. In shorter words an accent often makes another word: "esta" and "está".
SHORTEST_SHARED_STEM = 5
_WORD = re.compile(rf"[^\W\d_]{{{SHORTEST_RESPELLED},}}")
_NO_SPELLING_RULES: dict[str, list[str]] = {"same_sounds": [], "plurals": [], "families": []}


class StemLexicon(Lexicon):
    """It goes by the letters of two stems alone."""

    def __init__(self, language: str) -> None:
        rules = word_lists(language).spelling if language in GLOSSED_LANGUAGES else _NO_SPELLING_RULES
        self.vocabulary = VocabularyWithoutDictionary(rules)

    def knows(self, word: str) -> bool:
        return True

    def similarity(self, first: str, second: str) -> float:
        if self.derived(first, second):
            return 1.0
        return 0.5 if self.vocabulary.is_another_term(first, second) else 0.0

    def derived(self, first: str, second: str) -> bool:
        """One is part of the other, as in "Foto" and "fotografieren"."""
        shorter, longer = sorted((first, second), key=len)
        is_part = len(shorter) >= SHORTEST_SHARED_STEM and shorter in longer
        return is_part and not self.vocabulary.is_another_term(first, second)

    def opposite(self, first: str, second: str) -> bool:
        return False


class RubricSpeller:
    """Respells as the rubric's word only what lacks its accents, or has a slip that seldom makes a word."""

    def __init__(self, lexicon: StemLexicon, texts: Iterable[str]) -> None:
        self._vocabulary = lexicon.vocabulary
        self._words: set[str] = set(_WORD.findall(" ".join(texts).lower()))
        self._by_letters = {fold(word): word for word in sorted(self._words)}

    def __call__(self, written: str) -> str:
        if written.lower() in self._words or not _WORD.fullmatch(written):
            return written
        letters = fold(written)
        if letters in self._by_letters:
            return self._by_letters[letters]
        for known_letters, known in self._by_letters.items():
            is_near = abs(len(letters) - len(known_letters)) <= 2 and letters[-1] == known_letters[-1]
            if is_near and self._vocabulary.similarity(letters, known_letters) is Similarity.MISSPELLED:
                return known
        return written
