"""Keeping an uploaded file while the teacher checks what was understood."""

from collections.abc import Callable

from django.utils import timezone

from grader.errors import InputError
from grader.formats.banks import read_bank
from grader.formats.gradebooks import read_gradebook
from grader.formats.responses import understand
from grader.formats.roster import read_roster
from grader.models import Assignment, Course, Upload, User
from grader.services.locks import lock_course
from grader.text import storable

_READERS: dict[Upload.Kind, Callable[[bytes], object]] = {
    Upload.Kind.ANSWERS: understand,
    Upload.Kind.ROSTER: read_roster,
    Upload.Kind.QUESTIONS: read_bank,
    Upload.Kind.GRADEBOOK: read_gradebook,
}


def stage(
    kind: Upload.Kind, into: Course | Assignment | None, user: User | None, name: str, data: bytes
) -> Upload:
    """A file that cannot be read at all is refused here, and not kept."""
    _READERS[kind](data)
    assignment = into if isinstance(into, Assignment) else None
    course = into.course if isinstance(into, Assignment) else into
    return Upload.objects.create(
        kind=kind, course=course, assignment=assignment, user=user, name=storable(name)[:255], data=data
    )


def discard(upload: Upload) -> None:
    """Unless it has been imported."""
    Upload.objects.filter(pk=upload.pk, imported_at=None).delete()


def lock(upload: Upload) -> None:
    """A course, or a person's bank, takes one import at a time."""
    if upload.course_id:
        lock_course(upload.course_id)
    else:
        list(User.objects.filter(pk=upload.user_id or 0).select_for_update(no_key=True))


def claim(upload: Upload) -> None:
    """Start importing it, inside a transaction."""
    lock(upload)
    upload.imported_at, upload.data = timezone.now(), b""
    if not Upload.objects.filter(pk=upload.pk, imported_at=None).update(
        imported_at=upload.imported_at, data=b""
    ):
        raise InputError("this file has been imported already.")
