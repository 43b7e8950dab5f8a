"""The order of review: one question at a time, by the marks at stake, and then its spot checks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from grader.engine.results import Caution
from grader.models import NEEDS_REVIEW, Assignment, Item, Response, Status, User, Viewing
from grader.models.second_reader import is_disputed
from grader.services.review import groups, spot_check

VIEW_LASTS = timedelta(minutes=2)


def next_to_review(
    assignment: Assignment, teacher: User, start: Item | None = None, skipped: Collection[int] = ()
) -> int | None:
    """Returns the id of the next answer for this teacher to review, if any is left.

    Stays with the question `start` while it has any. Draws the spot checks that are due.
    """
    others = Viewing.objects.filter(since__gt=timezone.now() - VIEW_LASTS).exclude(user=teacher)
    with_colleagues = list(
        others.filter(response__item__assignment=assignment).values_list("response", flat=True)
    )
    spot_checks = spot_check.SpotChecks(assignment)
    response_id = _next(assignment, spot_checks, start, [*skipped, *with_colleagues])
    if not response_id and with_colleagues:
        # A colleague's answer is still better than none: they may have walked away from it.
        response_id = _next(assignment, spot_checks, start, skipped)
    return response_id


def _next(
    assignment: Assignment,
    spot_checks: spot_check.SpotChecks,
    start: Item | None,
    passed_over: Collection[int],
) -> int | None:
    for item in _questions(assignment, start):
        response_id = _first(item, passed_over)
        # Drawn this late, checks sample the marks as learning has left them.
        if not response_id and spot_checks.draw_round(item):
            response_id = _first(item, passed_over)
        if response_id:
            return response_id
    return None


def note_viewing(teacher: User, response: Response) -> None:
    Viewing.objects.bulk_create(
        [Viewing(user=teacher, response=response, since=timezone.now())],
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["response", "since"],
    )


def counts_by_caution(assignment: Assignment) -> dict[Caution, int]:
    """How many answers each setting would leave for the teacher to review."""
    responses = Response.objects.filter(item__assignment=assignment, item__is_dropped=False).with_status()
    depends_on_caution = Q(status__in=[Status.FLAGGED, Status.SUGGESTED], decision=None)
    depends_on_caution &= Q(appealed_at=None, superseded_decision=None, is_alone=False, box=None)
    depends_on_caution &= Q(~is_disputed())
    levels = [level for level in Caution if level is not Caution.NEVER]
    counters = {"fixed": Count("pk", filter=Q(status__in=NEEDS_REVIEW) & ~depends_on_caution)}
    for level in levels:
        counters[level.name] = Count("pk", filter=depends_on_caution & Q(suggestion__caution__lte=level))
    counts = responses.aggregate(**counters)
    return {level: counts["fixed"] + counts[level.name] for level in levels}


def _questions(assignment: Assignment, start: Item | None) -> Iterator[Item]:
    """After `start`, those whose queue has the most marks at stake come first."""
    if start and not start.is_dropped:
        yield start
    queued = Response.objects.filter(item__assignment=assignment).in_queue()
    doubts = dict(queued.values_list("item").annotate(doubt=Sum(1 - F("rank"))).order_by())
    items = assignment.items.filter(is_dropped=False).select_related("rubric")
    for item in sorted(items, key=lambda item: -doubts.get(item.pk, 0) * float(item.rubric.points)):
        if item != start:
            yield item


def _first(item: Item, passed_over: Collection[int]) -> int | None:
    """Requests for a second look, then flagged answers, then the least sure checks, then the random ones."""
    duplicate_keys = (
        Response.objects.filter(item=item, pk__in=passed_over, is_alone=False, is_handwritten=False)
        .exclude(duplicate_key="")
        .values("duplicate_key")
    )
    waiting = Response.objects.filter(item=item).in_queue().exclude(pk__in=passed_over)
    waiting = waiting.exclude(
        duplicate_key__in=duplicate_keys,
        is_alone=False,
        appealed_at=None,
        superseded_decision=None,
        is_handwritten=False,
    )
    ordered = waiting.order_by(F("appealed_at").asc(nulls_last=True), "rank", "pk")
    answers = list(
        ordered.values_list(*groups.KEY_FIELDS, "rank", "status", "spot_check__is_random", named=True)
    )
    if not answers:
        return None
    first = answers[0]
    if first.appealed_at:
        return int(first.pk)
    flagged = [answer for answer in answers if answer.status in NEEDS_REVIEW]
    if not flagged:
        return int(min(answers, key=lambda answer: answer.spot_check__is_random).pk)
    # One key press settles a whole group, so its doubts add up.
    doubts: dict[object, float] = defaultdict(float)
    for answer in flagged:
        doubts[groups.key(answer)] += 1 - answer.rank
    return int(max(flagged, key=lambda answer: doubts[groups.key(answer)]).pk)
