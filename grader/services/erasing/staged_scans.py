"""Scans that are nobody's yet. Any of them could be the erased student's, and only a person could tell."""

from django.utils.translation import gettext_noop

from grader.models import ScanFile, ScannedPage, Student
from grader.services import notices

_DELETED = gettext_noop(
    "Scanned pages of “{assignment}” that had no student yet were deleted, because an admin has erased a "
    "student of {course}. If you still need them, scan them again without that student."
)


def delete(student: Student) -> None:
    """Tells the course's teachers. The student's own pages go with the student."""
    course = student.course
    for assignment in course.assignments.all():
        files, _ = ScanFile.objects.filter(assignment=assignment).delete()
        pages, _ = ScannedPage.objects.filter(assignment=assignment, student=None).delete()
        if files or pages:
            notices.tell(course.members.all(), _DELETED, assignment=assignment, course=course)
    # A file that held several students' pages may be named after this one.
    ScannedPage.objects.filter(assignment__course=course).update(file_name="")
