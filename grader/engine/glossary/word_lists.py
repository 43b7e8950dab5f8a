"""Each language's file of words. Most entries are regular expressions, keyed by their English.

In them, capitals do not count, and an accent may be left out unless its letter stands in square brackets.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "languages"
GLOSSED_LANGUAGES = frozenset(path.stem for path in _FOLDER.glob("*.toml"))


@dataclass(frozen=True, eq=False)
class WordLists:
    common: str  # Frequent words that English lacks.
    notation: dict[str, str]  # The words for the shapes in `notation`.
    scheme: dict[str, str]  # A marker's other words.
    clauses: dict[str, str]  # The small words that sentences are cut at. See `small_words`.
    question: dict[str, str]  # What a question asks for.
    values: dict[str, str]  # The words for the shapes in `values`.
    months: list[str]
    units: dict[str, str]
    prefixes: dict[str, str]  # Of units.
    words: dict[str, str]  # Small words, in any text.
    before_a_word: dict[str, str]  # Those that are something else alone, as "La" and "Au" are elements.
    grammar: dict[str, str]  # Plain words: those that deny, and those that only lead on to others.
    numerals: dict[str, str]  # Plain words, in order of value. See `numerals`.
    spelling: dict[str, list[str]]  # See `terms.without_dictionary`.
    remarks: dict[str, str] = field(
        default_factory=dict
    )  # A marker's words that count only as a whole clause.
    targets: dict[str, str] = field(default_factory=dict)  # The marks that guidance is about, at its end.


@cache
def word_lists(language: str) -> WordLists:
    return WordLists(**tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8")))
