"""Finding the mark that a teacher has given to the same answer before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_noop

from grader.engine.aggregate import scoring
from grader.engine.results import Caution
from grader.models import Decision, Item, Response, Suggestion
from grader.services.batching import in_batches
from grader.services.memory import sources
from grader.services.memory.carrying import Carried, Carrier
from grader.services.memory.comments import Comment, CommentScreen

DISAGREE = gettext_noop("This answer has been given different marks before. This is the latest.")
EDITED = gettext_noop(
    "The question has been edited since this answer was marked, in a way that could change its mark."
)
_IN_DOUBT = 0.5


class RememberedAnswer(NamedTuple):
    response_id: int
    item_id: int
    text: str
    duplicate_key: str
    decision_id: int
    teacher_id: int
    reference_id: int | None
    score: Decimal


_COLUMNS_OF_RESPONSE = ("response", "response__item", "response__text", "response__duplicate_key")
_COLUMNS_OF_DECISION = ("pk", "teacher", "reference", "score")


@dataclass(frozen=True)
class Recalled:
    suggestion: Suggestion  # Not stored yet.
    comment: Comment | None


class Memory:
    """Of one item. It is read once, so it serves one piece of work."""

    def __init__(self, item: Item, carrier: Carrier | None = None) -> None:
        """With a `carrier`, marks are put on its version in place of the item's."""
        self._item = item
        self.carrier = carrier or Carrier.of(item.rubric)
        self._comments = CommentScreen()

    @cached_property
    def marked_answers(self) -> list[RememberedAnswer]:
        """The latest mark first."""
        marked = sources.counting_for(self._item).order_by("-created_at", "-pk")
        rows = marked.values_list(*_COLUMNS_OF_RESPONSE, *_COLUMNS_OF_DECISION)[: sources.MOST_MARKS]
        return [RememberedAnswer(*row) for row in rows]

    def recall(self, graded: Sequence[tuple[Response, Suggestion]]) -> dict[int, Recalled]:
        """By the response's id, for those that have been marked before. Each comes with the grader's mark."""
        ordinary = [pair for pair in graded if not pair[0].is_alone and not pair[0].decision_id]
        by_key = self._same_answers([response for response, _ in ordinary])
        decisions = _decisions(marked.decision_id for same in by_key.values() for marked in same)
        recalled = {}
        for response, suggestion in ordinary:
            same = by_key.get(response.duplicate_key, [])
            earlier = [decisions[marked.decision_id] for marked in same if marked.decision_id in decisions]
            found = self._recalled(earlier, suggestion)
            if found:
                recalled[response.pk] = found
        return recalled

    def _same_answers(self, responses: Sequence[Response]) -> dict[str, list[RememberedAnswer]]:
        """By the present duplicate key, the latest first, with one of each mark that a class was given."""
        # A key depends on the version that graded the answer, so equal texts can have different keys.
        key_of_text = {response.text: response.duplicate_key for response in responses}
        keys = set(key_of_text.values()) - {""}
        if not keys:
            return {}
        distinct: dict[str, dict[object, RememberedAnswer]] = defaultdict(dict)
        for marked in self.marked_answers:
            key = key_of_text.get(marked.text, marked.duplicate_key)
            if key in keys:
                mark = (marked.item_id, marked.teacher_id, marked.reference_id, marked.score)
                distinct[key].setdefault(mark, marked)
        return {key: list(marks.values()) for key, marks in distinct.items()}

    def _recalled(self, earlier: Sequence[Decision], graded: Suggestion) -> Recalled | None:
        marks = self._nearest_marks(earlier, graded)
        if not marks:
            return None
        decision, carried = marks[0]
        warnings = [EDITED] if carried.is_in_doubt else []
        if any(other.score != carried.score and not other.is_in_doubt for _, other in marks[1:]):
            warnings.append(DISAGREE)
        comment = self._comments.comment_of(decision) if carried.is_as_given else None
        return Recalled(self._suggestion(decision, carried, graded, warnings), comment)

    def _nearest_marks(
        self, earlier: Sequence[Decision], graded: Suggestion
    ) -> list[tuple[Decision, Carried]]:
        """Those given in this item, or else its teachers', or else the owner's. The latest is first."""
        marks: list[tuple[Decision, Carried]] = []
        for decision in sorted(earlier, key=self._distance):
            if marks and self._distance(decision) > self._distance(marks[0][0]):
                break
            carried = self.carrier.carry(decision, graded)
            if carried:
                marks.append((decision, carried))
                if _settles_a_doubt(decision):
                    break
        return marks

    def _distance(self, decision: Decision) -> int:
        if decision.response.item_id == self._item.pk:
            return 0
        return 1 if decision.teacher_id in self._teacher_ids else 2

    @cached_property
    def _teacher_ids(self) -> set[int]:
        return set(sources.teachers_of(self._item).values_list("pk", flat=True))

    def _suggestion(
        self, decision: Decision, carried: Carried, graded: Suggestion, warnings: list[str]
    ) -> Suggestion:
        reference = self.carrier.references[graded.reference_id]
        return Suggestion(
            response_id=graded.response_id,
            reference_id=graded.reference_id,
            labels=carried.labels,
            misconception_ids=carried.misconception_ids,
            score=carried.score,
            is_override=carried.is_override,
            verdict=scoring.verdict(self.carrier.rules, reference, carried.labels),
            confidence=_IN_DOUBT if warnings else 1.0,
            caution=Caution.LIGHT if warnings else Caution.EVERYTHING,
            warnings=warnings,
            doubts=[],
            mechanism=graded.mechanism,
            engine_version=graded.engine_version,
            base=graded.original,
            is_remembered=True,
            source=decision,
        )


def _decisions(ids: Iterable[int]) -> dict[int, Decision]:
    related = Decision.objects.select_related(
        "rubric", "reference__rubric", "response__student", "suggestion"
    )
    light = related.defer("suggestion__facets", "suggestion__chances", "suggestion__meaning")
    decisions = {}
    for batch in in_batches(sorted(ids)):
        decisions.update(light.in_bulk(batch))
    return decisions


def _settles_a_doubt(decision: Decision) -> bool:
    """Whether its card said that the earlier marks were in doubt. Nobody is asked about them twice."""
    shown = decision.suggestion
    return shown is not None and shown.is_remembered and bool(shown.warnings)
