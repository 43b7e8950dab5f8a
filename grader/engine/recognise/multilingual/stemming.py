"""A text as words with their stems. There is no tree: each word hangs from one word of its sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from nltk.stem.snowball import SnowballStemmer

from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES, word_lists
from grader.engine.languages import LANGUAGE_NAMES
from grader.engine.recognise.judges.phrasing import without_accents
from grader.engine.text.characters import COMBINING, UNSPACED, has_letter_or_digit
from grader.engine.text.language import stop_words
from grader.engine.text.parse import Parse, Parser, Word, plain

LONGEST_SENTENCE = 60  # Words. Some searches of a sentence take time with its square.

_ELIDED = r"[^\W\d_]{1,6}'(?=[^\W\d_])"  # As in "l'eau" and "dell'acqua".
_LETTERS = rf"(?:[^\W{UNSPACED}]|[{COMBINING}])+"
_TOKEN = re.compile(rf"\d+(?:[.,]\d+)+|{_ELIDED}|{_LETTERS}|\S[{COMBINING}]*")
_SENTENCE_ENDS = frozenset(".?!;。？！।؟")


class StemmingParser(Parser):
    def __init__(self, language: str) -> None:
        self._stop_words = {fold(word) for word in stop_words(language)}
        self._denials: set[str] = set()
        self._leading_words: set[str] = set()
        if language in GLOSSED_LANGUAGES:
            grammar = word_lists(language).grammar
            self._denials = set(fold(grammar["denials"]).split())
            self._leading_words = set(fold(grammar["leading_words"]).split())
        name = LANGUAGE_NAMES.get(language, "").lower()
        stem = SnowballStemmer(name).stem if name in SnowballStemmer.languages else str
        self._stem = lru_cache(maxsize=50_000)(stem)

    def parse(self, texts: Sequence[str], respell: Callable[[str], str] = str) -> Iterator[Parse]:
        for text in texts:
            words = []
            for index, token in enumerate(_TOKEN.finditer(plain(text))):
                form = respell(token[0]).lower()
                pos, dep = self._role(fold(form))
                lemma = fold(self._stem(form))
                written = text[token.start() : token.end()]
                words.append(Word(index, written, form, lemma, pos, "", dep, index, token.start()))
            yield Parse(text, _in_sentences(words))

    def _role(self, word: str) -> tuple[str, str]:
        """The nearest of the English parser's parts of speech and relations."""
        if not has_letter_or_digit(word):
            return "PUNCT", "punct"
        if word in self._denials:
            return "PART", "neg"
        if word in self._leading_words:
            return "DET", "det"
        if word[0].isdigit():
            return "NUM", "dep"
        return ("X" if word in self._stop_words else "NOUN"), "dep"


def fold(text: str) -> str:
    return without_accents(text.lower())


def _in_sentences(words: Sequence[Word]) -> tuple[Word, ...]:
    sentences: list[list[Word]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if word.text in _SENTENCE_ENDS or len(sentences[-1]) == LONGEST_SENTENCE:
            sentences.append([])
    joined = []
    for sentence in filter(None, sentences):
        root = next((word for word in sentence if word.dep != "neg"), sentence[0])
        joined += [replace(word, head=root.index) for word in sentence]
    return tuple(joined)
