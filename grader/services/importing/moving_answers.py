"""Taking stored answers from one student to another, in a way that can be undone."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from grader.models import Assignment, Job, Participation, Response, Student, Submission, Upload
from grader.services import storing_answers
from grader.services.batching import in_batches
from grader.services.importing import participations
from grader.services.importing.journal import Journal


def withdraw(responses: Sequence[Response], journal: Journal, to: Student | None = None) -> None:
    """Retires the answers, so they stop counting. One comes back if its student gives the same text."""
    journal.note_answers(responses)
    for ids in in_batches(sorted(response.pk for response in responses)):
        changes = {"student": to, "replaces": None} if to else {}
        Response.objects.filter(pk__in=ids).update(is_current=False, **changes)
        Job.objects.filter(response__in=ids).delete()


def store_and_queue(
    assignment: Assignment,
    texts: Mapping[storing_answers.AnswerPosition, str],
    upload: Upload,
    journal: Journal,
) -> None:
    """Stores the answers and queues them for grading, noting for undo the retired ones that came back.

    An answer that was moved stays the same row, so that a later mark goes back with it on undoing.
    """
    moved = {state["id"] for state in journal.answers}
    stored = storing_answers.store(assignment, texts, upload, reused=moved)
    journal.note_answers(stored.revived)


def answers_from(submission: Submission, others: Sequence[Submission] = ()) -> list[Response]:
    """Its student's stored answers that came from it, but for those that one of the `others` has too."""
    texts = submission.texts
    found = []
    for response in Response.objects.filter(student=submission.student_id, item__in=texts, box=None):
        is_shared = any(other.texts.get(response.item_id) == response.text for other in others)
        if response.text == texts[response.item_id] and not is_shared:
            found.append(response)
    return found


def move_submissions(submissions: QuerySet[Submission], to: Student, journal: Journal) -> None:
    for submission in submissions:
        journal.note_change(submission, {"student_id": submission.student_id}, {"student_id": to.pk})
    submissions.update(student=to)


def imported_participation(assignment: Assignment, student: Student | None) -> dict[str, Any]:
    """What files said of the student's attempt, such as its auto-marked points. With no student, nothing."""
    participation = assignment.participations.filter(student=student).first() if student else None
    return participations.file_fields(participation or Participation())


def set_participation(assignment: Assignment, student: Student, values: dict[str, Any]) -> None:
    if values != imported_participation(assignment, student):
        Participation.objects.update_or_create(assignment=assignment, student=student, defaults=values)
