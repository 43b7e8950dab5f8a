"""A reference's words as the editor offers them to click, and the terms that the clicks make."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from grader.engine.text.characters import COMBINING
from grader.engine.text.spans import Span

_LETTERS = rf"[\w{COMBINING}]+"
_WORD = re.compile(rf"{_LETTERS}(?:['\u2019.,]{_LETTERS})*|[^\w\s.,;:!?'\"()\u2018-\u201d]")

Term = tuple[str, int | None]  # With its offset, if that is known.


class ClickableWord(NamedTuple):
    start: int
    text: str
    after: str  # Up to the next word.
    chosen: bool


def clicked_terms(reference: str, words: list[ClickableWord]) -> list[Term]:
    """Neighbouring words make one phrase, except that a lone phrase is split before its last word."""
    phrases: list[list[ClickableWord]] = []
    follows_a_chosen_word = False
    for word in words:
        if word.chosen and follows_a_chosen_word:
            phrases[-1].append(word)
        elif word.chosen:
            phrases.append([word])
        follows_a_chosen_word = word.chosen
    if len(phrases) == 1:
        *first_words, last_word = phrases[0]
        if first_words and first_words[-1].after.isspace():
            phrases = [first_words, [last_word]]

    terms: list[Term] = []
    for phrase in phrases:
        start = phrase[0].start
        end = phrase[-1].start + len(phrase[-1].text)
        terms.append((reference[start:end], start))
    return terms


def words_of(reference: str, chosen: list[Span]) -> Iterator[ClickableWord]:
    matches = list(_WORD.finditer(reference))
    for match, next_match in zip_longest(matches, matches[1:]):
        next_start = next_match.start() if next_match else len(reference)
        is_chosen = any(start < match.end() and match.start() < end for start, end in chosen)
        yield ClickableWord(match.start(), match[0], reference[match.end() : next_start], is_chosen)
