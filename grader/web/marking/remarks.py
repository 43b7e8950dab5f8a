"""What a card says of an answer and the screen must too, read for the whole class at once."""

from collections import defaultdict

from django.db.models import F
from django.utils.translation import gettext

from grader.models import Item, User
from grader.services.review import replaced_marks
from grader.services.second_reader import flags
from grader.web.template_library import points


def remarks(item: Item, teacher: User) -> dict[int, tuple[str, ...]]:
    """By the response's id. Few answers have any."""
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for response_id, reason in flags.reasons_by_response(item.responses.all()).items():
        found[response_id] += (reason,)
    replaced = replaced_marks.marks_of(teacher).filter(response__item=item)
    replaced = replaced.select_related("changed_by").annotate(marker_id=F("response__decision__teacher"))
    latest = {mark.response_id: mark for mark in replaced.order_by("pk")}
    for response_id, mark in latest.items():
        if mark.is_excused:
            remark = gettext("You excused it before.")
        else:
            remark = gettext("You gave {score} before.").format(score=points(mark.score))
        if mark.marker_id != mark.changed_by_id:  # Else the row names the colleague already.
            remark += " " + gettext("{teacher} changed it.").format(teacher=mark.changed_by)
        found[response_id] += (remark,)
    return dict(found)
