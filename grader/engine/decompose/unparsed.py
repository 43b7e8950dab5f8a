"""Statements and their alternatives in a language that the parser cannot read.

They go by punctuation, and by the conjunctions that glossing has put into English.
"""

import re
from itertools import pairwise

from grader.engine.decompose.paragraphs import SPARE_POINTS, Statement
from grader.engine.decompose.schemes.vocabulary import own_words
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.spans import Span

FEWEST_WORDS = 2  # Of the subject, in each half of a sentence.

# A full stop after a figure or a lone letter is an ordinal's or an abbreviation's: "der 2. Weltkrieg".
_FULL_STOP = r"(?<!\betc)(?<!\b\w)(?<!\b\d\d)[.!?]\)?(?=\s)|[。！？]"
_SENTENCE = re.compile(rf"\S.*?(?:{_FULL_STOP}|(?=\n\s*\n)|:(?= *\n)|\Z)", re.S)
_EXAMPLE = re.compile(r"e\.g\.", re.I)
# The surest place first.
_JOINTS = (
    r"; |, (?:and|but|so|while|because|so that) ",
    r",? (?:because|so that|so|but|and then|while) |, (?=which )",
    r",? and ",
    r", |: ",
)


def split_unparsed(text: str, marks: int) -> list[Statement]:
    """About as many as there are marks. Each is a stretch of the text."""
    sentences = _sentences(text)
    parts = [[span] for span in sentences]
    while len(parts) > marks + SPARE_POINTS:
        lengths = [second[-1][1] - first[0][0] for first, second in pairwise(parts)]
        position = lengths.index(min(lengths))
        parts[position] += parts.pop(position + 1)
    while len(parts) < marks and (finer := _split_one(text, sentences)):
        sentences = finer
        parts = [[span] for span in sentences]

    statements = []
    for spans in parts:
        wordings = [" ".join(text[start:end].split()) for start, end in spans]
        statements.append(Statement(tuple(dict.fromkeys(wordings)), (spans[0][0], spans[-1][1])))
    return statements


def _sentences(text: str) -> list[Span]:
    sentences: list[Span] = []
    for match in _SENTENCE.finditer(text):
        is_aside = match[0].endswith(":") or (sentences and _EXAMPLE.match(match[0]))
        if has_letter_or_digit(match[0]) and not is_aside:
            sentences.append(match.span())
    return sentences or [(0, len(text))]


def _split_one(text: str, spans: list[Span]) -> list[Span]:
    """With the longest that has a joint cut at the one nearest its middle. Empty if none has."""
    for joint in _JOINTS:
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            cuts = list(re.compile(joint).finditer(text, start, end))
            for cut in sorted(cuts, key=lambda cut: abs(2 * cut.start() - start - end)):
                halves = [(start, cut.start()), (cut.end(), end)]
                if all(len(own_words(text[left:right])) >= FEWEST_WORDS for left, right in halves):
                    return sorted([span for span in spans if span != (start, end)] + halves)
    return []
