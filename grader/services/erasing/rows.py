"""Deleting a student from the tables: the app's own, or a backup's from any release."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.db.models import QuerySet

from grader.formats.names import words
from grader.models import Erasure
from grader.services.backup.tables import SCRATCH, rows_of
from grader.services.erasing import checksums
from grader.services.second_reader.masking import Names
from grader.services.student_search import name_words, run_together

ERASED_FILE_NAME = "A file whose name was erased"
_SHORTEST_WORD_TO_FIND_INSIDE_OTHERS = 3


def delete_student(apps: Apps, alias: str, student: Any) -> None:
    responses = rows_of(apps, alias, "Response").filter(student=student.pk)
    for upload in rows_of(apps, alias, "Upload").filter(course=student.course_id).defer("data"):
        _clear_upload(upload, student)

    # An author may have tried the student's words in the editor, whole or changed. No trial is needed again.
    _background_tasks(apps, alias).filter(kind__in=["try", "class"]).delete()
    # A preview that is under way holds what the grader made of each answer. It starts again.
    _background_tasks(apps, alias).filter(kind="preview", result__has_key="grades").update(result={})

    _delete_separated_enrolments(apps, alias, student)
    _keep_out_of_memory(rows_of(apps, alias, "Response"), student)
    rows_of(apps, alias, "Decision").filter(response__student=student.pk).delete()
    responses.delete()
    rows_of(apps, alias, "Student").filter(pk=student.pk).delete()


def repeat_in_backup(apps: Apps, erasures: Iterable[Erasure]) -> bool:
    """Whether the backup that is open as the scratch database has changed."""
    has_changed = False
    for erasure in erasures:
        courses = set()
        if checksums.origin_of(apps, SCRATCH) == erasure.origin:
            courses.add(erasure.course_number)
        for student in checksums.records_in(apps, SCRATCH, erasure):
            courses.add(student.course_id)
            delete_student(apps, SCRATCH, student)
            has_changed = True
        # A waiting file can be older than the student's record, and then there is no name to look for.
        deleted, _ = rows_of(apps, SCRATCH, "Upload").filter(course__in=courses, imported_at=None).delete()
        if deleted + _delete_unassigned_pages(apps, courses):
            has_changed = True
    return has_changed


def _delete_unassigned_pages(apps: Apps, courses: set[int]) -> int:
    try:
        pages = rows_of(apps, SCRATCH, "ScannedPage")
    except LookupError:  # The backup is older than that table.
        return 0
    deleted, _ = pages.filter(assignment__course__in=courses, student=None).delete()
    return deleted


def _delete_separated_enrolments(apps: Apps, alias: str, student: Any) -> None:
    with suppress(LookupError):  # The backup is older than that table.
        rows_of(apps, alias, "Enrolment").filter(former_student=student.pk).delete()


def not_known_to_backup(apps: Apps, erasures: Iterable[Erasure]) -> list[Erasure]:
    """A backup from after an erasure is left alone: the student may have joined the course again."""
    try:
        known = set(rows_of(apps, SCRATCH, "Erasure").values_list("pk", flat=True))
    except LookupError:  # The backup is older than that table.
        known = set()
    return [erasure for erasure in erasures if erasure.pk not in known]


def _background_tasks(apps: Apps, alias: str) -> QuerySet[Any]:
    try:
        return rows_of(apps, alias, "BackgroundTask")
    except LookupError:  # The backup is from before the table was renamed.
        return rows_of(apps, alias, "Chore")


def _keep_out_of_memory(responses: QuerySet[Any], student: Any) -> None:
    """Comments that came from the student's answers go, and those that name the student travel no further."""
    if not hasattr(responses.model, "comment_source"):  # The backup is from before marks were remembered.
        return
    remembered = responses.filter(comment_source__student=student.pk, decision=None)
    remembered.update(comment="", comment_source=None)
    names = Names([student.key, student.name, *student.identifiers.values_list("value", flat=True)])
    in_course = responses.filter(student__course=student.course_id).exclude(comment="")
    for comment in set(in_course.values_list("comment", flat=True)):
        if names.find(comment):
            in_course.filter(comment=comment).update(is_comment_personal=True)


def _clear_upload(upload: Any, student: Any) -> None:
    whose_answers = set(upload.responses.values_list("student", flat=True))
    if whose_answers == {student.pk} or _names_student(upload.name, student):
        upload.name = ERASED_FILE_NAME
        upload.save(update_fields=["name"])
    if "standings" in upload.changes:  # In the first release: each a student's number and points.
        upload.changes["standings"] = [pair for pair in upload.changes["standings"] if pair[0] != student.pk]
        upload.save(update_fields=["changes"])


def _names_student(file_name: str, student: Any) -> bool:
    """A file's name often has only part of a name, or runs its words together."""
    parts = name_words(student)
    for identifier in (student.key, *student.identifiers.values_list("value", flat=True)):
        parts.append(run_together(identifier.partition("@")[0]))
    for part in parts:
        if len(part) >= _SHORTEST_WORD_TO_FIND_INSIDE_OTHERS or not part.isascii():
            if part in run_together(file_name):
                return True
        elif part in words(file_name):
            return True
    return False
