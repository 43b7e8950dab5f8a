"""Importing a file of answers. Uploading again adds only what is new or changed, and keeps every decision."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import transaction
from django.template.defaultfilters import pluralize

from grader.errors import InputError
from grader.formats.amounts import rounded
from grader.formats.responses import Answer, Responses, understand
from grader.models import Assignment, Event, Item, Standing, Student, Upload, User
from grader.services import assignments, audit, submitting
from grader.services.importing import questions, staging, students
from grader.text import excerpt

MOST_AUTO_POINTS = 1_000_000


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
    own = set(assignment.items.values_list("question", flat=True))
    graded = {*items, *(its.question.text for its in asked if any(one.pk in own for one in its.candidates))}
    upload.changes = {
        "students": [student.pk for student in new_students],
        "questions": [question.pk for question in new_questions],
        "items": list({item.pk for item in items.values()} - earlier_items),
        **_set_auto_points(assignment, file, graded, enrolled),
    }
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


def _set_auto_points(
    assignment: Assignment, file: Responses, graded: Collection[str], enrolled: Mapping[str, Student]
) -> dict[str, object]:
    """Returns the values that were there before."""
    earned = {enrolled[key].pk: points for key, points in file.auto_points(graded).items() if key in enrolled}
    if not earned:
        return {}
    standings = assignment.standings.exclude(auto_points=None).values_list("student", "auto_points")
    before = {
        "auto_points": str(assignment.auto_points),
        "standings": [[student, str(points)] for student, points in standings],
    }
    scores: dict[str, Decimal] = {}
    for answer in file.answers:
        if answer.score is not None and answer.question not in graded:
            scores[answer.question] = max(scores.get(answer.question, Decimal(0)), answer.score)
    # Some exports give no points possible. The best score then stands in for them.
    possible = sum(
        (its.points or scores[its.text] for its in file.questions if its.text in scores), Decimal(0)
    )
    if max(possible, *map(abs, earned.values())) > MOST_AUTO_POINTS:
        raise InputError("a column that is read as points earned holds numbers too large to be points.")
    assignment.auto_points = rounded(possible)
    assignment.save(update_fields=["auto_points"])
    Standing.objects.bulk_create(
        (
            Standing(assignment=assignment, student_id=pk, auto_points=rounded(its))
            for pk, its in earned.items()
        ),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["assignment", "student"],
        update_fields=["auto_points"],
    )
    return dict(before)


def _summary(stored: submitting.Stored, new_students: int, new_questions: int) -> str:
    counts = (
        (stored.added, "new answer"),
        (stored.changed, "changed answer"),
        (stored.unchanged, "unchanged answer"),
        (new_students, "new student"),
        (new_questions, "new question"),
    )
    return ", ".join(f"{count:,} {noun}{pluralize(count)}" for count, noun in counts if count) or "no answers"
