"""Storing answers, whether they come from a file, a student's link or the API."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet

from grader.models import Assignment, Job, Response, Upload
from grader.services.batching import IDS_IN_A_QUERY, in_batches
from grader.services.locks import lock_course
from grader.services.queue import jobs


class AnswerPosition(NamedTuple):
    """Where an answer goes. A student has at most one current response to an item."""

    item_id: int
    student_id: int


@dataclass(frozen=True)
class Stored:
    added: int
    changed: int
    unchanged: int
    revived: list[Response]  # Marked answers that came back, as they stood before.


@transaction.atomic
def store(
    assignment: Assignment,
    texts: Mapping[AnswerPosition, str],
    upload: Upload | None = None,
    reused: Collection[int] = (),
) -> Stored:
    """Adds a response for each new or changed text, and queues it for grading.

    Storing the same again changes nothing. A changed answer that a teacher had marked is reviewed again.

    A retired answer with the same text comes back if it is marked, or its id is among the `reused`.
    """
    lock_course(assignment.course_id)
    responses = Response.objects.filter(item__assignment=assignment)
    student_ids = {student_id for _, student_id in texts}
    if len(student_ids) <= IDS_IN_A_QUERY:
        responses = responses.filter(student__in=student_ids)
    current, revivable = _lock_and_index(responses, reused)
    # Rows added below get higher ids, so one query finds them all without a list of thousands of ids.
    last_id = Response.objects.aggregate(last=Max("pk"))["last"] or 0

    new = []
    revived = []
    before_reviving = []
    retired_ids = []
    for position, text in texts.items():
        earlier = current.get(position)
        if earlier and earlier.text == text:
            continue
        if earlier and earlier.box_id and not text:
            continue  # Whoever answers on paper leaves the form empty.
        if earlier:
            retired_ids.append(earlier.pk)
        response = revivable.get((position, text))
        if response:
            before_reviving.append(copy(response))
            response.is_current = True
            response.upload = upload
            response.replaces = earlier
            revived.append(response)
        else:
            new.append(_new_response(position, text, upload, earlier))

    for ids in in_batches(retired_ids):
        Response.objects.filter(pk__in=ids).update(is_current=False)
        Job.objects.filter(response__in=ids).delete()  # A retired answer need not be graded.
    Response.objects.bulk_create(new, batch_size=1000)
    Response.objects.bulk_update(revived, ["is_current", "upload", "replaces"], batch_size=100)
    jobs.enqueue(responses.filter(pk__gt=last_id))  # The new ones.
    for ids in in_batches([response.pk for response in revived]):
        jobs.enqueue(Response.objects.filter(pk__in=ids))

    arrived = len(new) + len(revived)
    changed = len(retired_ids)
    return Stored(
        added=arrived - changed, changed=changed, unchanged=len(texts) - arrived, revived=before_reviving
    )


def _lock_and_index(
    responses: QuerySet[Response], reused: Collection[int]
) -> tuple[dict[AnswerPosition, Response], dict[tuple[AnswerPosition, str], Response]]:
    """The current ones by position, and the retired ones that can come back by position and text."""
    current = {}
    revivable = {}
    # Locked, so that a decision cannot land on an answer while it is being replaced.
    for response in responses.select_for_update(no_key=True, of=["self"]).order_by("pk"):
        position = AnswerPosition(response.item_id, response.student_id)
        if response.is_current:
            current[position] = response
        elif response.box_id:
            continue  # It comes back only with its page.
        elif response.has_teachers_work:
            revivable[position, response.text] = response
        elif response.pk in reused:
            revivable.setdefault((position, response.text), response)
    return current, revivable


def _new_response(
    position: AnswerPosition, text: str, upload: Upload | None, earlier: Response | None
) -> Response:
    item_id, student_id = position
    response = Response(item_id=item_id, student_id=student_id, text=text, upload=upload, replaces=earlier)
    if earlier:
        response.superseded_decision_id = earlier.decision_id or earlier.superseded_decision_id
    return response
