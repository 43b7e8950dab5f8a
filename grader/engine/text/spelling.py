"""Reading a misspelled word as the rubric's word that it was meant to be."""

import re
from collections.abc import Iterable

import jellyfish
from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.text.lexicon import Lexicon

_OPPOSITE_PREFIXES = (
    *(("", prefix) for prefix in ("a", "an", "de", "dis", "il", "im", "in", "ir", "non", "un")),
    *(("hyper", "hypo"), ("endo", "exo"), ("inter", "intra"), ("macro", "micro"), ("in", "ex"), ("im", "ex")),
)


class Speller:
    """Respells only words that no dictionary knows, so "hypotonic" never becomes "hypertonic"."""

    def __init__(self, lexicon: Lexicon, texts: Iterable[str]) -> None:
        self._lexicon = lexicon
        words = sorted({word.lower() for text in texts for word in re.findall(r"[A-Za-z]{3,}", text)})
        self._sounds = {word: jellyfish.metaphone(word) for word in words}

    def __call__(self, written: str) -> str:
        word = written.lower()
        if len(word) < 3 or not (word.isascii() and word.isalpha()):
            return written
        if word in self._sounds or word in STOP_WORDS or self._lexicon.knows(word):
            return written
        sound = jellyfish.metaphone(word)
        near = [
            (edits, known_sound != sound, known)
            for known, known_sound in self._sounds.items()
            if (edits := jellyfish.damerau_levenshtein_distance(word, known))
            <= _allowed_edits(known, sounds_alike=known_sound == sound)
            and not _opposed(word, known)
        ]
        return min(near)[2] if near else written


def _opposed(first: str, second: str) -> bool:
    """One stem under two prefixes that turn its sense, as in "anoxic" and "oxic", is no slip."""
    return any(
        first.startswith(one) and second.startswith(other) and first[len(one) :] == second[len(other) :]
        for pair in _OPPOSITE_PREFIXES
        for one, other in (pair, pair[::-1])
    )


def _allowed_edits(word: str, sounds_alike: bool) -> int:
    if sounds_alike:
        return len(word) // 2
    return 1 if len(word) < 7 else 2
