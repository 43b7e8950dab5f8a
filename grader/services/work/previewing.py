"""Grading by a rubric that is not saved yet. `edits`, `class_trials` and `question_updates` ask for it."""

from decimal import Decimal
from typing import cast

from django.db.models import Q

from grader.engine.grading import shared_engine
from grader.engine.results import Grade, Label
from grader.engine.text.spans import Span
from grader.formats.questions import parse_question
from grader.formats.results import grade_entry
from grader.models import BackgroundTask
from grader.models.json_types import TaskResult, TriedAnswer
from grader.services import class_trials, previews, scheme_scaling
from grader.services.queue import background_tasks
from grader.services.queue.jobs import BATCH

SLICE = 2 * BATCH
TRIAL_SLICE = BATCH // 2  # Small, since an author is watching.


def try_answer(task: BackgroundTask) -> None:
    question = parse_question(task.request["question"])
    (grade,) = shared_engine().grade(question, [task.request["answer"]])
    background_tasks.finish(task, cast(TaskResult, grade_entry(question, grade)))


def try_class(task: BackgroundTask) -> None:
    """A few distinct answers at a time: a newer edit has to wait for these, and so has grading."""
    tried = task.result.get("answers", [])
    untried = _untried_texts(task.request["item"] or 0, tried)
    texts = list(untried)[:TRIAL_SLICE]

    engine = shared_engine()
    written = engine.decompose(parse_question(task.request["question"]))
    question = scheme_scaling.scaled_question(written, Decimal(task.request["item_points"]))
    for text, grade in zip(texts, engine.grade(question, texts), strict=True):
        tried.append(
            {
                "responses": untried[text],
                "score": str(grade.score),
                "reference": grade.reference,
                "evidence": [_evidence(grade, position) for position in range(len(grade.facets))],
                "flagged": grade.flagged,
            }
        )
    if len(texts) < len(untried):
        background_tasks.pause(task, {"answers": tried})
    else:
        background_tasks.finish(task, {"answers": tried})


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


def _untried_texts(item_id: int, tried: list[TriedAnswer]) -> dict[str, list[int]]:
    """Each with its responses' ids. Those that teachers marked say most of an edit, then the least sure."""
    done = class_trials.by_response(tried)
    answers = class_trials.answers_of(item_id).alias(is_unmarked=Q(decision=None))
    untried: dict[str, list[int]] = {}
    for pk, text in answers.order_by("is_unmarked", "rank", "pk").values_list("pk", "text"):
        if pk not in done:
            untried.setdefault(text, []).append(pk)
    return untried


def _evidence(grade: Grade, position: int) -> list[Span]:
    """The words that a review card would highlight for that point."""
    result = grade.facets[position]
    if result.label is Label.UNADDRESSED:
        return []
    nearest = grade.belief.spans[position] if grade.belief else ()
    for spans in (result.evidence, nearest, *(vote.evidence for vote in result.votes)):
        if spans:
            return list(spans)
    return []
