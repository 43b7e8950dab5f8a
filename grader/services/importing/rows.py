"""Importing answers that a program sends, which name their students and questions outright."""

from collections.abc import Sequence

from django.db import transaction

from grader.errors import InputError
from grader.formats import students as plain
from grader.formats.responses import ResponseRow
from grader.models import Assignment, Course, Event, Item, Response, User
from grader.services import assignments, audit, authoring, submitting
from grader.services.importing import students
from grader.text import excerpt, squeeze


@transaction.atomic
def import_rows(
    assignment: Assignment, rows: Sequence[ResponseRow], user: User
) -> tuple[submitting.Stored, list[int]]:
    """Also returns the id of each row's response."""
    course = Course.objects.select_for_update(no_key=True).get(pk=assignment.course_id)
    listed = {squeeze(row.student): _student(row) for row in reversed(rows)}
    enrolled, _ = students.enrol(course, list(listed.values()), {}, upload=None)
    items = {key: _item(assignment, key) for key in dict.fromkeys(row.question for row in rows)}
    places = [(items[row.question].pk, enrolled[listed[squeeze(row.student)].key].pk) for row in rows]
    texts: dict[submitting.Place, str] = {}
    for place, row in zip(places, rows, strict=True):
        if texts.setdefault(place, row.answer) != row.answer:
            raise InputError(
                f"Response {row.number}: {excerpt(row.student)} has two answers to one question."
            )
    stored = submitting.store(assignment, texts)
    if stored.added or stored.changed:
        text = (
            f"Sent {stored.added} new and {stored.changed} changed answers to “{assignment}” through the API."
        )
        audit.record(Event.Kind.IMPORT, user, text, course)
    current = Response.objects.filter(item__in=items.values(), is_current=True)
    ids = {(item, student): pk for item, student, pk in current.values_list("item", "student", "pk")}
    return stored, [ids[place] for place in places]


def _student(row: ResponseRow) -> plain.Student:
    identifier = {"email" if "@" in row.student else "id": row.student}
    return plain.Student(row.student, name=row.name, section=row.section, **identifier)


def _item(assignment: Assignment, key: str) -> Item:
    if not (question := authoring.with_key(key)):
        raise InputError(f"No question has the id {excerpt(key)}.")
    return assignments.ask(assignment, question)
