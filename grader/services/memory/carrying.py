"""Putting an earlier mark on the version of the question that an item asks."""

from dataclasses import dataclass, replace
from decimal import Decimal

from grader.engine import rubric as plain
from grader.engine.aggregate import scoring
from grader.engine.quotations import without_quotations
from grader.engine.results import Caution, Label
from grader.formats.amounts import rounded
from grader.models import Decision, Rubric, Suggestion
from grader.services.memory.standing import judged_alike, same_but_for_wordings, standing_points
from grader.text import squeeze

_SAME_SHARE = Decimal("0.02")  # Scaling a scheme rounds its weights.


@dataclass(frozen=True)
class Carried:
    """A mark by the reference that the grader chose, so that the grader's evidence still fits it."""

    labels: dict[str, Label]
    misconception_ids: list[int]
    score: Decimal
    is_override: bool = True
    is_as_given: bool = True  # It is still the mark that the teacher's comment was written for.
    is_in_doubt: bool = False  # The question has changed in a way that could change the teacher's mind.


@dataclass(frozen=True)
class _Edit:
    """What has become of the reference that a mark was given by. Often nothing has."""

    before: plain.Reference
    after: plain.Reference
    unchanged: set[str]  # The ids of the points that were left alone, as far as the answer is concerned.
    misconceptions: dict[int, int]  # For each that both versions have, its position in the earlier one.
    is_by_another: bool  # The teacher chose another right answer than the grader has.
    changes_guidance: bool
    changes_question: bool

    @property
    def has_new_points(self) -> bool:
        return len(self.unchanged) < len(self.after.facets)

    @property
    def has_same_points(self) -> bool:
        return len(self.before.facets) == len(self.unchanged) == len(self.after.facets)

    @property
    def changes_the_whole(self) -> bool:
        """Whether it bears on a mark that rests on no single point, such as a typed score."""
        if self.changes_guidance or self.changes_question or not self.has_same_points:
            return True
        earlier_shares = _shares(self.before)
        later_shares = _shares(self.after)
        return any(abs(later_shares[key] - earlier_shares[key]) > _SAME_SHARE for key in self.unchanged)


