"""Teachers' marks as lessons for `engine.aggregate.learning`, whichever class they were given in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import QuerySet

from grader.engine.aggregate import learning
from grader.engine.languages import MIXED
from grader.engine.results import Label
from grader.engine.rubric import Reference
from grader.models import Decision, Response
from grader.services.memory.carrying import Carrier
from grader.services.memory.recall import Memory
from grader.services.memory.standing import judged_alike, standing_points

_NOT_JUDGED = (0.5, 0.5, 0.0)  # For a point that the earlier version lacked. No lesson has a label for it.


class Taught(NamedTuple):
    lesson: learning.Lesson
    decision: Decision
    is_own: bool  # Its answer is one of the item's, so a card may quote it.


def with_grades(responses: QuerySet[Any]) -> QuerySet[Any]:
    """With all that a lesson is made from, and without the findings, which are large."""
    shown = "decision__suggestion"
    related = responses.select_related(
        "suggestion__base", "decision__reference", "decision__rubric", f"{shown}__base"
    )
    unread = [f"{shown}__facets", f"{shown}__meaning", f"{shown}__base__facets", f"{shown}__base__meaning"]
    return related.defer("suggestion__facets", "suggestion__base__facets", *unread)


def graded_text(response: Response) -> learning.GradedText | None:
    """None unless the calibrated mechanism graded it."""
    if not response.suggestion:
        return None
    original = response.suggestion.original
    belief = original.belief
    return learning.GradedText(response.text, original.reference_id, belief) if belief else None


def from_own(responses: Sequence[Response], carrier: Carrier, engine_version: str) -> list[Taught]:
    """Of marked answers that the carrier's version has graded."""
    taught = []
    for response in responses:
        answer = graded_text(response)
        if answer and response.decision:
            answer = _comparable(answer, response, engine_version)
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
            ids.append(marked.decision_id)
    by_id = _with_graded_answers(Decision.objects.all()).in_bulk(ids)
    taught = []
    for decision_id in reversed(ids):
        decision = by_id.get(decision_id)
        lesson = _earlier_lesson(decision, memory.carrier, engine_version) if decision else None
        if decision and lesson:
            taught.append(Taught(lesson, decision, is_own=False))
    return taught


def _with_graded_answers(decisions: QuerySet[Decision]) -> QuerySet[Decision]:
    latest = "response__suggestion"
    related = decisions.select_related(
        "reference", "rubric", "suggestion__base", f"{latest}__base", f"{latest}__reference"
    )
    unread = [
        "suggestion__facets",
        "suggestion__meaning",
        "suggestion__base__facets",
        "suggestion__base__meaning",
    ]
    return related.defer(f"{latest}__facets", f"{latest}__base__facets", *unread)


def _earlier_lesson(decision: Decision, carrier: Carrier, engine_version: str) -> learning.Lesson | None:
    """What the grader believed of the answer then, laid out by the points of the present version."""
    response = decision.response
    answer = graded_text(response)
    if not answer or not response.suggestion:
        return None
    graded_by = response.suggestion.reference.to_engine()
    reference_id = carrier.counterpart(graded_by)
    reference = carrier.references[reference_id]
    believed = judged_alike(graded_by, reference)
    chances = dict(zip([point.id for point in graded_by.facets], answer.belief.facets, strict=True))
    facets = tuple(chances[point.id] if point.id in believed else _NOT_JUDGED for point in reference.facets)
    answer = _comparable(answer, response, engine_version)
    settled_ids = {graded_by.facets[position].id for position in answer.belief.settled}
    settled = [position for position, point in enumerate(reference.facets) if point.id in settled_ids]
    belief = replace(answer.belief, facets=facets, spans=(), settled=tuple(settled))
    return _lesson(learning.GradedText(answer.text, reference_id, belief), decision, carrier, believed)


def _comparable(answer: learning.GradedText, response: Response, engine_version: str) -> learning.GradedText:
    """Without its embedding, if another network made that."""
    assert response.suggestion
    original = response.suggestion.original
    is_foreign = original.read_in == MIXED  # Its version is that of its question's network.
    if _training_of(original.engine_version) == _training_of(engine_version) and not is_foreign:
        return answer
    return replace(answer, belief=replace(answer.belief, meaning=b""))


def _training_of(engine_version: str) -> str:
    """The digest of the network and its parameters, which a new release need not change."""
    return engine_version.rpartition("+")[2]


def _lesson(
    answer: learning.GradedText, decision: Decision, carrier: Carrier, believed: set[str]
) -> learning.Lesson | None:
    """A typed score teaches only whether the answer is fully right, and labels only where they still stand.

    `believed` has the ids of the points that the answer's belief speaks of.
    """
    if not decision.reference:
        return None
    reference = carrier.references[answer.reference]
    is_model_answer = reference.is_model_answer(carrier.rules)
    has_full_marks = decision.score == decision.rubric.points
    standing = standing_points(decision, reference, answer.text) & believed
    main_ids = {point.id for point in reference.main_points}
    answer = _before_quotations(answer, decision, reference)
    if decision.is_override:
        if not standing >= main_ids or len(decision.reference.to_engine().main_points) != len(main_ids):
            return None
        if not is_model_answer:  # Under a scheme, a score does not say which points earned it.
            return learning.Lesson(answer, has_full_marks, {})
        return _of_the_whole(answer, has_full_marks, len(main_ids))
    if not standing or (is_model_answer and not standing >= main_ids):
        return None
    labels = {}
    for position, point in enumerate(reference.facets):
        if point.id in standing:
            labels[position] = Label(decision.labels[point.id])
    return learning.Lesson(answer, has_full_marks and Label.CONTRADICTED not in labels.values(), labels)


def _of_the_whole(answer: learning.GradedText, is_correct: bool, main_count: int) -> learning.Lesson:
    """It says nothing of the extra points, which come last, since a full answer can do without them."""
    main_only = replace(answer, belief=replace(answer.belief, facets=answer.belief.facets[:main_count]))
    return learning.Lesson(main_only, is_correct)


def _before_quotations(
    answer: learning.GradedText, decision: Decision, reference: Reference
) -> learning.GradedText:
    """With the chances that the teacher corrected, where words have been accepted or rejected since.

    The grader now agrees with the teacher by rule, which would leave nothing to learn for answers like it.
    """
    shown = decision.suggestion.original if decision.suggestion else None
    if not shown or not shown.chances or shown.reference_id != decision.reference_id:
        return answer
    assert decision.reference
    earlier = decision.reference.to_engine()
    if earlier == reference:
        return answer
    alike = judged_alike(earlier, reference)
    earlier_ids = [point.id for point in earlier.facets]
    facets = list(answer.belief.facets)
    for position in answer.belief.settled:
        point = reference.facets[position]
        if point.id in alike:
            facets[position] = shown.chances["facets"][earlier_ids.index(point.id)]
    return replace(answer, belief=replace(answer.belief, facets=tuple(facets)))
