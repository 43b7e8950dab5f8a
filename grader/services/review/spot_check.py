"""Measuring how often a teacher agrees with the answers that were not sent to review."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from grader.engine.results import Verdict
from grader.models import Assignment, Decision, Response, Status, Suggestion
from grader.services.review import groups
from grader.services.review.marks import Mark

DRAW = 20
_Z = 1.96  # For 95%.


@dataclass(frozen=True)
class Agreement:
    agreed: int
    checked: int
    waiting: int

    @property
    def percent(self) -> int:
        return round(100 * self.agreed / self.checked)

    @property
    def interval(self) -> tuple[int, int]:
        """Wilson's, in per cent and rounded outwards. Unlike the usual one, it holds at 20 of 20."""
        share, spread = self.agreed / self.checked, _Z**2 / self.checked
        middle = (share + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return math.floor(round(100 * (middle - reach), 6)), math.ceil(round(100 * (middle + reach), 6))


@transaction.atomic
def draw(assignment: Assignment) -> int:
    """Sends random unflagged answers to review, and says how many. Blank ones would flatter the result.

    A group is marked with one key press, so at most one of its answers is drawn.
    """
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False).defer("text")
    taken = {groups.key(response) for response in responses.to_review()}
    unflagged = list(responses.in_status(Status.SUGGESTED).exclude(suggestion__verdict=Verdict.BLANK))
    random.shuffle(unflagged)
    drawn: list[int] = []
    for response in unflagged:
        if len(drawn) < DRAW and groups.key(response) not in taken:
            taken.add(groups.key(response))
            drawn.append(response.pk)
    return Response.objects.filter(pk__in=drawn).update(spot_checked=F("suggestion"))


def agreement(assignment: Assignment) -> Agreement:
    """A teacher agrees by giving the score that the card showed. One mark on a group is one check."""
    drawn = Response.objects.filter(
        item__assignment=assignment, item__is_dropped=False, is_current=True, spot_checked__isnull=False
    )
    waiting = {groups.key(response) for response in drawn.filter(decision=None)}
    given = Decision.objects.filter(response__in=drawn.filter(decision__is_excused=False), undone_at=None)
    by_answer = defaultdict(list)
    for decision in given.select_related("rubric", "suggestion__reference__rubric").order_by("pk"):
        by_answer[decision.response_id].append(decision)
    checks = {}
    for decisions in by_answer.values():
        first = decisions[0]
        if first.suggestion:
            checks[first.act] = _agrees(first.suggestion, decisions)
    return Agreement(sum(checks.values()), len(checks), len(waiting))


def _agrees(shown: Suggestion, decisions: Sequence[Decision]) -> bool:
    """By the latest decision that is out of the same points, since a change of points is no opinion."""
    for decision in reversed(decisions):
        if decision.rubric.points == shown.reference.rubric.points:
            return decision.score == shown.score
    return Mark.of_decision(decisions[-1]) == Mark.of_suggestion(shown)
