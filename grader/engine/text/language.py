"""Recognising the language of a question, and noticing an answer that is in another."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier
from spacy.lang.en.stop_words import STOP_WORDS

from grader.engine.languages import ENGLISH, LANGUAGE_NAMES
from grader.engine.rubric import Question
from grader.engine.text.parse import Parse

# Frequent words of languages written in Latin letters, less any that an English answer might hold.
_FREQUENT = {
    "Spanish": "el la los las un una es que de del en por para con se su sus porque y al más muy está hay lo",
    "French": "le les des du une est sont et dans pour qui sur avec pas ne il ils elle ce cette parce au à",
    "German": "der das den dem ein eine einen ist sind und nicht mit von zu weil wird werden sie sich für im",
    "Portuguese": "os um uma não são é da dos das em com pelo pela mais ao na",
    "Italian": "gli di che è sono della delle nel perché più si",
    "Dutch": "het een zijn niet voor omdat ze dat wordt te",
    "Polish": "jest się nie że są oraz przez bo",
    "Turkish": "bir ve bu için ile çünkü olarak daha",
    "Indonesian": "yang dan untuk adalah karena dengan dari ini itu",
    "Tagalog, Swahili and Vietnamese": "ang mga ng sa ay ya kwa của và là các",
    "Swedish, Norwegian and Danish": "och är att det som på og er til av af",
}
_FOREIGN_WORDS = frozenset(" ".join(_FREQUENT.values()).split())
_LAST_LATIN = "\u036f"  # Latin letters and their accents end here.


@lru_cache(maxsize=256)
def language_of(question: Question) -> str:
    """The one that it names, or else the one that it seems to be in. That is English, in case of doubt."""
    if question.language:
        return question.language
    scheme = " ".join(reference.text for reference in question.references)
    for text in (question.text, f"{question.text} {scheme}"):
        words = re.findall(r"[^\W\d_]{2,}", text)
        language, chance = _identifier().classify(" ".join(words))
        if len(words) >= 3 and chance >= 0.6:
            return str(language)
    return ENGLISH


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(LANGUAGE_NAMES))
    return identifier


def is_foreign(answer: Parse, rubric: str, is_english: Callable[[str], bool]) -> bool:
    """Words of the rubric count for neither side: a French class may well quote French."""
    rubric_words = set(re.findall(r"\w+", rubric.lower()))
    words = [word.text.lower() for word in answer.words if word.text.isalpha()]
    new_words = [word for word in words if word not in rubric_words]

    other_letters = [letter for letter in "".join(new_words) if letter > _LAST_LATIN]
    if len(other_letters) > max(1, len("".join(words)) / 3):
        return True

    english = [word for word in words if word in STOP_WORDS and len(word) > 1]
    foreign = []
    unknown = []
    for word in new_words:
        if word in _FOREIGN_WORDS:
            foreign.append(word)
        elif word not in STOP_WORDS and not is_english(word):
            unknown.append(word)
    if len(foreign) > len(english) and len(foreign) + len(unknown) >= 2:
        return True
    return not english and len(unknown) >= max(2, 0.75 * len(words))
