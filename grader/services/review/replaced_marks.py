"""Telling a teacher that a colleague has replaced or taken back a mark."""

from collections.abc import Sequence

from django.db.models import QuerySet

from grader.models import Decision, User


def marks_of(teacher: User) -> QuerySet[Decision]:
    return Decision.objects.filter(teacher=teacher).changed_by_colleagues()


def fetch_and_mark_seen(teacher: User, response_ids: Sequence[int]) -> dict[int, Decision]:
    """Returns the teacher's latest changed mark on each answer, and stores that they have been seen."""
    marks = list(marks_of(teacher).filter(response__in=response_ids).order_by("pk"))
    unseen = [mark.pk for mark in marks if mark.is_change_unseen]
    if unseen:
        Decision.objects.filter(pk__in=unseen).update(is_change_unseen=False)
    return {mark.response_id: mark for mark in marks}
