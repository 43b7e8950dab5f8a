"""What a restore does not take back: erasures, who may get in, and the audit log.

They are written into the backup while it is still on the side, so an erased student never reaches the app.
"""

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, transaction

from grader.models import Erasure
from grader.services.backup import tables
from grader.services.backup.tables import APP, SCRATCH, rows_of
from grader.services.erasing import rows


def carry_over(apps: Apps) -> None:
    with transaction.atomic(using=SCRATCH):
        _repeat_erasures(apps)
        if not _is_an_earlier_state(apps):
            return
        accounts = [apps.get_model(APP, "User"), apps.get_model(APP, "ApiToken")]
        for model in ("IdentityProvider", "ProviderTie", "KnownAddress"):
            accounts.append(apps.get_model(APP, model))
        tables.copy(accounts, DEFAULT_DB_ALIAS, SCRATCH)
        courses = set(rows_of(apps, SCRATCH, "Course").values_list("pk", flat=True))
        for course in rows_of(apps, DEFAULT_DB_ALIAS, "Course").filter(pk__in=courses):
            rows_of(apps, SCRATCH, "Course").filter(pk=course.pk).update(is_archived=course.is_archived)
            _carry_teachers(apps, course.pk)
            _carry_links(apps, course.pk)
        _carry_lms(apps)
        _carry_log(apps, courses)


def _repeat_erasures(apps: Apps) -> None:
    erasures = rows.not_known_to_backup(apps, Erasure.objects.all())
    rows.repeat_in_backup(apps, erasures)
    for erasure in erasures:
        erasure.is_finished = False  # The backup itself may have been put in the data folder.
        erasure.save(using=SCRATCH)


def _is_an_earlier_state(apps: Apps) -> bool:
    """Whether the present data grew out of the backup's. Only then does a number mean the same in both."""
    last = rows_of(apps, SCRATCH, "Event").order_by("pk").last()
    if last is None:
        return False
    in_present_log = rows_of(apps, DEFAULT_DB_ALIAS, "Event").filter(pk=last.pk, created_at=last.created_at)
    people_then = set(rows_of(apps, SCRATCH, "User").values_list("pk", flat=True))
    people_now = set(rows_of(apps, DEFAULT_DB_ALIAS, "User").values_list("pk", flat=True))
    return in_present_log.exists() and people_then <= people_now


def _carry_teachers(apps: Apps, course_id: int) -> None:
    for model in ("Course_members", "Departure", "Removal"):
        rows_of(apps, SCRATCH, model).filter(course=course_id).delete()
        present = list(rows_of(apps, DEFAULT_DB_ALIAS, model).filter(course=course_id))
        rows_of(apps, SCRATCH, model).bulk_create(present)


def _carry_links(apps: Apps, course_id: int) -> None:
    restored = rows_of(apps, SCRATCH, "Student").filter(course=course_id)
    restored.update(link_token=None)
    present = rows_of(apps, DEFAULT_DB_ALIAS, "Student").filter(course=course_id).exclude(link_token=None)
    for pk, token in present.values_list("pk", "link_token"):
        restored.filter(pk=pk).update(link_token=token)


def _carry_lms(apps: Apps) -> None:
    platforms = list(rows_of(apps, DEFAULT_DB_ALIAS, "Platform").values_list("pk", flat=True))
    rows_of(apps, SCRATCH, "Platform").exclude(pk__in=platforms).delete()
    models = [apps.get_model(APP, name) for name in ("Platform", "LmsAccount", "ToolKey")]
    tables.copy(models, DEFAULT_DB_ALIAS, SCRATCH)

    # A course or a student that has been separated from the LMS stays so.
    lms_courses = list(rows_of(apps, DEFAULT_DB_ALIAS, "LmsCourse").values_list("pk", flat=True))
    rows_of(apps, SCRATCH, "LmsCourse").exclude(pk__in=lms_courses).delete()
    present = {enrolment.pk: enrolment for enrolment in rows_of(apps, DEFAULT_DB_ALIAS, "Enrolment")}
    for enrolment in rows_of(apps, SCRATCH, "Enrolment"):
        now = present.get(enrolment.pk)
        if now and now.stamp != enrolment.stamp:
            enrolment.stamp = now.stamp
            enrolment.is_active = now.is_active
            if enrolment.student_id not in (None, now.student_id):
                enrolment.former_student_id = enrolment.student_id
                enrolment.student_id = None
            enrolment.save()


def _carry_log(apps: Apps, courses: set[int]) -> None:
    restored = rows_of(apps, SCRATCH, "Event")
    later = list(rows_of(apps, DEFAULT_DB_ALIAS, "Event").filter(pk__gt=restored.latest("pk").pk))
    for event in later:
        if event.course_id not in courses:
            event.course_id = None
    restored.bulk_create(later)
