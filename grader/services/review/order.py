"""The order of review: one question at a time, requests for a second look first, then the most doubtful."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, F, Q
from django.utils import timezone

from grader.engine.results import Caution
from grader.models import NEEDS_REVIEW, Assignment, Item, Response, Status, User, Viewing
from grader.models.second_reader import is_disputed

VIEW_LASTS = timedelta(minutes=2)


def next_to_review(
    assignment: Assignment, teacher: User, start: Item | None = None, skipped: Collection[int] = ()
) -> int | None:
    """From the question `start` on, and round to those before it."""
    items = list(assignment.items.filter(is_dropped=False))
    items.sort(key=lambda item: bool(start) and item.position < (start.position if start else 0))
    others = Viewing.objects.filter(since__gt=timezone.now() - VIEW_LASTS).exclude(user=teacher)
    with_colleagues = list(
        others.filter(response__item__assignment=assignment).values_list("response", flat=True)
    )
    # A colleague's answer is still better than none: she may have walked away from it.
    for passed_over in dict.fromkeys([(*skipped, *with_colleagues), tuple(skipped)]):
        for item in items:
            if found := _first(item, passed_over):
                return found
    return None


def note_viewing(teacher: User, response: Response) -> None:
    Viewing.objects.bulk_create(
        [Viewing(user=teacher, response=response, since=timezone.now())],
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["response", "since"],
    )


def counts_by_caution(assignment: Assignment) -> dict[Caution, int]:
    """How many answers each setting would leave for her to review."""
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False).with_status()
    movable = Q(status__in=[Status.FLAGGED, Status.SUGGESTED], decision=None)
    movable &= Q(appealed_at=None, overtook=None, spot_checked=None, is_alone=False)
    movable &= Q(~is_disputed())
    levels = [level for level in Caution if level is not Caution.NEVER]
    counts = responses.aggregate(
        fixed=Count("pk", filter=Q(status__in=NEEDS_REVIEW) & ~movable),
        **{level.name: Count("pk", filter=movable & Q(suggestion__caution__lte=level)) for level in levels},
    )
    return {level: counts["fixed"] + counts[level.name] for level in levels}


def _first(item: Item, passed_over: Collection[int]) -> int | None:
    gists = (
        Response.objects.filter(item=item, pk__in=passed_over, is_alone=False).exclude(gist="").values("gist")
    )
    waiting = Response.objects.filter(item=item).to_review().exclude(pk__in=passed_over)
    waiting = waiting.exclude(gist__in=gists, is_alone=False, appealed_at=None, overtook=None)
    ordered = waiting.order_by(F("appealed_at").asc(nulls_last=True), "rank", "pk")
    first: int | None = ordered.values_list("pk", flat=True).first()
    return first
