"""Finding each question's section. A wrong scheme does more harm than none, so a doubt gives None."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from grader.formats.scheme_files.marks import stated_marks
from grader.formats.scheme_files.number_labels import read_label
from grader.formats.scheme_files.values import SchemeQuestion

_SIMILAR = 0.75
_CLEAR_LEAD = 0.1
_UNRELATED = 0.3
_NEAR_DUPLICATE = 0.65
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "of", "to", "is", "are", "in", "that", "for", "their", "its", "please"}
)
_COMMON_WORDS = frozenset(
    {"what", "which", "why", "how", "explain", "describe", "name", "give", "state", "and"}
)
_SHORTEST_MISSPELT_WORD = 4
_MISSPELT = 0.85  # Above the similarity of "ethene" and "ethyne".
_CHOICE_KEY = re.compile(
    r"\(?[A-E]\)?(?:[.):] .{0,80}| [-–] .{0,80}| \(.{0,80}\))?\.?|\(?[a-e]\)?|(?i:true|false)"
)


@dataclass(frozen=True)
class _WordBag:
    words: frozenset[str]
    pairs: frozenset[tuple[str, str]]  # Of neighbours, so that the order of the words counts too.


def match_sections(
    sections: Sequence[SchemeQuestion], questions: Sequence[str]
) -> list[SchemeQuestion | None]:
    """For each question, the section that is its scheme. No section is given to two questions."""
    asked = [_word_bag(_without_label(question)) for question in questions]
    repeated = [_variants(section) for section in sections]
    similarity = []
    for wording in asked:
        similarity.append([_best_similarity(wording, variants) for variants in repeated])

    matched = _by_wording(similarity)
    for question, index in _by_number(sections, questions).items():
        is_free = question not in matched and index not in matched.values()
        if is_free and not _contradicts(asked[question], repeated[index]):
            matched[question] = index
    in_order = _by_order(sections, questions, matched)
    if not any(_contradicts(asked[question], repeated[index]) for question, index in in_order.items()):
        matched |= in_order

    matches: list[SchemeQuestion | None] = [None] * len(questions)
    for question, index in matched.items():
        if sections[index].scheme:
            matches[question] = sections[index]
    return matches


def _by_wording(similarity: list[list[float]]) -> dict[int, int]:
    """A question and a section that each suit the other clearly best."""
    matched = {}
    for question, scores in enumerate(similarity):
        best = max(scores, default=0)
        if best < _SIMILAR:
            continue
        index = scores.index(best)
        other_scores = scores[:index] + scores[index + 1 :]
        other_scores += [row[index] for other, row in enumerate(similarity) if other != question]
        runner_up = max(other_scores, default=0)
        is_only_exact_match = best == 1 and runner_up < 1
        if best - runner_up >= _CLEAR_LEAD or is_only_exact_match:
            matched[question] = index
    return matched


def _by_number(sections: Sequence[SchemeQuestion], questions: Sequence[str]) -> dict[int, int]:
    in_document = [_comparable(section.number) for section in sections]
    in_quiz = [_comparable(_number_of(question)) for question in questions]
    matched = {}
    for question, number in enumerate(in_quiz):
        if number and in_quiz.count(number) == 1 and in_document.count(number) == 1:
            matched[question] = in_document.index(number)
    return matched


def _by_order(
    sections: Sequence[SchemeQuestion], questions: Sequence[str], known: dict[int, int]
) -> dict[int, int]:
    """For the rest of the questions, if the counts agree and so does all that is known."""
    indexes = list(range(len(sections)))
    choices = {index for index in indexes if _is_choice(sections[index])}
    if len(sections) != len(questions):
        indexes = [index for index in indexes if index in known.values() or index not in choices]
    elif not known and 0 < len(choices) < len(sections):
        return {}  # The counts may agree only because some written questions have no section.
    if len(indexes) != len(questions):
        return {}

    matched = {}
    for question, index in enumerate(indexes):
        if question in known:
            if known[question] != index:
                return {}
            continue
        in_quiz = _comparable(_number_of(questions[question]))
        in_document = _comparable(sections[index].number)
        if in_quiz and in_document and in_quiz != in_document:
            return {}
        matched[question] = index
    return matched


def _is_choice(section: SchemeQuestion) -> bool:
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


def _variants(section: SchemeQuestion) -> list[_WordBag]:
    """The quiz may have a part without the opening that it shares, or a choice without its options."""
    lines = section.question.splitlines()
    texts = [section.question, lines[0], lines[-1]] if lines else []
    return [_word_bag(text) for text in texts]


def _word_bag(text: str) -> _WordBag:
    plain = unicodedata.normalize("NFKC", text).casefold()
    words = []
    for word in re.findall(r"\d+|[^\W\d_]+|[+×÷=<>]", plain):
        if word not in _SMALL_WORDS:
            words.append(word.removesuffix("s") or word)
    return _WordBag(frozenset(words), frozenset(pairwise(words)))


def _best_similarity(asked: _WordBag, variants: list[_WordBag]) -> float:
    return max((_similarity(asked, variant) for variant in variants), default=0)


def _similarity(first: _WordBag, second: _WordBag) -> float:
    if not first.words or not second.words or _differ_in_substance(first, second):
        return 0
    if first == second:
        return 1
    shared_words = 2 * len(first.words & second.words) / (len(first.words) + len(second.words))
    shared_pairs = 2 * len(first.pairs & second.pairs) / max(len(first.pairs) + len(second.pairs), 1)
    return (3 * shared_words + shared_pairs) / 4


def _differ_in_substance(first: _WordBag, second: _WordBag) -> bool:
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


def _contradicts(asked: _WordBag, variants: list[_WordBag]) -> bool:
    """The section repeats some other question. A short title, such as "The heart", proves nothing."""
    subject = asked.words - _COMMON_WORDS
    if not subject or not variants or len(variants[0].words) < 3:
        return False
    other = variants[0].words - _COMMON_WORDS
    shared = len(subject & other) / max(min(len(subject), len(other)), 1)
    if shared >= _NEAR_DUPLICATE:
        return all(_differ_in_substance(asked, variant) for variant in variants)
    return shared < _UNRELATED
