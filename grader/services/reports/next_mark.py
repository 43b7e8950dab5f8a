"""What would have earned an answer its next mark. Each claim is tried on the function that scores."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import combinations
from math import comb
from typing import NamedTuple

from grader.engine.aggregate import scoring
from grader.engine.results import Label, Labels
from grader.engine.rubric import Level, Question, Reference
from grader.services.reports.scheme_requirements import Need, needs

_MOST_TRIES = 300  # Of one number of changes. Past it, any set with no change to spare will do.


class Remedy(Enum):
    INCLUDE = auto()  # A point that the answer does not address.
    CORRECT = auto()  # A point that it contradicts.
    LEAVE_OUT = auto()  # A misconception that it shows.


class Improvement(NamedTuple):
    action: Remedy
    position: int  # Among the reference's points, or among the question's misconceptions.


@dataclass(frozen=True)
class NextMark:
    """Making every one of `changes`, and any `wanted` of `options`, gains exactly so much."""

    gain: Decimal
    changes: tuple[Improvement, ...]
    options: tuple[Improvement, ...] = ()
    wanted: int = 0


_Way = tuple[Improvement, ...]
_Gain = Callable[[Iterable[Improvement]], Decimal]


def next_mark(
    question: Question, reference: Reference, labels: Labels, misconception_ids: Sequence[int] = ()
) -> NextMark | None:
    """The fewest changes that raise the score. None at full marks."""
    in_order = tuple(labels[point.id] for point in reference.facets)
    return _next_mark(question, reference, in_order, tuple(misconception_ids))


def next_level(reference: Reference, score: Decimal, max_score: Decimal) -> Level | None:
    """The level above the score, or else the top one while the score is short of its most."""
    if score >= max_score:
        return None
    levels = [level for level in reference.levels if score < level.most and level.least <= max_score]
    above = [level for level in levels if level.least > score]
    return min(above or levels, key=lambda level: level.least, default=None)


# A class's answers share a few sets of labels.
@lru_cache(maxsize=4096)
def _next_mark(
    question: Question, reference: Reference, in_order: tuple[Label, ...], misconception_ids: tuple[int, ...]
) -> NextMark | None:
    labels = {point.id: label for point, label in zip(reference.facets, in_order, strict=True)}
    score_after = partial(_score_after, question, reference, labels, misconception_ids)
    score = score_after(())

    def gain_of(changes: Iterable[Improvement]) -> Decimal:
        return score_after(changes) - score

    possible = _possible_changes(question, reference, labels, misconception_ids)
    if gain_of(possible) <= 0:
        return None
    gains = {way: gain_of(way) for way in _shortest_ways(possible, gain_of)}
    least = min(gains.values())
    return _summed_up([way for way, gain in gains.items() if gain == least], least)


def _possible_changes(
    question: Question, reference: Reference, labels: Labels, misconception_ids: Sequence[int]
) -> list[Improvement]:
    by_point = needs(question, reference, labels).by_point
    changes = []
    for position, point in enumerate(reference.facets):
        if labels[point.id] == Label.CONTRADICTED:
            changes.append(Improvement(Remedy.CORRECT, position))
        elif by_point.get(point.id) in (Need.MISSING, Need.OPTION):
            changes.append(Improvement(Remedy.INCLUDE, position))
    return changes + [Improvement(Remedy.LEAVE_OUT, position) for position in misconception_ids]


def _score_after(
    question: Question,
    reference: Reference,
    labels: Labels,
    misconception_ids: Sequence[int],
    changes: Iterable[Improvement],
) -> Decimal:
    changed = dict(labels)
    remaining = list(misconception_ids)
    for change in changes:
        if change.action is Remedy.LEAVE_OUT:
            remaining.remove(change.position)
        else:
            changed[reference.facets[change.position].id] = Label.EXPRESSED
    return scoring.calculate_score(question, reference, changed, remaining).score


def _shortest_ways(possible: list[Improvement], gain_of: _Gain) -> list[_Way]:
    # Setting these apart keeps the search short under "all or nothing".
    unavoidable = [change for change in possible if gain_of(_without(possible, change)) <= 0]
    others = [change for change in possible if change not in unavoidable]
    for count in range(len(others) + 1):
        if comb(len(others), count) > _MOST_TRIES:
            break
        ways = [(*unavoidable, *chosen) for chosen in combinations(others, count)]
        gaining = [way for way in ways if gain_of(way) > 0]
        if gaining:
            return gaining
    kept = possible
    for change in reversed(others):
        if gain_of(_without(kept, change)) > 0:
            kept = _without(kept, change)
    return [tuple(kept)]


def _summed_up(ways: list[_Way], gain: Decimal) -> NextMark:
    """As "these, and any so many of those". Ways that do not fit that form go unmentioned."""
    first = ways[0]
    if len(ways) == 1:
        return NextMark(gain, first)
    shared = tuple(change for change in first if all(change in way for way in ways))
    options: dict[Improvement, None] = {}
    for way in ways:
        options |= dict.fromkeys(change for change in way if change not in shared)
    wanted = len(first) - len(shared)
    if len(ways) == comb(len(options), wanted):
        return NextMark(gain, shared, tuple(options), wanted)
    return _summed_up([way for way in ways if way[:-1] == first[:-1]], gain)


def _without(changes: list[Improvement], left_out: Improvement) -> list[Improvement]:
    return [change for change in changes if change != left_out]
