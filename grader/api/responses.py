from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from grader.api import schemas
from grader.api.schemas import or_problem
from grader.errors import InputError
from grader.formats.responses import ResponseRow
from grader.formats.stored_reasons import in_english
from grader.models import Event, Reference, Response, Status
from grader.services import audit
from grader.services.importing import api_answers
from grader.services.review import decisions
from grader.services.review.marks import Mark
from grader.services.review.notes import Note
from grader.services.second_reader import flags
from grader.web import access
from grader.web.explanation import Explanation, Idea, explainable

router = Router(tags=["responses"])


@router.post("/assignments/{assignment_id}/responses", response=or_problem(schemas.Submitted))
def submit_responses(request: HttpRequest, assignment_id: int, body: schemas.Submissions) -> Any:
    """All or none are stored, and queued for grading. Sending the same again changes nothing."""
    listed = []
    for number, submission in enumerate(body.responses, 1):
        listed.append(ResponseRow(number, **submission.model_dump()))
    stored, ids = api_answers.import_rows(
        access.assignment(request, assignment_id), listed, access.user(request)
    )
    return {"added": stored.added, "changed": stored.changed, "unchanged": stored.unchanged, "ids": ids}


@router.get("/assignments/{assignment_id}/responses", response=or_problem(schemas.Results))
def list_results(
    request: HttpRequest,
    assignment_id: int,
    wanted: Query[schemas.Wanted],
) -> Any:
    assignment = access.assignment(request, assignment_id)
    responses = Response.objects.filter(item__assignment=assignment, pk__gt=wanted.after).with_status()
    if wanted.status:
        responses = responses.filter(status=wanted.status)
    page = list(
        explainable(responses).order_by("pk")[: wanted.limit + 1]
    )  # One more tells if it is the last.
    has_more = len(page) > wanted.limit
    page = page[: wanted.limit]
    text = f"Read {len(page)} results of “{assignment}” through the API."
    audit.record(Event.Kind.EXPORT, access.user(request), text, assignment.course)
    return {
        "results": [_result(response) for response in page],
        "next_after": page[-1].pk if has_more else None,
    }


@router.get("/responses/{response_id}", response=or_problem(schemas.Result))
def get_result(request: HttpRequest, response_id: int) -> Any:
    """A response that a newer answer has replaced is not found."""
    access.response(request, response_id)
    return _result(get_object_or_404(explainable(Response.objects.with_status()), pk=response_id))


@router.post("/responses/{response_id}/decisions", response=or_problem(schemas.Result))
def decide(request: HttpRequest, response_id: int, body: schemas.NewDecision) -> Any:
    """Refused with 409 if the response has a decision other than `seen_decision`, or has been replaced.

    So is one whose `seen_points` are no longer the question's, or whose `seen_score` is not the answer's.
    """
    response = access.response(request, response_id)
    if body.seen_score is not None and Decimal(str(body.seen_score)) != response.score:
        raise decisions.StaleDecisionError("The answer's score has changed since you read it.")
    mark = None if _is_only_a_note(body) and not response.decision_id else _mark(response, body)
    decisions.decide(
        response, access.user(request), _shown_state(response, body), mark, _note(response, body)
    )
    return get_result(request, response_id)


def _is_only_a_note(body: schemas.NewDecision) -> bool:
    said = set(body.model_dump(exclude_defaults=True)) - {"seen_decision", "seen_points"}
    return bool(said) and said <= {"comment", "reason"}


def _shown_state(response: Response, body: schemas.NewDecision) -> decisions.ShownState:
    max_score = response.item.rubric.points if body.seen_points is None else Decimal(str(body.seen_points))
    return decisions.ShownState(
        max_score=max_score,
        decision_id=body.seen_decision,
        suggestion_id=response.suggestion_id,
        note=Note.on(response),
        second_look=response.appealed_at if body.seen_second_look else None,
    )


def _note(response: Response, body: schemas.NewDecision) -> Note:
    comment = response.comment if body.comment is None else body.comment
    reason = response.reason if body.reason is None else body.reason
    return Note(comment, reason)


def _mark(response: Response, body: schemas.NewDecision) -> Mark:
    mark = Mark.on(response, response.item.rubric.points)
    if body.labels is not None:
        references = Reference.objects.filter(rubric__question=response.item.question_id)
        reference = references.filter(pk=body.reference).first() if body.reference else None
        if not reference:
            raise InputError("With “labels”, give the “reference” of the result that they belong to.")
        mark = replace(mark, reference=reference)
        if not response.decision:  # A remembered score must not outweigh the labels that are given.
            mark = replace(mark, score=None)
        if isinstance(body.labels, dict):
            mark = replace(mark, labels=body.labels)
        else:
            mark = mark.with_labels_in_order(body.labels)
    elif not response.grade and body.score is None and not body.excused:
        raise InputError("The answer has not been graded yet, so give labels or a score.")
    if "score" in body.model_fields_set:
        mark = replace(mark, score=None if body.score is None else Decimal(str(body.score)))
    if body.misconceptions is not None:
        mark = replace(mark, misconception_ids=tuple(sorted(set(body.misconceptions))))
    if body.excused is not None:
        mark = replace(mark, is_excused=body.excused)
    return mark


def _reasons(response: Any) -> list[str]:
    if not response.suggestion or response.status != Status.FLAGGED:
        return []
    return [*map(in_english, response.suggestion.reasons), *flags.reasons(response)]


def _result(response: Any) -> dict[str, Any]:
    """Takes an `explainable` response that has its status."""
    explanation = Explanation(response)
    suggestion = response.suggestion
    ideas = explanation.ideas if response.grade else []
    return {
        "id": response.pk,
        "student": response.student.key,
        "question": response.item.question.key,
        "answer": response.text,
        "is_handwritten": response.is_handwritten,
        "status": response.status,
        "score": response.score,
        "points": explanation.max_score,
        "scoring": explanation.steps,
        "verdict": suggestion.verdict if suggestion else None,
        "confidence": suggestion.confidence if suggestion else None,
        "reasons": _reasons(response),
        "is_remembered": bool(suggestion and suggestion.is_remembered and not response.decision),
        "reference": explanation.mark.reference.pk if explanation.mark.reference else None,
        "facets": [_facet(idea) for idea in ideas],
        "misconceptions": explanation.mark.misconception_ids,
        "comment": response.comment,
        "second_look": response.appeal if response.awaits_second_look else None,
        "decision": _decided(response),
    }


def _facet(idea: Idea) -> dict[str, Any]:
    return {
        "id": idea.point.id,
        "kind": idea.point.kind,
        "w1": idea.finding.get("w1", idea.point.w1),
        "w2": idea.finding.get("w2", idea.point.w2),
        "reason": in_english(idea.finding.get("reason", "")),
        "statement": idea.statement,
        "label": idea.label,
        "evidence": idea.evidence,
    }


def _decided(response: Response) -> dict[str, Any] | None:
    decision = response.decision
    if not decision:
        return None
    return {
        "id": decision.pk,
        "teacher": decision.teacher.username,
        "created_at": decision.created_at,
        "is_override": decision.is_override,
        "reason": response.reason,
        "comment": response.comment,
    }
