from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from grader.api import schemas
from grader.api.schemas import or_problem
from grader.models import Response
from grader.services import question_updates
from grader.web import access

router = Router(tags=["questions"])


# Generated clients call these by their operation ids, which must not follow the name of this module.
@router.get(
    "/assignments/{assignment_id}/updates",
    response=or_problem(list[schemas.Update]),
    operation_id="grader_api_updates_list_updates",
)
def list_updates(request: HttpRequest, assignment_id: int) -> Any:
    """The assignment's questions that have a newer version in the bank, and whose scores that would move."""
    items = question_updates.items_behind(access.assignment(request, assignment_id))
    return [_update(question_updates.preview(item)) for item in items]


@router.post(
    "/assignments/{assignment_id}/updates",
    response=or_problem(schemas.AskedQuestion),
    operation_id="grader_api_updates_take_update",
)
def take_update(request: HttpRequest, assignment_id: int, body: schemas.TakenUpdate) -> Any:
    """Refused with 409 if the question has a version later than `version`."""
    item = get_object_or_404(access.assignment(request, assignment_id).items.all(), question=body.number)
    question_updates.take(item, body.version, access.user(request), body.scale_marks)
    item.refresh_from_db()
    return {"number": body.number, "version": item.rubric.bank_version.version, "points": item.rubric.points}


def _update(update: question_updates.Update) -> dict[str, Any]:
    preview = update.preview
    moves = []
    for move in preview.moves:
        moves.append(_answer(move.response) | {"new_score": move.new_score})
    marks = []
    for mark in preview.marks:
        marks.append(_answer(mark.response) | {"if_scaled": mark.if_scaled, "if_kept": mark.if_kept})
    return {
        "number": update.item.question_id,
        "version": update.rubric.version,
        "question": update.rubric.to_engine(),
        "points": update.item.rubric.points,
        "new_points": update.points,
        "replaces_own_scheme": update.item.rubric.has_own_scheme,
        "state": preview.state,
        "moves": moves,
        "needs_scale_marks": preview.asks_about_marks,
        "marks": marks,
    }


def _answer(response: Response) -> dict[str, Any]:
    return {"response": response.pk, "student": response.student.key, "score": response.score}
