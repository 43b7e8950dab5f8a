"""Sending one score by Assignment and Grade Services.

Each attempt gets a later time than the last, in the transaction that reads what is to be sent. So a later
time never goes with an older score, and an LMS refuses a request that arrives after its successor.
"""

from datetime import timedelta
from typing import cast

from django.db.models import F, QuerySet
from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService, TAssignmentsGradersData
from pylti1p3.grade import Grade
from pylti1p3.lineitem import TLineItem

from grader.models import Delivery, Placement, Trouble
from grader.services.lms import placements, requesting
from grader.services.lms.requesting import Connector, LmsError

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMN_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
MOST_ATTEMPTS = 36  # At least a day's worth.

_BETWEEN_STAMPS = timedelta(seconds=1)  # Moodle compares whole seconds.
_LONGEST_WAIT_SECONDS = 60 * 60


def stamp(delivery: Delivery) -> None:
    """Before the request, so that a worker which dies leaves a trace of what the LMS may have."""
    earliest = delivery.stamped_at + _BETWEEN_STAMPS if delivery.stamped_at else timezone.now()
    delivery.stamped_at = max(timezone.now(), earliest)
    delivery.save(update_fields=["stamped_at"])


def send(delivery: Delivery, connector: Connector) -> None:
    with requesting.asking():
        _service(delivery.placement, connector).put_grade(_grade(delivery))


def as_attempted(delivery: Delivery) -> QuerySet[Delivery]:
    """The delivery, unless it has been tried again, or has something else to send by now."""
    return Delivery.objects.filter(
        pk=delivery.pk, stamped_at=delivery.stamped_at, due_at=delivery.due_at, stage=Delivery.Stage.WAITING
    )


def note_sent(delivery: Delivery) -> None:
    as_attempted(delivery).update(stage=Delivery.Stage.SENT, trouble="", reply="")


def note_failure(deliveries: QuerySet[Delivery], attempts: int, error: LmsError) -> bool:
    """`attempts` is how many had failed before. Returns whether it gives up."""
    cause = {"trouble": error.trouble, "reply": error.reply}
    if error.trouble == Trouble.BUSY:  # The whole platform pauses, and it is no fault of this score's.
        deliveries.update(**cause)
        return False
    if error.may_pass and attempts + 1 < MOST_ATTEMPTS:
        deliveries.update(**cause, attempts=F("attempts") + 1, due_at=timezone.now() + wait_after(attempts))
        return False
    return bool(deliveries.update(**cause, stage=Delivery.Stage.FAILED))


def wait_after(failures: int) -> timedelta:
    return timedelta(seconds=min(2**failures, _LONGEST_WAIT_SECONDS))


def find_column(placement: Placement, connector: Connector) -> None:
    """For a placement that no launch has named a column for."""

    def is_its_own(column: TLineItem) -> bool:
        its_link = column.get("resourceLinkId")
        if its_link and placement.resource_link:  # A copy of the link has the same key.
            return its_link == placement.resource_link
        return column.get("resourceId") == placements.resource_id_of(placement)

    lms_course = placement.lms_course
    if not lms_course.columns_url or COLUMN_SCOPE not in lms_course.grade_scopes:
        raise LmsError(Trouble.NOT_OFFERED)
    service = _service(placement, connector)
    has_another = (
        lms_course.placements.filter(assignment=placement.assignment_id).exclude(column_url="").exists()
    )
    # A link that nobody has opened may never have been saved in the LMS.
    may_make_one = placement.wants_column or (placement.resource_link and not has_another)
    wanted = placements.column_for(placement)
    with requesting.asking():
        column = service.find_lineitem_satisfying(is_its_own)
        if not column and may_make_one:
            column = service.create_lineitem(wanted)
    if column and column.get_id():
        placements.set_column(placement, str(column.get_id()))
    elif not column and has_another:
        Placement.objects.filter(pk=placement.pk).update(is_sending=False)
    else:
        raise LmsError(Trouble.UNEXPECTED if column else Trouble.NO_COLUMN)


def _service(placement: Placement, connector: Connector) -> AssignmentsGradesService:
    lms_course = placement.lms_course
    scopes = [scope for scope in lms_course.grade_scopes if scope in (SCORE_SCOPE, COLUMN_SCOPE)]
    endpoints = {"scope": scopes, "lineitems": lms_course.columns_url, "lineitem": placement.column_url}
    return AssignmentsGradesService(connector, cast(TAssignmentsGradersData, endpoints))


def _grade(delivery: Delivery) -> Grade:
    assert delivery.stamped_at
    grade = Grade()
    grade.set_user_id(delivery.enrolment.subject)
    grade.set_timestamp(delivery.stamped_at.isoformat(timespec="milliseconds"))
    if delivery.score is None or delivery.out_of is None:
        grade.set_activity_progress("Submitted")
        grade.set_grading_progress("PendingManual")
    else:
        grade.set_activity_progress("Completed")
        grade.set_grading_progress("FullyGraded")
        grade.set_score_given(float(delivery.score))
        grade.set_score_maximum(float(delivery.out_of))
    if delivery.comment:
        grade.set_comment(delivery.comment)
    if delivery.handed_in_at:
        grade.set_submitted_at(delivery.handed_in_at.isoformat(timespec="milliseconds"))
    # Or else Canvas counts each score as another attempt, which may be late or one too many.
    grade.set_extra_claims({"https://canvas.instructure.com/lti/submission": {"new_submission": False}})
    return grade
