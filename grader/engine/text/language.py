"""Recognising the language of a question, and noticing an answer that is in another.

py3langid knows languages by their letters, and takes a few names, symbols or misspellings for any of them.
So it is asked only about text that an English dictionary does not account for, and is believed only where it
puts another language far ahead. Its model takes 100 MB, and is loaded when it is first asked.
"""

import math
import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.util import get_lang_class

from grader.engine.languages import BETTER_KNOWN, ENGLISH, LANGUAGE_NAMES
from grader.engine.rubric import Question
from grader.engine.text.characters import COMBINING
from grader.engine.text.lexicon import shared_lexicon
from grader.text import tidy

# In log-odds, over the expected language. Chosen on training answers, and on short model-written ones.
LEAD_OVER_ENGLISH = 4.0
LEAD_OVER_ANOTHER = 6.0  # Neighbours such as Spanish and Portuguese share many words.
SURE_LEAD = 7.0
SHORTEST_SENTENCE = 4  # Words that are not English.
SURELY_NOT_ENGLISH = 5  # Words. With no English one among them, and an accent, the library is not needed.
MOST_CHARACTERS = 2_000

# A few words of Portuguese could as well be Galician, and of Dutch, Afrikaans. The commoner is likelier.
_COMMON_LEAD = 2.0
_WORD = re.compile(rf"(?<![\w\\])(?:[^\W\d_][{COMBINING}]*)+(?:'[^\W\d_]+)?(?![\w{COMBINING}])")
_OTHER_SCRIPT = re.compile(
    "[\u0370-\u03ff]{4}|[\u0400-\u1dff\u2e80-\ud7ff\uf900-\ufaff\U00020000-\U000323af]"
)
_QUOTED = re.compile('“[^”]*”|"[^"]*"|«[^»]*»')
_ENGLISH_ENDING = re.compile("n't$|'(?:s|d|m|t|ll|re|ve)$")
# The dictionary has these as abbreviations or rare words, and far more often they are not English.
_SMALL_FOREIGN_WORDS = {
    "de",
    "la",
    "le",
    "les",
    "el",
    "en",
    "es",
    "un",
    "est",
    "des",
    "das",
    "il",
    "se",
    "si",
}
_IN_NAMES = {"de", "del", "della", "der", "di", "da", "do", "dos", "du", "la", "le", "van", "von", "y", "al"}
_ENGLISH_OPENING = re.compile(
    r"\W*(?:what|which|who|why|how|where|when|explain|translate|conjugate|write|give|spell)\b", re.IGNORECASE
)
# One word before a sum or a symbol is too little for the library.
_OPENINGS = {
    "es": "calcula|resuelve|simplifica|factoriza|halla|redondea|escribe|cuál|cuánt[oa]s?",
    "fr": "calcule[rz]|résous|résolvez|résoudre|simplifie[rz]?|factorise[rz]|donnez?|écri(?:s|vez)|combien",
    "de": "berechnen?|lösen?|vereinfache|kürze|faktorisiere|was ist|was sind|gib|geben sie|nenne|wie viele?",
    "pt": "calcule|resolva|simplifique|fatore|escreva",
    "it": "calcola|risolvi|semplifica|scomponi|scrivi",
    "nl": "bereken|vereenvoudig|ontbind|wat is|wat zijn|los op|hoeveel|geef|noem",
}


def language_of(question: Question) -> str:
    """The one that it names, or else the one that it seems to be in. That is English, in case of doubt."""
    if question.language:
        return question.language
    return _recognise(question.text, "\n".join(reference.text for reference in question.references))


def is_foreign(text: str, language: str, quotable: Collection[str] = ()) -> bool:
    """Whether it is in another language than that. A French class may well quote French."""
    words = words_of(text)
    if language != ENGLISH:
        own_words = [word for word in words if word.lower() not in quotable]
        is_enough = len(own_words) >= 3 or _is_in_another_script(own_words)
        return is_enough and _rival(words, language)[1] >= LEAD_OVER_ANOTHER
    words = [word for word in words if word.lower() not in quotable or _is_english(word)]
    if _is_in_another_script(words):
        return True
    strange = [word for word in words if not _is_english(word)]
    if len(words) < 2 or _is_plain_english(words) or _are_names(strange):
        return False
    if len(strange) == len(words) >= SURELY_NOT_ENGLISH and not "".join(words).isascii():
        return True
    return _rival(words, ENGLISH)[1] >= LEAD_OVER_ENGLISH


