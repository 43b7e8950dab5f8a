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
    item_ids = {item.pk for item in items.values()}
    upload.changes = {
        "students": [student.pk for student in new_students],
        "questions": [question.pk for question in new_questions],
        "items": list(item_ids - earlier_items),
        **_set_full_marks(assignment, file),
    }
    earned = {enrolled[key].pk: points for key, points in file.auto_points(graded).items() if key in enrolled}
    if earned:
        upload.changes |= _auto_points_now(assignment)
        _set_auto_points(assignment, earned, _auto_points_possible(file, graded))
    elif _grades_the_rest_of_the_quiz(file, item_ids, earlier_items):
        upload.changes |= _auto_points_now(assignment)
        _clear_auto_points(assignment)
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


def _set_full_marks(assignment: Assignment, file: Responses) -> dict[str, str | None]:
    """Returns the value that was there before."""
    if file.full_marks is None:
        return {}
    before = None if assignment.full_marks is None else str(assignment.full_marks)
    assignment.full_marks = file.full_marks
    assignment.save(update_fields=["full_marks"])
    return {"full_marks": before}


def _grades_the_rest_of_the_quiz(file: Responses, items: set[int], earlier_items: set[int]) -> bool:
    """The quiz is uploaded again to grade its auto-marked questions here, and they must not count twice."""
    has_points = bool(file.totals) or any(answer.score is not None for answer in file.answers)
    return has_points and bool(items & earlier_items) and bool(items - earlier_items)


def _auto_points_now(assignment: Assignment) -> dict[str, object]:
    """What undoing needs."""
    standings = assignment.standings.exclude(auto_points=None).values_list("student", "auto_points")
    return {
        "auto_points": str(assignment.auto_points),
        "standings": [[student, str(points)] for student, points in standings],
    }


def _auto_points_possible(file: Responses, graded: Collection[str]) -> Decimal:
    best_scores: dict[str, Decimal] = {}
    for answer in file.answers:
        if answer.score is not None and answer.question not in graded:
            best_scores[answer.question] = max(best_scores.get(answer.question, Decimal(0)), answer.score)
    possible = Decimal(0)
    for question in file.questions:
        if question.text in best_scores:
            # Some exports give no points possible. The best score then stands in for them.
            possible += question.points or best_scores[question.text]
    return possible


def _set_auto_points(assignment: Assignment, earned: Mapping[int, Decimal], possible: Decimal) -> None:
    if max(possible, *map(abs, earned.values())) > MOST_AUTO_POINTS:
        raise InputError("a column that is read as points earned holds numbers too large to be points.")
    assignment.auto_points = rounded(possible)
    assignment.save(update_fields=["auto_points"])
    Standing.objects.bulk_create(
        (
            Standing(assignment=assignment, student_id=student, auto_points=rounded(points))
            for student, points in earned.items()
        ),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["assignment", "student"],
        update_fields=["auto_points"],
    )


def _clear_auto_points(assignment: Assignment) -> None:
    assignment.auto_points = Decimal(0)
    assignment.save(update_fields=["auto_points"])
    assignment.standings.update(auto_points=None)


def _summary(stored: submitting.Stored, new_students: int, new_questions: int) -> str:
    counts = (
        (stored.added, "new answer"),
        (stored.changed, "changed answer"),
        (stored.unchanged, "unchanged answer"),
        (new_students, "new student"),
        (new_questions, "new question"),
    )
    return ", ".join(f"{count:,} {noun}{pluralize(count)}" for count, noun in counts if count) or "no answers"
