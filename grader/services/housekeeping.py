"""Removing what is kept only for a while."""

import logging
from datetime import datetime, timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from grader.models import BackgroundTask, Decision, Response, State, Student, Throttle, Upload
from grader.services.backup import saving
from grader.services.erasing import data_folder

logger = logging.getLogger(__name__)

UNCHECKED_FILES_STAY = timedelta(days=1)
MARKS_OF_REMOVED_STUDENTS_STAY = timedelta(days=30)
TASKS_STAY = timedelta(days=30)  # A preview holds an edit that its author has yet to apply.


def tidy() -> None:
    now = timezone.now()
    Upload.objects.filter(imported_at=None, created_at__lt=now - UNCHECKED_FILES_STAY).delete()
    BackgroundTask.objects.filter(
        state__in=[State.DONE, State.FAILED], queued_at__lt=now - TASKS_STAY
    ).delete()
    Throttle.objects.filter(ends_at__lt=now).delete()
    _forget_removed_students(now - MARKS_OF_REMOVED_STUDENTS_STAY)
    call_command("clearsessions")
    try:
        saving.prune()
    except OSError:
        logger.exception("Old backups could not be removed.")
    data_folder.clear()


@transaction.atomic
def _forget_removed_students(before: datetime) -> None:
    students = Student.with_removed.filter(removed_at__lt=before)
    Decision.objects.filter(response__student__in=students).delete()
    Response.objects.filter(student__in=students).delete()
    students.delete()
