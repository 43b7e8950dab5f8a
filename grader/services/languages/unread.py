"""Answers that were graded without the multilingual model, to be graded again once it is here."""

from django.db.models import Q, QuerySet

from grader.engine.languages import ENGLISH
from grader.engine.reasons import Code
from grader.formats.stored_reasons import StoredReason
from grader.models import Assignment, BackgroundTask, Item, Response, Rubric, State
from grader.services.queue import background_tasks

MIXED_CODES = (Code.OTHER_LANGUAGE, Code.FOREIGN_REFERENCE)
_GUESS_CODES = (Code.LANGUAGE_NOT_READ, Code.OTHER_SCRIPT, *MIXED_CODES)


def open_to_regrading() -> QuerySet[Response]:
    """Graded answers that no teacher has marked, and whose grades have not left the app."""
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


def rubrics_in(language: str) -> QuerySet[Rubric]:
    """As `Rubric.language` has it."""
    return Rubric.objects.filter(Q(content__language=language) | Q(recognised_language=language))


def candidates() -> QuerySet[Response]:
    """Only the engine can say which of these the model has anything to read in."""
    may_be_foreign = _warned_of(*_GUESS_CODES, Code.TOO_LONG)  # That one hides any other warning.
    return _without_the_model().filter(may_be_foreign | ~Q(item__rubric__in=rubrics_in(ENGLISH)))


def has_guesses(assignment: Assignment) -> bool:
    """Whether the teacher is being shown marks that the model's arrival would replace."""
    guesses = _without_the_model().filter(_warned_of(*_GUESS_CODES))
    return guesses.filter(item__assignment=assignment, item__is_dropped=False).exists()


def is_for_want_of_model(reason: StoredReason) -> bool:
    return not isinstance(reason, str) and reason["code"] in _GUESS_CODES


def ask_for_all() -> None:
    ask_for(Item.objects.all())


def ask_for(items: QuerySet[Item]) -> None:
    """Has a worker look at each that may have such answers."""
    item_ids = candidates().filter(item__in=items).values_list("item", flat=True)
    for item_id in sorted(set(item_ids), reverse=True):  # The latest are likeliest to be waited for.
        background_tasks.enqueue(BackgroundTask.Kind.REREAD, item_id)


def _without_the_model() -> QuerySet[Response]:
    return open_to_regrading().filter(graded_with(read_in=""))


def _warned_of(*codes: Code) -> Q:
    warned = Q()
    for code in codes:
        warned |= graded_with(warnings__icontains=code.value)
    return warned
