"""An answer's decisions. They are only added to or undone, and the latest that is not undone stands."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from grader.models import Decision, Item, Response, User
from grader.services.review.marks import Mark


class GivenMark(NamedTuple):
    response: Response
    mark: Mark
    suggestion_id: int | None  # The one that the teacher was shown.
    second_look: datetime | None = None  # When the appeal that it answers was made.


def in_force(response: Response) -> list[Decision]:
    """Returns the answer's decisions that are not undone, the latest first."""
    return list(response.decisions.filter(undone_at=None, rescaled_to=None).order_by("-pk"))


def add(given: Sequence[GivenMark], teacher: User, item: Item) -> None:
    """Stores the marks as the decisions of one act. The caller has locked their responses."""
    act = uuid.uuid4()
    responses = [each.response for each in given]
    _tell_colleagues([response.decision_id for response in responses if response.decision_id], teacher)
    decisions = []
    for response, mark, suggestion_id, second_look in given:
        response.decision = Decision(
            response_id=response.pk,
            teacher=teacher,
            rubric=item.rubric,
            reference=mark.reference,
            suggestion_id=suggestion_id,
            labels=dict(mark.labels),
            misconception_ids=sorted(set(mark.misconception_ids)),
            score=mark.score_breakdown(item.rubric.points).score,
            is_override=mark.score is not None,
            is_excused=mark.is_excused,
            reason=response.reason,
            comment=response.comment,
            second_look=second_look,
            act=act,
            is_by_group=response is not responses[0],
            previous_id=response.decision_id,
        )
        decisions.append(response.decision)
    Decision.objects.bulk_create(decisions, batch_size=500)
    Response.objects.bulk_update(responses, ["decision"], batch_size=200)


def take_back(decisions: Sequence[Decision], teacher: User, responses: Sequence[Response]) -> None:
    """Undoes the decisions, so that each response has its previous one. The caller has locked them."""
    # By act, since a mark that was carried to other points has a row for each.
    acts = {decision.act for decision in decisions}
    taken = Decision.objects.filter(response__in=responses, act__in=acts, undone_at=None)
    ids = set(taken.values_list("pk", flat=True))
    _tell_colleagues([response.decision_id for response in responses if response.decision_id in ids], teacher)
    taken.update(undone_at=timezone.now())
    left = Decision.objects.filter(response__in=responses, undone_at=None, rescaled_to=None)
    latest = dict(left.values_list("response").annotate(Max("pk")))
    for response in responses:
        response.decision_id = latest.get(response.pk)
    Response.objects.bulk_update(responses, ["decision"], batch_size=200)


def _tell_colleagues(decision_ids: Sequence[int], teacher: User) -> None:
    theirs = Decision.objects.filter(pk__in=decision_ids).exclude(teacher=teacher)
    theirs.update(changed_by=teacher, is_change_unseen=True)
