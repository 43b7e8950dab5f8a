import json
from dataclasses import replace
from typing import Any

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
    questions = Question.objects.prefetch_related("current__question", "current__references")
    return [_stored(question) for question in questions]


@router.post("/questions", response=or_problem(schemas.StoredQuestion, 201))
def add_question(request: HttpRequest, body: Body[plain.Question]) -> Any:
    return Status(201, _stored(authoring.save_question(body, access.author(request))))


@router.get("/questions/{number}", response=or_problem(schemas.StoredQuestion))
def get_question(request: HttpRequest, number: int) -> Any:
    return _stored(access.question(number))


@router.put("/questions/{number}", response=or_problem(schemas.StoredQuestion))
def change_question(request: HttpRequest, number: int, body: Body[plain.Question]) -> Any:
    """Adds a version. Answers are graded again at once, and teachers' decisions stay."""
    author = access.author(request)
    question = access.question(number)
    stored = question.rubric.as_plain()
    if "rounding" not in json.loads(request.body):  # A stored question keeps its own.
        body = replace(body, rounding=stored.rounding)
    return _stored(authoring.save_question(due_for_reading(body, stored), author, question))


def _stored(question: Question) -> dict[str, Any]:
    content = replace(question.rubric.as_plain(), id=question.key)
    return {"number": question.pk, "version": question.rubric.version, "question": content}
