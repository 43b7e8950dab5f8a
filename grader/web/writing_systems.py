"""Showing users' text in its own language and direction."""

import re

from django.template.defaultfilters import stringfilter
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from grader.engine.languages import ENGLISH
from grader.engine.text.characters import RIGHT_TO_LEFT

_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_WORD = re.compile(r"[^\W\d_]{2}\S*")
_QUOTATION = re.compile("(?<=“)[^“”]+(?=”)|(?<=„)[^„“]+(?=“)|(?<=«)[^«»]+(?=»)")
_BY_FIRST_LETTER = mark_safe('dir="auto"')


@stringfilter
def written_in(text: str, language: str) -> SafeString:
    """The attributes of the element that holds the text. `language` is its question's, if that is known.

    The language picks a screen reader's voice, and the Chinese or the Japanese shape of a character.
    """
    direction = mark_safe('dir="rtl"') if _runs_right_to_left(text) else _BY_FIRST_LETTER
    if not language or language == ENGLISH:
        return direction
    return format_html('{} lang="{}"', direction, language)


@stringfilter
def quoting(sentence: str) -> SafeString:
    """For a sentence of ours, which a right-to-left quotation must not rearrange."""
    if not _RIGHT_TO_LEFT.search(sentence):
        return conditional_escape(sentence)
    return mark_safe(_QUOTATION.sub(r"<bdi>\g<0></bdi>", conditional_escape(sentence)))


def _runs_right_to_left(text: str) -> bool:
    """By most of its words. A browser goes by the first letter, and an Arabic answer may start with "DNA"."""
    if not _RIGHT_TO_LEFT.search(text):
        return False
    words = _WORD.findall(text)
    return 2 * len([word for word in words if _RIGHT_TO_LEFT.match(word)]) >= len(words)
