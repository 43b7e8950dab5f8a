"""Which answers may be graded again without a teacher's asking."""

from django.db import transaction
from django.db.models import Q, QuerySet

from grader.engine.reasons import Code
from grader.models import Response, State
from grader.services.locks import lock_responses
from grader.services.queue import jobs


def open_answers() -> QuerySet[Response]:
    """Graded ones that no teacher has marked, and whose grades have not left the app."""
    return Response.objects.filter(
        is_current=True,
        decision=None,
        job__state=State.DONE,
        suggestion__isnull=False,
        item__assignment__is_released=False,
        item__assignment__exported_at=None,
        item__assignment__course__is_archived=False,
    ).exclude(text="")


def graded_with(**fields: object) -> Q:
    """For a query of responses, by the grader's own suggestion, which a learned one has as its base."""
    own = Q(suggestion__base=None, **{f"suggestion__{name}": value for name, value in fields.items()})
    return own | Q(**{f"suggestion__base__{name}": value for name, value in fields.items()})


def warned_of(*codes: Code) -> Q:
    warned = Q()
    for code in codes:
        warned |= graded_with(warnings__icontains=code.value)
    return warned


@transaction.atomic
def grade_again(responses: QuerySet[Response]) -> None:
    """One that a teacher marks at this moment is left out."""
    lock_responses(responses)
    jobs.enqueue(open_answers().filter(pk__in=responses.values("pk")))
