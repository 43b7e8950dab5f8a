"""Carrying teachers' marks over when an assignment's points for a question change."""

from copy import copy
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from django.db.models import QuerySet

from grader.engine.fields import HUNDREDTH
from grader.models import Decision, Item, Response, Rubric, User
from grader.models.rescalings import Rescaling
from grader.services.review.marks import Mark


def new_score(decision: Decision, points: Decimal, scale_marks: bool) -> Decimal:
    return _carried_score(decision.score, decision.rubric.points, points, scale_marks)


def _carried_score(score: Decimal, out_of: Decimal, points: Decimal, scale_marks: bool) -> Decimal:
    if scale_marks:
        score = (score * points / out_of).quantize(HUNDREDTH, ROUND_HALF_UP)
    return min(score, points)


def marks_in_force(item: Item) -> QuerySet[Decision]:
    """With those that can come back: on an answer that was replaced, or under a mark that can be undone."""
    return Decision.objects.filter(response__item=item, undone_at=None, rescaled_to=None)


def has_marks(item: Item) -> bool:
    return marks_in_force(item).exists() or item.make_ups.exclude(score=None).exists()


def carry_marks(item: Item, rubric: Rubric, teacher: User | None, scale_marks: bool) -> None:
    """Each mark in force gets a successor out of the new points, with its marker, comment and time."""
    # Locked, so that a mark that is being given at this moment is carried too.
    responses = list(item.responses.select_for_update(no_key=True).order_by("pk"))
    decisions = marks_in_force(item).select_related("rubric", "reference__rubric").order_by("pk")
    successors: dict[int | None, Decision] = {}
    rescalings = []
    for decision in decisions:
        successor = _successor(decision, rubric, scale_marks)
        successors[decision.pk] = successor
        rescalings.append(
            Rescaling(before=decision, after=successor, is_proportional=scale_marks, teacher=teacher)
        )
    Decision.objects.bulk_create(successors.values(), batch_size=500)
    Rescaling.objects.bulk_create(rescalings, batch_size=500)

    replacing = [successor for successor in successors.values() if successor.previous_id in successors]
    for successor in replacing:
        previous = successors[successor.previous_id]
        successor.previous = previous
        # Counting an excused answer again must find its mark as it was carried.
        if previous.is_override and _only_excuses(successor, previous):
            successor.is_override = True
    Decision.objects.bulk_update(replacing, ["previous", "is_override"], batch_size=200)
    marked = [response for response in responses if response.decision_id in successors]
    for response in marked:
        response.decision = successors[response.decision_id]
    Response.objects.bulk_update(marked, ["decision"], batch_size=200)

    for make_up in item.make_ups.all():
        if make_up.score is not None:
            make_up.score = _carried_score(make_up.score, make_up.out_of, rubric.points, scale_marks)
        make_up.out_of = rubric.points
        make_up.save(update_fields=["score", "out_of"])


def _successor(decision: Decision, rubric: Rubric, scale_marks: bool) -> Decision:
    """It keeps the time at which the mark was given. Its `Rescaling` has the time of the change."""
    successor = copy(decision)
    successor.pk = None
    successor.rubric = rubric
    successor.score = new_score(decision, rubric.points, scale_marks)
    if not decision.is_excused and successor.score != _score_by_labels(decision, rubric.points):
        successor.is_override = True
    return successor


def _only_excuses(decision: Decision, previous: Decision) -> bool:
    is_same_mark = (decision.score, decision.labels) == (previous.score, previous.labels)
    return decision.is_excused and is_same_mark


def _score_by_labels(decision: Decision, points: Decimal) -> Decimal | None:
    if not decision.reference:
        return None
    return replace(Mark.of_decision(decision), score=None).score_breakdown(points).score
