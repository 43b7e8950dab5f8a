"""Answers that go together: duplicates, which a card marks as one, and the wider groups by meaning.

`engine.text.duplicates` and `engine.grouping` say which those are.
"""

from collections.abc import Hashable, Sequence

from django.db.models import Q, QuerySet

from grader.models import BackgroundTask, Item, Response, State
from grader.services.queue import background_tasks

# An answer that was set apart, appealed or changed after marking is reviewed on its own.
# So is handwriting, since equal transcripts can come from different words.
_ORDINARY = Q(
    is_current=True, is_alone=False, appealed_at=None, superseded_decision=None, is_handwritten=False
)
# All that `key` reads.
KEY_FIELDS = (
    "pk",
    "item_id",
    "duplicate_key",
    "is_alone",
    "appealed_at",
    "superseded_decision_id",
    "is_handwritten",
)


def key(response: Response) -> tuple[int, str] | int:
    """Equal for unmarked answers that are marked as one."""
    if _is_apart(response) or response.is_handwritten:
        return response.pk
    return response.item_id, response.duplicate_key


def duplicates(response: Response) -> QuerySet[Response]:
    """The others that a mark on this answer applies to. A mark given on its own is never among them."""
    decision = response.decision
    if _is_apart(response) or response.is_handwritten or (decision and decision.is_excused):
        return Response.objects.none()
    marked_with_it = Q(decision__act=decision.act) if decision else Q(decision=None)
    alike = Response.objects.filter(
        _ORDINARY, marked_with_it, item=response.item_id, duplicate_key=response.duplicate_key
    )
    return alike.exclude(pk=response.pk)


def still_with(response: Response, others: Sequence[Response]) -> list[Response]:
    """Those of the others that are in the answer's group now."""
    if not others:
        return []
    belonging = set(duplicates(response).values_list("pk", flat=True))
    return [other for other in others if other.pk in belonging]


def meanings(responses: Sequence[Response]) -> dict[int, Hashable]:
    """By the response's id: equal for those of one item that say the same thing, whatever their marks."""
    # One that came after the last grouping goes with its duplicates.
    by_duplicate_key = {}
    for response in responses:
        if response.meaning_group is not None:
            by_duplicate_key[response.duplicate_key] = response.meaning_group
    found: dict[int, Hashable] = {}
    for response in responses:
        if _is_apart(response):
            found[response.pk] = ("apart", response.pk)
        else:
            found[response.pk] = by_duplicate_key.get(response.duplicate_key, response.duplicate_key)
    return found


def ask_for_meanings(items: Sequence[Item]) -> bool:
    """Has a worker group the items whose graded answers are not all grouped. Says whether there are any."""
    lacking = Response.objects.filter(
        item__in=items, is_current=True, meaning_group=None, job__state=State.DONE
    )
    item_ids = set(lacking.exclude(duplicate_key="").values_list("item", flat=True))
    tasks = background_tasks.of_kind(BackgroundTask.Kind.GROUP).filter(target__in=item_ids)
    states = dict(tasks.values_list("target", "state"))
    for item_id in item_ids:
        if states.get(item_id, State.DONE) == State.DONE:
            background_tasks.enqueue(BackgroundTask.Kind.GROUP, item_id)
    # After a failure, answers go with their duplicates alone until they are graded again.
    return any(states.get(item_id) != State.FAILED for item_id in item_ids)


def leave(response: Response) -> None:
    """Takes an answer out of its group of duplicates.

    The response is locked. It drops what was learned, which may have come from the group's mark.
    """
    response.is_alone = True
    if response.suggestion:
        response.suggestion = response.suggestion.original
    response.save(update_fields=["is_alone", "suggestion"])
    background_tasks.enqueue(BackgroundTask.Kind.LEARN, response.item_id)


def _is_apart(response: Response) -> bool:
    return bool(
        response.is_alone
        or response.appealed_at
        or response.superseded_decision_id
        or not response.duplicate_key
    )
