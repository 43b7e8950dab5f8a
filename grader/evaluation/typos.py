"""Seeded typing errors, for measuring and training robustness."""

import random
import re
from string import ascii_lowercase

SPELLABLE = re.compile(r"[A-Za-z]{3,}")
WORD = re.compile(r"\w+")


def add_typos(text: str, share: float, chance: random.Random) -> str:
    """Misspell `share` of the words on average. Words under three letters are spared, and others make up."""
    spellable = len(SPELLABLE.findall(text))
    rate = share * len(WORD.findall(text)) / max(spellable, 1)
    return SPELLABLE.sub(lambda word: _misspell(word[0], chance) if chance.random() < rate else word[0], text)


def _misspell(word: str, chance: random.Random) -> str:
    position = chance.randrange(len(word) - 1)
    first = word[position]
    second = word[position + 1]
    # The second letter is dropped, swapped with the first, doubled or replaced.
    slips = [first, second + first, first + second * 2, first + chance.choice(ascii_lowercase)]
    slips = [slip for slip in slips if slip != first + second]
    return word[:position] + chance.choice(slips) + word[position + 2 :]
