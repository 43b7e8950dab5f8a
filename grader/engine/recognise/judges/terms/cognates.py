"""The English nouns that a word of a neighbouring language may be. Most technical terms are shared."""

import re
from collections import defaultdict
from functools import cache

import jellyfish

from grader.engine.text.lexicon import shared_lexicon

SHORTEST_OUTLINE = 5  # Letters. Shorter words are alike by chance.

# In order, they remove what the seven languages spell differently, and then the ending.
_RESPELLINGS = (
    (r"(?:cion|cao|zione|sione|sion|sao|sie|tie)$", "tion"),
    (r"(?:dade?|teit|taet)$", "ty"),
    ("ph", "f"),
    ("h", ""),
    ("qu|[kz]", "c"),
    ("y", "i"),
    ("[ao]e", "e"),
    ("x", "s"),
    ("[cp]t", "t"),
    ("^es(?=[cfpt])", "s"),
    (r"(.)\1+", r"\1"),
    (r"[aeiou]+(?:(?<=u)m|(?<=[iu])s)?$", ""),
)


def cognates(word: str) -> list[str]:
    """As "cloroplasto" is "chloroplast", and "Zytoplasma" is "cytoplasm"."""
    return _nouns_by_outline().get(_outline(word), [])


def near_cognates(word: str) -> list[str]:
    """Those that it would have but for one slip after its first two letters."""
    outline = _outline(word)
    nouns = []
    for other in _outlines_by_start().get(outline[:2], []):
        if jellyfish.damerau_levenshtein_distance(outline, other) <= 1:
            nouns += _nouns_by_outline()[other]
    return nouns


def _outline(text: str) -> str:
    """Of each line."""
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


@cache
def _nouns_by_outline() -> dict[str, list[str]]:
    nouns = [noun for noun in shared_lexicon().wordnet.all_lemma_names("n") if noun.isalpha()]
    by_outline = defaultdict(list)
    for noun, outline in zip(nouns, _outline("\n".join(nouns)).split("\n"), strict=True):
        if len(outline) >= SHORTEST_OUTLINE:
            by_outline[outline].append(noun)
    return dict(by_outline)


@cache
def _outlines_by_start() -> dict[str, list[str]]:
    by_start = defaultdict(list)
    for outline in _nouns_by_outline():
        by_start[outline[:2]].append(outline)
    return dict(by_start)
