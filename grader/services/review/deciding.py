"""A teacher's decisions. Each is a new row, and no regrade touches them."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone

from grader.engine import aggregate
from grader.engine.fields import HUNDREDTH, MOST_TEXT_CHARACTERS, plain_number
from grader.engine.results import Label, Labels
from grader.engine.rubric import Point
from grader.errors import InputError
from grader.models import Assignment, Chore, Decision, Event, Item, Reference, Response, User
from grader.services import audit
from grader.services.queue import chores
from grader.services.review import groups, outdated


class StaleError(InputError):
    """The answer has a mark that she has not seen."""


class ReplacedError(InputError):
    """The student has another answer now."""


@dataclass(frozen=True)
class Mark:
    """What she means an answer to have. It rests on what she saw, whatever a regrade has done since."""

    reference: Reference | None
    labels: Labels = field(default_factory=dict)
    held: tuple[int, ...] = ()
    score: Decimal | None = None  # Her own, in place of the one that follows from the labels.
    reason: str = ""
    comment: str = ""
    is_excused: bool = False

    @classmethod
    def on(cls, response: Response) -> "Mark":
        """As the answer stands."""
        if decision := response.decision:
            return cls(
                decision.reference,
                _labels(decision.labels),
                tuple(decision.held),
                decision.score if decision.is_override else None,
                decision.reason,
                decision.comment,
                decision.is_excused,
            )
        return cls.suggested(response)

    @classmethod
    def suggested(cls, response: Response) -> "Mark":
        if suggestion := response.suggestion:
            return cls(suggestion.reference, _labels(suggestion.labels), tuple(suggestion.held))
        mark = cls(response.item.rubric.references.filter(is_read=True).first())
        return replace(mark, labels={point.id: Label.UNADDRESSED for point in mark.points})

    @property
    def points(self) -> tuple[Point, ...]:
        """The marking points of its reference."""
        return self.reference.as_plain().facets if self.reference else ()

    @property
    def labels_in_order(self) -> list[Label]:
        return [self.labels[point.id] for point in self.points]

    def with_labels_in_order(self, labels: Sequence[Label]) -> "Mark":
        if len(labels) != len(self.points):
            raise InputError(f"The mark needs {len(self.points)} labels.")
        return replace(
            self, labels={point.id: label for point, label in zip(self.points, labels, strict=True)}
        )

    def afresh(self, response: Response) -> "Mark":
        """The grader's mark by the question as it is now. The teacher's labels stay on points left alone."""
        new = replace(Mark.suggested(response), comment=self.comment)
        if not (self.reference and new.reference) or self.score is not None:
            return new
        kept = outdated.unchanged_points(self.reference.as_plain(), new.reference.as_plain())
        return replace(new, labels={**new.labels, **{point_id: self.labels[point_id] for point_id in kept}})

    def reckon(self, points: Decimal) -> aggregate.Reckoning:
        """By the scoring rule that goes with its key ideas."""
        if self.score is not None or not self.reference:
            return aggregate.Reckoning(self.score or Decimal(0), ())
        rules = replace(self.reference.rubric.rules(), points=points)
        return aggregate.reckon(rules, self.reference.as_plain(), self.labels, self.held)


def _labels(stored: Mapping[str, str]) -> dict[str, Label]:
    return {point_id: Label(label) for point_id, label in stored.items()}


@transaction.atomic
def decide(
    response: Response,
    teacher: User,
    mark: Mark,
    seen_decision: int | None,
    fellows: Mapping[int, int | None] | None = None,
) -> int:
    """`fellows` has the decision that she saw on each other answer of the group.

    Returns how many of them were left alone, because they have changed since.
    """
    fellows = {} if mark.is_excused else fellows or {}
    locked = Response.objects.filter(item=response.item_id, pk__in=[response.pk, *fellows]).select_for_update(
        no_key=True
    )
    rows = {its.pk: its for its in locked.order_by("pk")}
    if response.pk not in rows or not rows[response.pk].is_current:
        raise ReplacedError("A newer answer from this student has taken the place of the one that you saw.")
    lead, item = (
        rows.pop(response.pk),
        Item.objects.select_related("rubric", "assignment").get(pk=response.item_id),
    )
    _check(mark, item)
    if _stands(lead, mark, item):
        return 0
    if lead.decision_id != seen_decision:
        raise StaleError("This answer has been marked since you opened it.")
    belonging = set(groups.fellows(lead).values_list("pk", flat=True)) if rows else set()
    together = [its for its in rows.values() if its.pk in belonging and its.decision_id == fellows[its.pk]]
    _record([lead, *together], teacher, mark, item)
    return len(fellows) - len(together)


@transaction.atomic
def undo(assignment: Assignment, teacher: User) -> int | None:
    """Take back her latest decision here, and return the id of the answer that she made it on."""
    hers = Decision.objects.filter(
        teacher=teacher, undone_at=None, response__item__assignment=assignment, response__is_current=True
    ).filter(rescaled_to=None)
    # By time, since a mark that was rescaled has a newer row than those given after it.
    if not (latest := hers.filter(is_by_group=False).order_by("created_at", "pk").last()):
        return None
    made = {its.response_id: its for its in hers.filter(act=latest.act)}
    responses = list(
        Response.objects.filter(decisions__act=latest.act)
        .select_for_update(no_key=True, of=["self"])
        .order_by("pk")
    )
    standing = [its for its in responses if its.pk in made and its.decision_id == made[its.pk].pk]
    if latest.response_id not in {its.pk for its in standing}:
        raise InputError(
            "Your last mark cannot be undone, since a colleague has marked that answer after you."
        )
    Decision.objects.filter(pk__in=[its.decision_id for its in standing]).update(undone_at=timezone.now())
    for response in standing:
        response.decision_id = made[response.pk].previous_id
    Response.objects.bulk_update(standing, ["decision"], batch_size=200)
    _announce(latest.response.item, teacher, "Undid the mark on", standing)
    return latest.response_id


def usual_comments(item: Item, most: int = 8) -> list[str]:
    """Those that this question's answers have now, in this course, the commonest first."""
    marked = Response.objects.filter(
        item__question=item.question_id,
        item__assignment__course=item.assignment.course_id,
        decision__comment__gt="",
    )
    counted = marked.values("decision__comment").annotate(uses=Count("pk"), last=Max("decision"))
    return [row["decision__comment"] for row in counted.order_by("-uses", "-last")[:most]]


