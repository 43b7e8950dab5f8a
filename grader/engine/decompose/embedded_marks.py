"""Marks in brackets among sentences, however a language spells them: (1), (0,5 P), (je ½ Pkt.)."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from grader.engine.decompose.schemes.marks import amount
from grader.engine.glossary.rules import compiled
from grader.engine.glossary.word_lists import GLOSSED_LANGUAGES, word_lists
from grader.engine.text.spans import Span

_FIGURE = r"1/2|\d?[½¼]|\d{1,2}(?:[.,]\d{1,3})?|\.\d{1,3}"
_MARKS = (
    r"p|pk?te?s?|marks?|points?|punkt\w{0,3}|punct\w?|pont\w{0,2}|po[eä]ng|pistettä|puan|bod\w?"
    r"|б|бал\w{0,3}|分|点|점"
)


@dataclass(frozen=True)
class EmbeddedMark:
    span: Span
    amount: Decimal
    is_named: bool  # It has a word for marks. A figure alone may be something else.
    is_for_each: bool  # Of the items of a list.


def embedded_marks(text: str, language: str) -> list[EmbeddedMark]:
    marks = []
    for match in _pattern(language).finditer(text):
        is_for_each = bool(match["before"] or match["after"])
        is_mathematics = not match["name"] and match.start() > 0 and not text[match.start() - 1].isspace()
        if amount(match["figure"]) and not is_mathematics:
            marks.append(
                EmbeddedMark(match.span(), amount(match["figure"]), bool(match["name"]), is_for_each)
            )
    named = [mark for mark in marks if mark.is_named]
    # Beside named marks, "(0.25)" is one whose name was left out, and "(12)" is a value.
    amounts = {mark.amount for mark in named}
    return [mark for mark in marks if mark.amount in amounts] if named else marks


@cache
def _pattern(language: str) -> re.Pattern[str]:
    name, each = _MARKS, "each"
    if language in GLOSSED_LANGUAGES:
        words = word_lists(language).notation
        name = f"{words['marks']}|{_MARKS}"
        each = f"{words['each']}|{words['each_before']}"
    return compiled(
        rf"[(\[（]\s?(?P<before>(?:{each})(?: [^\W\d]+)? )?\+?(?P<figure>{_FIGURE})"
        rf"\s?(?P<name>(?:{name})\.?)?(?P<after> (?:{each})(?: [^\W\d]+)?)?\s?[)\]）]"
    )
