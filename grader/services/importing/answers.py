"""Importing a file of answers. Uploading again adds only what is new or changed, and keeps every decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.template.defaultfilters import pluralize

from grader.errors import InputError
from grader.formats.responses import Answer, Responses, understand
from grader.models import Assignment, Event, Item, Student, Upload, User
from grader.services import assignments, audit, submitting
from grader.services.importing import questions, staging, standings, students
from grader.text import excerpt


@dataclass(frozen=True)
class Choices:
    """What she settled, by the file's own question text and student key. The rest is as it was understood."""

    questions: Mapping[str, str] = field(default_factory=dict)
    students: Mapping[str, str] = field(default_factory=dict)


@transaction.atomic
def import_file(assignment: Assignment, data: bytes, name: str, user: User | None = None) -> Upload:
    """For a file that needs no checking by a teacher."""
    upload = assignment.uploads.create(
        kind=Upload.Kind.ANSWERS, course=assignment.course, user=user, name=name
    )
    import_answers(upload, understand(data).settled(), Choices(), user)
    return upload


@transaction.atomic
def import_answers(upload: Upload, file: Responses, choices: Choices, user: User | None) -> None:
    staging.claim(upload)
    assignment = Assignment.objects.get(uploads=upload)
    asked = questions.match(assignment, file.questions)
    chosen, new_questions = questions.settle(asked, choices.questions, user)
    enrolled, new_students = students.enrol(upload.course, file.students, choices.students, upload)
    earlier_items = set(assignment.items.filter(is_dropped=False).values_list("pk", flat=True))
    items = {text: assignments.ask(assignment, question, heading=text) for text, question in chosen.items()}
    stored = submitting.store(assignment, _texts(file, items, enrolled), upload)
    # A written question from an earlier upload is not auto-marked just because it is left out of this one.
    own = {item.question_id: item for item in assignment.items.all()}
    graded = {its.question.text: own[one.pk] for its in asked for one in its.candidates if one.pk in own}
    upload.changes = {
        "students": [student.pk for student in new_students],
        "questions": [question.pk for question in new_questions],
        "items": list({item.pk for item in items.values()} - earlier_items),
        "full_marks": None if assignment.full_marks is None else str(assignment.full_marks),
        **_auto_points_now(assignment),
    }
    standings.store(assignment, file, graded | items, enrolled, earlier_items)
    upload.summary = _summary(stored, len(new_students), len(new_questions))
    upload.save()
    audit.record(Event.Kind.IMPORT, user, f"Imported into “{assignment}”: {upload.summary}.", upload.course)


def _texts(
    file: Responses, items: Mapping[str, Item], enrolled: Mapping[str, Student]
) -> dict[tuple[int, int], str]:
    kept: dict[tuple[int, int], Answer] = {}
    for answer in file.answers:
        if answer.question in items and answer.student in enrolled:
            # One question can be named by its id in one row and by its text in another.
            first = kept.setdefault((items[answer.question].pk, enrolled[answer.student].pk), answer)
            if first.text != answer.text:
                raise InputError(
                    f"row {answer.row}: {excerpt(answer.student)} would have two answers to one question, "
                    f"as {excerpt(first.question)} and as {excerpt(answer.question)}. Leave one of them out."
                )
    return {place: answer.text for place, answer in kept.items()}


def _auto_points_now(assignment: Assignment) -> dict[str, object]:
    """What undoing needs."""
    before = assignment.standings.exclude(auto_points=None).values_list("student", "auto_points")
    return {
        "auto_points": str(assignment.auto_points),
        "standings": [[student, str(points)] for student, points in before],
    }


def _summary(stored: submitting.Stored, new_students: int, new_questions: int) -> str:
    counts = (
        (stored.added, "new answer"),
        (stored.changed, "changed answer"),
        (stored.unchanged, "unchanged answer"),
        (new_students, "new student"),
        (new_questions, "new question"),
    )
    return ", ".join(f"{count:,} {noun}{pluralize(count)}" for count, noun in counts if count) or "no answers"
