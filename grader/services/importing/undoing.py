"""Taking an import out again. Answers that a teacher has marked are put aside, and return with their file."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import (
    Assignment,
    BackgroundTask,
    Course,
    Event,
    Job,
    Listing,
    Participation,
    Response,
    Submission,
    Upload,
    User,
)
from grader.services import audit
from grader.services.batching import in_batches
from grader.services.importing import banks, items, reassigning, staging, student_details
from grader.services.importing.journal import Journal
from grader.services.locks import lock_responses
from grader.services.queue import background_tasks, jobs


def imports(assignment: Assignment) -> QuerySet[Upload]:
    """The latest first, which is the one that can be undone."""
    return _imported(assignment.uploads.all())


def class_lists(course: Course) -> QuerySet[Upload]:
    """Any of them can be undone."""
    has_listings = Exists(Listing.objects.filter(upload=OuterRef("pk")))
    return _imported(course.uploads.filter(has_listings, kind=Upload.Kind.ROSTER))


def question_files(user: User) -> QuerySet[Upload]:
    """The latest first, which is the one that can be undone."""
    return _imported(Upload.objects.filter(kind=Upload.Kind.QUESTIONS, user=user))


@transaction.atomic
def undo(upload: Upload, user: User) -> list[str]:
    """Returns what had to stay, and why."""
    staging.lock(upload)
    kept = []
    if upload.assignment and imports(upload.assignment).first() == upload:
        _undo_answers(upload, upload.assignment, user)
    elif upload.course and class_lists(upload.course).contains(upload):
        student_details.take_out(upload.course, upload)
    elif question_files(user).first() == upload:
        kept = banks.take_out(Journal.of(upload), user)
    else:
        raise InputError(gettext("Only the latest import can be undone."))
    place = f" in “{upload.assignment}”" if upload.assignment else ""
    audit.record(Event.Kind.IMPORT, user, f"Undid{place}: {upload.summary}.", upload.course)
    upload.delete()
    return kept


def _imported(uploads: QuerySet[Upload]) -> QuerySet[Upload]:
    return uploads.exclude(imported_at=None).order_by("-imported_at").defer("data", "changes", "choices")


def _undo_answers(upload: Upload, assignment: Assignment, user: User) -> None:
    journal = Journal.of(upload)
    journal.keep_to_students(set(assignment.course.students.values_list("pk", flat=True)))
    _put_answers_back(upload, assignment, journal)
    for model in (Submission, Participation, Assignment):
        journal.put_back(model)
    upload.submissions.all().delete()
    assignment.refresh_from_db()
    for student in assignment.course.students.filter(pk__in=journal.merged):
        reassigning.restore_attempt(assignment, student)
    items.take_out(assignment, user, journal)
    student_details.take_out(assignment.course, upload)
    # Learn again, without the marks that are now put aside.
    for item in assignment.items.filter(responses__decision__isnull=False).distinct():
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, item.pk)


def _put_answers_back(upload: Upload, assignment: Assignment, journal: Journal) -> None:
    # Locked, so that a decision cannot land on an answer while it is being taken out.
    lock_responses(Response.objects.filter(item__assignment=assignment))
    imported = upload.responses.filter(is_current=True)
    replaced_ids = [pk for pk in imported.values_list("replaces", flat=True) if pk]
    Job.objects.filter(response__in=imported).delete()
    imported.update(is_current=False)
    first_states = {state["id"]: state for state in reversed(journal.answers)}
    uploads = set(assignment.uploads.values_list("pk", flat=True))
    was_current = []
    for response_id, state in first_states.items():
        if state["is_current"]:
            was_current.append(response_id)
        Response.objects.filter(pk=response_id).update(
            is_current=False,
            student=state["student_id"],
            upload=state["upload_id"] if state["upload_id"] in uploads else None,
            replaces=Response.objects.filter(pk=state["replaces_id"] or 0).first(),
        )
    _make_current(assignment, was_current + replaced_ids)
    unmarked = list(upload.responses.untouched().values_list("pk", flat=True))
    for ids in in_batches(unmarked):
        Response.objects.filter(pk__in=ids).delete()


def _make_current(assignment: Assignment, response_ids: list[int]) -> None:
    """An answer that a student has handed in since then keeps its place."""
    responses = Response.objects.filter(item__assignment=assignment)
    taken = set(responses.filter(is_current=True).values_list("item", "student"))
    for ids in in_batches(response_ids):
        free = []
        for response_id, item, student in responses.filter(pk__in=ids).values_list("pk", "item", "student"):
            if (item, student) not in taken:
                taken.add((item, student))
                free.append(response_id)
        responses.filter(pk__in=free).update(is_current=True)
        jobs.enqueue(responses.filter(pk__in=free))
