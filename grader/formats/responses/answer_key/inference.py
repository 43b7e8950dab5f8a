"""Working out a quiz's answer key, where the file gives each student's total but no score for a question."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from math import gcd

from grader.formats.responses.answer_key.search import KeyColumn, KeySearch, QuestionKey, SearchTooLongError
from grader.formats.responses.values import FileContents, QuestionKind
from grader.text import squeeze

MOST_QUESTIONS = 60
_MOST_POSSIBLE_ANSWERS = 300  # Of all the questions together.
_COMMONEST_TYPED_ANSWERS = 5
_MOST_EQUAL_POINTS = 10


@dataclass(frozen=True)
class InferredKey:
    right_answers: tuple[str, ...]  # The commonest first.
    points: Decimal


def infer_key(responses: FileContents) -> dict[str, InferredKey] | None:
    """By the text of each question that earned points. None unless one key alone explains every total."""
    if min(responses.totals.values()) < 0:
        return None
    if not any(responses.totals.values()):
        return {}
    unit = _smallest_step(responses)
    totals = [int(total / unit) for total in responses.totals.values()]
    chosen, typed = _columns(responses)
    if responses.full_marks:
        full_marks = int(responses.full_marks / unit)
    else:
        full_marks = max(totals) * len(responses.questions)

    try:
        columns = chosen
        keys = _keys_of_choices(columns, totals, full_marks)
        if not keys:
            # Then the form also marked a typed answer, or gave nothing for one of the choices.
            columns = typed | chosen
            keys = _search(columns, totals, full_marks).find(range(full_marks + 1))
    except SearchTooLongError:
        return None
    if len(keys) != 1:
        return None

    entries = {}
    for question, question_key in zip(columns, keys[0], strict=True):
        if question_key.points:
            given = Counter(columns[question].answers)
            right_answers = [
                answer for answer, _ in given.most_common() if answer in question_key.right_answers
            ]
            entries[question] = InferredKey(tuple(right_answers), question_key.points * unit)
    return entries


def _keys_of_choices(
    columns: dict[str, KeyColumn], totals: list[int], full_marks: int
) -> list[list[QuestionKey]]:
    if not columns or not full_marks:
        return []
    search = _search(columns, totals, full_marks)
    try:
        return search.find(range(1, full_marks + 1))
    except SearchTooLongError:
        # With fewer students than questions, a key could fit every total by chance.
        if len(totals) < len(columns):
            raise
    # A long quiz has too many ways to share out its points. Most give the same for every question.
    search.reset_steps()
    for points in range(1, min(full_marks // len(columns), _MOST_EQUAL_POINTS) + 1):
        if keys := search.find(range(points, points + 1)):
            return keys
    return []


def _search(columns: dict[str, KeyColumn], totals: list[int], full_marks: int) -> KeySearch:
    possible_answers = sum(len(column.possible_keys) for column in columns.values())
    if len(columns) > MOST_QUESTIONS or possible_answers > _MOST_POSSIBLE_ANSWERS:
        raise SearchTooLongError
    return KeySearch(list(columns.values()), totals, full_marks)


def _smallest_step(responses: FileContents) -> Decimal:
    """A whole point, unless the totals show halves or other fractions."""
    hundredths = [int(total * 100) for total in responses.totals.values()]
    return Decimal(gcd(100, *hundredths)) / 100


def _columns(responses: FileContents) -> tuple[dict[str, KeyColumn], dict[str, KeyColumn]]:
    """The questions that look like choices, and the written ones that a key might have marked."""
    texts = {(answer.question, answer.student): answer.text for answer in responses.answers}
    chosen = {}
    typed = {}
    for question in responses.questions:
        answers = [texts.get((question.text, student), "") for student in responses.totals]
        if question.kind is QuestionKind.LIKELY_AUTO and any(answers):
            chosen[question.text] = KeyColumn(answers, _with_single_spellings(_spellings(answers)))
        elif possible_keys := _possible_typed_keys(answers):
            typed[question.text] = KeyColumn(answers, possible_keys)
    return chosen, typed


def _possible_typed_keys(answers: list[str]) -> list[frozenset[str]]:
    """One or two of the commonest answers. A key cannot mark a question on which no two students agree."""
    groups = _spellings(answers)
    if len(groups) == len(list(filter(None, answers))):
        return []
    commonest = groups[:_COMMONEST_TYPED_ANSWERS]
    pairs = [first | second for first, second in combinations(commonest, 2)]
    return _with_single_spellings(commonest) + pairs


def _spellings(answers: list[str]) -> list[frozenset[str]]:
    """The answers that differ only in letter case, spacing or a full stop, with the commonest first."""
    counts: Counter[str] = Counter()
    spellings = defaultdict(set)
    for answer in filter(None, answers):
        plain = squeeze(unicodedata.normalize("NFKC", answer)).rstrip(".")
        counts[plain] += 1
        spellings[plain].add(answer)
    return [frozenset(spellings[answer]) for answer, _ in counts.most_common()]


def _with_single_spellings(groups: list[frozenset[str]]) -> list[frozenset[str]]:
    """Some forms heed letter case, and some do not."""
    keys = list(groups)
    for group in groups:
        if len(group) > 1:
            keys += [frozenset([spelling]) for spelling in sorted(group)]
    return keys
