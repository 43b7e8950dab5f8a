"""What a scheme asks for, and what of that an answer lacks. An unused alternative is not missing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from grader.engine.aggregate import scoring
from grader.engine.results import Label, Labels
from grader.engine.rubric import Point, Question, Reference, Scoring


class Need(StrEnum):
    """What it means that an answer does not express a point."""

    MISSING = "missing"  # No answer gets full marks without it.
    OPTION = "option"  # It could add marks, but others could do so instead.
    NOT_NEEDED = "not-needed"  # It could add nothing.
    IMPLIED = "implied"  # It counts anyway, as a right result implies its method.


@dataclass(frozen=True)
class OpenChoice:
    """A choice such as "any two of these", of which the answer has too few."""

    options: tuple[str, ...]  # The ids of the points that are left to choose from.
    wanted: int | None  # How many of them would complete it. None where that depends on which.
    is_begun: bool


@dataclass(frozen=True)
class Needs:
    by_point: dict[str, Need]  # By the id of each point that is not expressed.
    choices: tuple[OpenChoice, ...] = ()

    def lacks_any(self, points: Iterable[Point]) -> bool:
        return any(self.by_point.get(point.id) in (Need.MISSING, Need.OPTION) for point in points)


def needs(question: Question, reference: Reference, labels: Labels) -> Needs:
    """Tells the points that an answer is missing from the alternatives that it did not use."""
    expressed = frozenset(point_id for point_id, label in labels.items() if label == Label.EXPRESSED)
    unused = [point for point in reference.extra_points if point.id not in expressed]
    if not unused:
        return _needs(question, reference, expressed)
    # Nobody needs an extra point, so it does not turn the others into a choice.
    found = _needs(question, _without(reference, unused), expressed)
    return replace(found, by_point=found.by_point | {point.id: Need.NOT_NEEDED for point in unused})


def requirements(question: Question, reference: Reference) -> list[list[Point]]:
    """Each is one point, or the points that a student chooses among. An extra point is in none."""
    reference = _without(reference, reference.extra_points)
    points = reference.facets
    is_capped = reference.in_marks and scoring.marks_for(reference, points) > question.points
    is_any = question.scoring is Scoring.ANY
    if reference.levels or (question.needed < len(points) if is_any else is_capped):
        optional = [point for point in points if not point.required]
        required = [[point] for point in points if point.required]
        return [*required, optional] if optional else required
    if is_any:  # All are wanted, whatever their groups.
        return [[point] for point in points]
    # A group that counts instead of another is part of the same choice.
    main_groups = {group.id: group.instead_of or group.id for group in reference.groups}
    listed = [[point] for point in points if not point.group]
    essential = _essential(question, reference)
    for main_group in dict.fromkeys(main_groups.values()):
        members = [point for point in points if main_groups.get(point.group) == main_group]
        if all(point.id in essential for point in members):
            listed += [[point] for point in members]
        else:
            listed.append(members)
    return listed


# A class's answers share a few sets of labels.
@lru_cache(maxsize=4096)
def _needs(question: Question, reference: Reference, expressed: frozenset[str]) -> Needs:
    labels = _labels(expressed)
    counting = {point.id for point in scoring.counted(reference, labels)}
    has_full_marks = scoring.calculate_score(question, reference, labels).score == question.points
    essential = _essential(question, reference)
    useful = _useful(question, reference, expressed)
    by_point = {}
    for point in reference.facets:
        if point.id in expressed:
            continue
        if point.id in counting:
            by_point[point.id] = Need.IMPLIED
        elif has_full_marks:
            by_point[point.id] = Need.NOT_NEEDED
        elif point.id in essential and point.implied_by not in expressed:
            by_point[point.id] = Need.MISSING
        elif point.id in useful or reference.levels:
            by_point[point.id] = Need.OPTION
        else:
            by_point[point.id] = Need.NOT_NEEDED
    if reference.levels:  # No count of the listed content settles a level.
        return Needs(by_point)
    return Needs(by_point, _open_choices(question, reference, expressed, by_point))


@lru_cache(maxsize=256)
def _essential(question: Question, reference: Reference) -> frozenset[str]:
    """The ids of the points that every full answer has. Content that is listed under levels is not."""
    everything = {point.id for point in reference.facets}
    required = {point.id for point in reference.facets if point.required}
    essential = _with_prerequisites(reference, required)
    if reference.levels:
        return frozenset(essential)
    best = _coverage(question, reference, everything)
    for point in reference.facets:
        if _coverage(question, reference, everything - {point.id, point.implied_by}) < best:
            essential.add(point.id)
    return frozenset(essential)


def _useful(question: Question, reference: Reference, expressed: frozenset[str]) -> set[str]:
    """The ids of the points that could add marks. A group is tried whole, since one may not be enough."""
    parts = [{point.id} for point in reference.facets if not point.group and point.id not in expressed]
    for group in reference.groups:
        parts.append({point.id for point in reference.facets if point.group == group.id})
    useful: set[str] = set()
    for part in parts:
        supported = _with_prerequisites(reference, part)
        without_it = _coverage(question, reference, expressed | (supported - part))
        if _coverage(question, reference, expressed | supported) > without_it:
            useful |= supported
    return useful


def _open_choices(
    question: Question, reference: Reference, expressed: frozenset[str], by_point: dict[str, Need]
) -> tuple[OpenChoice, ...]:
    # What is missing has to be added in any case, and may leave nothing to choose.
    settled = expressed | {point_id for point_id, need in by_point.items() if need is Need.MISSING}
    choices = []
    for points in requirements(question, reference):
        options = [point for point in points if by_point.get(point.id) is Need.OPTION]
        wanted = _fewest_to_complete(question, reference, settled, options)
        if wanted and len(options) > 1:
            choice = OpenChoice(
                options=tuple(point.id for point in options),
                wanted=wanted if _count_alike(question, reference, options) else None,
                is_begun=any(point.id in expressed for point in points),
            )
            choices.append(choice)
    return tuple(choices)


def _fewest_to_complete(
    question: Question, reference: Reference, settled: frozenset[str], options: Sequence[Point]
) -> int:
    ids = [point.id for point in options]
    if not ids:
        return 0
    complete = _coverage(question, reference, settled.union(ids))
    count = 0
    while _coverage(question, reference, settled.union(ids[:count])) < complete:
        count += 1
    return count


def _count_alike(question: Question, reference: Reference, options: Sequence[Point]) -> bool:
    """Whether any of them is as good as any other."""
    linked = set()
    for point in reference.facets:
        if point.depends_on or point.implied_by:
            linked.update([point.id, *point.depends_on, point.implied_by])
    if any(point.id in linked for point in options):
        return False
    return question.scoring is Scoring.ANY or len({(point.group, point.weight) for point in options}) == 1


def _with_prerequisites(reference: Reference, ids: Collection[str]) -> set[str]:
    found = set(ids)
    while True:
        before = len(found)
        for point in reference.facets:
            if point.id in found:
                found.update(point.depends_on)
        if len(found) == before:
            return found


def _without(reference: Reference, points: Sequence[Point]) -> Reference:
    if not points:
        return reference
    ids = {point.id for point in points}
    kept = []
    for point in reference.facets:
        if point.id not in ids:
            depends_on = tuple(other for other in point.depends_on if other not in ids)
            implied_by = "" if point.implied_by in ids else point.implied_by
            kept.append(replace(point, depends_on=depends_on, implied_by=implied_by))
    return replace(reference, facets=tuple(kept))


def _coverage(question: Question, reference: Reference, expressed: Iterable[str]) -> Decimal:
    return scoring.coverage(question, reference, _labels(expressed))


def _labels(expressed: Iterable[str]) -> Labels:
    return dict.fromkeys(expressed, Label.EXPRESSED)
