"""The one rule of marking: a mark is stored only when a teacher gives one, on the state that was shown.

Cards, conflicts and the API pass a `ShownState` to `decide`. `bulk` makes the same checks for many answers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils.translation import gettext

from grader.engine.fields import local_number, plain_number
from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, Decision, Item, Response, User
from grader.services import audit
from grader.services.queue import background_tasks
from grader.services.review import groups, history, notes
from grader.services.review.marks import Mark
from grader.services.review.notes import Note


class StaleDecisionError(InputError):
    """Something has changed since the teacher was shown the answer."""


class ConflictingMarkError(StaleDecisionError):
    """The answer has a mark that the teacher has not seen."""


class PointsChangedError(StaleDecisionError):
    """The question has a different maximum now."""


class ReplacedError(InputError):
    """The student has another answer now."""


@dataclass(frozen=True)
class ShownState:
    """What a teacher was shown of an answer."""

    max_score: Decimal
    decision_id: int | None
    suggestion_id: int | None
    note: Note
    second_look: datetime | None = None  # When the student made the appeal that was shown.
    duplicates: Mapping[int, int | None] = field(default_factory=dict)  # The group, each with its decision.


@transaction.atomic
def decide(response: Response, teacher: User, shown_state: ShownState, mark: Mark | None, note: Note) -> int:
    """Stores the note, and the mark if one is given: both or neither.

    Returns how many answers of the group did not get the mark, because they have changed since.
    """
    locked, others = _lock(response, shown_state)
    stored_note = Note.on(locked)
    merged_note = note.over(stored_note, shown_state.note)
    merged_note.check()
    if mark:
        check_mark(mark, locked, shown_state, changes_note=merged_note != stored_note)
    _check_note(merged_note, stored_note, shown_state.note)

    if mark and not has_mark_already(mark, locked, shown_state):
        return _store_mark_and_note(mark, merged_note, teacher, shown_state, locked, others)
    if merged_note != stored_note:
        _store_note(merged_note, teacher, locked, others)
    return 0


@transaction.atomic
def set_apart(response: Response, teacher: User, shown_state: ShownState, leaving_id: int) -> ShownState:
    """Takes an answer out of the card's group, and returns what the card still stands for.

    The card's own answer keeps its mark. Any other loses the mark and the note that it had as a member.
    """
    response, others = _lock(response, shown_state)
    if leaving_id == response.pk:
        groups.leave(response)
        return replace(shown_state, duplicates={})
    for leaving in others:
        if leaving.pk == leaving_id and not leaving.is_alone:
            _remove_from_group(leaving, response, teacher, shown_state)
    duplicates = dict(shown_state.duplicates)
    duplicates.pop(leaving_id, None)
    return replace(shown_state, duplicates=duplicates)


@transaction.atomic
def undo(assignment: Assignment, teacher: User, item: Item | None = None) -> int | None:
    """Takes back the teacher's latest mark here, or on that item. Returns the id of an answer that had it."""
    given = Decision.objects.filter(response__item__assignment=assignment)
    latest = latest_of(teacher, given.filter(response__item=item) if item else given)
    if not latest:
        return None
    made = list(_undoable(teacher, given).filter(act=latest.act).order_by("pk"))
    marked = Response.objects.filter(pk__in=[decision.response_id for decision in made])
    responses = list(marked.select_for_update(no_key=True).order_by("pk"))
    in_force_ids = {response.decision_id for response in responses}
    in_force = [decision for decision in made if decision.pk in in_force_ids]
    if not in_force:
        raise InputError(
            gettext("Your last mark cannot be undone, since a colleague has marked that answer after you.")
        )
    history.take_back(made, teacher, responses)
    record_and_learn(latest.response.item, teacher, "Undid the mark on", responses)
    return in_force[0].response_id


def latest_of(teacher: User, given: QuerySet[Decision]) -> Decision | None:
    """By time, since a mark that was rescaled has a newer row than those given after it."""
    return _undoable(teacher, given).order_by("created_at", "pk").last()


def _undoable(teacher: User, given: QuerySet[Decision]) -> QuerySet[Decision]:
    return given.filter(teacher=teacher, undone_at=None, response__is_current=True, rescaled_to=None)


def _lock(response: Response, shown_state: ShownState) -> tuple[Response, list[Response]]:
    """The answer and the others that were shown with it, as they are now."""
    shown = Response.objects.filter(item=response.item_id, pk__in=[response.pk, *shown_state.duplicates])
    locked = {answer.pk: answer for answer in shown.select_for_update(no_key=True).order_by("pk")}
    current = locked.pop(response.pk, None)
    if not current or not current.is_current:
        raise ReplacedError(
            gettext("A newer answer from this student has taken the place of the one that you saw.")
        )
    item = Item.objects.select_related("rubric", "assignment").get(pk=response.item_id)
    for answer in (current, *locked.values()):
        answer.item = item
    return current, list(locked.values())


def check_mark(mark: Mark, response: Response, shown_state: ShownState, changes_note: bool) -> None:
    """Refuses a mark that the question cannot have, or one given without seeing the present decision."""
    _check_max_score(response.item, shown_state)
    if not _excuses_lifted_by(mark, response):
        mark.check(response.item)
    is_marked_since = response.decision_id != shown_state.decision_id
    if is_marked_since and (changes_note or not has_mark_already(mark, response, shown_state)):
        raise ConflictingMarkError(gettext("This answer has been marked since you opened it."))


