"""Decisions that refer to key ideas which the question no longer has. They keep their scores."""

from dataclasses import replace

from django.db.models import F, Q, QuerySet

from grader.engine import rubric as plain
from grader.models import Assignment, Item, Reference, Response, Rubric


def gone_points(reference: Reference, rubric: Rubric) -> list[plain.Point]:
    if reference.rubric_id == rubric.pk:
        return []
    present = set()
    for current in rubric.references.all():
        present |= {point.id for point in current.to_engine().facets}
    return [point for point in reference.to_engine().facets if point.id not in present]


def unchanged_points(earlier: plain.Reference, later: plain.Reference) -> set[str]:
    """The ids of those that ask for the same in both, so that a label on one holds for the other."""
    asked = {_what_it_asks(point) for point in earlier.facets}
    return {point.id for point in later.facets if _what_it_asks(point) in asked}


def _what_it_asks(point: plain.Point) -> plain.Point:
    """Without its worth and its place."""
    asks = plain.Point(point.w1, point.w2, point.statement, id=point.id, kind=point.kind)
    return replace(asks, alternatives=point.alternatives, rejects=point.rejects, accepted=point.accepted)


def responses(assignment: Assignment) -> QuerySet[Response]:
    decided = Response.objects.filter(
        item__assignment=assignment, is_current=True, decision__is_excused=False
    )
    older = decided.filter(decision__reference__isnull=False).exclude(
        decision__reference__rubric=F("item__rubric")
    )
    outdated = Q(pk=None)
    for item, reference in older.values_list("item", "decision__reference").distinct():
        if gone_points(Reference.objects.get(pk=reference), Item.objects.get(pk=item).rubric):
            outdated |= Q(item=item, decision__reference=reference)
    return decided.filter(outdated)
