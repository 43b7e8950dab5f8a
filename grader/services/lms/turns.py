"""A worker's turn at one LMS: class lists, then gradebooks that have changed, then scores."""

import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from grader.models import BackgroundTask, Delivery, LmsCourse, Placement, Platform, Trouble
from grader.services import assignments, notices
from grader.services.lms import class_lists, deliveries, scheduling, sending
from grader.services.lms.requesting import Connector, LmsError
from grader.services.queue import background_tasks

TURN_SECONDS = 3  # Then grading has its turn.
FAILURES_BEFORE_A_PAUSE = 5  # In a row.
_LIST_IS_FIRST_TRIED_AGAIN_AFTER = timedelta(seconds=5)
_LIST_IS_THEN_TRIED_EVERY = timedelta(minutes=5)


def take_turn(task: BackgroundTask) -> None:
    ends = time.monotonic() + TURN_SECONDS
    platform = Platform.objects.filter(pk=task.target).first()
    if platform:
        connector = Connector(platform)
        while _do_next(task, connector):
            if time.monotonic() > ends:
                background_tasks.pause(task, {})
                return
    background_tasks.finish(task)


def _do_next(task: BackgroundTask, connector: Connector) -> bool:
    """Whether there was anything to do."""
    now = timezone.now()
    platform = Platform.objects.filter(pk=task.target, is_on=True, paused_until__lte=now).first()
    if not platform or not background_tasks.still_claimed(task).exists():
        return False
    lms_course = scheduling.class_lists_due(platform, now).first()
    placement = scheduling.checks_due(platform, now).order_by("check_at").first()
    try:
        if lms_course:
            _refresh_class_list(lms_course)
        elif placement:
            _check(task, placement)
            return True
        elif not _send_next(task, platform, connector):
            return False
    except LmsError as error:
        _slow_down(platform, error)
        return True
    if platform.failures:
        Platform.objects.filter(pk=platform.pk).update(failures=0)
    return True


def _refresh_class_list(lms_course: LmsCourse) -> None:
    stored = LmsCourse.objects.filter(pk=lms_course.pk)
    # First, so that a list which outlasts the worker's time limit does not hold up scores for ever.
    stored.update(list_due_at=timezone.now() + _LIST_IS_THEN_TRIED_EVERY)
    try:
        class_lists.refresh(lms_course)
    except LmsError as error:
        wait = _LIST_IS_THEN_TRIED_EVERY if lms_course.list_trouble else _LIST_IS_FIRST_TRIED_AGAIN_AFTER
        stored.update(
            list_trouble=error.trouble, list_due_at=timezone.now() + wait if error.may_pass else None
        )
        raise
    stored.update(list_due_at=None)


def _check(task: BackgroundTask, placement: Placement) -> None:
    with transaction.atomic():
        assignment = deliveries.check(placement.pk) if _holds(task) else None
    if assignment:
        assignments.note_export([assignment])


def _send_next(task: BackgroundTask, platform: Platform, connector: Connector) -> bool:
    with transaction.atomic():
        due = scheduling.deliveries_due(platform, timezone.now()) if _holds(task) else Delivery.objects.none()
        delivery = due.select_related("enrolment", "placement__lms_course").order_by("due_at", "pk").first()
        if not delivery:
            return False
        has_column = bool(delivery.placement.column_url)
        if has_column:
            sending.stamp(delivery)
    placement = delivery.placement
    try:
        if has_column:
            sending.send(delivery, connector)
            sending.note_sent(delivery)
        else:
            sending.find_column(placement, connector)
    except LmsError as error:
        waiting = placement.deliveries.filter(stage=Delivery.Stage.WAITING)
        affected = sending.as_attempted(delivery) if has_column else waiting
        if sending.note_failure(affected, delivery.attempts, error):
            _tell_teachers(placement)
        elif platform.failures + 1 >= FAILURES_BEFORE_A_PAUSE and error.trouble != Trouble.BUSY:
            # Only this column waits, since the fault may be its own.
            resumes = timezone.now() + _pause_after(platform.failures)
            waiting.filter(due_at__lt=resumes).update(due_at=resumes)
        raise
    return True


def _holds(task: BackgroundTask) -> bool:
    """Until the transaction ends. A worker that has lost its task must not put an older score back."""
    return bool(background_tasks.still_claimed(task).select_for_update())


def _slow_down(platform: Platform, error: LmsError) -> None:
    failures = platform.failures + 1 if error.may_pass else 0
    pause = timedelta(seconds=error.pause_seconds)
    # A server that hangs would otherwise hold the only worker for one time limit after another.
    if error.trouble == Trouble.UNREACHABLE and failures > 1:
        pause = _pause_after(failures)
    Platform.objects.filter(pk=platform.pk).update(failures=failures, paused_until=timezone.now() + pause)


def _pause_after(failures: int) -> timedelta:
    return sending.wait_after(min(failures, 8))


def _tell_teachers(placement: Placement) -> None:
    assignment = placement.assignment
    message = gettext_noop("Some grades of “{assignment}” did not reach {lms}. Its Share tab says why.")
    notices.tell(
        assignment.course.members.all(), message, assignment=assignment, lms=placement.lms_course.platform
    )
