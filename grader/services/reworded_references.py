"""What becomes of a key idea that a teacher wrote, when its reference is reworded."""

import re

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\s*\n\s*")
_WORD_OR_SIGN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s.,;!?]")
_ARTICLES = ("a", "an", "the")


def follow(statement: str, before: str, after: str) -> str | None:
    """The statement as it goes with the new wording. None where only the teacher can say if it still does."""
    old_sentences = _sentences(before)
    new_sentences = _sentences(after)
    old = [_words(sentence) for sentence in old_sentences]
    new = [_words(sentence) for sentence in new_sentences]
    said = _words(statement)
    if not statement or said in new or all(sentence in new for sentence in old):
        return statement
    if said == _words(before):
        return after
    if said in old and len(old) == len(new):
        position = old.index(said)
        if new[position] not in old:
            return new_sentences[position]
    return None


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def _words(text: str) -> list[str]:
    """Without what cannot change its meaning. Capitals can, as in CO and Co, but not a sentence's first."""
    words = _WORD_OR_SIGN.findall(text[:1].lower() + text[1:])
    return [word for word in words if word not in _ARTICLES]
