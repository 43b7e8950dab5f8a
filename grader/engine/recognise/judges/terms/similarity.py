"""Whether a written word is the wanted one, a misspelling of it, or another word."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import jellyfish

from grader.engine.recognise.judges.terms.kinship import Kinship
from grader.engine.recognise.judges.terms.word_parts import chemical_family, differ_by_part
from grader.engine.recognise.judges.terms.words import FILLERS, AnswerWord, words

if TYPE_CHECKING:
    from grader.engine.text.lexicon import Lexicon

LONGEST_WORD = 40

_SAME_SOUNDS = (
    ("ph", "f"),
    ("ae", "e"),
    ("oe", "e"),
    ("our", "or"),
    ("z", "s"),
    ("y", "i"),
    ("ck", "c"),
    ("k", "c"),
)


class Similarity(IntEnum):
    DIFFERENT = 0
    DOUBTFUL = 1  # As near to another term.
    PROBABLE = 2  # Badly misspelled, or an unrelated word that sounds the same.
    MISSPELLED = 3
    SAME = 4


class Vocabulary:
    """What the lexicon says about terms. Phrases are given as their words."""

    has_dictionary = True
    fillers: frozenset[str] = frozenset()  # Besides the English ones.

    def __init__(self, lexicon: "Lexicon") -> None:
        self.lexicon = lexicon
        self.similarity = lru_cache(maxsize=50_000)(self._similarity)
        self._senses = lru_cache(maxsize=50_000)(lexicon.wordnet.synsets)

    def senses(self, phrase: Sequence[str]) -> list[Any]:
        return list(self._senses("_".join(phrase))) if phrase else []

    def knows(self, word: str) -> bool:
        return word in FILLERS or word.isdigit() or bool(self._senses(word))

    def is_filler(self, word: AnswerWord) -> bool:
        return word.is_filler or word.text in self.fillers

    def english_name(self, phrase: Sequence[str]) -> str:
        return " ".join(phrase)

    def kinship(self, first: Sequence[str], second: Sequence[str]) -> Kinship:
        """For phrases that have no senses of their own."""
        return Kinship.UNKNOWN

    def is_place(self, phrase: Sequence[str]) -> bool:
        return any(sense.lexname() == "noun.location" for sense in self.senses(phrase))

    def shared_senses(self, first: Sequence[str], second: Sequence[str]) -> list[Any]:
        second_senses = self.senses(second)
        return [sense for sense in self.senses(first) if sense in second_senses]

    def stems(self, word: str) -> set[str]:
        stems = {word}
        if len(word) > 3 and not word.endswith(("ss", "is", "us")):
            stems |= {word.removesuffix("s"), re.sub("(?<=[sxh])es$", "", word), re.sub("ies$", "y", word)}
        if len(word) > 3:
            stems.update(self.lexicon.wordnet._morphy(word, "n"), self.lexicon.wordnet._morphy(word, "v"))
        return stems

    def stems_in(self, text: str) -> set[str]:
        stems: set[str] = set()
        for word in words(text):
            stems |= self.stems(word.text)
        return stems

    def _similarity(self, written: str, wanted: str) -> Similarity:
        if written == wanted:
            return Similarity.SAME
        if max(len(written), len(wanted)) > LONGEST_WORD or not (written.isalpha() and wanted.isalpha()):
            return Similarity.DIFFERENT
        if written in FILLERS or wanted in FILLERS:
            return Similarity.DIFFERENT
        if self.stems(written) & self.stems(wanted):
            return Similarity.SAME
        if self.is_another_term(written, wanted):
            return Similarity.DIFFERENT
        if written in chemical_family(wanted) and self._is_substance(wanted) and not self.knows(written):
            return Similarity.DOUBTFUL
        edits = min(edits_between(written, form) for form in (wanted, wanted + "s", *self.stems(wanted)))
        sounds_alike = _sound(written) == _sound(wanted)
        if self.knows(written):
            return self._of_real_word(written, wanted, edits, sounds_alike)
        allowed = _allowed_edits(wanted, sounds_alike)
        most_edits = allowed + 1 if len(wanted) > 4 else allowed
        if edits > most_edits:
            return Similarity.DIFFERENT
        return self._of_slip(written, wanted, edits, is_far=edits > allowed)

    def similarity_in_phrase(self, written: str, phrase: list[str], index: int) -> Similarity:
        """Where a phrase's other words are right, a slip is only in doubt if it may make another term."""
        wanted = phrase[index]
        alone = self.similarity(written, wanted)
        is_slip = (
            4 <= len(wanted) <= LONGEST_WORD and written.isalpha() and edits_between(written, wanted) == 1
        )
        if alone >= Similarity.MISSPELLED or not is_slip or self.is_another_term(written, wanted):
            return alone
        if written in chemical_family(wanted) or not wanted.isalpha():
            return alone
        for rival in [written, *self.near_words(written, 1)]:
            other = [*phrase[:index], rival, *phrase[index + 1 :]]
            if self.senses(other) and not self.shared_senses(other, phrase):
                return alone
        return max(alone, Similarity.DOUBTFUL) if self.knows(written) else Similarity.MISSPELLED

    def is_spelled_by_ear(self, written: Sequence[str], wanted: Sequence[str]) -> bool:
        """As "fairo" is for "pharaoh". Nearer spellings are for `similarity`, which knows rival terms."""
        heard = _in_one_spelling("".join(written))
        meant = _in_one_spelling("".join(wanted))
        is_one_real_word = len(written) == 1 and self.knows(heard)
        return not is_one_real_word and edits_between(heard, meant) > 2 and _sound(heard) == _sound(meant)

    def is_another_term(self, written: str, wanted: str) -> bool:
        """Whether it is built from the wanted word's stem, even where the lexicon lacks it."""
        written = _in_one_spelling(written)
        wanted = _in_one_spelling(wanted)
        if differ_by_part(written, wanted):
            return True
        family = chemical_family(wanted)
        # Sulfide shows that the stem of sulfate takes these endings. Nothing shows it of "membrane".
        takes_endings = not self.knows(wanted) or any(self.knows(relative) for relative in family)
        return written in family and takes_endings and self._is_substance(wanted)

    def _is_substance(self, word: str) -> bool:
        """A word that the lexicon lacks may be one."""
        senses = self.senses([word])
        return not senses or any(sense.lexname() in ("noun.substance", "adj.pert") for sense in senses)

    def _of_real_word(self, written: str, wanted: str, edits: int, sounds_alike: bool) -> Similarity:
        if edits <= 2 and self.shared_senses([written], [wanted]):
            return Similarity.SAME  # Sulfate and sulphate.
        if edits > 2 or not sounds_alike or len(wanted) < 4:
            return Similarity.DIFFERENT
        if not self.knows(wanted):
            # The lexicon lacks some British spellings, such as "neurone".
            is_variant = _respelled(written).rstrip("e") == _respelled(wanted).rstrip("e")
            return Similarity.SAME if is_variant else Similarity.DOUBTFUL
        if not self._are_related(written, wanted):
            return Similarity.PROBABLE  # "Vain" may be meant for "vein".
        return Similarity.DIFFERENT

    def _of_slip(self, written: str, wanted: str, edits: int, is_far: bool) -> Similarity:
        if _respelled(written) == _respelled(wanted):
            return Similarity.MISSPELLED
        for rival in self.near_words(written, edits + 1):
            is_heard_as_rival = _sound(written) == _sound(rival) != _sound(wanted)
            if edits_between(written, rival) > edits and not is_heard_as_rival:
                continue
            if self.stems(rival) & self.stems(wanted) or self.shared_senses([rival], [wanted]):
                continue
            if not self._are_related(rival, wanted) and not is_far:
                continue
            if edits_between(written, rival) < edits:
                is_clear = is_far or _sound(written) != _sound(wanted)
                return Similarity.DIFFERENT if is_clear else Similarity.DOUBTFUL
            if _sound(written) != _sound(wanted) or _sound(written) == _sound(rival):
                return Similarity.DOUBTFUL
        return Similarity.PROBABLE if is_far else Similarity.MISSPELLED

    def _are_related(self, first: str, second: str) -> bool:
        """Whether a student could offer one for the other: they are the same sort of thing."""
        if not self.knows(second):
            return True
        sorts = {sense.lexname() for sense in self.senses([first])[:3]}
        return any(sense.lexname() in sorts for sense in self.senses([second])[:3])

    def near_words(self, written: str, edits: int) -> list[str]:
        """The real words that start with the same letter and are within so many edits."""
        near = []
        for length in range(len(written) - edits, len(written) + edits + 1):
            for word in self._words_by_shape.get((written[0], length), ()):
                if (
                    jellyfish.levenshtein_distance(written, word) <= edits + 1
                    and edits_between(written, word) <= edits
                ):
                    near.append(word)
        return sorted(near, key=lambda word: edits_between(written, word))

    @cached_property
    def _words_by_shape(self) -> dict[tuple[str, int], list[str]]:
        shapes = defaultdict(list)
        for word in self.lexicon.wordnet.all_lemma_names():
            if word.isalpha():
                shapes[word[0], len(word)].append(word)
        return dict(shapes)


def _in_one_spelling(word: str) -> str:
    return re.sub("es$", "e", word.replace("sulph", "sulf"))


def edits_between(first: str, second: str) -> int:
    return jellyfish.damerau_levenshtein_distance(first, second)


def _sound(word: str) -> str:
    return jellyfish.metaphone(_respelled(word).replace("ch", "c"))


def _respelled(word: str) -> str:
    """Without the differences that make no difference to the sound."""
    for letters, same in _SAME_SOUNDS:
        word = word.replace(letters, same)
    return re.sub(r"(.)\1+", r"\1", word)


def _allowed_edits(wanted: str, sounds_alike: bool) -> int:
    if len(wanted) < 4:
        return 0
    if sounds_alike:
        return max(len(wanted) * 2 // 5, 1)
    if len(wanted) < 7:
        return 1
    return 2 if len(wanted) < 12 else 3
