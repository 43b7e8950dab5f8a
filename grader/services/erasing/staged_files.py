"""Files that are uploaded and not imported yet. They are stored whole, so one row cannot be erased."""

from django.utils.translation import gettext_noop

from grader.errors import InputError
from grader.formats.names import words
from grader.formats.sheets import read_sheets
from grader.models import Student, Upload, User
from grader.services import notices
from grader.services.student_search import name_words
from grader.text import squeeze

_DELETED_FROM_ASSIGNMENT = gettext_noop(
    "A file that you uploaded to “{assignment}” in {course} was deleted while it waited, because it named a "
    "student whom an admin has erased. If you still need it, upload it again without that student."
)
_DELETED_FROM_COURSE = gettext_noop(
    "A file that you uploaded to {course} was deleted while it waited, because it named a student "
    "whom an admin has erased. If you still need it, upload it again without that student."
)


def naming(student: Student) -> list[int]:
    """The ids of the waiting uploads that have the student's name or an identifier in them."""
    identifiers = {student.lookup, *student.identifiers.values_list("lookup", flat=True)}
    name = set(name_words(student))
    found = []
    for upload in Upload.objects.filter(course=student.course_id, imported_at=None).iterator(1):
        if _names_student(bytes(upload.data), identifiers, name):
            found.append(upload.pk)
    return found


def delete(ids: list[int]) -> int:
    """Tells each one's teacher, and returns how many were still waiting."""
    uploads = list(Upload.objects.filter(pk__in=ids, imported_at=None).defer("data"))
    for upload in uploads:
        teacher = User.objects.filter(pk=upload.user_id or 0)
        message = _DELETED_FROM_ASSIGNMENT if upload.assignment else _DELETED_FROM_COURSE
        notices.tell(teacher, message, assignment=upload.assignment, course=upload.course)
        upload.delete()
    return len(uploads)


def _names_student(data: bytes, identifiers: set[str], name: set[str]) -> bool:
    try:
        sheets = read_sheets(data)
    except InputError:
        return True  # It cannot be read, so it may.
    for sheet in sheets:
        for row in sheet.rows:
            if name and name <= set(words(" ".join(row.cells))):
                return True
            for cell in row.cells:
                value = squeeze(cell)
                if value in identifiers or value.partition("@")[0] in identifiers:
                    return True
    return False
