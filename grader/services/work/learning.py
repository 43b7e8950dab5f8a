"""Revising a question's undecided answers in the light of a teacher's decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from grader.engine import rubric as plain
from grader.engine.aggregate import learning, scoring
from grader.engine.aggregate.calibrated.labelling import Call, Labeller
from grader.engine.aggregate.calibrated.weights import PointWeights, Weights
from grader.engine.aggregate.rubric_flags import rubric_flags
from grader.engine.results import Caution, Label
from grader.models import BackgroundTask, Decision, Item, Response, Status, Suggestion
from grader.services.queue import background_tasks
from grader.services.review.outdated import unchanged_points

NOTICEABLE = 0.02  # A smaller change of rank is not worth a write.


def learn(task: BackgroundTask) -> None:
    """An answer that was taken out of its group is a case of its own: it neither teaches nor is moved."""
    item = Item.objects.select_related("assignment__course", "rubric").filter(pk=task.target).first()
    if not item or item.assignment.is_released or item.assignment.course.is_archived:
        background_tasks.finish(task)
        return
    graded = Response.objects.filter(
        item=item, suggestion__reference__rubric=item.rubric, suggestion__isnull=False
    ).with_status()
    findings = ("suggestion__facets", "suggestion__base__facets")
    responses = list(
        graded.select_related("suggestion__base", "decision__reference").defer(*findings).order_by("pk")
    )
    references = {reference.pk: reference.as_plain() for reference in item.rubric.references.all()}
    known = [(response, answer) for response in responses if (answer := _known(response))]
    teaching = [
        (response.decision, lesson)
        for response, answer in known
        if item.assignment.learns and response.status == Status.DECIDED and not response.is_alone
        if (lesson := _lesson(answer, references[answer.reference], response.decision, item))
    ]
    undecided = [(response, answer) for response, answer in known if not response.decision]
    revisions = learning.revise([lesson for _, lesson in teaching], [answer for _, answer in undecided])
    reviser = _Reviser(item, references, [decision for decision, _ in teaching])
    before = {response.pk: response.suggestion_id for response, _ in undecided}
    changed = [
        response
        for (response, _), revision in zip(undecided, revisions, strict=True)
        if reviser.apply(response, None if response.is_alone else revision)
    ]
    _save(task, changed, before)


def _known(response: Response) -> learning.Known | None:
    original = response.suggestion.original if response.suggestion else None
    belief = original.belief if original else None
    return learning.Known(response.text, original.reference_id, belief) if original and belief else None


def _lesson(
    answer: learning.Known, reference: plain.Reference, decision: Decision, item: Item
) -> learning.Lesson | None:
    """A typed score teaches only whether the answer is fully right, and labels only of unchanged points."""
    if not decision.reference:
        return None
    is_model_answer = reference.is_model_answer(item.rubric.rules())
    full = decision.score == item.rubric.points
    unchanged = unchanged_points(decision.reference.as_plain(), reference)
    if decision.is_override:
        if not len(unchanged) == len(reference.facets) == len(decision.labels):
            return None
        # Under a scheme, a score does not say which points earned it.
        return learning.Lesson(answer, full, None if is_model_answer else {})
    if not unchanged or (is_model_answer and len(unchanged) < len(reference.facets)):
        return None
    labels = {}
    for position, point in enumerate(reference.facets):
        if point.id in unchanged:
            labels[position] = Label(decision.labels[point.id])
    return learning.Lesson(answer, full and Label.CONTRADICTED not in labels.values(), labels)


class _Reviser:
    def __init__(
        self, item: Item, references: Mapping[int, plain.Reference], decisions: Sequence[Decision]
    ) -> None:
        self._question = replace(item.rubric.rules(), references=tuple(references.values()))
        self._references = references
        self._decisions = decisions
        thresholds = (Weights.load().review_below, PointWeights.load().review_below)
        self._labellers = {pk: Labeller(self._question, one, *thresholds) for pk, one in references.items()}

    def apply(self, response: Response, revision: learning.Revision | None) -> bool:
        """Sets the response's suggestion and rank, and says whether they are worth saving."""
        assert response.suggestion
        shown, rank = response.suggestion, response.rank
        new = self._revised(shown.original, revision) if revision else shown.original
        response.rank = new.confidence
        if _outcome(new) != _outcome(shown):
            response.suggestion = shown.original if _outcome(new) == _outcome(shown.original) else new
        return response.suggestion is not shown or abs(response.rank - rank) > NOTICEABLE

    def _call(self, base: Suggestion, revision: learning.Revision) -> Call:
        reference = self._references[base.reference_id]
        labeller = self._labellers[base.reference_id]
        if reference.is_model_answer(self._question):
            return labeller.as_a_whole(revision.facets, revision.verdict)
        assert base.belief
        # Answers that read alike can differ in a digit or a rejected word, so what a rule found stays.
        chances = list(revision.facets)
        for position in base.belief.settled:
            chances[position] = base.belief.facets[position]
        return labeller.point_by_point(chances)

    def _revised(self, base: Suggestion, revision: learning.Revision) -> Suggestion:
        reference = self._references[base.reference_id]
        call = self._call(base, revision)
        labels = {point.id: label for point, label in zip(reference.facets, call.labels, strict=True)}
        warnings = list(dict.fromkeys([*base.warnings, *rubric_flags(self._question, reference, labels)]))
        if warnings:  # Marks on other answers do not make this one less odd.
            call = replace(call, caution=Caution.LIGHT)
        return Suggestion(
            response_id=base.response_id,
            reference_id=base.reference_id,
            labels=labels,
            misconception_ids=base.misconception_ids,
            score=scoring.reckon(self._question, reference, labels, base.misconception_ids).score,
            verdict=scoring.verdict(self._question, reference, labels),
            confidence=call.confidence,
            caution=call.caution,
            warnings=warnings,
            doubts=call.doubts if call.caution < Caution.EVERYTHING else [],
            mechanism=base.mechanism,
            engine_version=base.engine_version,
            base=base,
            like=self._decisions[revision.like],
        )


def _outcome(suggestion: Suggestion) -> tuple[Mapping[str, str], int]:
    return suggestion.labels, suggestion.caution


@transaction.atomic
def _save(task: BackgroundTask, changed: Sequence[Response], before: dict[int, int]) -> None:
    rows = (
        Response.objects.filter(item=task.target, decision=None).select_for_update(no_key=True).order_by("pk")
    )
    now = dict(rows.values_list("pk", "suggestion")) if changed else {}
    if background_tasks.finish(task):
        kept = [response for response in changed if now.get(response.pk) == before[response.pk]]
        new = (response.suggestion for response in kept)
        Suggestion.objects.bulk_create(suggestion for suggestion in new if suggestion and not suggestion.pk)
        Response.objects.bulk_update(kept, ["suggestion", "rank"], batch_size=200)
