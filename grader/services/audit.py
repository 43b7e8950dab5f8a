"""The audit log: who changed grades, took data out or changed access, and when."""

from collections.abc import Iterable

from grader.models import Assignment, Course, Event, User


def record(kind: Event.Kind, actor: User | None, text: str, course: Course | None = None) -> None:
    """The text must name no student and quote no answer."""
    Event.objects.create(kind=kind, actor=actor, text=text, course=course)


def record_in(assignment: Assignment, actor: User, what: str, kind: Event.Kind = Event.Kind.GRADE) -> None:
    record(kind, actor, f"{what} in “{assignment}”.", assignment.course)


def record_each_in(assignment: Assignment, actor: User, changes: Iterable[str]) -> None:
    """Many changes of grades, in one query."""
    Event.objects.bulk_create(
        Event(kind=Event.Kind.GRADE, actor=actor, text=f"{what} in “{assignment}”.", course=assignment.course)
        for what in changes
    )
