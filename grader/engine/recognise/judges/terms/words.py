"""An answer's words, in the form in which they are compared."""

import re
from dataclasses import dataclass

from grader.engine.recognise.judges.phrasing import without_accents
from grader.engine.text.spans import Span

_FILLERS = """
    a an the this that these those it its itself they them their he him his she her we you your i me my one
    is are was were be been being am has have had do does did will would can could may might must should
    of in on at to by for from with into as and or but nor so because since if then than also both either
    which who whom what where when how why there here not no never cannot isnt wasnt arent dont doesnt cant
    im ive thats theyre think believe guess sure maybe perhaps probably possibly definitely just only very
    answer called named known name term word type kind example eg ie um er
"""
FILLERS = frozenset(_FILLERS.split())
ARTICLES = frozenset(("a", "an", "the"))

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’](?=\w)|(?<=\b\w)\.(?=\w\b)|(?<=\d)\.(?=\d))*")
_NUMERALS = (
    "1 1st one first",
    "2 2nd two second ii",
    "3 3rd three third iii",
    "4 4th four fourth iv",
    "5 5th five fifth v",
    "6 6th six sixth vi",
    "7 7th seven seventh vii",
    "8 8th eight eighth viii",
    "9 9th nine ninth ix",
    "10 10th ten tenth",
    "11 11th eleven eleventh xi",
    "12 12th twelve twelfth xii",
    "13 13th thirteen thirteenth xiii",
    "14 14th fourteen fourteenth xiv",
    "15 15th fifteen fifteenth xv",
    "16 16th sixteen sixteenth xvi",
)
_SIGNS = {"α": "alpha", "β": "beta", "γ": "gamma", "st": "saint", "mt": "mount", "jr": "junior"}


def _spellings() -> dict[str, str]:
    table = dict(_SIGNS)
    for row in _NUMERALS:
        for spelling in row.split():
            table[spelling] = row.split()[0]
    return table


_SPELLINGS = _spellings()


@dataclass(frozen=True)
class AnswerWord:
    text: str  # In small letters, without accents or apostrophes, and with a numeral as digits.
    span: Span
    written: str
    follows_article: bool = False

    @property
    def is_filler(self) -> bool:
        return self.text in FILLERS or self.written == "one"


def words(text: str) -> list[AnswerWord]:
    answer_words: list[AnswerWord] = []
    for match in _WORD.finditer(text):
        plain = re.sub(r"['’]|\.(?!\d)", "", without_accents(match[0]).casefold())
        follows_name = (
            bool(answer_words)
            and answer_words[-1].written.istitle()
            and answer_words[-1].span[1] + 1 == match.start()
        )
        if match[0] == "I" and follows_name and not answer_words[-1].is_filler:
            plain = "1"  # As in Elizabeth I.
        follows_article = bool(answer_words) and answer_words[-1].text in ARTICLES
        if plain:
            answer_words.append(
                AnswerWord(_SPELLINGS.get(plain, plain), match.span(), match[0], follows_article)
            )
    return answer_words


def without_articles(written: list[AnswerWord]) -> list[AnswerWord]:
    """The A of "vitamin A" stays."""
    kept = []
    for position, word in enumerate(written):
        if word.text not in ARTICLES or (word.written == "A" and position > 0):
            kept.append(word)
    return kept or written


def texts_of(run: list[AnswerWord]) -> list[str]:
    return [word.text for word in run]


def span_of(run: list[AnswerWord]) -> Span:
    return run[0].span[0], run[-1].span[1]
