"""Which marks an item remembers."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from grader.models import Decision, Item, Response, User
from grader.models.responses import OWN_WORDS

MOST_MARKS = 5000  # The latest, so that grading takes no longer with each year of classes.
# An item takes new marks for this long after its last answer or mark. Some assignments are neither exported
# nor released, and next year's marks must not move them.
LISTENS_FOR = timedelta(days=30)


def offered() -> QuerySet[Response]:
    """The marked answers whose marks say something of the answer, and not just of its student."""
    return _ordinary_answers().filter(decision__is_excused=False, decision__second_look=None)


def counting_for(item: Item) -> QuerySet[Decision]:
    """The item's own marks, and those that its teachers or a sharing owner gave elsewhere."""
    times = item.responses.aggregate(answered=Max("created_at"), marked=Max("decision__created_at"))
    if not item.assignment.learns or not times["answered"]:
        return Decision.objects.none()
    last_worked_on = max(times["answered"], times["marked"] or times["answered"])
    by_teacher = Q(teacher__in=teachers_of(item))
    by_owner = Q(
        teacher=item.question.owner_id or 0, teacher__is_active=True, response__item__question__is_shared=True
    )
    is_own = Q(response__item=item)
    in_force = Q(response__decision=F("pk"))
    exported_at = item.assignment.exported_at
    elsewhere = ~is_own & (by_teacher | by_owner) & (_in_force_at(exported_at) if exported_at else in_force)
    return Decision.objects.filter(
        (is_own & in_force) | elsewhere,
        response__in=_ordinary_answers().filter(item__question=item.question_id),
        is_excused=False,
        second_look=None,
        created_at__lte=last_worked_on + LISTENS_FOR,
    )


def teachers_of(item: Item) -> QuerySet[User]:
    return User.objects.filter(courses=item.assignment.course_id, is_active=True, is_teacher=True)


def _ordinary_answers() -> QuerySet[Response]:
    ordinary = Response.objects.filter(is_alone=False, item__is_dropped=False, item__assignment__learns=True)
    ordinary = ordinary.filter(OWN_WORDS)
    # An earlier attempt still teaches. An answer whose import was undone does not.
    own = Response.objects.filter(item=OuterRef("item"), student=OuterRef("student"))
    was_replaced = Exists(own.filter(replaces=OuterRef("pk")))
    has_later_attempt = Exists(own.filter(is_current=True, pk__gt=OuterRef("pk")))
    return ordinary.exclude(text="").filter(Q(is_current=True) | (Q(was_replaced) & Q(has_later_attempt)))


def _in_force_at(time: datetime) -> Q:
    """For a query of decisions. Those that have been replaced or undone since are among them."""
    given = Q(created_at__lte=time, rescaled_to=None) & (Q(undone_at=None) | Q(undone_at__gt=time))
    later = Decision.objects.filter(given, response=OuterRef("response"), pk__gt=OuterRef("pk"))
    return given & ~Q(Exists(later))
