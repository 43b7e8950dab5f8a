"""Taking an import out again. Answers that a teacher has marked are put aside, and return with their file."""

from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet

from grader.errors import InputError
from grader.models import Assignment, Course, Event, Job, Question, Response, Standing, Upload, User
from grader.services import audit, submitting
from grader.services.queue import jobs


def imports(assignment: Assignment) -> QuerySet[Upload]:
    """The latest first, which is the one that can be undone."""
    return assignment.uploads.exclude(imported_at=None).order_by("-imported_at").defer("data", "changes")


@transaction.atomic
def undo(upload: Upload, user: User) -> None:
    Course.objects.select_for_update(no_key=True).get(pk=upload.course_id)
    assignment = upload.assignment
    if not assignment or imports(assignment).first() != upload:
        raise InputError("Only the latest import can be undone.")
    _take_out_answers(upload)
    _take_out_the_rest(upload, assignment)
    _restore_auto_points(upload, assignment)
    if "full_marks" in upload.changes:
        Assignment.objects.filter(pk=assignment.pk).update(full_marks=upload.changes["full_marks"])
    audit.record(Event.Kind.IMPORT, user, f"Undid in “{assignment}”: {upload.summary}.", upload.course)
    upload.delete()


def _take_out_answers(upload: Upload) -> None:
    brought = upload.responses.filter(is_current=True)
    replaced = [
        pk
        for pk in brought.select_for_update(no_key=True).order_by("pk").values_list("replaces", flat=True)
        if pk
    ]
    Job.objects.filter(response__upload=upload).delete()
    brought.update(is_current=False)
    for some in submitting.in_batches(replaced):
        Response.objects.filter(pk__in=some).update(is_current=True)
        jobs.enqueue(Response.objects.filter(pk__in=some))
    for some in submitting.in_batches(
        list(upload.responses.filter(decisions=None, comment="", reason="").values_list("pk", flat=True))
    ):
        Response.objects.filter(pk__in=some).delete()


def _take_out_the_rest(upload: Upload, assignment: Assignment) -> None:
    items = assignment.items.filter(pk__in=upload.changes["items"])
    items.filter(responses=None).delete()
    items.exclude(responses__is_current=True).update(is_dropped=True)
    unused = Question.objects.filter(pk__in=upload.changes["questions"], items=None)
    unused.filter(current__references=None).delete()
    for some in submitting.in_batches(upload.changes["students"]):
        upload.course.students.filter(pk__in=some, responses=None, link_token=None).delete()
        # Those who stay must still be found by the next file.
        upload.identifiers.filter(student__in=some).update(upload=None)
    upload.identifiers.all().delete()


def _restore_auto_points(upload: Upload, assignment: Assignment) -> None:
    if "standings" not in upload.changes:
        return
    before = {student: Decimal(points) for student, points in upload.changes["standings"]}
    standings = list(assignment.standings.all())
    for standing in standings:
        standing.auto_points = before.get(standing.student_id)
    Standing.objects.bulk_update(standings, ["auto_points"], batch_size=200)
    Assignment.objects.filter(pk=assignment.pk).update(auto_points=Decimal(upload.changes["auto_points"]))
