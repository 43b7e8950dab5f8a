"""Pairs of near-identical answers that have different marks, whoever gave them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import combinations
from typing import Any

from grader.models import Assignment, Response, Status, effective
from grader.models.responses import AWAITS_SECOND_LOOK

NEAR_IDENTICAL = 0.75  # The share of words that two answers have in the same order.


@dataclass(frozen=True)
class Side:
    """Duplicates with one score."""

    text: str
    duplicate_key: str
    score: Decimal
    response_ids: Sequence[int]


@dataclass(frozen=True)
class Pair:
    item_id: int
    higher: Side
    lower: Side
    similarity: float


def pairs(assignment: Assignment) -> list[Pair]:
    """The most alike first. An answer whose student has asked for a second look is left to the review.

    Only those that mean the same are compared, so a "not" or another number is never taken for a slip.
    """
    counting = Response.objects.filter(item__assignment=assignment, item__is_dropped=False)
    counting = counting.filter(box=None)  # A pair is shown as text, and a picture is marked on sight.
    marked = counting.in_status(Status.SUGGESTED, Status.FLAGGED, Status.DECIDED).exclude(AWAITS_SECOND_LOOK)
    scored = marked.annotate(earned=effective("score")).exclude(earned=None)
    fields = ("pk", "item_id", "meaning_group", "duplicate_key", "text", "earned")
    rows = list(scored.exclude(duplicate_key="").order_by("pk").values_list(*fields, named=True))
    meanings = {}
    for row in rows:
        if row.meaning_group is not None:
            meanings[row.item_id, row.duplicate_key] = row.meaning_group
    by_meaning = defaultdict(list)
    for row in rows:
        by_meaning[row.item_id, meanings.get((row.item_id, row.duplicate_key), row.duplicate_key)].append(row)
    found: list[Pair] = []
    for (item_id, _), members in by_meaning.items():
        found += _pairs_among(item_id, _sides(members))
    return sorted(found, key=lambda pair: -pair.similarity)


def _sides(rows: Sequence[Any]) -> list[Side]:
    """The highest score first."""
    by_mark = defaultdict(list)
    for row in rows:
        by_mark[row.earned, row.duplicate_key].append(row)
    sides = []
    for (score, duplicate_key), members in by_mark.items():
        sides.append(Side(members[0].text, duplicate_key, score, [member.pk for member in members]))
    return sorted(sides, key=lambda side: -side.score)


def _pairs_among(item_id: int, sides: Sequence[Side]) -> Iterator[Pair]:
    """One odd answer among many like it makes one pair, and not many."""
    candidates = []
    for higher, lower in combinations(sides, 2):
        similarity = _similarity(higher, lower) if higher.score != lower.score else 0
        if similarity >= NEAR_IDENTICAL:
            candidates.append(Pair(item_id, higher, lower, similarity))
    paired: set[int] = set()
    for pair in sorted(candidates, key=lambda pair: -pair.similarity):
        firsts = {pair.higher.response_ids[0], pair.lower.response_ids[0]}
        if paired.isdisjoint(firsts):
            paired |= firsts
            yield pair


def _similarity(one: Side, other: Side) -> float:
    if one.duplicate_key == other.duplicate_key:
        return 1
    words = _words(one.text)
    other_words = _words(other.text)
    matcher = SequenceMatcher(None, words, other_words)
    if _differ_by_a_word(words, other_words):  # In a short answer, that is a large share.
        return max(matcher.ratio(), NEAR_IDENTICAL)
    return matcher.ratio() if matcher.quick_ratio() >= NEAR_IDENTICAL else 0


def _differ_by_a_word(words: Sequence[str], other_words: Sequence[str]) -> bool:
    """One is changed, added or left out."""
    shorter, longer = sorted([words, other_words], key=len)
    start = 0
    while start < len(shorter) and shorter[start] == longer[start]:
        start += 1
    rest = longer[start + 1 :]
    return shorter[start:] == rest or shorter[start + 1 :] == rest


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word != "the"]
