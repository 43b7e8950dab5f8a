"""Finding each question's section. A wrong scheme does more harm than none, so a doubt gives None."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from grader.formats.scheme_files.labels import read_label
from grader.formats.scheme_files.totals import stated_marks
from grader.formats.scheme_files.values import Section

_ALIKE = 0.75
_CLEAR_LEAD = 0.1
_UNRELATED = 0.3
_TWIN = 0.65
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "of", "to", "is", "are", "in", "that", "for", "their", "its", "please"}
)
_COMMON_WORDS = frozenset(
    {"what", "which", "why", "how", "explain", "describe", "name", "give", "state", "and"}
)
_SHORTEST_MISSPELT_WORD = 4
_MISSPELT = 0.85  # Above the likeness of "ethene" and "ethyne".
_CHOICE_KEY = re.compile(
    r"\(?[A-E]\)?(?:[.):] .{0,80}| [-–] .{0,80}| \(.{0,80}\))?\.?|\(?[a-e]\)?|(?i:true|false)"
)


@dataclass(frozen=True)
class _Wording:
    words: frozenset[str]
    pairs: frozenset[tuple[str, str]]  # Of neighbours, so that the order of the words counts too.


def match_sections(sections: Sequence[Section], questions: Sequence[str]) -> list[Section | None]:
    """For each question, the section that is its scheme. No section is given to two questions."""
    asked = [_wording(_without_label(question)) for question in questions]
    repeated = [_readings(section) for section in sections]
    likeness = []
    for wording in asked:
        likeness.append([_best_likeness(wording, readings) for readings in repeated])

    places = _by_wording(likeness)
    for question, place in _by_number(sections, questions).items():
        is_free = question not in places and place not in places.values()
        if is_free and not _contradicts(asked[question], repeated[place]):
            places[question] = place
    in_order = _by_order(sections, questions, places)
    if not any(_contradicts(asked[question], repeated[place]) for question, place in in_order.items()):
        places |= in_order

    matches: list[Section | None] = [None] * len(questions)
    for question, place in places.items():
        if sections[place].scheme:
            matches[question] = sections[place]
    return matches


def _by_wording(likeness: list[list[float]]) -> dict[int, int]:
    """A question and a section that each suit the other clearly best."""
    places = {}
    for question, scores in enumerate(likeness):
        best = max(scores, default=0)
        if best < _ALIKE:
            continue
        place = scores.index(best)
        rivals = scores[:place] + scores[place + 1 :]
        rivals += [row[place] for other, row in enumerate(likeness) if other != question]
        runner_up = max(rivals, default=0)
        if best - runner_up >= _CLEAR_LEAD or runner_up < best == 1:
            places[question] = place
    return places


def _by_number(sections: Sequence[Section], questions: Sequence[str]) -> dict[int, int]:
    in_document = [_comparable(section.number) for section in sections]
    in_quiz = [_comparable(_number_of(question)) for question in questions]
    places = {}
    for question, number in enumerate(in_quiz):
        if number and in_quiz.count(number) == 1 and in_document.count(number) == 1:
            places[question] = in_document.index(number)
    return places


def _by_order(sections: Sequence[Section], questions: Sequence[str], known: dict[int, int]) -> dict[int, int]:
    """For the rest of the questions, if the counts agree and so does all that is known."""
    places = list(range(len(sections)))
    if len(places) != len(questions):
        places = [place for place in places if place in known.values() or not _is_choice(sections[place])]
    elif not known and any(map(_is_choice, sections)) and not all(map(_is_choice, sections)):
        return {}  # The counts may agree only because some written questions have no section.
    if len(places) != len(questions) or any(places[question] != place for question, place in known.items()):
        return {}
    rest = {question: place for question, place in enumerate(places) if question not in known}
    for question, place in rest.items():
        numbers = {_comparable(_number_of(questions[question])), _comparable(sections[place].number)}
        if len(numbers - {""}) > 1:
            return {}
    return rest


def _is_choice(section: Section) -> bool:
    lines = section.scheme.splitlines()
    if len(lines) != 1:
        return False
    marks = stated_marks(lines[0])
    return bool(_CHOICE_KEY.fullmatch(marks.rest if marks else lines[0]))


def _number_of(question: str) -> str:
    """Not that of a question which starts with a quantity, such as "3 moles of gas"."""
    label = read_label(" ".join(question.split()))
    if not label or not label.main:
        return ""
    is_a_label = label.is_named or label.sign or not label.rest or label.rest.split()[0].istitle()
    return label.number if is_a_label else ""


def _comparable(number: str) -> str:
    return number.lstrip("0")


def _without_label(question: str) -> str:
    text = " ".join(question.split())
    label = read_label(text)
    if label and _number_of(text):
        text = label.rest
    marks = stated_marks(text)
    return marks.rest if marks else text


def _readings(section: Section) -> list[_Wording]:
    """The quiz may have a part without the opening that it shares, or a choice without its options."""
    lines = section.question.splitlines()
    texts = [section.question, lines[0], lines[-1]] if lines else []
    return [_wording(text) for text in texts]


def _wording(text: str) -> _Wording:
    plain = unicodedata.normalize("NFKC", text).casefold()
    words = []
    for word in re.findall(r"\d+|[^\W\d_]+|[+×÷=<>]", plain):
        if word not in _SMALL_WORDS:
            words.append(word.removesuffix("s") or word)
    return _Wording(frozenset(words), frozenset(pairwise(words)))


def _best_likeness(asked: _Wording, readings: list[_Wording]) -> float:
    return max((_likeness(asked, reading) for reading in readings), default=0)


def _likeness(first: _Wording, second: _Wording) -> float:
    if not first.words or not second.words or _differ_in_substance(first, second):
        return 0
    if first == second:
        return 1
    shared_words = 2 * len(first.words & second.words) / (len(first.words) + len(second.words))
    shared_pairs = 2 * len(first.pairs & second.pairs) / max(len(first.pairs) + len(second.pairs), 1)
    return (3 * shared_words + shared_pairs) / 4


def _differ_in_substance(first: _Wording, second: _Wording) -> bool:
    """One has "left" where the other has "right", or they have different numbers."""
    only_first = first.words - second.words - _COMMON_WORDS
    only_second = second.words - first.words - _COMMON_WORDS
    if "not" in only_first | only_second:
        return True
    if not only_first or not only_second:
        return False
    for word in only_first:
        may_be_misspelt = word.isalpha() and len(word) >= _SHORTEST_MISSPELT_WORD
        if not may_be_misspelt or not get_close_matches(word, only_second, cutoff=_MISSPELT):
            return True
    return False


def _contradicts(asked: _Wording, readings: list[_Wording]) -> bool:
    """The section repeats some other question. A short title, such as "The heart", proves nothing."""
    subject = asked.words - _COMMON_WORDS
    if not subject or not readings or len(readings[0].words) < 3:
        return False
    other = readings[0].words - _COMMON_WORDS
    shared = len(subject & other) / max(min(len(subject), len(other)), 1)
    is_a_near_twin = shared >= _TWIN and all(_differ_in_substance(asked, reading) for reading in readings)
    return shared < _UNRELATED or is_a_near_twin