class Carrier:
    """For the answers that are graded by one version."""

    def __init__(
        self, rules: plain.Question, references: dict[int, plain.Reference], scheme_id: int | None
    ) -> None:
        """`references` are by the ids that suggestions have. An unsaved version has no `scheme_id`."""
        self.rules = rules
        self.references = references
        self._scheme_id = scheme_id

    @classmethod
    def of(cls, rubric: Rubric) -> "Carrier":
        references = {reference.pk: reference.to_engine() for reference in rubric.references.all()}
        return cls(rubric.rules(), references, _scheme_id(rubric))

    def counterpart(self, earlier: plain.Reference, preferred_id: int | None = None) -> int:
        """The id of the reference that has most of the earlier one in it."""

        def likeness(reference_id: int) -> tuple[int, bool, bool]:
            reference = self.references[reference_id]
            shared = len(judged_alike(earlier, reference))
            return shared, reference.text == earlier.text, reference_id == preferred_id

        return max(self.references, key=likeness)

    def carry(self, decision: Decision, graded: Suggestion) -> Carried | None:
        """None if nothing that the teacher judged is still asked for. `graded` supplies the rest."""
        score = rounded(decision.score * self.rules.points / decision.rubric.points)
        labels = {point_id: Label(label) for point_id, label in graded.labels.items()}
        if not decision.reference:  # It was typed before the question had a scheme.
            return Carried(labels, list(graded.misconception_ids), score, is_in_doubt=score != graded.score)

        edit = self._edit_since(decision, graded)
        if edit.before.facets and not same_but_for_wordings(edit.before, edit.after):
            return None
        if edit.is_by_another and edit.has_new_points:
            return None  # The grader has labels only for the reference that it chose.
        if not edit.is_by_another:
            labels |= _labels_on(edit.unchanged, decision)
        as_typed = Carried(labels, _misconception_ids(decision, graded, edit), score)
        if decision.is_override or not edit.before.facets:
            return replace(as_typed, is_in_doubt=edit.changes_the_whole and score != graded.score)
        return self._scored_by_labels(as_typed, decision, graded, edit)

    def _scored_by_labels(
        self, as_typed: Carried, decision: Decision, graded: Suggestion, edit: _Edit
    ) -> Carried:
        labels = as_typed.labels | _labels_on(edit.unchanged, decision)
        score = scoring.calculate_score(self.rules, edit.after, labels, as_typed.misconception_ids).score
        has_moved = score != as_typed.score
        has_new_mistake = any(position not in edit.misconceptions for position in as_typed.misconception_ids)

        is_overtaken = edit.changes_the_whole if self.rules.by_hand else edit.changes_guidance
        is_in_doubt = is_overtaken and score != graded.score
        if edit.has_new_points or has_new_mistake:  # That part of the mark is the grader's.
            says_the_same = labels.items() <= decision.labels.items()
            is_guess = graded.caution < Caution.EVERYTHING and not says_the_same
            is_in_doubt = is_in_doubt or has_moved or is_guess
        return replace(
            as_typed,
            score=score,
            is_override=edit.is_by_another,
            is_as_given=not has_moved or (edit.has_same_points and not has_new_mistake),
            is_in_doubt=is_in_doubt,
        )

    def _edit_since(self, decision: Decision, graded: Suggestion) -> _Edit:
        marked_by = decision.reference
        assert marked_by
        before = marked_by.to_engine()
        reference_id = self.counterpart(before, graded.reference_id)
        after = self.references[reference_id]
        is_by_another = reference_id != graded.reference_id
        may_be_new_answer = is_by_another and _scheme_id(marked_by.rubric) != self._scheme_id
        return _Edit(
            before=before,
            after=after,
            unchanged=standing_points(decision, after, decision.response.text),
            misconceptions=_earlier_positions(marked_by.rubric.rules(), self.rules),
            is_by_another=is_by_another,
            changes_guidance=may_be_new_answer or _guidance(before) != _guidance(after),
            changes_question=squeeze(marked_by.rubric.text) != squeeze(self.rules.text),
        )


def _labels_on(point_ids: set[str], decision: Decision) -> dict[str, Label]:
    return {point_id: Label(decision.labels[point_id]) for point_id in point_ids}


def _misconception_ids(decision: Decision, graded: Suggestion, edit: _Edit) -> list[int]:
    """The teacher's word on those that the question had then, and the grader's on any new one."""
    shown = [position for position in graded.misconception_ids if position not in edit.misconceptions]
    for position, earlier_position in edit.misconceptions.items():
        if earlier_position in decision.misconception_ids:
            shown.append(position)
    return sorted(shown)


def _earlier_positions(earlier: plain.Question, later: plain.Question) -> dict[int, int]:
    statements = [misconception.statement for misconception in earlier.misconceptions]
    positions = {}
    for position, misconception in enumerate(later.misconceptions):
        if misconception.statement in statements:
            positions[position] = statements.index(misconception.statement)
    return positions


def _guidance(reference: plain.Reference) -> tuple[object, ...]:
    """What a scheme tells its marker besides its points."""
    descriptors = [level.descriptor for level in reference.levels]
    rejects = without_quotations(
        reference.rejects
    )  # A quotation bears on the points of answers that have it.
    return rejects, reference.ignored, reference.conditions, reference.unread, descriptors


def _shares(reference: plain.Reference) -> dict[str, Decimal]:
    total = sum(point.weight for point in reference.facets)
    return {point.id: point.weight / total for point in reference.facets}


def _scheme_id(rubric: Rubric) -> int:
    return rubric.scaled_from_id or rubric.pk
