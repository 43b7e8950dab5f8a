"""Fetching a class list by Names and Roles. Of those whom a teacher must place, only checksums are stored."""

from django.db import transaction
from django.utils import timezone
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.utils import add_param_to_url

from grader.models import LmsCourse, Trouble
from grader.models.lms import new_stamp
from grader.services.batching import in_batches
from grader.services.lms import enrolling, requesting, scheduling
from grader.services.lms.messages import Member
from grader.services.lms.requesting import LmsError
from grader.services.locks import lock_course
from grader.text import fingerprint

MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
PAGE_SIZE = 100  # Which an LMS may lower.
MOST_PAGES = 500


def fetch(lms_course: LmsCourse) -> list[Member]:
    """Its present students."""
    if not lms_course.members_url:
        raise LmsError(Trouble.NOT_OFFERED)
    connector = requesting.Connector(lms_course.platform)
    service = NamesRolesProvisioningService(connector, {"context_memberships_url": lms_course.members_url})
    url: str | None = add_param_to_url(lms_course.members_url, "limit", str(PAGE_SIZE))
    learners = {}
    with requesting.asking():
        for _ in range(MOST_PAGES):
            page = service.get_nrps_data(url)
            for member in map(Member.model_validate, page["body"]["members"]):
                if member.learns:
                    learners[member.subject] = member
            url = page["next_page_url"]
            if not url:
                return list(learners.values())
    raise LmsError(Trouble.UNEXPECTED)


def refresh(lms_course: LmsCourse) -> list[Member]:
    """Joins whoever is plain, and notes who has left. Returns the list."""
    enrolled_before = set(lms_course.enrolments.values_list("pk", flat=True))  # Others may launch meanwhile.
    members = fetch(lms_course)
    with transaction.atomic():
        lock_course(lms_course.course_id)
        lms_course.refresh_from_db(fields=["placed"])
        _note_who_is_there(lms_course, {member.subject for member in members}, enrolled_before)
        enrolling.join_the_plain(lms_course, enrolling.awaited(lms_course, members), is_whole_list=True)
        lms_course.unsettled = [
            fingerprint(member.subject) for member in enrolling.awaited(lms_course, members)
        ]
        lms_course.listed_at = timezone.now()
        lms_course.list_trouble = ""
        lms_course.save(update_fields=["unsettled", "listed_at", "list_trouble"])
    return members


def _note_who_is_there(lms_course: LmsCourse, subjects: set[str], enrolled_before: set[int]) -> None:
    gone = []
    back = []
    for pk, subject, is_active in lms_course.enrolments.values_list("pk", "subject", "is_active"):
        if is_active and subject not in subjects and pk in enrolled_before:
            gone.append(pk)
        elif not is_active and subject in subjects:
            back.append(pk)
    for ids in in_batches(gone):
        lms_course.enrolments.filter(pk__in=ids).update(is_active=False, stamp=new_stamp())
    for ids in in_batches(back):
        lms_course.enrolments.filter(pk__in=ids).update(is_active=True)
    if back:
        scheduling.note_change(lms_course.course)
