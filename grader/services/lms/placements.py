"""Which assignment a link in the LMS opens, and which column takes its grades."""

import secrets
from decimal import Decimal
from typing import cast

from django.db import transaction
from django.utils import timezone
from pylti1p3.deep_link import DeepLink, TDeepLinkData
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from grader.models import Assignment, Event, LmsCourse, Placement, Trouble, User
from grader.services import audit
from grader.services.lms import requesting, scheduling
from grader.services.lms.messages import LINK_PARAMETER, LaunchMessage
from grader.services.locks import lock_course
from grader.services.reports import gradebook
from grader.text import fingerprint

_POINTS_WITH_NO_QUESTIONS = Decimal(100)  # The LMS scales each score to its column.


def of_launch(lms_course: LmsCourse, message: LaunchMessage) -> Placement | None:
    """A key belongs to the first link that is opened with it. A copy of that link is not known."""
    if not message.names_an_assignment:
        return None
    with_key = lms_course.placements.filter(key=message.key).select_related("assignment")
    candidates = with_key.filter(resource_link__in=[message.resource_link, ""])
    placement = candidates.order_by("-resource_link").first()
    if placement and not (placement.resource_link and message.column_url in ("", placement.column_url)):
        _bind(placement, message)
    return placement


def original_of(lms_course: LmsCourse, message: LaunchMessage, teacher: User) -> Assignment | None:
    """The assignment of the link that this one was copied from, if the teacher may see it."""
    placed = Placement.objects.filter(key=message.key, lms_course__platform=lms_course.platform_id)
    taught = Assignment.objects.filter(course__members=teacher, placements__in=placed.exclude(key=""))
    return taught.first()


@transaction.atomic
def place(lms_course: LmsCourse, assignment: Assignment, teacher: User, key: str = "") -> Placement:
    """Its link and column are found later. With no key, it is to have only a column."""
    lms_course.placements.filter(key=key, resource_link="", column_url="").delete()
    placement = lms_course.placements.create(
        assignment=assignment, key=key or _new_key(), wants_column=not key
    )
    scheduling.ask_for_class_lists(LmsCourse.objects.filter(pk=lms_course.pk))
    audit.record_in(assignment, teacher, f"Chose “{lms_course}” for the grades", Event.Kind.EXPORT)
    return placement


@transaction.atomic
def choose(lms_course: LmsCourse, message: LaunchMessage, assignment: Assignment, teacher: User) -> Placement:
    """For a link that was copied, or made without deep linking."""
    placement = place(lms_course, assignment, teacher, _new_key())
    placement.key = message.key
    placement.save(update_fields=["key"])
    _bind(placement, message)
    return placement


@transaction.atomic
def _bind(placement: Placement, message: LaunchMessage) -> None:
    lock_course(placement.assignment.course_id)
    if message.column_url and message.column_url != placement.column_url:
        set_column(placement, message.column_url)
    earlier = placement.lms_course.placements.filter(resource_link=message.resource_link).exclude(
        pk=placement.pk
    )
    earlier.filter(column_url="").delete()
    earlier.update(resource_link="", key=_new_key())  # It keeps a column of its own.
    placement.resource_link = message.resource_link
    placement.save(update_fields=["resource_link"])
    scheduling.send_again(placement.deliveries.filter(trouble=Trouble.NO_COLUMN))


@transaction.atomic
def set_column(placement: Placement, column_url: str) -> None:
    """A column takes one assignment's grades. Those of an earlier one are replaced, or taken back."""
    for earlier in placement.lms_course.placements.filter(column_url=column_url).exclude(pk=placement.pk):
        in_column = earlier.deliveries.exclude(stamped_at=None)
        placement.deliveries.filter(enrolment__in=in_column.values("enrolment")).delete()
        in_column.update(placement=placement)
        earlier.delete()
    placement.column_url = column_url
    placement.check_at = timezone.now()
    placement.save(update_fields=["column_url", "check_at"])
    scheduling.send_again(placement.deliveries.all())


@transaction.atomic
def ask_for_new_column(placement: Placement, teacher: User) -> None:
    """One that the LMS still has for it is found again, so it never gets two."""
    Placement.objects.filter(pk=placement.pk).update(column_url="", wants_column=True)
    scheduling.send_again(placement.deliveries.all())
    audit.record_in(
        placement.assignment, teacher, f"Asked for a column in “{placement.lms_course}”", Event.Kind.EXPORT
    )


def column_for(placement: Placement) -> LineItem:
    points = gradebook.build(placement.assignment, students=[]).points
    column = LineItem()
    column.set_label(placement.assignment.title)
    column.set_score_maximum(float(points or _POINTS_WITH_NO_QUESTIONS))
    column.set_resource_id(resource_id_of(placement))
    return column


def deep_link_reply(placement: Placement, message: LaunchMessage, launch_url: str) -> str:
    """The signed message that tells the LMS what to link to."""
    resource = DeepLinkResource()
    resource.set_url(launch_url)
    resource.set_title(placement.assignment.title)
    resource.set_custom_params({LINK_PARAMETER: placement.key})
    resource.set_lineitem(column_for(placement))
    registration = requesting.registration_of(placement.lms_course.platform)
    deep_link = DeepLink(registration, message.deployment, cast(TDeepLinkData, message.deep_linking))
    return deep_link.get_response_jwt([resource])


def resource_id_of(placement: Placement) -> str:
    """By which its column is found. A link that was made without deep linking has no key."""
    return placement.key or fingerprint(placement.resource_link)


def _new_key() -> str:
    return secrets.token_hex(8)
