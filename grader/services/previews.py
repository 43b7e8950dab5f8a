"""Whose scores would move if some items were graded by another version. A worker tries it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet
from django.utils import timezone

from grader.engine import rubric as plain
from grader.formats.questions import question_entry
from grader.models import BackgroundTask, Item, Response, State
from grader.models.json_types import TaskRequest
from grader.services import versions
from grader.services.queue import workers
from grader.services.review import rescaling

PointsByItem = Mapping[
    Item, Decimal
]  # The items that would change, and the points that each would be out of.


@dataclass(frozen=True)
class Move:
    response: Response
    new_score: Decimal


@dataclass(frozen=True)
class CarriedMark:
    """A teacher's mark that would be out of a different maximum."""

    response: Response
    points: Decimal
    if_scaled: Decimal
    if_kept: Decimal


@dataclass(frozen=True)
class Preview:
    points_by_item: PointsByItem
    state: str
    checked: int
    at_stake: int
    moves: list[Move]
    decided: int
    asks_about_marks: bool
    marks: list[CarriedMark]

    @property
    def is_finished(self) -> bool:
        return self.state in (State.DONE, State.FAILED)


def request_for(content: plain.Question, version: int, points_by_item: PointsByItem) -> TaskRequest:
    return {"question": question_entry(content), "version": version, "items": _as_stored(points_by_item)}


def answers_at_stake(item_ids: Iterable[int]) -> QuerySet[Response]:
    """Those whose score another version could move."""
    return Response.objects.filter(item__in=item_ids, is_current=True, decision=None).exclude(suggestion=None)


def decision_ids(item_ids: Iterable[int]) -> list[int]:
    marked = Response.objects.filter(item__in=item_ids, is_current=True, decision__isnull=False)
    return list(marked.order_by("decision").values_list("decision", flat=True))


def read(task: BackgroundTask, points_by_item: PointsByItem) -> Preview:
    """One that no longer covers what is at stake, or that teachers have marked since, is started again."""
    item_ids = [item.pk for item in points_by_item]
    decisions = decision_ids(item_ids)
    at_stake = answers_at_stake(item_ids)
    old_scores = dict(at_stake.values_list("pk", "suggestion__score"))
    new_scores = {pk: Decimal(score) for pk, score in task.result.get("scores", [])}
    checked = new_scores.keys() | {grade["response"] for grade in task.result.get("grades", [])}
    state = task.state
    is_outdated = not old_scores.keys() <= new_scores.keys() or task.result.get("decisions") != decisions
    if (state == State.DONE and is_outdated) or task.request.get("items") != _as_stored(points_by_item):
        _start_again(task, points_by_item)
        state = State.PENDING
        checked = set()

    moves = []
    if state == State.DONE:
        detailed = at_stake.select_related(
            "student", "item__assignment__course", "item__rubric", "suggestion"
        )
        detailed = detailed.defer("suggestion__facets", "suggestion__meaning")
        for response in detailed.order_by("item", "student"):
            if response.pk in old_scores and new_scores[response.pk] != old_scores[response.pk]:
                moves.append(Move(response, new_scores[response.pk]))
    return Preview(
        points_by_item=points_by_item,
        state=state,
        checked=len(checked & old_scores.keys()),
        at_stake=len(old_scores),
        moves=moves,
        decided=len(decisions),
        asks_about_marks=asks_about_marks(points_by_item),
        marks=_carried_marks(points_by_item),
    )


def asks_about_marks(points_by_item: PointsByItem) -> bool:
    return any(versions.asks_about_marks(item, points) for item, points in points_by_item.items())


def _as_stored(points_by_item: PointsByItem) -> dict[str, str]:
    return {str(item.pk): f"{points:.2f}" for item, points in points_by_item.items()}


def _start_again(task: BackgroundTask, points_by_item: PointsByItem) -> None:
    request = task.request.copy()
    request["items"] = _as_stored(points_by_item)
    # Enqueuing would bring back a change that was applied or discarded a moment ago.
    BackgroundTask.objects.filter(pk=task.pk, queued_at=task.queued_at).update(
        request=request,
        result={},
        state=State.PENDING,
        attempts=0,
        claim=None,
        queued_at=timezone.now(),
    )
    workers.wake()


def _carried_marks(points_by_item: PointsByItem) -> list[CarriedMark]:
    marks = []
    for item, points in points_by_item.items():
        if points == item.rubric.points:
            continue
        marked = item.responses.filter(is_current=True, decision__is_excused=False)
        for response in marked.select_related("student", "decision__rubric").order_by("student"):
            assert response.decision
            if_scaled = rescaling.new_score(response.decision, points, scale_marks=True)
            if_kept = rescaling.new_score(response.decision, points, scale_marks=False)
            marks.append(CarriedMark(response, points, if_scaled, if_kept))
    return marks
