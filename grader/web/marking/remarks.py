"""What a card says of an answer and the screen must too, read for the whole class at once."""

from collections import defaultdict

from grader.engine.fields import plain_number
from grader.models import Item, User
from grader.services.review import replaced_marks
from grader.services.second_reader import flags


def remarks(item: Item, teacher: User) -> dict[int, tuple[str, ...]]:
    """By the response's id. Few answers have any."""
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for response_id, reason in flags.reasons_by_response(item.responses.all()).items():
        found[response_id] += (reason,)
    replaced = replaced_marks.marks_of(teacher).filter(response__item=item).select_related("changed_by")
    latest = {mark.response_id: mark for mark in replaced.order_by("pk")}
    for response_id, mark in latest.items():
        given = "excused it" if mark.is_excused else f"gave {plain_number(mark.score)}"
        found[response_id] += (f"You {given}. {mark.changed_by} changed it.",)
    return dict(found)
