"""Revising a question's undecided answers in the light of teachers' decisions, here and in other classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from grader.engine.aggregate import learning
from grader.engine.languages import ENGLISH
from grader.models import BackgroundTask, Item, Job, Response, SpotCheck, State, Status, Suggestion
from grader.services.languages import trust, unread
from grader.services.memory import comments, updates
from grader.services.memory.recall import Memory
from grader.services.queue import background_tasks
from grader.services.work import lessons, multilingual
from grader.services.work.rescoring import Rescorer

NOTICEABLE = 0.02  # A smaller change of rank is not worth a write.


def learn(task: BackgroundTask) -> None:
    """Revises the suggestions for an item's undecided answers from teachers' decisions.

    An answer that was taken out of its group is a case of its own: it neither teaches nor is moved.
    """
    if Job.objects.filter(item=task.target, state=State.PENDING).exists():
        background_tasks.pause(task, {})  # Once for an upload, and not after each of its batches.
        return
    item = Item.objects.select_related("assignment", "question", "rubric").filter(pk=task.target).first()
    if item:
        updates.pass_on(item)
        trust.follow_marks_on(item)
        if multilingual.has_model():  # A mark that is taken back can uncover a guess.
            unread.ask_for(Item.objects.filter(pk=item.pk))
    if not item or not may_move(item.pk):
        background_tasks.finish(task)
        return

    responses = list(_graded_responses(item))
    undecided = [response for response in responses if not response.decision]
    suggestion_ids = {response.pk: response.suggestion_id for response in undecided}
    memory = Memory(item)
    taught = taught_by(item, memory, responses, _engine_version(responses)) if undecided else []

    teaching_ids = {each.decision.pk for each in taught}
    changed = []
    new_comments = {}
    for response, suggestion, comment in revised(memory, taught, undecided):
        if _apply(response, suggestion, teaching_ids):
            changed.append(response)
        if comments.needs_change(response, comment) and not _repeats_a_replaced_mark(suggestion):
            new_comments[response.pk] = comment
    _save(task, changed, suggestion_ids, new_comments)


def revised(
    memory: Memory, taught: Sequence[lessons.Taught], undecided: Sequence[Response]
) -> list[tuple[Response, Suggestion, comments.Comment | None]]:
    """Each with its remembered mark and comment, or else with what was learned. Nothing is stored."""
    graded = list(zip(undecided, _Reviser(memory, taught).revise(undecided), strict=True))
    recalled = memory.recall(graded)
    outcomes = []
    for response, learned in graded:
        found = recalled.get(response.pk)
        outcomes.append((response, found.suggestion, found.comment) if found else (response, learned, None))
    return outcomes


def may_move(item_id: int) -> bool:
    unreleased = Item.objects.filter(assignment__is_released=False, assignment__course__is_archived=False)
    return unreleased.filter(pk=item_id).exists()


def _graded_responses(item: Item) -> QuerySet[Any]:
    graded = Response.objects.filter(item=item, suggestion__reference__rubric=item.rubric).with_status()
    return lessons.with_grades(graded).order_by("pk")


def _engine_version(responses: Sequence[Any]) -> str:
    last_graded = max((response.suggestion.original for response in responses), key=lambda base: base.pk)
    return str(last_graded.engine_version)


def taught_by(
    item: Item, memory: Memory, responses: Sequence[Any], engine_version: str
) -> list[lessons.Taught]:
    """The item's own come last, since the latest lessons are the ones that are kept."""
    if not item.assignment.learns:
        return []
    own = []
    for response in responses:
        if response.status == Status.DECIDED and not response.is_alone and response.has_own_words:
            own.append(response)
    earlier = lessons.from_memory(memory, own, engine_version)
    return earlier + lessons.from_own(own, memory.carrier, engine_version)


