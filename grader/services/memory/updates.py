"""Having a worker go over the items whose memory may have changed."""

import hashlib
from datetime import datetime

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from grader.models import BackgroundTask, Decision, Item, Response
from grader.services.languages import trust
from grader.services.memory import sources
from grader.services.queue import background_tasks


def pass_on(item: Item) -> None:
    """If the item's marks or comments have changed, the question's other items learn again."""
    marks = sources.offered().filter(item=item).order_by("pk")
    rows = list(marks.values_list("decision", "suggestion", "comment"))
    digest = hashlib.sha256(repr(rows).encode()).hexdigest()[:32] if rows else ""
    if digest == item.marks_digest:
        return
    decisions = Decision.objects.filter(response__item=item)  # With those that were undone.
    first_marked_at = decisions.aggregate(first=Min("created_at"))["first"]
    if first_marked_at:
        others = Item.objects.filter(question=item.question_id).exclude(pk=item.pk)
        is_by_owner = decisions.filter(teacher=item.question.owner_id or 0).exists()
        if not (is_by_owner and item.question.is_shared):
            others = others.filter(assignment__course__members__in=decisions.values("teacher"))
        _learn_again(_listening_at(first_marked_at, others))
    Item.objects.filter(pk=item.pk).update(marks_digest=digest)


def refresh(items: QuerySet[Item]) -> None:
    """For when other marks count for these items than before."""
    learned = Response.objects.filter(item=OuterRef("pk"), decision=None, suggestion__base__isnull=False)
    marked_elsewhere = sources.offered().filter(item__question=OuterRef("question"))
    marked_elsewhere = marked_elsewhere.exclude(item=OuterRef("pk"))
    may_gain = _listening_at(timezone.now(), items.filter(Exists(marked_elsewhere)))
    _learn_again(items.filter(Q(Exists(learned)) | Q(pk__in=may_gain.values("pk"))))
    trust.follow(items)


def after_restore() -> None:
    """Students may have been erased from the backup, and teachers may have left since it was made."""
    unmarked = Response.objects.filter(decision=None, suggestion__base__isnull=False, suggestion__like=None)
    _learn_again(Item.objects.filter(pk__in=unmarked.values("item")))


def _listening_at(time: datetime, items: QuerySet[Item]) -> QuerySet[Item]:
    since = time - sources.LISTENS_FOR
    responses = Response.objects.filter(item=OuterRef("pk"))
    recent = responses.filter(Q(created_at__gte=since) | Q(decision__created_at__gte=since))
    return items.filter(Exists(recent))


def _learn_again(items: QuerySet[Item]) -> None:
    may_move = items.filter(
        assignment__learns=True,
        assignment__exported_at=None,
        assignment__is_released=False,
        assignment__course__is_archived=False,
    )
    for item_id in may_move.order_by("pk").values_list("pk", flat=True).distinct():
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, item_id)
