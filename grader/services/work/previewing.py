"""Grading by a rubric that is not saved yet. `edits` and `question_updates` ask for it."""

from decimal import Decimal
from typing import cast

from grader.engine.grading import shared_engine
from grader.formats.questions import parse_question
from grader.formats.results import grade_entry
from grader.models import BackgroundTask
from grader.models.json_types import TaskResult
from grader.services import previews, scheme_scaling
from grader.services.queue import background_tasks
from grader.services.queue.jobs import BATCH

SLICE = 2 * BATCH


def try_answer(task: BackgroundTask) -> None:
    question = parse_question(task.request["question"])
    (grade,) = shared_engine().grade(question, [task.request["answer"]])
    background_tasks.finish(task, cast(TaskResult, grade_entry(question, grade)))


def preview_change(task: BackgroundTask) -> None:
    """A slice at a time, so that a large class holds up nobody."""
    points_by_item = {int(pk): Decimal(points) for pk, points in task.request.get("items", {}).items()}
    scores = task.result.get("scores", [])
    last_id = scores[-1][0] if scores else 0
    later = previews.answers_at_stake(points_by_item).filter(pk__gt=last_id)
    responses = list(later.order_by("pk")[:SLICE])

    engine = shared_engine()
    written = engine.decompose(parse_question(task.request["question"]))
    new_scores = []
    for item_id, points in points_by_item.items():
        answers = [response for response in responses if response.item_id == item_id]
        if not answers:
            continue
        grades = engine.grade(
            scheme_scaling.scaled_question(written, points), [answer.text for answer in answers]
        )
        for answer, grade in zip(answers, grades, strict=True):
            new_scores.append((answer.pk, str(grade.score)))

    result: TaskResult = {"scores": scores + sorted(new_scores)}
    if len(responses) == SLICE:
        background_tasks.pause(task, result)
    else:
        background_tasks.finish(task, result)
