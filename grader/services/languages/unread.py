"""Answers that were graded without the multilingual model, to be graded again once it is here."""

from django.db.models import Q, QuerySet

from grader.engine.languages import ENGLISH
from grader.engine.reasons import Code
from grader.formats.stored_reasons import StoredReason
from grader.models import Assignment, BackgroundTask, Item, Response, Rubric
from grader.services.languages.regrading import graded_with, open_answers, warned_of
from grader.services.queue import background_tasks

MIXED_CODES = (Code.OTHER_LANGUAGE, Code.FOREIGN_REFERENCE)
_GUESS_CODES = (Code.LANGUAGE_NOT_READ, Code.OTHER_SCRIPT, *MIXED_CODES)


def candidates() -> QuerySet[Response]:
    """Only the engine can say which of these the model has anything to read in."""
    in_english = Rubric.objects.filter(Q(content__language=ENGLISH) | Q(recognised_language=ENGLISH))
    may_be_foreign = warned_of(*_GUESS_CODES, Code.TOO_LONG)  # That one hides any other warning.
    return _without_the_model().filter(may_be_foreign | ~Q(item__rubric__in=in_english))


def has_guesses(assignment: Assignment) -> bool:
    """Whether the teacher is being shown marks that the model's arrival would replace."""
    guesses = _without_the_model().filter(warned_of(*_GUESS_CODES))
    return guesses.filter(item__assignment=assignment, item__is_dropped=False).exists()


def is_for_want_of_model(reason: StoredReason) -> bool:
    return not isinstance(reason, str) and reason["code"] in _GUESS_CODES


def ask_for_all() -> None:
    ask_for(Item.objects.all())


def ask_for(items: QuerySet[Item]) -> None:
    """Has a worker look at each that may have such answers."""
    item_ids = candidates().filter(item__in=items).values_list("item", flat=True).distinct()
    for item_id in sorted(item_ids, reverse=True):  # The latest are likeliest to be waited for.
        background_tasks.enqueue(BackgroundTask.Kind.REREAD, item_id)


def _without_the_model() -> QuerySet[Response]:
    return open_answers().filter(graded_with(read_in=""))
