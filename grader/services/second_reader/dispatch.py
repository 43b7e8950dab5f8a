"""The second reader's work, one answer at a time. No transaction is open while the server is asked."""

import logging
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone

from grader.engine.results import Label
from grader.models import Assignment, Job, Response, SecondReader, SecondReading, State, Suggestion
from grader.models.json_types import ReadPoint
from grader.services.review.marks import Mark
from grader.services.second_reader import backlog, client, connection_test, prompt_injection, prompting
from grader.services.second_reader.masking import Names
from grader.services.secret_files import SECOND_READER_KEY

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3  # At an answer whose replies cannot be used. An outage is waited out, however long.
# The first pause and the longest. Each is twice the one before.
SERVER_PAUSES = (timedelta(seconds=5), timedelta(minutes=5))
ANSWER_PAUSES = (timedelta(seconds=30), timedelta(hours=6))

Outcome = SecondReading.Outcome


def run_next() -> bool:
    """Whether there was anything to do."""
    reader = SecondReader.objects.first()
    if reader and reader.is_being_tested:
        connection_test.run(reader)
        return True
    if not reader or not reader.is_on or _must_wait(reader):
        return False
    response = backlog.next_to_read(reader)
    if not response:
        return False
    reading = _begin(reader, response)
    if reading:
        _attempt(reader, response, reading)
    return True


def _must_wait(reader: SecondReader) -> bool:
    if reader.retry_at and reader.retry_at > timezone.now():
        return True
    # A model on this computer would take the processor from the grader.
    return reader.is_local and Job.objects.filter(state__in=[State.PENDING, State.RUNNING]).exists()


@transaction.atomic
def _begin(reader: SecondReader, response: Response) -> SecondReading | None:
    """Under these locks, a release or a switching off either stops the reading or finds its row."""
    assert response.suggestion
    is_on = _row_of(reader).select_for_update(no_key=True).filter(is_on=True)
    unreleased = Assignment.objects.select_for_update(no_key=True).filter(is_released=False)
    if not is_on.first() or not unreleased.filter(pk=response.item.assignment_id).first():
        return None
    if not Response.objects.filter(pk=response.pk).exists():  # Erased a moment ago.
        return None
    subject = {"response": response, "reference": response.suggestion.reference, "model": reader.model}
    reading = SecondReading.objects.filter(**subject).first() or SecondReading(**subject)
    reading.may_flag = True
    reading.save()
    return reading


def _attempt(reader: SecondReader, response: Response, reading: SecondReading) -> None:
    try:
        _store(reading, **_read(reader, response, reading))
    except client.OutageError as error:
        _pause_server(reader, error)
    except client.StalledError as error:
        _pause_server(reader, error)
        _pause_answer(reading, may_give_up=False)
    except client.UnusableError as error:
        _row_of(reader).update(failures=0, retry_at=None, problem=str(error))
        _pause_answer(reading, may_give_up=True)
    except Error:
        raise
    except Exception:  # One odd answer must not hold up the others for good.
        logger.exception("The second reader failed on answer #%s.", response.pk)
        _pause_answer(reading, may_give_up=True)


def _read(reader: SecondReader, response: Response, reading: SecondReading) -> dict[str, Any]:
    """The fields of its finished reading."""
    assert response.suggestion
    if prompt_injection.is_injection(response.text):
        return {"outcome": Outcome.GIVES_ORDERS}
    points = _points_of_equal_answer(response, reading)
    if points is None:
        points = _ask(reader, response, reading)
    scores = _scores(response.suggestion, points)
    return {"outcome": Outcome.READ, "points": points, "lowest": min(scores), "highest": max(scores)}


def _points_of_equal_answer(response: Response, reading: SecondReading) -> dict[str, ReadPoint] | None:
    read = SecondReading.objects.filter(
        outcome=Outcome.READ, reference=reading.reference, model=reading.model
    )
    equal = read.filter(response__item=response.item_id, response__text=response.text).first()
    return equal.points if equal else None


def _ask(reader: SecondReader, response: Response, reading: SecondReading) -> dict[str, ReadPoint]:
    assert response.suggestion
    reference = reading.reference.to_engine()
    statements = []
    for point, finding in zip(reference.facets, response.suggestion.original.facets, strict=True):
        statements.append(point.statement or finding.get("statement") or str(point))
    case = prompting.Case(reading.reference.rubric.text, reference, statements, response.text)
    names = Names.of_course(response.item.assignment.course_id)
    server = client.Server(reader.address, SECOND_READER_KEY.secret_for(reader.address))

    _store(reading, sent_to=reader.host, sent_at=timezone.now())
    opinions = prompting.ask(server, reader.model, case, names)
    _row_of(reader).update(failures=0, retry_at=None, problem="")
    points: dict[str, ReadPoint] = {}
    for point_id, opinion in opinions.items():
        points[point_id] = {"label": opinion.label, "quotation": opinion.quotation}
    return points


def _scores(suggestion: Suggestion, points: dict[str, ReadPoint]) -> list[Decimal]:
    """With each label in place of the discarded ones. Misconceptions are as the grader found them."""
    scores = []
    for unknown in Label:
        labels = dict.fromkeys(suggestion.labels, unknown)
        for point_id, point in points.items():
            labels[point_id] = Label(point["label"])
        mark = Mark(suggestion.reference, labels, tuple(suggestion.misconception_ids))
        scores.append(mark.score_breakdown(suggestion.reference.rubric.points).score)
    return scores


def _pause_server(reader: SecondReader, error: client.ReaderError) -> None:
    if str(error) != reader.problem:
        logger.warning("The second reader waits. %s", error)
    retry_at = _after_pause(reader.failures, *SERVER_PAUSES)
    _row_of(reader).update(failures=reader.failures + 1, retry_at=retry_at, problem=str(error))


def _pause_answer(reading: SecondReading, may_give_up: bool) -> None:
    attempts = reading.attempts + 1
    if may_give_up and attempts >= MOST_ATTEMPTS:
        _store(reading, attempts=attempts, outcome=Outcome.UNUSABLE)
    else:
        _store(reading, attempts=attempts, retry_at=_after_pause(reading.attempts, *ANSWER_PAUSES))


def _after_pause(earlier_failures: int, first: timedelta, longest: timedelta) -> datetime:
    doublings = min(earlier_failures, 20)
    return timezone.now() + min(first * 2.0**doublings, longest)


def _store(reading: SecondReading, **fields: Any) -> None:
    """As an update, so that it neither brings back an erased student's row nor undoes `flags.freeze`."""
    row = SecondReading.objects.filter(pk=reading.pk, reference=reading.reference, model=reading.model)
    row.update(**fields)


def _row_of(reader: SecondReader) -> QuerySet[SecondReader]:
    """Unless an admin has saved other settings meanwhile."""
    return SecondReader.objects.filter(
        address=reader.address, model=reader.model, test_asked_at=reader.test_asked_at
    )