def _check_max_score(item: Item, shown_state: ShownState) -> None:
    if shown_state.max_score != item.rubric.points:
        raise PointsChangedError(
            gettext("You marked it out of {shown}, and the question is now worth {points}.").format(
                shown=local_number(shown_state.max_score),
                points=local_number(item.rubric.points),
            )
        )


def _check_note(note: Note, stored: Note, shown: Note) -> None:
    """Refuses to overwrite a comment or a reason that the teacher has not seen."""
    if stored.comment not in ("", shown.comment, note.comment):
        message = gettext("This comment was saved meanwhile: “{comment}” Yours is still in its box.")
        raise StaleDecisionError(message.format(comment=stored.comment))
    if stored.reason not in ("", shown.reason, note.reason):
        message = gettext("This reason was saved meanwhile: “{reason}” Yours is still in its box.")
        raise StaleDecisionError(message.format(reason=stored.reason))


def has_mark_already(mark: Mark, response: Response, shown_state: ShownState) -> bool:
    """Whether the answer has this very mark already, with nothing left to confirm."""
    decision = response.decision
    if not decision or decision.rubric.points != response.item.rubric.points:
        return False
    if response.awaits_second_look and shown_state.second_look == response.appealed_at:
        return False
    return Mark.on(response) == mark


def _is_excused(response: Response) -> bool:
    return response.decision is not None and response.decision.is_excused


def _store_note(note: Note, teacher: User, response: Response, others: Sequence[Response]) -> None:
    duplicates = [] if _is_excused(response) else groups.still_with(response, others)
    written_on = notes.write(note, response, duplicates)
    record(response.item, teacher, "Changed the comment or reason on", written_on)


def _store_mark_and_note(
    mark: Mark,
    note: Note,
    teacher: User,
    shown_state: ShownState,
    response: Response,
    others: Sequence[Response],
) -> int:
    """Stores both on the answer and its group, and returns how many of the group were passed over."""
    concerns_one_student = _is_excused(response) or mark.is_excused
    duplicates = [] if concerns_one_student else groups.still_with(response, others)
    unchanged = [other for other in duplicates if other.decision_id == shown_state.duplicates[other.pk]]
    notes.write(note, response, unchanged)
    _give(mark, teacher, shown_state, response, unchanged)
    return 0 if concerns_one_student else len(shown_state.duplicates) - len(unchanged)


def _give(
    mark: Mark, teacher: User, shown_state: ShownState, response: Response, duplicates: Sequence[Response]
) -> None:
    item = response.item
    excuses = _excuses_lifted_by(mark, response)
    if excuses:
        history.take_back(excuses, teacher, [response])
        record_and_learn(item, teacher, "No longer excused", [response])
        return
    if shown_state.suggestion_id and not response.suggestions.filter(pk=shown_state.suggestion_id).exists():
        raise InputError(gettext("That suggestion belongs to another answer."))
    given = [
        history.GivenMark(
            response, mark, shown_state.suggestion_id, answered_second_look(response, shown_state)
        )
    ]
    given += [history.GivenMark(duplicate, mark, duplicate.suggestion_id) for duplicate in duplicates]
    history.add(given, teacher, item)
    responses = [response, *duplicates]
    score = plain_number(mark.score_breakdown(item.rubric.points).score)
    record_and_learn(item, teacher, "Excused" if mark.is_excused else f"Gave {score} to", responses)


def answered_second_look(response: Response, shown_state: ShownState) -> datetime | None:
    """A request that was not shown stays open, and one that has been answered stays closed."""
    if shown_state.second_look == response.appealed_at:
        return response.appealed_at
    return response.decision.second_look if response.decision else None


def _excuses_lifted_by(mark: Mark, response: Response) -> list[Decision]:
    """The excuses to undo, if the mark is just the one that the answer had before it was excused."""
    if mark.is_excused or not _is_excused(response):
        return []
    excuses: list[Decision] = []
    for decision in history.in_force(response):
        if not decision.is_excused:
            before_excuse = Mark.of_decision(decision, response.item.rubric.points)
            return excuses if mark == before_excuse else []
        excuses.append(decision)
    first = excuses[-1]
    before_excuse = Mark.of_suggestion(first.suggestion) if first.suggestion else Mark.empty(first.reference)
    return excuses if mark == before_excuse else []


def _remove_from_group(leaving: Response, response: Response, teacher: User, shown_state: ShownState) -> None:
    if leaving.decision_id != shown_state.duplicates[leaving.pk]:
        raise StaleDecisionError(gettext("The mark on that answer has changed since you opened this one."))
    if leaving.decision_id:
        history.take_back(history.in_force(leaving), teacher, [leaving])
        record(response.item, teacher, "Took back a group's mark on", [leaving])
    if Note.on(leaving) == Note.on(response):
        notes.write(Note(), leaving)
    groups.leave(leaving)


def record_and_learn(item: Item, teacher: User, what: str, responses: Sequence[Response]) -> None:
    record(item, teacher, what, responses)
    if item.assignment.learns:
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, item.pk)


def record(item: Item, teacher: User, what: str, responses: Sequence[Response]) -> None:
    numbers = ", ".join(f"#{response.pk}" for response in responses)
    audit.record_in(item.assignment, teacher, f"{what} answer{pluralize(len(responses))} {numbers}")
