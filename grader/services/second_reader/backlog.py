"""Which answers are still to be read. It is worked out from the answers, so a restart loses none."""

from typing import Any

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from grader.engine.results import Caution, Verdict
from grader.models import Response, SecondReader, SecondReading, Status

# Wider than the Careful setting, so that a teacher who chose that one can still be sent more.
NEARLY_DOUBTFUL_BELOW = 0.9
# Ollama silently cuts a request that does not fit its context, which can be as small as 4,096 tokens.
MOST_CHARACTERS = 6_000


def unread(reader: SecondReader) -> QuerySet[Any]:
    """The doubtful and nearly doubtful answers that no teacher has marked and no student has seen marked."""
    answers = Response.objects.filter(
        decision=None,
        box=None,  # A teacher sees each of those anyway.
        suggestion__is_remembered=False,
        item__is_dropped=False,
        item__assignment__is_released=False,
        item__assignment__course__is_archived=False,
    )
    if reader.reads_from:
        answers = answers.filter(created_at__gte=reader.reads_from)

    is_doubtful = Q(suggestion__caution__lte=Caution.CAREFUL)
    is_nearly = Q(suggestion__confidence__lt=NEARLY_DOUBTFUL_BELOW)
    answers = answers.filter(is_doubtful | is_nearly).exclude(suggestion__verdict=Verdict.BLANK)
    answers = answers.exclude(suggestion__labels={})  # Its question has no key ideas.
    answers = answers.alias(length=Length("text")).filter(length__range=(1, MOST_CHARACTERS))

    finished = _readings(reader).exclude(outcome=SecondReading.Outcome.PENDING)
    return answers.filter(~Exists(finished)).in_status(Status.FLAGGED, Status.SUGGESTED)


def next_to_read(reader: SecondReader) -> Response | None:
    """Answers that would go unreviewed come first, since only there can a reading catch a wrong mark."""
    waiting_to_retry = _readings(reader).filter(retry_at__gt=timezone.now())
    due = unread(reader).filter(~Exists(waiting_to_retry))
    due = due.alias(
        has_failed=Exists(_readings(reader).filter(attempts__gt=0)),
        is_flagged=ExpressionWrapper(Q(status=Status.FLAGGED), output_field=BooleanField()),
    )
    order = ("has_failed", "is_flagged", F("item__assignment_id").desc(), "item__position", "rank", "pk")
    first = due.order_by(*order).values_list("pk", flat=True).first()
    related = ("item__assignment", "suggestion__base", "suggestion__reference__rubric")
    return Response.objects.select_related(*related).filter(pk=first).first() if first else None


def _readings(reader: SecondReader) -> QuerySet[SecondReading]:
    """A reading by another model, or by a reference that has been edited since, does not count."""
    return SecondReading.objects.filter(
        response=OuterRef("pk"), reference=OuterRef("suggestion__reference"), model=reader.model
    )
