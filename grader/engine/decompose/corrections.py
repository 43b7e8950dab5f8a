"""Keeping a teacher's corrections when a reference is reworded and read again."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from difflib import SequenceMatcher
from typing import Any, TypeVar

from grader.engine.fields import MOST_FACETS
from grader.engine.rubric import MOST_WORDINGS, Group, Kind, Point, Question, Reference
from grader.engine.text.spans import locate
from grader.errors import InputError

RESPELLED = 0.9  # Statements at least so alike are one point.
Part = TypeVar("Part", Point, Group)
IsWord = Callable[[str], bool]


def due_for_reading(question: Question, stored: Question | None = None) -> Question:
    """A reference is read again when its marks change, or when its text is no longer the `stored` one."""
    earlier_texts = [reference.text for reference in stored.references] if stored else []
    references = []
    for position, reference in enumerate(question.references):
        if reference.is_decomposed and reference.read_for is not None:
            if position < len(earlier_texts) and reference.text not in earlier_texts:
                reference = replace(reference, read_from=earlier_texts[position])
            elif reference.read_for != question.points:
                reference = replace(reference, read_from=reference.text)
        references.append(reference)
    return replace(question, references=tuple(references))


def is_a_small_change(before: str, after: str) -> bool:
    return SequenceMatcher(None, before.split(), after.split()).ratio() >= 0.75


def with_guidance(read: Reference, typed: Reference) -> Reference:
    """With what was given beside the text before it was read."""
    changes = _changes(read, typed, Reference(typed.text), leaving=("facets", "groups", "read_for"))
    return replace(read, **changes)


def with_corrections(
    read: Reference, corrected: Reference, as_first_read: Reference, is_word: IsWord
) -> Reference:
    """What differs between `as_first_read` and `corrected` is the teacher's, and is done to `read` too."""
    read, corrected, as_first_read = _with_respelled_points(read, corrected, as_first_read, is_word)
    groups = _merged_parts(read.groups, corrected.groups, as_first_read.groups)
    points = _merged_parts(read.facets, corrected.facets, as_first_read.facets)
    first_ways = {group.id for group in groups if not group.instead_of}
    groups = [group if group.instead_of in first_ways else replace(group, instead_of="") for group in groups]
    points = [_fitted(point, points, groups, read.text) for point in points]
    changes = _changes(
        read, corrected, as_first_read, leaving=("text", "read_for", "read_from", "facets", "groups")
    )
    merged = replace(read, **changes, facets=tuple(points), groups=tuple(groups))
    return merged if merged.is_decomposed else read


def _is_respelled(before: str, after: str, is_word: IsWord) -> bool:
    """Only what was no word has changed. "Increases" and "decreases" look alike, and are two ideas."""
    old_words = re.findall(r"\w+", before.casefold())
    new_words = re.findall(r"\w+", after.casefold())
    if len(old_words) != len(new_words):
        return False
    for old, new in zip(old_words, new_words, strict=True):
        if old != new and (is_word(old) or not old.isalpha()):
            return False
    return SequenceMatcher(None, before, after).ratio() >= RESPELLED


def _with_respelled_points(
    read: Reference, corrected: Reference, first: Reference, is_word: IsWord
) -> list[Reference]:
    """A point whose spelling was mended has a new id, which the earlier versions are given too."""
    new_ids = {}
    read_ids = {point.id for point in read.facets}
    vanished = [point for point in first.facets if point.id not in read_ids]
    taken = {point.id for point in (*first.facets, *corrected.facets)}
    for point in read.facets:
        if point.kind is not Kind.PROSE or point.id in taken:
            continue
        for old in vanished:
            if _is_respelled(old.statement, point.statement, is_word):
                new_ids[old.id] = point.id
                vanished.remove(old)
                break

    def renamed(reference: Reference) -> Reference:
        points = []
        for point in reference.facets:
            needs = tuple(new_ids.get(other, other) for other in point.depends_on)
            implied_by = new_ids.get(point.implied_by, point.implied_by)
            points.append(
                replace(point, id=new_ids.get(point.id, point.id), depends_on=needs, implied_by=implied_by)
            )
        return replace(reference, facets=tuple(points))

    return [read, renamed(corrected), renamed(first)]


def _merged_parts(read: tuple[Part, ...], corrected: tuple[Part, ...], first: tuple[Part, ...]) -> list[Part]:
    corrected_by_id = {part.id: part for part in corrected}
    first_by_id = {part.id: part for part in first}
    merged = []
    for part in read:
        if part.id not in first_by_id:
            merged.append(part)
        elif part.id in corrected_by_id:  # Else the teacher removed it.
            changes = _changes(part, corrected_by_id[part.id], first_by_id[part.id], leaving=("span",))
            merged.append(replace(part, **changes))
    taken = first_by_id.keys() | {part.id for part in read}
    added = [part for part in corrected if part.id not in taken and not getattr(part, "span", None)]
    return (merged + added)[:MOST_FACETS]


def _changes(read: Any, corrected: Any, first: Any, leaving: tuple[str, ...]) -> dict[str, Any]:
    """The fields that the teacher changed. A list of wordings also gets whatever the new reading adds."""
    changes = {}
    for field in fields(read):
        original = getattr(first, field.name)
        edited = getattr(corrected, field.name)
        if field.name in leaving or edited == original:
            continue
        if isinstance(edited, tuple) and field.name != "marks_for":
            added = [item for item in getattr(read, field.name) if item not in original]
            edited = tuple(dict.fromkeys([*edited, *added]))[:MOST_WORDINGS]
        changes[field.name] = edited
    return changes


def _fitted(point: Point, points: list[Point], groups: list[Group], text: str) -> Point:
    """The point, without any links to points, groups or terms that no longer exist."""
    ids = {other.id for other in points}
    point = replace(
        point,
        depends_on=tuple(other for other in point.depends_on if other in ids),
        implied_by=point.implied_by if point.implied_by in ids else "",
        group=point.group if point.group in {group.id for group in groups} else "",
    )
    try:
        if point.w1:
            locate(point, text)
    except InputError:
        return replace(point, w1="", w2="", w1_at=None, w2_at=None, statement=point.wordings[0])
    return point
