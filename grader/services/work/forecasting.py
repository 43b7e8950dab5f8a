"""The scores that an item would end with on an unsaved version, once memory and learning have run."""

import base64
from collections.abc import Mapping
from decimal import Decimal

from grader.engine import rubric as plain
from grader.engine.results import Grade
from grader.models import Item, Response, Suggestion
from grader.models.json_types import TriedGrade
from grader.services.memory.carrying import Carrier
from grader.services.memory.recall import Memory
from grader.services.work import learning, lessons


def tried_grade(response_id: int, grade: Grade, duplicate_key: str, read_in: str) -> TriedGrade:
    """What `scores` needs of a grade, in a form that a task can keep between its slices."""
    believed = Suggestion()
    if grade.belief:
        believed.set_belief(grade.belief)
    return {
        "response": response_id,
        "duplicate_key": duplicate_key,
        "reference": grade.reference,
        "labels": dict(grade.labels),
        "misconception_ids": list(grade.misconception_ids),
        "score": str(grade.score),
        "caution": int(grade.caution),
        "read_in": read_in,
        "chances": believed.chances,
        "meaning": base64.b64encode(believed.meaning).decode(),
    }


def scores(
    item: Item, question: plain.Question, grades: Mapping[int, TriedGrade], engine_version: str
) -> dict[int, Decimal]:
    """By the response's id, for the undecided ones among those that have `grades` by the question."""
    responses = []
    for response in lessons.with_grades(Response.objects.filter(item=item).with_status()).order_by("pk"):
        if response.pk in grades:
            response.suggestion = _suggestion(grades[response.pk], engine_version)
            response.duplicate_key = grades[response.pk]["duplicate_key"]
            responses.append(response)
    undecided = [response for response in responses if not response.decision]
    if not undecided:
        return {}
    memory = Memory(item, Carrier(question, dict(enumerate(question.references)), scheme_id=None))
    taught = []
    if learning.may_move(item.pk):
        taught = learning.taught_by(item, memory, responses, engine_version)
    revised = learning.revised(memory, taught, undecided)
    return {response.pk: suggestion.score for response, suggestion, _ in revised}


def _suggestion(grade: TriedGrade, engine_version: str) -> Suggestion:
    """It is never stored, and has its reference's position in place of an id."""
    return Suggestion(
        response_id=grade["response"],
        reference_id=grade["reference"],
        labels=grade["labels"],
        misconception_ids=grade["misconception_ids"],
        score=Decimal(grade["score"]),
        caution=grade["caution"],
        warnings=[],
        engine_version=engine_version,
        read_in=grade.get("read_in", ""),
        chances=grade["chances"],
        meaning=base64.b64decode(grade["meaning"]),
    )
