"""The answer as the model reads it: spelling mended, and numbers written as the rubric writes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from tokenizers import Tokenizer

from grader.engine.text.lexicon import Lexicon
from grader.engine.text.numbers import numbers
from grader.engine.text.parse import Parse, Word
from grader.engine.text.spans import Span

# The tokenizer lists its pieces by frequency. Beyond this rank, many are themselves misspellings.
COMMON_WORDS = 30_000
_UNREADABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class NormalisedText:
    text: str
    spans: tuple[Span, ...]  # Where each word of the parse now stands.


class Normaliser:
    """Edits the answers to one question. `rubric` is its text, references and statements."""

    def __init__(self, lexicon: Lexicon, tokenizer: Tokenizer, rubric: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._tokenizer = tokenizer
        self._rubric_words: set[str] = set()
        self._rubric_numbers = {}
        for text in rubric:
            self._rubric_words.update(re.findall("[a-z]+", text.lower()))
            for number in numbers(text):
                self._rubric_numbers[number.value] = number.text

    def __call__(self, answer: Parse) -> NormalisedText:
        shouting = _is_shouting(answer)
        words = [self._spelling(word, shouting) for word in answer.words]
        spelled = _join(answer, words)
        starting_at = {start: position for position, (start, _) in enumerate(spelled.spans)}
        ending_at = {end: position for position, (_, end) in enumerate(spelled.spans)}
        for number in numbers(spelled.text):
            start, end = number.span
            is_whole_words = start in starting_at and end in ending_at
            is_pronoun = number.text.lower() == "one" and len(words) > 3
            if number.value in self._rubric_numbers and is_whole_words and not is_pronoun:
                first = starting_at[start]
                for position in range(first + 1, ending_at[end] + 1):
                    words[position] = ""
                words[first] = self._rubric_numbers[number.value]
        return _join(answer, words)

    def _spelling(self, word: Word, shouting: bool) -> str:
        """The parser has already respelled the rubric's own words. This mends the rest."""
        written = _as_parsed(word, shouting)
        could_be_name = word.index > 0 and not written.islower()
        if word.respelled or could_be_name:
            return written
        if not re.fullmatch("[a-z]{3,20}", word.form) or self._is_word(word.form):
            return written
        common = [near for near in _one_edit_from(word.form) if self._rank(near) < COMMON_WORDS]
        return min(common, key=self._rank, default=written)

    def _is_word(self, word: str) -> bool:
        is_common = min(self._rank(word), self._rank(word.capitalize())) < COMMON_WORDS
        return is_common or word in self._rubric_words or self._lexicon.knows(word)

    def _rank(self, word: str) -> int:
        return self._tokenizer.token_to_id("\u2581" + word) or COMMON_WORDS


def as_respelled(answer: Parse) -> NormalisedText:
    """With only the rubric's own words mended, for a language with no dictionary."""
    shouting = _is_shouting(answer)
    return _join(answer, [_as_parsed(word, shouting) for word in answer.words])


def _is_shouting(answer: Parse) -> bool:
    return answer.text.isupper() and len(answer.words) > 3


def _as_parsed(word: Word, shouting: bool) -> str:
    if word.respelled:
        return word.form
    return readable(word.text.lower() if shouting else word.text).replace("\u2019", "'")


def readable(text: str) -> str:
    """The tokenizer refuses half of a surrogate pair."""
    return _UNREADABLE.sub(" ", text)


def _join(answer: Parse, words: Sequence[str]) -> NormalisedText:
    """Spaced as the answer is. An emptied word takes the place of the word before it."""
    text = ""
    spans: list[Span] = []
    for original, word in zip(answer.words, words, strict=True):
        if not word:
            spans.append(spans[-1])
            continue
        if spans and original.start > answer.words[original.index - 1].span[1]:
            text += " "
        spans.append((len(text), len(text) + len(word)))
        text += word
    return NormalisedText(text, tuple(spans))


def _one_edit_from(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        before = word[:at]
        after = word[at:]
        yield before + after[1:2] + after[:1] + after[2:]
        if len(word) > 3:
            yield before + after[1:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]
