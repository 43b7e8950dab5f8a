"""Finding some words in an answer as they stand. Pages use this too, so it needs no language library.

Capitals, punctuation, "the" and a word's ending do not count. Order, figures, signs and denials do.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.engine.text.characters import COMBINING, UNSPACED
from grader.engine.text.spans import Span
from grader.text import tidy

_LETTER = rf"(?:[^\W{UNSPACED}]|[{COMBINING}])"
# Where words have no spaces between them, a phrase can start at any character.
_TOKEN = re.compile(rf"\d*[.,]\d+|\d+|[{UNSPACED}][{COMBINING}]*|[^\W\d]{_LETTER}*(?:['’]\w+)*|\S")
_PUNCTUATION = set(".,;:!?()[]\"“”‘’'—•…¿¡«»。、，；：！？「」،؛؟")
_OPERATORS = set("+-−×*/÷^")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$")
# Any other pair of letters may be a symbol, whose capitals tell CO from Co.
_SHORT_WORDS = {"am", "an", "as", "at", "be", "by", "do", "go", "he", "if", "in", "is", "it", "me", "my"}
_SHORT_WORDS |= {"no", "of", "on", "or", "so", "to", "up", "us", "we"}
_NOT = re.compile(r"\w+n['’]t|(?:is|are|was|were|do|does|did|ca|wo|has|have|[wc]ould|should)nt|cannot", re.I)
_DENIALS = {"not", "no", "never", "neither", "nor", "none", "nothing", "without", "instead", "rather"}
_AUXILIARIES = {"is", "are", "was", "were", "do", "does", "did", "can", "will", "would", "has", "have"}
_CONJUNCTIONS = {"and", "but", "because", "so", "since", "while", "whereas", "although", "which", "then"}
_CONJUNCTIONS |= {"cause", "due", "therefore", "however", "though", "when", "if"}
_SUBJECTS = {"it", "it's", "its", "they", "he", "she", "there", "i"}
# Such a pair ends a denial: "not only …", "no it is heavier" in reply to a question, "… as it is heavier".
_NO_DENIAL = {"not": {"only", "just"}, "no": _SUBJECTS, "as": _SUBJECTS}


@dataclass(frozen=True)
class PhraseToken:
    span: Span
    word: str  # In the form that is compared.
    stem: str
    clause: int
    follows_denial: bool  # Within its clause.

    @property
    def is_figure(self) -> bool:
        return self.word[-1].isdigit() and not self.word[0].isalpha()


def tokens_of(text: str, respell: Callable[[str], str] = str) -> list[PhraseToken]:
    tokens: list[PhraseToken] = []
    clause = 0
    is_denied = False
    for match in _TOKEN.finditer(text):
        word = _plain(respell(match[0]))
        follows_line_break = bool(tokens) and "\n" in text[tokens[-1].span[1] : match.start()]
        if word in _PUNCTUATION or word in _CONJUNCTIONS or follows_line_break:
            clause += 1
            is_denied = False
        if tokens and word in _NO_DENIAL.get(tokens[-1].word, ()):
            is_denied = False
        if word in _PUNCTUATION or word == "the" or _is_hyphen(text, match.span()):
            continue
        tokens.append(PhraseToken(match.span(), word, _stem(word), clause, is_denied))
        is_denied = is_denied or word in _DENIALS
    return tokens


@dataclass(frozen=True)
class PhrasePlace:
    """Where an answer has a phrase."""

    span: Span
    is_denied: bool
    is_denied_outright: bool  # The denial stands next to it, and so is not about something else.
    is_hedged: bool  # It is offered as one of two.


def places_of(
    phrase: Sequence[PhraseToken], answer: Sequence[PhraseToken], endings_count: bool = False
) -> list[PhrasePlace]:
    if not phrase:
        return []
    wanted = [token.word if endings_count else token.stem for token in phrase]
    written = [token.word if endings_count else token.stem for token in answer]
    places = []
    for start in range(len(written) - len(wanted) + 1):
        end = start + len(wanted)
        if written[start:end] != wanted or _is_part_of_a_calculation(answer, start, end):
            continue
        neighbours = [*answer[max(start - 1, 0) : start], *answer[end : end + 1]]
        is_hedged = any(token.word == "or" for token in neighbours)
        span = (answer[start].span[0], answer[end - 1].span[1])
        denied = is_denied(answer, start, end)
        is_near = any(token.word in _DENIALS for token in answer[max(start - 2, 0) : end + 2])
        places.append(PhrasePlace(span, denied, denied and is_near, is_hedged))
    return places


def is_denied(answer: Sequence[PhraseToken], start: int, end: int) -> bool:
    """Whether the tokens from `start` to `end` follow a denial, or go on with one, as in "… is not"."""
    if answer[start].follows_denial:
        return True
    following = [token.word for token in answer[end : end + 2] if token.clause == answer[end - 1].clause]
    if following and following[0] in _AUXILIARIES:
        return following[1:] in (["not"], ["never"], ["wrong"], ["false"], ["incorrect"])
    return bool(following) and following[0] in ("not", "never")


def _plain(written: str) -> str:
    word = tidy(written).casefold().replace("’", "'")
    if _NOT.fullmatch(word):
        return "not"
    if word == "an":
        return "a"
    if re.fullmatch(r"\d+\.\d+", word):
        return word.rstrip("0").rstrip(".")
    is_symbol = len(word) == 2 and word.isalpha() and word not in _SHORT_WORDS
    return written if is_symbol else word


def _stem(word: str) -> str:
    """The same for "stop", "stops", "stopped" and "stopping"."""
    return re.sub(r"(?<=[a-z]{2})([bdglmnprt])\1$", r"\1", _ENDING.sub("", word))


def _is_hyphen(text: str, span: Span) -> bool:
    """As against a minus sign."""
    start, end = span
    return (
        text[start:end] == "-" and text[max(start - 2, 0) : start].isalpha() and text[end : end + 2].isalpha()
    )


def _is_part_of_a_calculation(answer: Sequence[PhraseToken], start: int, end: int) -> bool:
    """As 5 is in "-5", "5/8" and "5 x 2"."""
    before = [token.word for token in answer[max(start - 1, 0) : start]]
    after = [token.word for token in answer[end : end + 1]]
    if answer[start].is_figure and before and before[0] in _OPERATORS | {"x"}:
        return True
    return answer[end - 1].is_figure and bool(after) and after[0] in _OPERATORS | {"x"}
