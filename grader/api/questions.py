import json
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Body, Router, Status

from grader.api import schemas
from grader.api.schemas import or_problem
from grader.engine import rubric as plain
from grader.engine.decompose.corrections import due_for_reading
from grader.models import Question
from grader.services import authoring
from grader.web import access

router = Router(tags=["questions"])


@router.get("/questions", response=or_problem(list[schemas.StoredQuestion]))
def list_questions(request: HttpRequest) -> Any:
    """Your own, those that are shared, and those that your courses ask."""
    questions = (
        access.questions(request)
        .select_related("owner")
        .prefetch_related("current__question", "current__references")
    )
    return [_stored(question) for question in questions]


@router.post("/questions", response=or_problem(schemas.StoredQuestion, 201))
def add_question(request: HttpRequest, body: Body[plain.Question]) -> Any:
    question = authoring.save_question(body, access.author(request))
    return Status(201, _stored(question))


@router.get("/questions/{number}", response=or_problem(schemas.StoredQuestion))
def get_question(request: HttpRequest, number: int) -> Any:
    return _stored(access.question(request, number))


@router.put("/questions/{number}", response=or_problem(schemas.StoredQuestion))
def change_question(
    request: HttpRequest, number: int, body: Body[plain.Question], scale_marks: bool | None = None
) -> Any:
    """Adds a version, by which your own unreleased assignments are graded again at once.

    One whose teachers' marks would be out of other points waits as an update, unless `scale_marks` is given.
    """
    author = access.author(request)
    question = access.editable_question(request, number)
    stored = question.rubric.to_engine()
    if "rounding" not in json.loads(request.body):  # A stored question keeps its own.
        body = replace(body, rounding=stored.rounding)
    if "language" not in json.loads(request.body):
        body = replace(body, language=stored.language)
    question = authoring.save_question(due_for_reading(body, stored), author, question, scale_marks)
    return _stored(question)


@router.put("/questions/{number}/sharing", response=or_problem(schemas.StoredQuestion))
def share_question(request: HttpRequest, number: int, body: schemas.Sharing) -> Any:
    user = access.user(request)
    question = access.question(request, number)
    if not Question.objects.shareable_by(user).filter(pk=question.pk).exists():
        raise PermissionDenied("Only its owner can share a question, or stop sharing it.")
    authoring.set_shared([question], body.is_shared, user)
    question.refresh_from_db()
    return _stored(question)


def _stored(question: Question) -> dict[str, Any]:
    return {
        "number": question.pk,
        "version": question.rubric.version,
        "owner": question.owner.username if question.owner else None,
        "is_shared": question.is_shared,
        "graded_in": question.rubric.language or None,
        "question": replace(question.rubric.to_engine(), id=question.key),
    }
