"""Storing answers, whether they come from a file, a student's link or the API."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from grader.models import Assignment, Course, Job, Response, Upload
from grader.services.queue import jobs

Place = tuple[int, int]  # An item's id and a student's.

_IDS_IN_A_QUERY = 500  # SQLite limits the values in one query.


@dataclass(frozen=True)
class Stored:
    added: int
    changed: int
    unchanged: int
    revived: list[Response]  # Marked answers that came back, as they stood before.


@transaction.atomic
def store(
    assignment: Assignment,
    texts: Mapping[Place, str],
    upload: Upload | None = None,
    reused: Collection[int] = (),
) -> Stored:
    """Storing the same again changes nothing. A changed answer that a teacher had marked is reviewed again.

    A retired answer with the same text comes back if it is marked, or its id is among the `reused`.
    """
    Course.objects.select_for_update(no_key=True).get(pk=assignment.course_id)
    responses = Response.objects.filter(item__assignment=assignment)
    if len(students := {student for _, student in texts}) <= _IDS_IN_A_QUERY:
        responses = responses.filter(student__in=students)
    current, marked_earlier = {}, {}
    # Locked, so that a decision cannot land on an answer while it is being replaced.
    for stored_response in responses.select_for_update(no_key=True, of=["self"]).order_by("pk"):
        if stored_response.is_current:
            current[stored_response.item_id, stored_response.student_id] = stored_response
        elif stored_response.has_teachers_work:
            marked_earlier[stored_response.item_id, stored_response.student_id, stored_response.text] = (
                stored_response
            )
        elif stored_response.pk in reused:
            marked_earlier.setdefault(
                (stored_response.item_id, stored_response.student_id, stored_response.text), stored_response
            )
    last = Response.objects.aggregate(last=Max("pk"))["last"] or 0
    new, revived, retired, as_they_stood = [], [], [], []
    for (item, student), text in texts.items():
        earlier = current.get((item, student))
        if earlier and earlier.text == text:
            continue
        retired += [earlier.pk] if earlier else []
        if response := marked_earlier.get((item, student, text)):
            as_they_stood.append(copy(response))
            response.is_current, response.upload, response.replaces = True, upload, earlier
            revived.append(response)
        else:
            response = Response(item_id=item, student_id=student, text=text, upload=upload, replaces=earlier)
            response.superseded_decision_id = (
                (earlier.decision_id or earlier.superseded_decision_id) if earlier else None
            )
            new.append(response)
    for some in in_batches(retired):
        Response.objects.filter(pk__in=some).update(is_current=False)
        Job.objects.filter(pk__in=some).delete()
    Response.objects.bulk_create(new, batch_size=1000)
    Response.objects.bulk_update(revived, ["is_current", "upload", "replaces"], batch_size=100)
    jobs.enqueue(responses.filter(pk__gt=last))
    for some in in_batches([response.pk for response in revived]):
        jobs.enqueue(Response.objects.filter(pk__in=some))
    arrived = len(new) + len(revived)
    return Stored(arrived - len(retired), len(retired), len(texts) - arrived, as_they_stood)


def in_batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _IDS_IN_A_QUERY] for start in range(0, len(ids), _IDS_IN_A_QUERY))