def is_surely_not_english(text: str) -> bool:
    """A sentence, where `is_foreign` can be misled by a few names or misspellings."""
    words = words_of(text)
    if _is_in_another_script(words):
        return len("".join(words)) >= SHORTEST_SENTENCE
    strange = [word for word in words if not _is_english(word)]
    return len(strange) >= SHORTEST_SENTENCE and _rival(words, ENGLISH)[1] >= SURE_LEAD


def words_of(text: str) -> list[str]:
    """Without symbols, such as "x", "NaCl" and "DNA"."""
    text = tidy(text[:MOST_CHARACTERS]).replace("’", "'")
    if text.isupper() and len(text.split()) > 2:
        text = text.lower()
    words = []
    for word in _WORD.findall(text):
        is_symbol = word[1:] != word[1:].lower() or (len(word) == 1 and not _OTHER_SCRIPT.match(word))
        is_greek_symbols = len(word) < 4 and re.search("[\u0370-\u03ff]", word)
        if _OTHER_SCRIPT.search(word) or not (is_symbol or is_greek_symbols):
            words.append(word)
    return words


@cache
def stop_words(language: str) -> frozenset[str]:
    """Its most frequent words. Empty if spaCy has no list of them."""
    try:
        return frozenset(get_lang_class(language).Defaults.stop_words)
    except ImportError:
        return frozenset()


@lru_cache(maxsize=256)
def _recognise(text: str, scheme: str) -> str:
    """What is asked counts first: the rest may be there to be translated."""
    asked = words_of(_QUOTED.sub(" ", text))
    request = words_of(_QUOTED.sub(" ", text).partition(":")[0])
    if _ENGLISH_OPENING.match(text) or _is_english_sentence(request) or _is_english_sentence(asked):
        return ENGLISH
    both = [*asked, *words_of(scheme)]
    languages = []  # Each with its lead over English.
    for words in (request, asked, both):
        strange = [word for word in words if not _is_english(word)]
        opens_strangely = bool(asked) and asked[0] in strange
        if not _is_plain_english(words) and (opens_strangely or not _are_names(strange)):
            language, lead = _rival(words, ENGLISH)
            if lead >= LEAD_OVER_ENGLISH and (len(words) > 1 or opens_strangely):
                languages.append((lead, language))
    if languages:
        is_request_enough = len(request) >= 3 and not _is_plain_english(request)
        return languages[0][1] if is_request_enough and request != asked else max(languages)[1]
    for language, opening in _OPENINGS.items():
        if re.match(rf"(?:{opening})\b", " ".join(asked).lower()):
            return language
    return ENGLISH


def _is_english(word: str) -> bool:
    plain = _ENGLISH_ENDING.sub("", word.lower())
    return plain in STOP_WORDS or (plain not in _SMALL_FOREIGN_WORDS and shared_lexicon().knows(plain))


def _is_plain_english(words: Sequence[str]) -> bool:
    """But for a slip, a name or a technical term."""
    if _is_in_another_script(words):
        return False
    strange = len([word for word in words if not _is_english(word)])
    frequent = len([word for word in words if word.lower() in STOP_WORDS])
    return strange <= len(words) / 5 or strange < frequent


def _is_english_sentence(words: Sequence[str]) -> bool:
    return len(words) >= 3 and any(word.lower() in STOP_WORDS for word in words) and _is_plain_english(words)


def _is_in_another_script(words: Sequence[str]) -> bool:
    in_another = [word for word in words if _OTHER_SCRIPT.search(word)]
    return len("".join(in_another)) > len("".join(words)) / 3


def _are_names(words: Sequence[str]) -> bool:
    for word in words:
        if _OTHER_SCRIPT.search(word) or not (word[0].isupper() or word in _IN_NAMES):
            return False
    return not words or any(word[0].isupper() for word in words) or len(words) == 1


def _rival(words: Sequence[str], expected: str) -> tuple[str, float]:
    """The likeliest other language, and by how much it leads."""
    odds = {}
    for language, chance in _identifier().rank(f" {' '.join(words).lower()} "):
        # Science is full of Latin, so that has to be chosen.
        if language == expected or (language in LANGUAGE_NAMES and language != "la"):
            odds[language] = math.log(chance + 1e-30)
    own = odds.pop(expected, None)
    rival = max(odds, key=lambda language: odds[language] + (_COMMON_LEAD if language in BETTER_KNOWN else 0))
    return rival, 0.0 if own is None else max(odds.values()) - own


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
