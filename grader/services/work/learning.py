"""Revising a question's undecided answers in the light of a teacher's decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from grader.engine import rubric as plain
from grader.engine.aggregate import learning
from grader.engine.results import Label
from grader.models import BackgroundTask, Decision, Item, Response, Status, Suggestion
from grader.services.queue import background_tasks
from grader.services.review.outdated import unchanged_points
from grader.services.work.rescoring import Rescorer

NOTICEABLE = 0.02  # A smaller change of rank is not worth a write.


def learn(task: BackgroundTask) -> None:
    """Revises the suggestions for an item's undecided answers from the teacher's decisions.

    An answer that was taken out of its group is a case of its own: it neither teaches nor is moved.
    """
    item = Item.objects.select_related("assignment__course", "rubric").filter(pk=task.target).first()
    if not item or item.assignment.is_released or item.assignment.course.is_archived:
        background_tasks.finish(task)
        return
    references = {reference.pk: reference.to_engine() for reference in item.rubric.references.all()}

    lessons = []
    decisions = []  # The one behind each lesson.
    undecided = []
    answers = []  # What the engine believes of each of the undecided.
    for response in _graded_responses(item):
        answer = _known(response)
        if not answer:
            continue
        if not response.decision:
            undecided.append(response)
            answers.append(answer)
        elif item.assignment.learns and response.status == Status.DECIDED and not response.is_alone:
            lesson = _lesson(answer, references[answer.reference], response.decision, item)
            if lesson:
                lessons.append(lesson)
                decisions.append(response.decision)

    suggestion_ids = {response.pk: response.suggestion_id for response in undecided}
    reviser = _Reviser(item, references, decisions)
    changed = []
    for response, revision in zip(undecided, learning.revise(lessons, answers), strict=True):
        if reviser.apply(response, None if response.is_alone else revision):
            changed.append(response)
    _save(task, changed, suggestion_ids)


def _graded_responses(item: Item) -> QuerySet[Any]:
    """With their statuses, and without the findings, which are large."""
    graded = Response.objects.filter(item=item, suggestion__reference__rubric=item.rubric).with_status()
    graded = graded.select_related("suggestion__base", "decision__reference")
    return graded.defer("suggestion__facets", "suggestion__base__facets").order_by("pk")


def _known(response: Response) -> learning.GradedText | None:
    """None unless the calibrated mechanism graded it."""
    assert response.suggestion
    original = response.suggestion.original
    belief = original.belief
    return learning.GradedText(response.text, original.reference_id, belief) if belief else None


def _lesson(
    answer: learning.GradedText, reference: plain.Reference, decision: Decision, item: Item
) -> learning.Lesson | None:
    """A typed score teaches only whether the answer is fully right, and labels only of unchanged points."""
    if not decision.reference:
        return None
    is_model_answer = reference.is_model_answer(item.rubric.rules())
    has_full_marks = decision.score == item.rubric.points
    unchanged = unchanged_points(decision.reference.to_engine(), reference)
    if decision.is_override:
        if not len(unchanged) == len(reference.facets) == len(decision.labels):
            return None
        # Under a scheme, a score does not say which points earned it.
        return learning.Lesson(answer, has_full_marks, None if is_model_answer else {})
    if not unchanged or (is_model_answer and len(unchanged) < len(reference.facets)):
        return None
    labels = {}
    for position, point in enumerate(reference.facets):
        if point.id in unchanged:
            labels[position] = Label(decision.labels[point.id])
    return learning.Lesson(answer, has_full_marks and Label.CONTRADICTED not in labels.values(), labels)


class _Reviser:
    def __init__(
        self, item: Item, references: Mapping[int, plain.Reference], decisions: Sequence[Decision]
    ) -> None:
        question = replace(item.rubric.rules(), references=tuple(references.values()))
        self._rescorers = {pk: Rescorer(question, reference) for pk, reference in references.items()}
        self._decisions = decisions

    def apply(self, response: Response, revision: learning.Revision | None) -> bool:
        """Sets the response's suggestion and rank, and says whether they are worth saving."""
        assert response.suggestion
        shown = response.suggestion
        original = shown.original
        revised = self._revised(original, revision) if revision else original
        rank_has_moved = abs(revised.confidence - response.rank) > NOTICEABLE
        response.rank = revised.confidence
        if _outcome(revised) == _outcome(shown):
            return rank_has_moved
        response.suggestion = original if _outcome(revised) == _outcome(original) else revised
        return True

    def _revised(self, base: Suggestion, revision: learning.Revision) -> Suggestion:
        belief = base.belief
        assert belief
        rescorer = self._rescorers[base.reference_id]
        rescored = rescorer.rescore(revision, belief, base.misconception_ids, base.warnings)
        return Suggestion(
            response_id=base.response_id,
            reference_id=base.reference_id,
            labels=rescored.labels,
            misconception_ids=base.misconception_ids,
            score=rescored.score,
            verdict=rescored.verdict,
            confidence=rescored.confidence,
            caution=rescored.caution,
            warnings=rescored.warnings,
            doubts=rescored.doubts,
            mechanism=base.mechanism,
            engine_version=base.engine_version,
            base=base,
            like=self._decisions[revision.nearest_lesson],
        )


def _outcome(suggestion: Suggestion) -> tuple[Mapping[str, str], int]:
    return suggestion.labels, suggestion.caution


@transaction.atomic
def _save(task: BackgroundTask, changed: Sequence[Response], suggestion_ids: Mapping[int, int]) -> None:
    """An answer that has been marked or graded again since `suggestion_ids` was read stays as it is."""
    stored_ids = {}
    if changed:
        undecided = Response.objects.filter(item=task.target, decision=None)
        locked = undecided.select_for_update(no_key=True).order_by("pk")
        stored_ids = dict(locked.values_list("pk", "suggestion"))
    if not background_tasks.finish(task):
        return
    kept = [response for response in changed if stored_ids.get(response.pk) == suggestion_ids[response.pk]]
    new_suggestions = []
    for response in kept:
        if response.suggestion and not response.suggestion.pk:
            new_suggestions.append(response.suggestion)
    Suggestion.objects.bulk_create(new_suggestions)
    Response.objects.bulk_update(kept, ["suggestion", "rank"], batch_size=200)
