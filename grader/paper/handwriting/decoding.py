"""From the model's tokens to text as a person would type it."""

import json
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from tokenizers.decoders import ByteLevel

MOST_TOKENS = 48  # A piece of a line is about ten words.
LOOP_REPEATS = 5  # Fewer could be what was written, as in 1 000 000 000 000.
LONGEST_LOOP = 8
SPECIAL_TOKENS = ("<s>", "</s>", "<pad>", "<unk>", "<mask>")


class TokenSpelling:
    def __init__(self, vocabulary_file: Path) -> None:
        numbers = json.loads(vocabulary_file.read_text(encoding="utf-8"))
        self._pieces = {number: piece for piece, number in numbers.items() if piece not in SPECIAL_TOKENS}

    def text(self, tokens: Iterable[int]) -> str:
        pieces = [self._pieces[token] for token in tokens if token in self._pieces]
        return str(ByteLevel().decode(pieces))


def until_stuck(tokens: Iterable[int]) -> list[int]:
    """The tokens up to the cap, or to the end of a loop's first turn. A scribble can set off either."""
    taken: list[int] = []
    for token in islice(tokens, MOST_TOKENS):
        taken.append(token)
        for length in range(1, LONGEST_LOOP + 1):
            if taken[-length * LOOP_REPEATS :] == taken[-length:] * LOOP_REPEATS:
                return taken[: -length * (LOOP_REPEATS - 1)]
    return taken


def tidy(text: str) -> str:
    """The model learned from transcripts that set every punctuation mark apart, like this ."""
    text = " ".join(text.split())
    text = re.sub(r"(?<=\d) \. (?=\d)", ".", text)
    text = re.sub(r" ([.,;:!?%)\]])(?!\d)", r"\1", text)
    text = re.sub(r"([(\[]) ", r"\1", text)
    text = re.sub(r" ('(?:s|t|d|m|ll|re|ve)|n't)\b", r"\1", text)
    return re.sub(r'" ([^"]*?) ?"', r'"\1"', text)