def _check(mark: Mark, item: Item) -> None:
    points = item.rubric.points
    if mark.score is not None and not (0 <= mark.score <= points and mark.score % HUNDREDTH == 0):
        raise InputError(f"The score must be from 0 to {plain_number(points)}, with at most two decimals.")
    if max(len(mark.reason), len(mark.comment)) > MOST_TEXT_CHARACTERS:
        raise InputError(f"A comment or a reason can have at most {MOST_TEXT_CHARACTERS:,} characters.")
    if not mark.reference:
        if mark.score is None and not mark.is_excused:
            raise InputError("This question has no key ideas yet, so type a score.")
    elif mark.reference.rubric.question_id != item.question_id:
        raise InputError("That reference answer belongs to another question.")
    elif not mark.reference.is_read:
        raise InputError("The grader has yet to read that reference answer.")
    if mark.labels.keys() != {point.id for point in mark.points}:
        raise InputError(f"The mark needs a label for each of its {len(mark.points)} key ideas.")
    misconceptions = mark.reference.rubric.rules().misconceptions if mark.reference else ()
    if not set(mark.held) <= set(range(len(misconceptions))):
        raise InputError("The mark may name only the question's own misconceptions.")


def _stands(response: Response, mark: Mark, item: Item) -> bool:
    """Whether the answer has this very mark already, with nothing left to confirm."""
    decision = response.decision
    if not decision or response.awaits_second_look or decision.rubric.points != item.rubric.points:
        return False
    return Mark.on(response) == mark


def _record(responses: Sequence[Response], teacher: User, mark: Mark, item: Item) -> None:
    act, score = uuid.uuid4(), mark.reckon(item.rubric.points).score
    for response in responses:
        response.decision = Decision(
            response_id=response.pk,
            teacher=teacher,
            rubric=item.rubric,
            reference=mark.reference,
            suggestion_id=response.suggestion_id,
            labels=dict(mark.labels),
            held=sorted(set(mark.held)),
            score=score,
            is_override=mark.score is not None,
            is_excused=mark.is_excused,
            reason=mark.reason,
            comment=mark.comment,
            act=act,
            is_by_group=response is not responses[0],
            previous_id=response.decision_id,
        )
    Decision.objects.bulk_create((its.decision for its in responses if its.decision), batch_size=500)
    Response.objects.bulk_update(responses, ["decision"], batch_size=200)
    _announce(item, teacher, "Excused" if mark.is_excused else f"Gave {plain_number(score)} to", responses)


def _announce(item: Item, teacher: User, what: str, responses: Sequence[Response]) -> None:
    numbers = ", ".join(f"#{response.pk}" for response in responses)
    text = f"{what} answer{'s' * (len(responses) > 1)} {numbers} in “{item.assignment}”."
    audit.record(Event.Kind.GRADE, teacher, text, item.assignment.course)
    if item.assignment.learns:
        chores.ask(Chore.Kind.LEARN, item.pk)
