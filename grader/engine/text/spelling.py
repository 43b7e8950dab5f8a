"""Reading a misspelled word as the rubric's word that it was meant to be."""

import re
from collections.abc import Iterable

import jellyfish
from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.languages import ENGLISH
from grader.engine.text.lexicon import Lexicon

_NEGATING_PREFIXES = ("a", "an", "de", "dis", "il", "im", "in", "ir", "non", "un")
_OPPOSITE_PREFIXES = [
    ("hyper", "hypo"),
    ("endo", "exo"),
    ("inter", "intra"),
    ("macro", "micro"),
    ("in", "ex"),
    ("im", "ex"),
]
_OPPOSITE_PREFIXES += [("", prefix) for prefix in _NEGATING_PREFIXES]


class Speller:
    """Respells only words that no dictionary knows, so "hypotonic" never becomes "hypertonic"."""

    def __init__(self, lexicon: Lexicon, texts: Iterable[str], language: str = ENGLISH) -> None:
        self._lexicon = lexicon
        if language != ENGLISH:  # The dictionary knows none of its words, so each would pass for a slip.
            texts = []
        words = {word.lower() for word in re.findall(r"[A-Za-z]{3,}", " ".join(texts))}
        self._sounds = {word: jellyfish.metaphone(word) for word in words}

    def __call__(self, written: str) -> str:
        word = written.lower()
        if len(word) < 3 or not (word.isascii() and word.isalpha()):
            return written
        if word in self._sounds or word in STOP_WORDS or self._lexicon.knows(word):
            return written
        sound = jellyfish.metaphone(word)
        # Fewest edits first, then one that sounds alike, then by the alphabet.
        candidates: list[tuple[int, bool, str]] = []
        for known, known_sound in self._sounds.items():
            edits = jellyfish.damerau_levenshtein_distance(word, known)
            sounds_alike = known_sound == sound
            if edits <= _allowed_edits(known, sounds_alike) and not _opposed(word, known):
                candidates.append((edits, not sounds_alike, known))
        if not candidates:
            return written
        _, _, nearest = min(candidates)
        return nearest


def _opposed(first: str, second: str) -> bool:
    """One stem under two prefixes that turn its sense, as in "anoxic" and "oxic", is no slip."""
    for prefix, opposite in _OPPOSITE_PREFIXES:
        for word, other in ((first, second), (second, first)):
            if word.startswith(prefix) and other == opposite + word.removeprefix(prefix):
                return True
    return False


def _allowed_edits(word: str, sounds_alike: bool) -> int:
    if sounds_alike:
        return len(word) // 2
    return 1 if len(word) < 7 else 2
