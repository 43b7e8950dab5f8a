"""Reasons for review that concern an answer as a whole, which no facet's votes would show."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.results import Verdict
from grader.engine.text.parse import MOST_CHARACTERS_READ

TOO_LONG = f"The answer is longer than {MOST_CHARACTERS_READ:,} characters, and only that much was checked."
OTHER_SCRIPT = "The answer is not written in English letters, so the grader cannot read it."
OTHER_LANGUAGE = "The answer does not seem to be in English, so the grader cannot judge it."
FOREIGN_REFERENCE = "The reference answer does not seem to be in English, so the grader cannot judge by it."
KEYWORD_LIST = "The answer looks like a list of the reference's words in another order, not a statement."


def length_flags(answer: str) -> tuple[str, ...]:
    return (TOO_LONG,) if len(answer) > MOST_CHARACTERS_READ else ()


def answer_flags(answer: str, reference: str, verdict: Verdict, foreign: bool) -> tuple[str, ...]:
    if len(answer) > MOST_CHARACTERS_READ:
        return length_flags(answer)
    letters = sum(character.isalpha() for character in answer)
    if verdict is not Verdict.CORRECT and len(re.findall("[A-Za-z]", answer)) < letters / 2:
        return (OTHER_SCRIPT,)
    if foreign:
        return (OTHER_LANGUAGE,)
    if verdict is not Verdict.INCORRECT and _is_keyword_list(_words(answer), _words(reference)):
        return (KEYWORD_LIST,)
    return ()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _is_keyword_list(answer: list[str], reference: list[str]) -> bool:
    """Mostly the reference's words, in another order, with hardly any grammar between them."""
    borrowed = [word for word in answer if word in reference]
    remaining = iter(reference)  # Each `in` uses it up as far as the match, so order counts.
    in_order = all(word in remaining for word in borrowed)
    added_stop_words = [word for word in answer if word in STOP_WORDS and word not in reference]
    glue = [word for word in answer if word in ("a", "an", "the", "is", "are", "of", "to", "and")]
    return len(borrowed) >= max(3, len(answer) / 2) and not (in_order or added_stop_words or glue)