class _Reviser:
    def __init__(self, memory: Memory, taught: Sequence[lessons.Taught]) -> None:
        references = memory.carrier.references
        self._references = references
        self._question = replace(memory.carrier.rules, references=tuple(references.values()))
        self._rescorers: dict[tuple[int, str], Rescorer] = {}
        self._taught = taught

    def revise(self, responses: Sequence[Response]) -> list[Suggestion]:
        """For each response, a new suggestion, or the grader's own where there is nothing to learn from."""
        answers = {}  # What the engine believes of each.
        for response in responses:
            answer = lessons.graded_text(response)
            if answer:
                answers[response.pk] = answer
        learned = learning.revise([each.lesson for each in self._taught], list(answers.values()))
        revisions = dict(zip(answers, learned, strict=True))
        suggestions = []
        for response in responses:
            assert response.suggestion
            original = response.suggestion.original
            revision = None if response.is_alone else revisions.get(response.pk)
            suggestions.append(self._revised(original, revision) if revision else original)
        return suggestions

    def _rescorer(self, base: Suggestion) -> Rescorer:
        language = base.read_in or ENGLISH
        key = (base.reference_id, language)
        if key not in self._rescorers:
            self._rescorers[key] = Rescorer(self._question, self._references[base.reference_id], language)
        return self._rescorers[key]

    def _revised(self, base: Suggestion, revision: learning.Revision) -> Suggestion:
        belief = base.belief
        assert belief
        rescored = self._rescorer(base).rescore(revision, belief, base.misconception_ids, base.warnings)
        nearest = self._taught[revision.nearest_lesson]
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
            like=nearest.decision if nearest.is_own else None,
            source=None if nearest.is_own else nearest.decision,
        )


def _apply(response: Response, new: Suggestion, teaching_ids: set[int]) -> bool:
    """Sets the response's suggestion and rank, and says whether they are worth saving."""
    assert response.suggestion
    shown = response.suggestion
    original = shown.original
    rank_has_moved = abs(new.confidence - response.rank) > NOTICEABLE
    response.rank = new.confidence
    cites_a_lost_mark = not shown.is_remembered and shown.source_id and shown.source_id not in teaching_ids
    if _outcome(new) == _outcome(shown) and not cites_a_lost_mark:
        return rank_has_moved
    response.suggestion = original if _outcome(new) == _outcome(original) else new
    return True


def _repeats_a_replaced_mark(suggestion: Suggestion) -> bool:
    """An exported assignment does, and keeps the comment that came with it."""
    source = suggestion.source if suggestion.is_remembered else None
    return source is not None and source.response.decision_id != source.pk


def _outcome(suggestion: Suggestion) -> tuple[object, ...]:
    if suggestion.is_remembered:
        mark = (suggestion.labels, suggestion.misconception_ids, suggestion.score)
        return *mark, suggestion.warnings, suggestion.source_id
    return suggestion.labels, suggestion.caution


@transaction.atomic
def _save(
    task: BackgroundTask,
    changed: Sequence[Response],
    suggestion_ids: Mapping[int, int],
    new_comments: Mapping[int, comments.Comment | None],
) -> None:
    """An answer that has been marked or graded again since `suggestion_ids` was read stays as it is."""
    stored_ids = {}
    if changed or new_comments:
        undecided = Response.objects.filter(item=task.target, decision=None)
        locked = undecided.select_for_update(no_key=True).order_by("pk")
        stored_ids = dict(locked.values_list("pk", "suggestion"))
    if not background_tasks.finish(task) or not may_move(task.target):
        return
    as_read = {pk for pk, suggestion_id in stored_ids.items() if suggestion_id == suggestion_ids.get(pk)}
    kept = [response for response in changed if response.pk in as_read]
    new_suggestions = []
    for response in kept:
        if response.suggestion and not response.suggestion.pk:
            new_suggestions.append(response.suggestion)
    Suggestion.objects.bulk_create(new_suggestions)
    Response.objects.bulk_update(kept, ["suggestion", "rank"], batch_size=200)
    comments.store({pk: comment for pk, comment in new_comments.items() if pk in as_read})
    # The teacher has marked these before, so checking them would say nothing of the grader.
    SpotCheck.objects.filter(
        response__item=task.target, response__decision=None, response__suggestion__is_remembered=True
    ).delete()
