"""Grading by a rubric that is not saved yet. `edits`, `class_trials` and `question_updates` ask for it."""

from decimal import Decimal
from typing import cast

from django.db.models import Q

from grader.engine.grading import shared_engine
from grader.engine.results import Grade, Label
from grader.engine.rubric import Question
from grader.engine.text.language import language_of
from grader.engine.text.spans import Span
from grader.formats.questions import parse_question
from grader.formats.results import grade_entry
from grader.formats.stored_reasons import stored_reason
from grader.models import BackgroundTask, Item, User
from grader.models.json_types import TaskResult, TriedAnswer
from grader.models.responses import ONLY_A_PICTURE
from grader.services import class_trials, previews, scheme_scaling
from grader.services.languages import trust
from grader.services.queue import background_tasks
from grader.services.queue.jobs import BATCH
from grader.services.work import forecasting, multilingual

SLICE = 2 * BATCH
TRIAL_SLICE = BATCH // 2  # Small, since an author is watching.


def try_answer(task: BackgroundTask) -> None:
    question = parse_question(task.request["question"])
    multilingual.wait_for_model(question, [task.request["answer"]])
    is_trusted = trust.of_teachers(User.objects.filter(pk=task.user_id), language_of(question)).is_earned
    (grade,) = shared_engine().grade(question, [task.request["answer"]], trusts_language=is_trusted)
    background_tasks.finish(task, cast(TaskResult, grade_entry(question, grade, stored_reason)))


def try_class(task: BackgroundTask) -> None:
    """A few distinct answers at a time: a newer edit has to wait for these, and so has grading."""
    tried = task.result.get("answers", [])
    untried = _untried_texts(task.request["item"] or 0, tried)
    texts = list(untried)[:TRIAL_SLICE]

    engine = shared_engine()
    written = engine.decompose(parse_question(task.request["question"]))
    question = scheme_scaling.scaled_question(written, Decimal(task.request["item_points"]))
    multilingual.wait_for_model(question, texts)
    item = Item.objects.filter(pk=task.request["item"] or 0).first()
    is_trusted = item is not None and multilingual.is_trusted(item, question)
    grades = engine.grade(question, texts, trusts_language=is_trusted)
    for text, grade in zip(texts, grades, strict=True):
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
    """An item at a time, and a slice of it at a time, so that a large class holds up nobody."""
    points_by_item = {int(pk): Decimal(points) for pk, points in task.request.get("items", {}).items()}
    result = task.result
    if "decisions" not in result:
        result = {"decisions": previews.decision_ids(points_by_item), "items": [], "scores": [], "grades": []}
    unfinished = Item.objects.filter(pk__in=points_by_item).exclude(pk__in=result["items"])
    items = list(unfinished.select_related("assignment", "question").order_by("pk"))
    if items:
        written = shared_engine().decompose(parse_question(task.request["question"]))
        _preview_slice(items[0], scheme_scaling.scaled_question(written, points_by_item[items[0].pk]), result)
    if all(item.pk in result["items"] for item in items):
        del result["grades"]
        background_tasks.finish(task, result)
    else:
        background_tasks.pause(task, result)


def _preview_slice(item: Item, question: Question, result: TaskResult) -> None:
    """Adds to the result. Marked answers are graded too, since learning compares their grades and marks."""
    at_stake = previews.answers_at_stake([item.pk])
    answers = (
        item.responses.filter(is_current=True) if item.assignment.learns and at_stake.exists() else at_stake
    )
    answers = answers.exclude(ONLY_A_PICTURE)
    last_id = result["grades"][-1]["response"] if result["grades"] else 0
    texts_by_id = dict(answers.filter(pk__gt=last_id).order_by("pk").values_list("pk", "text")[:SLICE])

    engine = shared_engine()
    texts = list(texts_by_id.values())
    grades = []
    if texts:
        multilingual.wait_for_model(question, texts)
        grades = engine.grade(question, texts)
    duplicate_keys = engine.duplicate_keys(question, texts, grades)
    for response_id, grade, duplicate_key in zip(texts_by_id, grades, duplicate_keys, strict=True):
        read_in = multilingual.language_read(question, grade) if multilingual.has_model() else ""
        result["grades"].append(forecasting.tried_grade(response_id, grade, duplicate_key, read_in))
    if len(texts) == SLICE:
        return

    by_response = {tried["response"]: tried for tried in result["grades"]}
    for response_id, score in forecasting.scores(
        item, question, by_response, engine.version_for(question)
    ).items():
        result["scores"].append((response_id, str(score)))
    result["items"].append(item.pk)
    result["grades"] = []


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
