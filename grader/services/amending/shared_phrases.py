"""Phrases that many answers share and a question lacks. Each answer is read once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.phrases import PhraseToken, is_denied, tokens_of
from grader.engine.text.spans import Span, overlap
from grader.text import fingerprint

MOST_WORDS = 6
MOST_CHARACTERS_READ = 1_500
SHORT_ANSWER = 3  # Words that say something. In a longer answer, one word is a topic and no idea.
CREDITED_WEIGHT = 3  # An answer whose mark a teacher raised counts as so many.

_EMPTY_TEXT = """
    a about after again all also am and another any anything are as at be because been before being both but
    by can cause could did do does doing done each either else etc even ever every for from get gets getting
    go goes going gone got had happen happened happens has have having he her here hers him his how i i'm if
    in into is it it's its itself just kind know like lot lots made make makes making may maybe me mean
    means might much must my need needs of on one ones onto or other others our put puts really said say
    says see she should since so some something sort still such sure tell than that that's their them then
    there there's these they they're thing things think this those though to too until us use used uses
    using very was way we were what when where whether which while who why will with would yes you your idk
    dunno idea answer sorry remember understand forgot guess no not never
"""
_EMPTY_WORDS = frozenset(_EMPTY_TEXT.split())
_DENIALS = ("no", "not", "never")


@dataclass(frozen=True)
class Answer:
    """One that the grader gave less than full marks."""

    id: int
    text: str
    evidence: Sequence[Span] = ()  # Of the key ideas that it earned.
    is_credited: bool = False


@dataclass
class SharedPhrase:
    stems: tuple[str, ...]
    new_stems: frozenset[str]  # Of the words that say something, and that the question lacks.
    places: dict[int, tuple[Answer, Span]] = field(default_factory=dict)  # By the answer's id.

    @property
    def key(self) -> str:
        return fingerprint(self.stems)

    @property
    def credited(self) -> int:
        return sum(answer.is_credited for answer, _ in self.places.values())

    @property
    def strength(self) -> float:
        """A longer phrase says more, so it may be shared by somewhat fewer."""
        answers = len(self.places) + (CREDITED_WEIGHT - 1) * self.credited
        return answers * (1 + len(self.new_stems) / 4 + len(self.stems) / 20)

    def is_like(self, other: "SharedPhrase") -> bool:
        common = self.places.keys() & other.places.keys()
        is_mostly_the_same_answers = 2 * len(common) > min(len(self.places), len(other.places))
        return bool(self.new_stems & other.new_stems) or is_mostly_the_same_answers


def shared_phrases(answers: Sequence[Answer], known_texts: Sequence[str], fewest: int) -> list[SharedPhrase]:
    """Those that at least `fewest` of the answers have, the strongest first."""
    known = {token.stem for text in known_texts for token in tokens_of(text)}
    places: dict[tuple[str, ...], dict[int, tuple[Answer, Span]]] = defaultdict(dict)
    new_stems = {}
    for answer in answers:
        for phrase in _phrases_in(answer, known):
            stems = tuple(token.stem for token in phrase)
            places[stems].setdefault(answer.id, (answer, (phrase[0].span[0], phrase[-1].span[1])))
            new_stems[stems] = frozenset(token.stem for token in phrase if _is_new(token, known))
    shared = []
    for stems, by_answer in places.items():
        if len(by_answer) >= fewest and not _earns_already(by_answer.values()):
            shared.append(SharedPhrase(stems, new_stems[stems], by_answer))
    return sorted(shared, key=lambda phrase: (-phrase.strength, phrase.stems))


def _phrases_in(answer: Answer, known: set[str]) -> Iterator[list[PhraseToken]]:
    tokens = tokens_of(answer.text[:MOST_CHARACTERS_READ])
    new_words = [token for token in tokens if _is_new(token, known)]
    telling_words = [token for token in tokens if _says_something(token)]
    is_short = len(new_words) == 1 and len(telling_words) <= SHORT_ANSWER
    for start, first in enumerate(tokens):
        if not _says_something(first) and first.word not in _DENIALS:
            continue
        for end in range(start + 1, min(start + MOST_WORDS, len(tokens)) + 1):
            phrase = tokens[start:end]
            if phrase[-1].clause != first.clause:
                break
            if not _stands_alone(phrase, is_short) or is_denied(tokens, start, end):
                continue
            # A lone digit or letter adds nothing to the question's words, as in "2 wires".
            if any(is_short or len(token.word) > 1 for token in phrase if _is_new(token, known)):
                yield phrase


def _stands_alone(phrase: Sequence[PhraseToken], is_in_short_answer: bool) -> bool:
    if not _says_something(phrase[-1]):
        return False
    return is_in_short_answer or sum(_says_something(token) for token in phrase) > 1


def _says_something(token: PhraseToken) -> bool:
    return has_letter_or_digit(token.word) and token.word not in _EMPTY_WORDS


def _is_new(token: PhraseToken, known: set[str]) -> bool:
    return _says_something(token) and token.stem not in known


def _earns_already(places: Collection[tuple[Answer, Span]]) -> bool:
    """In most of the answers, since one answer's evidence may take in words that only stand nearby."""
    earning = [answer for answer, place in places if any(overlap(place, span) for span in answer.evidence)]
    return 2 * len(earning) > len(places)
