"""Keeping an uploaded file while the teacher checks what was understood."""

from django.utils import timezone
from django.utils.translation import gettext

from grader.errors import InputError
from grader.formats.gradebooks import read_gradebook
from grader.formats.text import check_size
from grader.models import Assignment, Course, Upload, User
from grader.services.locks import lock_course
from grader.text import storable


def stage(
    kind: Upload.Kind, into: Course | Assignment | None, user: User | None, name: str, data: bytes
) -> Upload:
    """Keeps the file in an `Upload`, unparsed. The check page parses it, and discards what it cannot read."""
    check_size(data)
    if kind == Upload.Kind.GRADEBOOK:  # It is filled in and never imported, so it has no check page.
        read_gradebook(data)
    assignment = into if isinstance(into, Assignment) else None
    course = into.course if isinstance(into, Assignment) else into
    return Upload.objects.create(
        kind=kind, course=course, assignment=assignment, user=user, name=storable(name)[:255], data=data
    )


def discard(upload: Upload) -> None:
    """Deletes a staged file. One that has been imported is left alone."""
    Upload.objects.filter(pk=upload.pk, imported_at=None).delete()


def lock(upload: Upload) -> None:
    """Locks the course, or the person's bank, so that it takes one import at a time."""
    if upload.course_id:
        lock_course(upload.course_id)
    else:
        list(User.objects.filter(pk=upload.user_id or 0).select_for_update(no_key=True))


def claim(upload: Upload) -> None:
    """Marks the upload as imported and drops its bytes, or refuses if it was. Needs a transaction."""
    lock(upload)
    upload.imported_at = timezone.now()
    upload.data = b""
    waiting = Upload.objects.filter(pk=upload.pk, imported_at=None)
    if not waiting.update(imported_at=upload.imported_at, data=b""):
        raise InputError(gettext("this file has been imported already."))
