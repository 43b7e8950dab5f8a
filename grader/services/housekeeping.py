"""Removing what is kept only for a while."""

import logging
from datetime import datetime, timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from grader.models import (
    BackgroundTask,
    Decision,
    Question,
    Response,
    ScanFile,
    ScannedPage,
    State,
    Student,
    Throttle,
    Upload,
)
from grader.services.backup import saving
from grader.services.erasing import data_folder
from grader.services.lms import enrolling, launches

logger = logging.getLogger(__name__)

UNCHECKED_FILES_STAY = timedelta(days=1)
MARKS_OF_REMOVED_STUDENTS_STAY = timedelta(days=30)
UNCHECKED_PAGES_STAY = timedelta(days=30)
TASKS_STAY = timedelta(days=30)


def tidy() -> None:
    now = timezone.now()
    Upload.objects.filter(imported_at=None, created_at__lt=now - UNCHECKED_FILES_STAY).delete()
    ScanFile.objects.filter(is_complete=False, created_at__lt=now - UNCHECKED_FILES_STAY).delete()
    ScanFile.objects.filter(created_at__lt=now - UNCHECKED_PAGES_STAY).delete()
    ScannedPage.objects.filter(created_at__lt=now - UNCHECKED_PAGES_STAY).exclude(
        boxes__response__isnull=False
    ).delete()
    _forget_finished_tasks(now - TASKS_STAY)
    Throttle.objects.filter(ends_at__lt=now).delete()
    launches.forget_old()
    enrolling.forget_the_removed()
    _forget_removed_students(now - MARKS_OF_REMOVED_STUDENTS_STAY)
    call_command("clearsessions")
    try:
        saving.prune()
    except OSError:
        logger.exception("Old backups could not be removed.")
    data_folder.clear()


def _forget_finished_tasks(before: datetime) -> None:
    """An edit that waits in its preview is a teacher's work, and stays until it is applied or discarded."""
    finished = BackgroundTask.objects.filter(state__in=[State.DONE, State.FAILED], queued_at__lt=before)
    edits = finished.filter(kind=BackgroundTask.Kind.PREVIEW, target__in=Question.objects.values("pk"))
    edits = edits.exclude(user_id=0)  # Those are previews of updates, which hold nobody's work.
    edits.update(result={})  # Students' scores. They are worked out again when the author next looks.
    finished.exclude(pk__in=edits.values("pk")).delete()


@transaction.atomic
def _forget_removed_students(before: datetime) -> None:
    students = Student.with_removed.filter(removed_at__lt=before)
    Decision.objects.filter(response__student__in=students).delete()
    Response.objects.filter(student__in=students).delete()
    students.delete()
