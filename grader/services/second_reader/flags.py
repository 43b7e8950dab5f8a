"""When a reading may flag its answer. `models.second_reader.is_disputed` says whether it does."""

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from grader.models import Assignment, Response, SecondReading
from grader.models.second_reader import is_disputed

DISAGREES = gettext_noop("The second reader would give another score.")
GIVES_ORDERS = gettext_noop(
    "The answer seems to give orders to whoever marks it, so the second reader was not shown it."
)


def reasons(response: Response) -> list[str]:
    """Why the second reader sends it to the teacher, if it does."""
    return list(reasons_by_response(Response.objects.filter(pk=response.pk)).values())


def reasons_by_response(responses: QuerySet[Response]) -> dict[int, str]:
    flagged = responses.filter(is_disputed(), decision=None)
    found = {}
    for response_id, outcome in flagged.values_list("pk", "second_reading__outcome"):
        reason = GIVES_ORDERS if outcome == SecondReading.Outcome.GIVES_ORDERS else DISAGREES
        found[response_id] = gettext(reason)
    return found


def freeze(assignment: Assignment) -> None:
    """On release. The flags that are up stay, and no other goes up, even for a reply that is on its way."""
    responses = Response.objects.filter(item__assignment=assignment)
    flagged = responses.filter(is_disputed(), decision=None)
    SecondReading.objects.filter(response__in=responses).exclude(response__in=flagged).update(may_flag=False)


def withdraw() -> None:
    SecondReading.objects.filter(may_flag=True).update(may_flag=False)


def resume() -> None:
    SecondReading.objects.filter(
        response__item__assignment__is_released=False, response__item__assignment__course__is_archived=False
    ).update(may_flag=True)
