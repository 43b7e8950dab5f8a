"""Which answers are so nearly the same that a teacher can mark them as one."""

import hashlib
import re
from collections.abc import Callable, Sequence

from grader.engine.text.language import stop_words
from grader.text import tidy

# Signs and numbers are words here, and order counts, so "-5" is not "5" and "A eats B" is not "B eats A".
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|\.\d+|\w+(?:'\w+)*|[^\w\s.,;:!\"\u201c\u201d]")
_PREAMBLE = re.compile(r"^\s*(?:i think(?: that)?\s+)?(?:(?:it'?s |it is )?because\s+(?!of\b))?(?=\w)", re.I)
_CONTRACTIONS = {"cannot": "can not", "can't": "can not", "won't": "will not", "they're": "they are"}
_COMMA_MATTERS = re.compile(r"\b(no|not)\s*[.,;:!]+\s*(?=\w)", re.I)  # "No, gas forms" and "No gas forms".


def duplicate_key(answer: str, respell: Callable[[str], str], is_word: Callable[[str], bool]) -> str:
    """The same for answers that differ only in spelling, punctuation, capitals, "the" or a preamble."""
    text = _COMMA_MATTERS.sub(r"\1 | ", _PREAMBLE.sub("", answer.replace("\u2019", "'")))
    words = []
    for written in _TOKEN.findall(text):
        word = respell(written).lower()
        word = _CONTRACTIONS.get(word) or re.sub("n't$", " not", word)
        # Capitals tell "CO" from "Co" and "Aa" from "AA".
        is_plain = word != written.lower() or len(word) > 4 or is_word(word)
        if word != "the":
            words.append(word if is_plain else written)
    return _digest(" ".join(words or [answer.strip()]))


def literal_key(answer: str, language: str, labels: Sequence[str] = ()) -> str:
    """Outside English, only spacing, the first capital and the punctuation at the ends can differ.

    `labels` keeps apart the answers that an exact judge told apart.
    """
    text = tidy(answer).replace("\u2019", "'").lstrip("¿¡").rstrip(".。 ")
    unexclaimed = text.rstrip("!！.。 ")
    if unexclaimed[-1:].isalpha():  # After a digit it is a factorial.
        text = unexclaimed
    words = text.split()
    if words and len(words[0]) > 1 and words[0].istitle():
        first = words[0].lower()
        if len(first) > 4 or first in stop_words(language):  # "Aa" and "Co" are symbols.
            words[0] = first
    # It never equals an English key, under which an earlier mark may be remembered.
    return _digest("\n".join([" ".join(words or [answer.strip()]), *labels, "literal"]))


def _digest(normalised: str) -> str:
    return hashlib.sha256(normalised.encode(errors="replace")).hexdigest()[:32]
