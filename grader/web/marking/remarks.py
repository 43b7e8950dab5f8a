"""What a card says of an answer and the screen must too, read for the whole class at once."""

from collections import defaultdict

from django.db.models import F

from grader.engine.fields import plain_number
from grader.models import Item, User
from grader.services.review import replaced_marks
from grader.services.second_reader import flags


def remarks(item: Item, teacher: User) -> dict[int, tuple[str, ...]]:
    """By the response's id. Few answers have any."""
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for response_id, reason in flags.reasons_by_response(item.responses.all()).items():
        found[response_id] += (reason,)
    replaced = replaced_marks.marks_of(teacher).filter(response__item=item)
    replaced = replaced.select_related("changed_by").annotate(marker_id=F("response__decision__teacher"))
    latest = {mark.response_id: mark for mark in replaced.order_by("pk")}
    for response_id, mark in latest.items():
        given = "excused it" if mark.is_excused else f"gave {plain_number(mark.score)}"
        remark = f"You {given} before."
        if mark.marker_id != mark.changed_by_id:  # Else the row names the colleague already.
            remark += f" {mark.changed_by} changed it."
        found[response_id] += (remark,)
    return dict(found)
