"""Grading a batch of responses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from django.db import transaction

from grader.engine.grading import shared_engine
from grader.engine.results import FacetResult, Grade
from grader.engine.text.language import language_of
from grader.formats.results import facet_result_entry
from grader.formats.stored_reasons import stored_reason, stored_reasons
from grader.models import BackgroundTask, Item, Reference, Response, Rubric, Suggestion
from grader.models.json_types import StoredFinding
from grader.services import versions
from grader.services.languages import trust, unread
from grader.services.lms import scheduling
from grader.services.locks import lock_responses
from grader.services.memory import comments
from grader.services.memory.recall import Memory, Recalled
from grader.services.queue import background_tasks, leases
from grader.services.queue.jobs import Batch
from grader.services.work import grouping, multilingual


def decompose(task: BackgroundTask) -> None:
    """Turns the references of the task's rubric into marking points, and stores them."""
    rubric = Rubric.objects.filter(pk=task.target).first()
    if rubric:
        _read(rubric)
        multilingual.ask_for_model(rubric.to_engine())
    background_tasks.finish(task)


def grade(batch: Batch) -> None:
    """Runs the engine on a claimed batch, and stores a suggestion for each response."""
    # Read after the claim: a later change to the rubric takes the claim away.
    item = Item.objects.select_related("rubric__question", "question", "assignment").get(pk=batch.item_id)
    responses = list(Response.objects.filter(job__in=batch.jobs).order_by("pk"))
    if not responses:
        return
    _read(item.rubric)
    engine = shared_engine()
    question = item.rubric.to_engine()
    references = list(item.rubric.references.all())
    texts = [response.text for response in responses]
    multilingual.wait_for_model(question, texts)
    has_model = multilingual.has_model()
    is_trusted = has_model and multilingual.is_trusted(item, question)
    grades = engine.grade(question, texts, trusts_language=is_trusted)
    duplicate_keys = engine.duplicate_keys(question, texts, grades)
    version = engine.version_for(question)
    suggested = []
    for response, graded, duplicate_key in zip(responses, grades, duplicate_keys, strict=True):
        response.suggestion = _suggestion(response, graded, references, version)
        if has_model:
            response.suggestion.read_in = multilingual.language_read(question, graded)
            response.suggestion.is_language_trusted = is_trusted
            response.suggestion.tests_language = multilingual.tests_language(question, graded)
        response.rank = graded.confidence
        response.duplicate_key = duplicate_key
        response.meaning_group = None
        suggested.append((response, response.suggestion))
    # Here as well as in learning, which comes later and leaves released grades alone.
    memory = Memory(item)
    recalled = memory.recall(suggested)
    has_lessons = bool(memory.marked_answers)
    with transaction.atomic():  # So that a worker which dies here does not lose the learning.
        _save(batch, responses, recalled)
        if has_lessons or item.responses.exclude(decision=None).exists():
            background_tasks.enqueue(BackgroundTask.Kind.LEARN, item.pk)
    # The model may have come while the engine ran, or a teacher's mark may have changed the trust.
    if not has_model and multilingual.has_model():
        unread.ask_for(Item.objects.filter(pk=item.pk))
    if has_model and is_trusted != multilingual.is_trusted(item, question):
        trust.follow(Item.objects.filter(pk=item.pk))
    scheduling.note_change(item.assignment)
    grouping.ask_if_due(item)  # After the commit, so that of two workers one sees that nothing is left.


def _read(rubric: Rubric) -> None:
    """Stores its language, and then the points of the references that have none yet."""
    language = language_of(rubric.to_engine())
    versions.store_language(rubric, language)
    for reference in rubric.references.filter(is_read=False):
        question = replace(rubric.as_written.rules(), references=(reference.to_engine(),), language=language)
        versions.store_reading(reference, shared_engine().decompose(question).references[0])


def _suggestion(
    response: Response, grade: Grade, references: Sequence[Reference], version: str
) -> Suggestion:
    suggestion = Suggestion(
        response_id=response.pk,
        reference=references[grade.reference],
        labels=grade.labels,
        misconception_ids=grade.misconception_ids,
        score=grade.score,
        verdict=grade.verdict,
        confidence=grade.confidence,
        caution=grade.caution,
        warnings=stored_reasons(grade.warnings),
        doubts=stored_reasons(grade.doubts),
        mechanism=grade.mechanism,
        engine_version=version,
        facets=_findings(grade.facets),
        misconceptions=_findings(grade.misconceptions),
    )
    if grade.belief:
        suggestion.set_belief(grade.belief)
    return suggestion


def _findings(results: Sequence[FacetResult]) -> list[StoredFinding]:
    return [cast(StoredFinding, facet_result_entry(result, stored_reason)) for result in results]


@transaction.atomic
def _save(batch: Batch, responses: Sequence[Response], recalled: Mapping[int, Recalled]) -> None:
    # Responses before their jobs, which is the order in which an import locks them.
    lock_responses(Response.objects.filter(pk__in=[response.pk for response in responses]))
    still_claimed = leases.finish(batch.jobs)
    kept = [response for response in responses if response.pk in still_claimed]
    Suggestion.objects.bulk_create(response.suggestion for response in kept if response.suggestion)
    _put_remembered_marks_on(kept, recalled)
    # Only these columns are written, so a decision made meanwhile stays.
    # One by one, since Django takes longer to build one query for them all, and the network waits meanwhile.
    for response in kept:
        response.save(update_fields=["suggestion", "rank", "duplicate_key", "meaning_group"])


def _put_remembered_marks_on(responses: Sequence[Response], recalled: Mapping[int, Recalled]) -> None:
    remembered = []
    new_comments: dict[int, comments.Comment | None] = {}
    for response in responses:
        found = recalled.get(response.pk)
        if found:
            response.suggestion = found.suggestion
            response.rank = found.suggestion.confidence
            remembered.append(found.suggestion)
            new_comments[response.pk] = found.comment
        elif response.comment_source_id:
            new_comments[response.pk] = None
    Suggestion.objects.bulk_create(remembered)
    comments.store(new_comments)
