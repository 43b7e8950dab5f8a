"""Cutting a long answer into overlapping stretches, so that time grows in step with its length."""

import math
from collections.abc import Sequence
from itertools import pairwise

WINDOW = 280  # In word pieces: over 200 words.
LONGEST_SENTENCE = 40


def windows(length: int, sentence_ends: Sequence[int]) -> list[range]:
    """Runs of whole sentences that cover every piece, each repeating the last sentence of the one before."""
    if length <= WINDOW:
        return [range(length)]
    sentences = _sentences(length, sentence_ends)
    stretches = []
    first = 0
    while True:
        last = first
        while last + 1 < len(sentences) and sentences[last + 1].stop - sentences[first].start <= WINDOW:
            last += 1
        stretches.append(range(sentences[first].start, sentences[last].stop))
        if last + 1 == len(sentences):
            return stretches
        first = last


def _sentences(length: int, ends: Sequence[int]) -> list[range]:
    """Text that runs on without a stop is cut into equal parts."""
    sentences = []
    for start, stop in pairwise(sorted({0, *ends, length})):
        parts = math.ceil((stop - start) / LONGEST_SENTENCE)
        cuts = [start + (stop - start) * part // parts for part in range(parts + 1)]
        sentences += [range(*pair) for pair in pairwise(cuts)]
    return sentences
