"""What is due for each LMS. Anything may make work due, and only the sweeper turns it into a task."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from grader.models import Assignment, BackgroundTask, Course, Delivery, LmsCourse, Placement, Platform, State
from grader.services.queue import background_tasks


def note_change(changed: Assignment | Course) -> None:
    """Released grades there may have changed."""
    scope = Q(assignment=changed) if isinstance(changed, Assignment) else Q(assignment__course=changed)
    released = Placement.objects.filter(scope, assignment__is_released=True)
    if released.exists():  # On SQLite even an update of no rows waits for the write lock.
        released.update(check_at=timezone.now())


def note_release(assignment: Assignment) -> None:
    """Or that it was taken back. Students who never opened it are known only from the class list."""
    assignment.placements.update(check_at=timezone.now())
    ask_for_class_lists(LmsCourse.objects.filter(placements__assignment=assignment))


def ask_for_class_lists(lms_courses: QuerySet[LmsCourse]) -> None:
    lms_courses.filter(list_due_at=None).update(list_due_at=timezone.now())


def send_again(deliveries: QuerySet[Delivery]) -> None:
    deliveries.update(stage=Delivery.Stage.WAITING, due_at=timezone.now(), attempts=0, trouble="", reply="")


def has_scores_in_an_lms(assignment: Assignment) -> bool:
    """Which could still be taken back."""
    sent = Delivery.objects.filter(
        placement__assignment=assignment, placement__is_sending=True, enrolment__is_active=True
    )
    return sent.exclude(stamped_at=None).exclude(score=None, stage=Delivery.Stage.SENT).exists()


def class_lists_due(platform: Platform, now: datetime) -> QuerySet[LmsCourse]:
    return _served(platform).filter(list_due_at__lte=now)


def checks_due(platform: Platform, now: datetime) -> QuerySet[Placement]:
    return _sending(platform).filter(check_at__lte=now)


def deliveries_due(platform: Platform, now: datetime) -> QuerySet[Delivery]:
    """None whose gradebook has changed since it was last compared, as it may be out of date."""
    checked = _sending(platform).exclude(check_at__lte=now)
    waiting = Delivery.objects.filter(stage=Delivery.Stage.WAITING, due_at__lte=now)
    return waiting.filter(placement__in=checked, enrolment__is_active=True)


def has_work(platform: Platform, now: datetime) -> bool:
    if not platform.is_on or platform.paused_until > now:
        return False
    return any(due(platform, now).exists() for due in (class_lists_due, checks_due, deliveries_due))


def queue_turns(now: datetime) -> None:
    """One task for each LMS, so that it gets one request at a time."""
    tasks = background_tasks.of_kind(BackgroundTask.Kind.LMS)
    has_just_failed = Q(state=State.FAILED, lease_ends_at__gt=now)
    in_hand = tasks.filter(Q(state__in=[State.PENDING, State.RUNNING]) | has_just_failed)
    for platform in Platform.objects.exclude(pk__in=in_hand.values("target")):
        if has_work(platform, now):
            background_tasks.enqueue(BackgroundTask.Kind.LMS, platform.pk)


def _served(platform: Platform) -> QuerySet[LmsCourse]:
    return platform.lms_courses.filter(deployment__in=platform.deployments, course__is_archived=False)


def _sending(platform: Platform) -> QuerySet[Placement]:
    return Placement.objects.filter(lms_course__in=_served(platform), is_sending=True)
