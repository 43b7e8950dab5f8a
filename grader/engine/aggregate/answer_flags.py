"""Reasons for review that concern an answer as a whole, which no facet's votes would show."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.reasons import Code, Reason
from grader.engine.results import Verdict
from grader.engine.text.parse import MOST_CHARACTERS_READ


def length_flags(answer: str) -> tuple[Reason, ...]:
    return (Reason(Code.TOO_LONG, most=MOST_CHARACTERS_READ),) if len(answer) > MOST_CHARACTERS_READ else ()


def answer_flags(
    answer: str, reference: str, verdict: Verdict, of_language: tuple[Reason, ...]
) -> tuple[Reason, ...]:
    """For a question in English. One reason is enough."""
    if len(answer) > MOST_CHARACTERS_READ:
        return length_flags(answer)
    letters = sum(character.isalpha() for character in answer)
    if verdict is not Verdict.CORRECT and len(re.findall("[A-Za-z]", answer)) < letters / 2:
        return (Reason(Code.OTHER_SCRIPT),)
    if of_language:
        return of_language
    if verdict is not Verdict.INCORRECT and _is_keyword_list(_words(answer), _words(reference)):
        return (Reason(Code.KEYWORD_LIST),)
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
