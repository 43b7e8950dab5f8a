"""Files that are uploaded and not imported yet. They are stored whole, so one row cannot be erased."""

from grader.errors import InputError
from grader.formats.names import words
from grader.formats.sheets import read_sheets
from grader.models import Student, Upload, User
from grader.services import notices
from grader.services.student_search import name_words
from grader.text import squeeze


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
        place = f"“{upload.assignment}” in {upload.course}" if upload.assignment else upload.course
        notices.tell(
            User.objects.filter(pk=upload.user_id or 0),
            f"A file that you uploaded to {place} was deleted while it waited, because it named a student "
            "whom an admin has erased. If you still need it, upload it again without that student.",
        )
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
