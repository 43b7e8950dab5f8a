"""Keeping each placement's deliveries in line with the gradebook, and a teacher's say over them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from grader.models import Assignment, Delivery, Event, Placement, Student, User
from grader.services import audit
from grader.services.lms import scheduling, scores
from grader.services.lms.scores import LmsScore

# Whatever changes a grade asks for a check at once. This is for a process that died before it could.
CHECKED_EVERY = timedelta(hours=1)


@dataclass(frozen=True)
class DeliveryRow:
    student: Student | None  # None for an account that is separated from its student.
    wanted: LmsScore
    delivery: Delivery | None  # None where nothing is or was to be sent, or the worker has yet to look.
    stage: str  # A `Delivery.Stage`, or "held", "left" or "outside".


def check(placement_id: int) -> Assignment | None:
    """Needs a transaction. Returns the assignment if any of its scores is now to be sent."""
    placement = Placement.objects.select_for_update(no_key=True).filter(pk=placement_id).first()
    if not placement:
        return None
    assignment = placement.assignment
    wanted_by_id = {}
    for student, wanted in scores.of_assignment(assignment, placement.missing_is_zero).items():
        wanted_by_id[student.pk] = wanted
    deliveries = {delivery.enrolment_id: delivery for delivery in placement.deliveries.all()}
    has_new_scores = False
    for enrolment in placement.lms_course.enrolments.all():  # One who has left may come back.
        wanted = wanted_by_id.get(enrolment.student_id or 0, LmsScore())
        delivery = deliveries.get(enrolment.pk) or Delivery(placement=placement, enrolment=enrolment)
        if (enrolment.is_active or delivery.pk) and not wanted.is_in(delivery):
            _replace(delivery, wanted)
            has_new_scores = has_new_scores or wanted.score is not None
    placement.check_at = timezone.now() + CHECKED_EVERY if assignment.is_released else None
    placement.save(update_fields=["check_at"])
    return assignment if has_new_scores else None


def _replace(delivery: Delivery, wanted: LmsScore) -> None:
    if wanted.score is None and not delivery.stamped_at:  # It never left, so there is nothing to take back.
        delivery.delete()
        return
    delivery.score = wanted.score
    delivery.out_of = wanted.out_of
    delivery.comment = wanted.comment
    delivery.handed_in_at = wanted.handed_in_at or delivery.handed_in_at
    delivery.stage = Delivery.Stage.WAITING
    delivery.due_at = timezone.now()
    delivery.attempts = 0
    delivery.trouble = ""
    delivery.reply = ""
    delivery.save()


def rows_of(placement: Placement) -> list[DeliveryRow]:
    """For the students of its LMS course, and those who are in none."""
    enrolments = {enrolment.student_id: enrolment for enrolment in placement.lms_course.enrolments.all()}
    deliveries = {delivery.enrolment_id: delivery for delivery in placement.deliveries.all()}
    outside = set(placement.assignment.course.students.filter(enrolments=None).values_list("pk", flat=True))
    rows = []
    for student, wanted in scores.of_assignment(placement.assignment, placement.missing_is_zero).items():
        enrolment = enrolments.get(student.pk)
        delivery = deliveries.get(enrolment.pk) if enrolment else None
        if student.pk in outside:
            rows.append(DeliveryRow(student, wanted, None, "outside"))
        elif enrolment and not enrolment.is_active:
            rows.append(DeliveryRow(student, wanted, None, "left"))
        elif enrolment and wanted.is_in(delivery or Delivery()):
            is_held = delivery is None or (wanted.hold and delivery.stage == Delivery.Stage.SENT)
            stage = delivery.stage if delivery and not is_held else "held"
            rows.append(DeliveryRow(student, wanted, delivery, stage))
        elif enrolment:
            rows.append(DeliveryRow(student, wanted, None, Delivery.Stage.WAITING))
    for delivery in placement.deliveries.filter(enrolment__student=None, enrolment__is_active=True):
        if delivery.stage != Delivery.Stage.SENT:
            rows.append(DeliveryRow(None, LmsScore(), delivery, delivery.stage))
    return rows


@transaction.atomic
def set_sending(placement: Placement, is_sending: bool, teacher: User) -> None:
    """Starting sends everything again, since the column may have changed meanwhile."""
    Placement.objects.filter(pk=placement.pk).update(is_sending=is_sending, check_at=timezone.now())
    if is_sending:
        scheduling.send_again(placement.deliveries.all())
    what = f"{'Began' if is_sending else 'Stopped'} sending grades to “{placement.lms_course}”"
    audit.record_in(placement.assignment, teacher, what, Event.Kind.EXPORT)


@transaction.atomic
def set_missing_is_zero(placement: Placement, missing_is_zero: bool, teacher: User) -> None:
    Placement.objects.filter(pk=placement.pk).update(missing_is_zero=missing_is_zero, check_at=timezone.now())
    what = f"{'Began' if missing_is_zero else 'Stopped'} sending missing answers as zero"
    audit.record_in(placement.assignment, teacher, what, Event.Kind.EXPORT)


def retry(placement: Placement) -> None:
    scheduling.send_again(placement.deliveries.exclude(stage=Delivery.Stage.SENT))


def stop_after_restore() -> None:
    """The LMS may hold newer grades than the backup, or this may be a copy of a server that still runs."""
    Placement.objects.filter(assignment__is_released=True).update(is_sending=False)
    Placement.objects.exclude(deliveries=None).update(is_sending=False)
