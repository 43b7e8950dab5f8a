"""Storing which of a question's answers say the same thing."""

from django.db import transaction
from django.db.models import Count

from grader.engine import grouping
from grader.engine.grading import shared_engine
from grader.models import BackgroundTask, Item, Job, Response, State
from grader.services.batching import in_batches
from grader.services.locks import lock_responses
from grader.services.queue import background_tasks

# Answers that arrive one at a time do not each have the class grouped again. A page asks for the rest.
MOST_UNGROUPED = 0.2


def ask_if_due(item: Item) -> None:
    if Job.objects.filter(item=item, state__in=[State.PENDING, State.RUNNING, State.HELD]).exists():
        return
    counts = item.responses.filter(is_current=True).aggregate(all=Count("pk"), grouped=Count("meaning_group"))
    if counts["all"] - counts["grouped"] > MOST_UNGROUPED * counts["all"]:
        background_tasks.enqueue(BackgroundTask.Kind.GROUP, item.pk)


def group(task: BackgroundTask) -> None:
    """Marks play no part, so the groups hold while a teacher works through them."""
    item = Item.objects.select_related("rubric__question").filter(pk=task.target).first()
    graded = Response.objects.filter(item=task.target, is_current=True).exclude(duplicate_key="")
    rows = graded.order_by("pk").values_list(
        "pk", "duplicate_key", "text", "suggestion__meaning", "suggestion__base__meaning"
    )
    answers: dict[str, grouping.AnswerToGroup] = {}  # One for each set of duplicates.
    duplicate_keys = {}
    for response_id, duplicate_key, text, embedding, base_embedding in rows:
        duplicate_keys[response_id] = duplicate_key
        answers.setdefault(
            duplicate_key, grouping.AnswerToGroup(text, bytes(base_embedding or embedding or b""))
        )
    if not item or not answers:
        background_tasks.finish(task)
        return

    engine = shared_engine()
    question = engine.decompose(item.rubric.to_engine())
    numbers = dict(
        zip(answers, grouping.group(engine.recogniser, question, list(answers.values())), strict=True)
    )
    members: dict[int, list[int]] = {}
    for response_id, duplicate_key in duplicate_keys.items():
        members.setdefault(numbers[duplicate_key], []).append(response_id)
    with transaction.atomic():
        lock_responses(Response.objects.filter(item=item))
        if background_tasks.finish(task):
            # A replaced answer can come back, and its number would then mean another group.
            Response.objects.filter(item=item).update(meaning_group=None)
            for number, response_ids in members.items():
                for ids in in_batches(response_ids):
                    Response.objects.filter(pk__in=ids).update(meaning_group=number)
