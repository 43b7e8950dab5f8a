"""What lets a student in after a launch. It is part of the address, since a frame may have no cookies."""

from datetime import timedelta

from django.core import signing

from grader.models import Assignment, Enrolment, Student
from grader.services.lms import platforms

PREFIX = "lms:"  # A personal link has no colon.
PASS_LASTS = timedelta(hours=4)


def issue(enrolment: Enrolment, assignment: Assignment | None) -> str:
    """With an assignment it opens no other, so that the LMS's dates hold for the rest."""
    return _signer().sign(f"{PREFIX}{enrolment.pk}:{enrolment.stamp}:{assignment.pk if assignment else 0}")


def holder(token: str, assignment_id: int | None) -> Student | None:
    """The student, if the pass is still good, and good for that assignment."""
    try:
        _, enrolment_id, stamp, _ = _signer().unsign(token, max_age=PASS_LASTS).split(":")
    except signing.BadSignature:
        return None
    if assignment_id and only_assignment(token) not in (None, assignment_id):
        return None
    enrolments = Enrolment.objects.filter(pk=int(enrolment_id), stamp=stamp, is_active=True)
    enrolments = enrolments.filter(lms_course__platform__in=platforms.usable())
    enrolment = enrolments.select_related("lms_course__platform").first()
    if not enrolment or enrolment.lms_course.deployment not in enrolment.lms_course.platform.deployments:
        return None
    students = Student.objects.filter(enrolments=enrolment, course__is_archived=False)
    return students.select_related("course").first()


def only_assignment(token: str) -> int | None:
    """Takes a token that has a holder. A personal link opens them all."""
    if not token.startswith(PREFIX):
        return None
    return int(token.split(":")[3]) or None


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="student's pass")
