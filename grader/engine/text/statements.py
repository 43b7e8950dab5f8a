"""Readable sentences made from some of a reference's words."""

from collections.abc import Iterable

from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse, Word

# What a word needs beside it to read naturally.
_COMPANIONS = (
    "det",
    "aux",
    "auxpass",
    "neg",
    "prt",
    "compound",
    "amod",
    "nummod",
    "poss",
    "case",
    "nsubj",
    "nsubjpass",
)

_OTHER_STOPS = "。！？।؟۔"  # In Chinese, Japanese, Hindi, Arabic and Urdu.


def derive_statement(facet: ParsedFacet) -> str:
    """The words on the path between the facet's terms, with their companions."""
    reference = facet.reference
    first = facet.terms[0].head
    last = facet.terms[-1].head
    words = [*facet.words, *(reference.path(first, last) or ())]
    for word in words:
        words += [child for child in reference.children(word, *_COMPANIONS) if child not in words]
    return sentence(reference, words)


def sentence(parse: Parse, words: Iterable[Word]) -> str:
    """The words in order, spaced as in the text, with a capital and a full stop."""
    ordered = sorted(set(words), key=lambda word: word.index)
    while len(ordered) > 1 and (ordered[-1].text in ".,;:!-" or ordered[-1].dep == "cc"):
        ordered.pop()
    while len(ordered) > 1 and (
        ordered[0].text in ".,;:!" or ordered[0].dep == "cc" or ordered[0].form == "so"
    ):
        ordered.pop(0)
    text = ""
    for word in ordered:
        spaced = parse.text[word.start - 1 : word.start].isspace() or word.start == 0
        follows_gap = parse.words[word.index - 1] not in ordered and word.pos != "PUNCT"
        if text and (spaced or follows_gap):
            text += " "
        text += word.text
    if ordered[0].text.islower():  # "pH" and "iPhone" keep their case.
        text = text[0].upper() + text[1:]
    return text if text[-1] in _OTHER_STOPS else text.removesuffix(".") + "."


def as_sentence(wording: str) -> str:
    """With a capital and a full stop, as the network saw statements in training. "pH" keeps its case."""
    if wording.split()[0].islower():
        wording = wording[0].upper() + wording[1:]
    return wording if wording[-1] in ".!?" + _OTHER_STOPS else f"{wording}."
