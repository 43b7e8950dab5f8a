"""Knowing an erased student again in a backup, without keeping the name or any identifier.

A row's number is not enough: another installation gives it to another child, and a student who is imported
afresh gets a new one. So an erasure also keeps checksums, which are too short to be turned back into text.
"""

import secrets
from datetime import datetime
from typing import Any

from django.apps import apps as present_apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS
from django.utils.crypto import salted_hmac

from grader.formats.names import words
from grader.models import Erasure, Student
from grader.services.backup.tables import rows_of
from grader.text import squeeze

_CHECKSUM_DIGITS = 5


def origin_of(apps: Apps, alias: str) -> datetime | None:
    """When the audit log began, which an installation shares with all its backups and with no other."""
    first = rows_of(apps, alias, "Event").order_by("pk").first()
    return first.created_at if first else None


def describe(student: Student) -> Erasure:
    salt = secrets.token_hex(16)
    return Erasure(
        salt=salt,
        origin=origin_of(present_apps, DEFAULT_DB_ALIAS),
        course_number=student.course_id,
        student_number=student.pk,
        course_checksum=_checksum(salt, student.course.name),
        name_checksum=_name_checksum(salt, student),
        identifier_checksums=sorted(_identifier_checksums(salt, student)),
    )


def records_in(apps: Apps, alias: str, erasure: Erasure) -> list[Any]:
    """The erased student's records in a backup, as the models of its day."""
    students = rows_of(apps, alias, "Student").prefetch_related("identifiers")
    if origin_of(apps, alias) == erasure.origin:
        classmates = students.filter(course=erasure.course_number)
        return [student for student in classmates if _fits_in_own_backup(student, erasure)]

    found = []
    for course in rows_of(apps, alias, "Course"):
        if _checksum(erasure.salt, course.name) == erasure.course_checksum:
            for student in students.filter(course=course):
                if _has_the_name(student, erasure) and _has_an_identifier(student, erasure):
                    found.append(student)
    return found


def _fits_in_own_backup(student: Any, erasure: Erasure) -> bool:
    """A name or an identifier may have been corrected since, so one of them is allowed to differ."""
    if student.pk == erasure.student_number:
        return _has_the_name(student, erasure) or _has_an_identifier(student, erasure)
    both_have_names = erasure.name_checksum and _name_checksum(erasure.salt, student)
    if both_have_names and not _has_the_name(student, erasure):
        return False
    return _has_an_identifier(student, erasure)


def _has_the_name(student: Any, erasure: Erasure) -> bool:
    return bool(erasure.name_checksum) and _name_checksum(erasure.salt, student) == erasure.name_checksum


def _has_an_identifier(student: Any, erasure: Erasure) -> bool:
    return not _identifier_checksums(erasure.salt, student).isdisjoint(erasure.identifier_checksums)


def _name_checksum(salt: str, student: Any) -> str:
    """Empty where the key is all that is known, so that one fact does not count as two."""
    if student.name in ("", student.key):
        return ""
    return _checksum(salt, " ".join(sorted(words(student.name))))


def _identifier_checksums(salt: str, student: Any) -> set[str]:
    checksums = {_checksum(salt, student.key)}
    for identifier in student.identifiers.all():
        if identifier.kind != "name":  # Namesakes would share it.
            checksums.add(_checksum(salt, identifier.value))
    return checksums


def _checksum(salt: str, text: str) -> str:
    digest = salted_hmac("erasure", squeeze(text), secret=salt, algorithm="sha256").hexdigest()
    return digest[:_CHECKSUM_DIGITS]
