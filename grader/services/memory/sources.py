"""Which marks an item remembers."""

from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from grader.models import Item, Response, User

MOST_MARKS = 5000  # The latest, so that grading takes no longer with each year of classes.
# An item takes new marks for this long after its last answer or mark. Many assignments are exported and
# never released, and next year's marks must not move them.
LISTENS_FOR = timedelta(days=30)


def offered() -> QuerySet[Response]:
    """The marked answers whose marks say something of the answer, and not just of its student."""
    ordinary = Response.objects.filter(
        decision__is_excused=False,
        decision__second_look=None,
        is_alone=False,
        item__is_dropped=False,
        item__assignment__learns=True,
    ).exclude(text="")
    # An earlier attempt still teaches. An answer whose import was undone does not.
    own = Response.objects.filter(item=OuterRef("item"), student=OuterRef("student"))
    was_replaced = Exists(own.filter(replaces=OuterRef("pk")))
    has_later_attempt = Exists(own.filter(is_current=True, pk__gt=OuterRef("pk")))
    return ordinary.filter(Q(is_current=True) | (Q(was_replaced) & Q(has_later_attempt)))


def counting_for(item: Item) -> QuerySet[Response]:
    """The item's own marked answers, and those that its teachers or a sharing owner marked elsewhere."""
    times = item.responses.aggregate(answered=Max("created_at"), marked=Max("decision__created_at"))
    if not item.assignment.learns or not times["answered"]:
        return Response.objects.none()
    last_worked_on = max(times["answered"], times["marked"] or times["answered"])
    by_teacher = Q(decision__teacher__in=teachers_of(item))
    by_owner = Q(
        decision__teacher=item.question.owner_id or 0,
        decision__teacher__is_active=True,
        item__question__is_shared=True,
    )
    in_time = Q(decision__created_at__lte=last_worked_on + LISTENS_FOR)
    return offered().filter(Q(item=item) | by_teacher | by_owner, in_time, item__question=item.question_id)


def teachers_of(item: Item) -> QuerySet[User]:
    return User.objects.filter(courses=item.assignment.course_id, is_active=True, is_teacher=True)
