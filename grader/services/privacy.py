"""One student's data: finding it, handing it over and erasing it."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from grader.models import Course, Decision, Event, Response, Student, Upload, User
from grader.services import audit
from grader.text import squeeze


def find(text: str) -> QuerySet[Student]:
    """In every course, since each course has its own record of a student."""
    wanted = Q(lookup=squeeze(text)) | Q(identifiers__lookup=squeeze(text)) | Q(name__icontains=text.strip())
    return Student.objects.filter(wanted).select_related("course").distinct()


def export(student: Student, admin: User) -> dict[str, Any]:
    audit.record(Event.Kind.EXPORT, admin, f"Exported the data of student #{student.pk}.", student.course)
    responses = student.responses.select_related("item__assignment", "item__rubric").order_by("pk")
    return {
        "course": student.course.name,
        "student": {"key": student.key, "name": student.name, "section": student.section},
        "identifiers": list(student.identifiers.values("kind", "value")),
        "assignments": list(student.standings.values("assignment__title", "is_excused", "auto_points")),
        "answers": [_answer(response) for response in responses],
    }


@transaction.atomic
def erase(student: Student, admin: User) -> None:
    """Files that wait to be checked go too, since any of them may name the student."""
    Course.objects.select_for_update(no_key=True).get(pk=student.course_id)
    audit.record(Event.Kind.DATA, admin, f"Erased student #{student.pk}.", student.course)
    Decision.objects.filter(response__student=student).delete()
    student.responses.all().delete()
    Upload.objects.filter(course=student.course, imported_at=None).delete()
    for upload in student.course.uploads.filter(changes__has_key="standings"):
        upload.changes["standings"] = [its for its in upload.changes["standings"] if its[0] != student.pk]
        upload.save(update_fields=["changes"])
    student.delete()


def _answer(response: Response) -> dict[str, Any]:
    suggested = ("created_at", "score", "labels", "verdict", "confidence", "engine_version", "facets")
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
        "received_at": response.created_at,
        "is_current": response.is_current,
        "score": response.score,
        "comment": response.comment,
        "reason": response.reason,
        "second_look": {"asked_at": response.appealed_at, "message": response.appeal},
        "suggestions": list(response.suggestions.order_by("pk").values(*suggested)),
        "decisions": list(response.decisions.order_by("pk").values(*decided)),
    }
