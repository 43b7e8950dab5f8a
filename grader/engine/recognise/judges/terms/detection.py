"""Whether a marking point's wording is a term, or a list of them."""

import re
from itertools import pairwise

from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.phrasing import asks
from grader.engine.recognise.judges.terms.items import items_of
from grader.engine.recognise.judges.terms.words import FILLERS, without_articles, words
from grader.engine.rubric import Kind

LONGEST_TERM = 4  # Words, not counting articles.
LONGEST_NAME = 6

_CLAUSE_WORDS = {"more", "less", "fewer", "higher", "lower", "faster", "slower", "increases", "decreases"}
_DIRECTION = re.compile(r"(?:positive|negative)(?: \(?(?:correlation|skew)\)?)?\.?", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"\b[a-z]{3,}[.!] [A-Z]\w* \w")  # Not as in "St. Paul" or "E. coli".
_NEVER_FIRST = {"any", "same", "different", "using", "called", "containing", "including", "making"}
_LINKS = {"of", "and", "a", "i", "type"}


def term_kind(text: str, question: str) -> Kind | None:
    if _DIRECTION.fullmatch(text) and asks(question, r"\bcorrelation\b|\bskew"):
        return Kind.TERM  # It has a name, even where the question says "describe".
    if not question_cues.asks_for_name(question):
        return None
    items = items_of(text)
    if len(items) > 1 and all(is_term(item) for item in items):
        # "Romeo and Juliet" is one name, unless two are asked for.
        may_be_one_name = len(items) == 2 and "," not in text and text.replace(" and ", " ").istitle()
        if not may_be_one_name or asks(question, r"\b(?:two|both|2|which \w+s)\b"):
            return Kind.LIST
    return Kind.TERM if is_term(text) else None


def is_term(text: str) -> bool:
    """Whether it is a short noun phrase, and not a clause."""
    written = without_articles(words(re.sub(r"\([^()]*\)", "", text)))
    is_notation = re.search(r"[,;:=^]|\b\w\(|^\d\w*[. ]\d", text)  # As O(n) and 1s2 2s2 are.
    if not written or is_notation or written[0].text in _NEVER_FIRST:
        return False
    if _SENTENCE_BREAK.search(text):
        return False
    if len(written) == 1:
        return written[0].text not in _CLAUSE_WORDS
    capitals = sum(word.written[0].isupper() for word in written)
    if capitals > 1 and written[-1].written[0].isupper():
        return len(written) <= LONGEST_NAME
    for word in written:
        if word.text in _CLAUSE_WORDS or (word.text in FILLERS and word.text not in _LINKS):
            return False
    # A word that ends in s before the last is likely a verb: "absorbs light", "enzyme breaks starch".
    for word, following in pairwise(written):
        if re.fullmatch(r"\w+(?:[^siu]s|[^e]ed)", word.written.lower()) and following.text != "of":
            return word is written[0] and word.text.endswith("ed")
    return len(written) <= LONGEST_TERM
