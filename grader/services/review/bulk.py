"""Marking and commenting on many of a question's answers at once, by the rules in `decisions`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from grader.engine.aggregate import scoring
from grader.engine.results import Label
from grader.models import Decision, Item, Response, Suggestion, User
from grader.services.review import decisions, history, notes
from grader.services.review.decisions import ShownState
from grader.services.review.marks import Mark

# From the mark that an answer was shown with to the one that it gets. None where it does not apply.
Change = Callable[[Mark], Mark | None]


@dataclass
class BulkOutcome:
    marked: list[Response] = field(default_factory=list)
    commented: list[Response] = field(default_factory=list)
    conflicting: list[Response] = field(default_factory=list)  # Marked by someone since they were shown.
    replaced: int = 0  # The student has another answer now.
    unfitting: int = 0  # The change does not apply to the marks that they were shown with.


@dataclass(frozen=True)
class AddedComment:
    """What it takes to undo one. The page keeps it, since comments have no history of their own."""

    text: str
    response_ids: tuple[int, ...]
    at: datetime
    came_with_a_mark: bool


@transaction.atomic
def decide(
    item: Item, teacher: User, shown: Mapping[int, ShownState], change: Change | None, comment: str = ""
) -> BulkOutcome:
    """Stores the marks as one act, which one undo takes back. An answer that has changed is passed over."""
    responses = _lock(item, shown)
    outcome = BulkOutcome(replaced=len(shown) - len(responses))
    marks = shown_marks(item, shown) if change else {}
    given = []
    to_comment_on = []
    for response in responses:
        state = shown[response.pk]
        if change:
            shown_mark = marks.get(response.pk)
            mark = change(shown_mark) if shown_mark else None
            if not mark:
                outcome.unfitting += 1
                continue
            try:
                decisions.check_mark(mark, response, state, changes_note=False)
            except decisions.ConflictingMarkError:
                outcome.conflicting.append(response)
                continue
            if not decisions.has_mark_already(mark, response, state):
                second_look = decisions.answered_second_look(response, state)
                given.append(history.GivenMark(response, mark, state.suggestion_id, second_look))
        to_comment_on.append(response)

    if comment:
        outcome.commented = notes.add_comment(comment, to_comment_on)
    if outcome.commented:
        decisions.record(item, teacher, "Added a comment to", outcome.commented)
    if given:
        outcome.marked = [each.response for each in given]
        history.add(given, teacher, item)
        decisions.record_and_learn(item, teacher, "Marked", outcome.marked)
    return outcome


@transaction.atomic
def undo(item: Item, teacher: User, last_comment: AddedComment | None) -> tuple[int | None, bool]:
    """Takes back the teacher's latest act on the question.

    Returns the id of an answer whose mark went back, if any did, and whether the comment did.
    """
    latest = decisions.latest_of(teacher, Decision.objects.filter(response__item=item))
    if not last_comment or (latest and latest.created_at > last_comment.at):
        return decisions.undo(item.assignment, teacher, item), False
    undone = decisions.undo(item.assignment, teacher, item) if last_comment.came_with_a_mark else None
    changed = notes.remove_comment(last_comment.text, _lock(item, last_comment.response_ids))
    if changed:
        decisions.record(item, teacher, "Took a comment back from", changed)
    return undone, True


def added_comment(text: str, outcome: BulkOutcome) -> AddedComment:
    response_ids = tuple(response.pk for response in outcome.commented)
    return AddedComment(text, response_ids, timezone.now(), bool(outcome.marked))


def with_score(mark: Mark, score: Decimal, max_score: Decimal) -> Mark:
    """Flips key ideas where only one way leads to the score, so that they still explain it."""
    by_labels = replace(mark, score=None)
    if not mark.reference or not mark.labels:
        return replace(mark, score=score)
    if by_labels.score_breakdown(max_score).score == score:
        return by_labels
    candidates = []
    for point_id, label in mark.labels.items():
        flipped = Label.UNADDRESSED if label is Label.EXPRESSED else Label.EXPRESSED
        candidates.append(replace(by_labels, labels={**mark.labels, point_id: flipped}))
    has_spare_points = scoring.has_spare_points(mark.reference.rubric.rules(), mark.reference.to_engine())
    if score == max_score and not has_spare_points:
        candidates = [replace(by_labels, labels=dict.fromkeys(mark.labels, Label.EXPRESSED))]
    fitting = [candidate for candidate in candidates if candidate.score_breakdown(max_score).score == score]
    if score == 0 and not fitting:  # Else the student would be shown key ideas that earned nothing.
        expressed = [point_id for point_id, label in mark.labels.items() if label is Label.EXPRESSED]
        return replace(by_labels, labels={**mark.labels, **dict.fromkeys(expressed, Label.UNADDRESSED)})
    return fitting[0] if len(fitting) == 1 else replace(mark, score=score)


def with_step(mark: Mark, steps: int, max_score: Decimal) -> Mark:
    """So many marks up or down, or half marks where the scheme has them."""
    step = Decimal(1)
    if mark.reference:
        rules = mark.reference.rubric.rules(max_score)
        step = max(scoring.rounding_step(rules, mark.reference.to_engine()), Decimal("0.25"))
    score = mark.score_breakdown(max_score).score + steps * step
    return with_score(mark, min(max(score, Decimal(0)), max_score), max_score)


def with_label(mark: Mark, point_id: str, label: Label) -> Mark | None:
    return replace(mark, labels={**mark.labels, point_id: label}) if point_id in mark.labels else None


def _lock(item: Item, response_ids: Collection[int]) -> list[Response]:
    current = Response.objects.filter(item=item, pk__in=response_ids, is_current=True)
    locked = current.select_for_update(no_key=True).order_by("pk")
    responses = list(locked.prefetch_related("decision__rubric", "decision__reference__rubric"))
    item.refresh_from_db(from_queryset=Item.objects.select_related("rubric", "assignment__course"))
    for response in responses:
        response.item = item
    return responses


def shown_marks(item: Item, shown: Mapping[int, ShownState]) -> dict[int, Mark]:
    """Decisions and suggestions never change, so their ids say just what was shown."""
    decision_ids = [state.decision_id for state in shown.values()]
    suggestion_ids = [state.suggestion_id for state in shown.values()]
    stored_decisions = Decision.objects.filter(response__item=item, pk__in=decision_ids)
    stored_suggestions = Suggestion.objects.filter(response__item=item, pk__in=suggestion_ids)
    stored_suggestions = stored_suggestions.defer("facets", "chances", "meaning")
    decision_of = {
        (decision.response_id, decision.pk): decision
        for decision in stored_decisions.prefetch_related("rubric", "reference__rubric")
    }
    suggestion_of = {
        (suggestion.response_id, suggestion.pk): suggestion
        for suggestion in stored_suggestions.prefetch_related("reference__rubric")
    }
    marks = {}
    without_a_mark = []
    for response_id, state in shown.items():
        decision = decision_of.get((response_id, state.decision_id or 0))
        suggestion = suggestion_of.get((response_id, state.suggestion_id or 0))
        if state.suggestion_id and not suggestion:
            continue
        if decision and not decision.is_excused:
            marks[response_id] = Mark.of_decision(decision, state.max_score)
        elif suggestion and not state.decision_id:
            marks[response_id] = Mark.of_suggestion(suggestion, state.max_score)
        elif not state.decision_id:
            without_a_mark.append(response_id)
    if without_a_mark:
        reference = item.rubric.references.filter(is_read=True).select_related("rubric").first()
        marks |= dict.fromkeys(without_a_mark, Mark.empty(reference))
    return marks
