"""Teachers' marks as lessons for `engine.aggregate.learning`, whichever class they were given in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.engine.aggregate import learning
from grader.engine.results import Label
from grader.models import Decision, Response
from grader.services.memory.carrying import Carrier
from grader.services.memory.recall import Memory
from grader.services.review.outdated import unchanged_points

_NOT_JUDGED = (0.5, 0.5, 0.0)  # For a point that the earlier version lacked. No lesson has a label for it.


class Taught(NamedTuple):
    lesson: learning.Lesson
    decision: Decision
    is_own: bool  # Its answer is one of the item's, so a card may quote it.


def graded_text(response: Response) -> learning.GradedText | None:
    """None unless the calibrated mechanism graded it."""
    if not response.suggestion:
        return None
    original = response.suggestion.original
    belief = original.belief
    return learning.GradedText(response.text, original.reference_id, belief) if belief else None


def from_own(responses: Sequence[Response], carrier: Carrier) -> list[Taught]:
    """Of marked answers that the carrier's version has graded."""
    taught = []
    for response in responses:
        answer = graded_text(response)
        if answer and response.decision:
            reference = carrier.references[answer.reference]
            every_point = {point.id for point in reference.facets}
            lesson = _lesson(answer, response.decision, carrier, every_point)
            if lesson:
                taught.append(Taught(lesson, response.decision, is_own=True))
    return taught


def from_memory(memory: Memory, own: Sequence[Response], engine_version: str) -> list[Taught]:
    """Of the latest answers unlike the item's `own` marked ones, the oldest first."""
    seen = {response.duplicate_key for response in own} | {response.text for response in own}
    room = learning.MOST_LESSONS - len({response.text for response in own})
    ids: list[int] = []
    for marked in memory.marked_answers:
        if len(ids) >= room:
            break
        if marked.duplicate_key not in seen and marked.text not in seen:
            seen.update((marked.duplicate_key, marked.text))
            ids.append(marked.response_id)
    related = ("suggestion__base", "suggestion__reference", "decision__reference", "decision__rubric")
    responses = Response.objects.select_related(*related)
    by_id = responses.defer("suggestion__facets", "suggestion__base__facets").in_bulk(ids)
    taught = []
    for response_id in reversed(ids):
        response = by_id.get(response_id)
        if response and response.decision:
            lesson = _earlier_lesson(response, response.decision, memory.carrier, engine_version)
            if lesson:
                taught.append(Taught(lesson, response.decision, is_own=False))
    return taught


def _earlier_lesson(
    response: Response, decision: Decision, carrier: Carrier, engine_version: str
) -> learning.Lesson | None:
    """What the grader believed of the answer then, laid out by the points of the present version."""
    answer = graded_text(response)
    if not answer or not response.suggestion:
        return None
    graded_by = response.suggestion.reference.to_engine()
    reference_id = carrier.counterpart(graded_by)
    reference = carrier.references[reference_id]
    believed = unchanged_points(graded_by, reference)
    chances = dict(zip([point.id for point in graded_by.facets], answer.belief.facets, strict=True))
    facets = tuple(chances[point.id] if point.id in believed else _NOT_JUDGED for point in reference.facets)
    # Another network's embeddings cannot be compared with this one's.
    is_comparable = _training_of(response.suggestion.engine_version) == _training_of(engine_version)
    meaning = answer.belief.meaning if is_comparable else b""
    belief = replace(answer.belief, facets=facets, spans=(), meaning=meaning, settled=())
    return _lesson(learning.GradedText(answer.text, reference_id, belief), decision, carrier, believed)


def _training_of(engine_version: str) -> str:
    """The digest of the network and its parameters, which a new release need not change."""
    return engine_version.rpartition("+")[2]


def _lesson(
    answer: learning.GradedText, decision: Decision, carrier: Carrier, believed: set[str]
) -> learning.Lesson | None:
    """A typed score teaches only whether the answer is fully right, and labels only of unchanged points.

    `believed` has the ids of the points that the answer's belief speaks of.
    """
    if not decision.reference:
        return None
    reference = carrier.references[answer.reference]
    is_model_answer = reference.is_model_answer(carrier.rules)
    has_full_marks = decision.score == decision.rubric.points
    unchanged = unchanged_points(decision.reference.to_engine(), reference) & believed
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
