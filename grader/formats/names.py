"""Comparing students' names as people type them, and noticing a mistyped identifier."""

import re
import unicodedata

from jellyfish import damerau_levenshtein_distance

_SHORTEST_WORD_WITH_A_TYPO = 4
_SHORTEST_IDENTIFIER_WITH_A_TYPO = 5
_MOST_WORDS = 12
# Unicode does not split these letters into a plain one and an accent. Apostrophes do not end a word.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'‘’ʼʻ`", "")
)


def words(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    if not text.isascii():
        split = unicodedata.normalize("NFKD", text.replace("´", ""))
        text = "".join(
            character for character in split if not unicodedata.category(character).startswith("M")
        )
    return re.findall(r"[^\W_]+", text.casefold().translate(_PLAIN_LETTERS))


def name_words(name: str) -> tuple[str, ...]:
    """The same for "Sample, Zoë" and "zoe sample"."""
    return tuple(sorted(words(name)))[:_MOST_WORDS]


def names_agree(one: str, other: str) -> bool:
    """Whether one person could have given both: each word of the shorter name is in the longer."""
    shorter, longer = sorted((name_words(one), name_words(other)), key=len)
    unused = list(longer)
    # Whole words go first, so that an initial does not use up the surname.
    for word in sorted(shorter, key=lambda word: word not in longer):
        if word in unused:
            unused.remove(word)
            continue
        fitting = [known for known in unused if _words_agree(word, known)]
        if not fitting:
            return False
        unused.remove(fitting[0])
    return True


def _words_agree(one: str, other: str) -> bool:
    if not (one.isalpha() and other.isalpha()):
        return False
    if one.startswith(other) or other.startswith(one):
        return True
    is_long_enough = min(len(one), len(other)) >= _SHORTEST_WORD_WITH_A_TYPO
    return is_long_enough and damerau_levenshtein_distance(one, other) == 1


def is_one_typo_apart(one: str, other: str) -> bool:
    """Two identifiers, as `Student.identifiers` gives them."""
    if abs(len(one) - len(other)) > 1:
        return False
    return damerau_levenshtein_distance(one, other) == 1


def _is_the_same_user(typed: str, known: str) -> bool:
    """Of two addresses, whatever their domains: a dot is left out, or letters or names are exchanged."""
    if re.findall(r"\d", typed) != re.findall(r"\d", known):
        return False
    if "".join(words(typed)) == "".join(words(known)) or name_words(typed) == name_words(known):
        return True
    is_long_enough = len(known) >= _SHORTEST_IDENTIFIER_WITH_A_TYPO or sorted(typed) == sorted(known)
    return is_long_enough and is_one_typo_apart(typed, known)


def looks_mistyped(typed: str, known: str, digits_count: bool) -> bool:
    """Classmates' numbers are often one digit apart, so the caller says whether that is a sign."""
    if typed == known:
        return False
    typed_user, _, typed_domain = typed.partition("@")
    known_user, _, known_domain = known.partition("@")
    if typed_user == known_user and (typed_domain or known_domain):
        return True
    if typed_domain and known_domain and _is_the_same_user(typed_user, known_user):
        return True
    if typed.replace("@", "") == known.replace("@", ""):
        return True
    if typed.isdecimal() and typed.lstrip("0") == known.lstrip("0"):
        return True
    if len(known_user) < _SHORTEST_IDENTIFIER_WITH_A_TYPO or not is_one_typo_apart(typed, known):
        return False
    return digits_count or re.sub(r"\d", "", typed) != re.sub(r"\d", "", known)
