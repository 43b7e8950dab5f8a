"""Importing answers that a program sends, which name their students and questions outright."""

from collections.abc import Sequence

from django.db import transaction

from grader.errors import InputError
from grader.formats.responses import ResponseRow
from grader.formats.students import FileStudent
from grader.models import Assignment, Course, Event, Item, Listing, Response, Student, User
from grader.services import assignments, audit, authoring, storing_answers
from grader.services.importing import student_details, students
from grader.services.importing.student_index import StudentIndex
from grader.services.locks import lock_course
from grader.text import excerpt, squeeze


@transaction.atomic
def import_rows(
    assignment: Assignment, rows: Sequence[ResponseRow], user: User
) -> tuple[storing_answers.Stored, list[int]]:
    """Also returns the id of each row's response."""
    course = lock_course(assignment.course_id)
    listed = {squeeze(row.student): _student(row) for row in reversed(rows)}
    enrolled = _enrol(course, list(listed.values()))
    items = {}
    for row in rows:
        if row.question not in items:
            items[row.question] = _item(assignment, row.question, user)
    positions = []
    texts: dict[storing_answers.AnswerPosition, str] = {}
    for row in rows:
        key = listed[squeeze(row.student)].key
        position = storing_answers.AnswerPosition(items[row.question].pk, enrolled[key].pk)
        positions.append(position)
        if texts.setdefault(position, row.answer) != row.answer:
            raise InputError(
                f"Response {row.number}: {excerpt(row.student)} has two answers to one question."
            )
    stored = storing_answers.store(assignment, texts)
    if stored.added or stored.changed:
        text = (
            f"Sent {stored.added} new and {stored.changed} changed answers to “{assignment}” through the API."
        )
        audit.record(Event.Kind.IMPORT, user, text, course)
    current = Response.objects.filter(item__in=items.values(), is_current=True)
    ids = {(item, student): pk for item, student, pk in current.values_list("item", "student", "pk")}
    return stored, [ids[position] for position in positions]


def _student(row: ResponseRow) -> FileStudent:
    identifier = {"email" if "@" in row.student else "id": row.student}
    return FileStudent(row.student, name=row.name, section=row.section, **identifier)


def _enrol(course: Course, listed: Sequence[FileStudent]) -> dict[str, Student]:
    """A program's keys are not mistyped, so one that nobody has is a new student."""
    index = StudentIndex(course)
    enrolled = index.by_identifiers(listed)
    taken = {student.lookup for student in index.students.values()}
    entries = []
    for file_student in listed:
        student = enrolled.get(file_student.key) or students.newcomer(course, file_student, taken)
        enrolled[file_student.key] = student
        if (
            not student.pk
            or (file_student.name and not student.name)
            or (file_student.section and not student.section)
        ):
            entries.append(student_details.ListingEntry(file_student, student))
    if entries:
        student_details.add(course, entries, Listing.Source.ADDED, upload=None)
    return enrolled


def _item(assignment: Assignment, key: str, user: User) -> Item:
    asked = list(assignment.items.filter(question__lookup=squeeze(key)))
    if len(asked) == 1:
        return assignments.ask(assignment, asked[0].question)
    question = authoring.with_key(key, user)
    if not question:
        raise InputError(f"No question has the id {excerpt(key)}.")
    return assignments.ask(assignment, question)
