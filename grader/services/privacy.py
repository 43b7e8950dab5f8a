"""One student's data: handing it over and erasing it."""

import base64
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import F

from grader.formats.results import worded_finding
from grader.formats.stored_reasons import in_english
from grader.models import (
    Enrolment,
    Erasure,
    Event,
    Item,
    Picture,
    Response,
    ScannedPage,
    SecondReading,
    SpotCheck,
    Student,
    User,
)
from grader.services import audit
from grader.services.erasing import checksums, data_folder, rows, staged_files, staged_scans
from grader.services.locks import lock_course
from grader.services.memory import updates as memory_updates

_PARTICIPATION = ("is_excused", "auto_points", "file_total", "matches_key", "not_given", "given_points")
_MAKE_UP = ("item__rubric__text", "score", "out_of", "is_in_pen", "teacher__username")
_SPOT_CHECK = ("response__item__assignment__title", "response__item__rubric__text", "drawn_at", "is_random")
_DELIVERY = ("score", "out_of", "comment", "stage", "stamped_at", "trouble", "reply")
_SECOND_READING = ("model", "outcome", "sent_to", "sent_at", "points", "lowest", "highest")


def export(student: Student, admin: User) -> dict[str, Any]:
    audit.record(Event.Kind.EXPORT, admin, f"Exported the data of student #{student.pk}.", student.course)
    responses = student.responses.select_related("item__assignment", "item__rubric").order_by("pk")
    return {
        "course": student.course.name,
        "student": {"key": student.key, "name": student.name, "section": student.section},
        "identifiers": list(student.identifiers.values("kind", "value")),
        "drafts": list(student.answer_drafts.values("item__assignment__title", "item__rubric__text", "text")),
        "listed_as": list(student.listings.values("upload__name", "details", "identifiers")),
        "imported_attempts": list(
            student.submissions.values("upload__assignment__title", "answers", standing=F("participation"))
        ),
        "assignments": list(student.participations.values("assignment__title", *_PARTICIPATION)),
        "make_ups": list(student.make_ups.values("item__assignment__title", *_MAKE_UP)),
        "spot_checks": list(SpotCheck.objects.filter(response__student=student).values(*_SPOT_CHECK)),
        "lms": [_enrolment(enrolment) for enrolment in student.enrolments.all()],
        "answers": [_answer(response) for response in responses],
        "scanned_pages": [_page(page) for page in student.scanned_pages.select_related("assignment")],
    }


def erase(student: Student, admin: User) -> Erasure:
    upload_ids = staged_files.naming(student)  # Slow, so it comes before the lock.
    with transaction.atomic():
        lock_course(student.course_id)
        audit.record(Event.Kind.DATA, admin, f"Erased student #{student.pk}.", student.course)
        erasure = checksums.describe(student)
        erasure.deleted_files = staged_files.delete(upload_ids)
        erasure.save()
        staged_scans.delete(student)
        marked = student.responses.exclude(decision=None)
        question_ids = list(marked.values_list("item__question", flat=True))
        rows.delete_student(apps, DEFAULT_DB_ALIAS, student)
        memory_updates.refresh(Item.objects.filter(question__in=question_ids))
        transaction.on_commit(data_folder.clear)
    erasure.refresh_from_db()
    return erasure


def _enrolment(enrolment: Enrolment) -> dict[str, Any]:
    return {
        "lms": enrolment.lms_course.platform.name,
        "course": enrolment.lms_course.title,
        "user_id": enrolment.subject,
        "is_active": enrolment.is_active,
        "scores": list(enrolment.deliveries.values(*_DELIVERY, assignment=F("placement__assignment__title"))),
    }


def _page(page: ScannedPage) -> dict[str, Any]:
    whole = page.pictures.filter(part=Picture.Part.PAGE).first()
    return {"assignment": page.assignment.title, "page": page.number, "picture": _data_address(whole)}


def _data_address(picture: Picture | None) -> str | None:
    """A browser opens it as it is."""
    return "data:image/jpeg;base64," + base64.b64encode(picture.jpeg).decode() if picture else None


def _answer(response: Response) -> dict[str, Any]:
    suggested = ("created_at", "score", "labels", "verdict", "confidence", "engine_version", "facets")
    suggestions = list(response.suggestions.order_by("pk").values(*suggested))
    for suggestion in suggestions:
        suggestion["facets"] = [worded_finding(finding, in_english) for finding in suggestion["facets"]]
    decided = (
        "created_at",
        "teacher__username",
        "score",
        "labels",
        "is_excused",
        "reason",
        "comment",
        "undone_at",
    )
    return {
        "assignment": response.item.assignment.title,
        "question": response.item.rubric.text,
        "answer": response.text,
        "picture": _data_address(Picture.objects.get(box=response.box_id)) if response.box_id else None,
        "transcript": response.transcript or None,
        "received_at": response.created_at,
        "is_current": response.is_current,
        "score": response.score,
        "comment": response.comment,
        "reason": response.reason,
        "second_look": {"asked_at": response.appealed_at, "message": response.appeal},
        "suggestions": suggestions,
        "decisions": list(response.decisions.order_by("pk").values(*decided)),
        "second_reading": SecondReading.objects.filter(response=response).values(*_SECOND_READING).first(),
    }
