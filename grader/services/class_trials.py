"""Trying an unsaved edit on a class's answers, while its author is still typing. A worker grades them.

The task holds the edit, and for each answer its id, a score and offsets. It holds no student's words.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db.models import Exists, OuterRef, QuerySet

from grader.formats.questions import question_entry
from grader.models import BackgroundTask, Item, Question, Response, State, User
from grader.models.json_types import TaskRequest, TriedAnswer
from grader.services import authoring, edits, versions
from grader.services.edits import Edit
from grader.services.queue import background_tasks
from grader.text import fingerprint


@dataclass(frozen=True)
class Trial:
    key: str  # Tells one edit from another, so that a page is never shown the results of a second page.
    state: str
    points: Decimal
    by_response: dict[int, TriedAnswer]

    @property
    def is_finished(self) -> bool:
        return self.state in (State.DONE, State.FAILED)


def class_for(question: Question, asked_in: Item | None, author: User) -> Item | None:
    """The assignment that the author came from or, if it has no answers, the author's latest that has."""
    if not author.is_teacher:
        return None
    own = question.items.filter(assignment__course__members=author)
    answered = own.filter(Exists(_written().filter(item=OuterRef("pk"))))
    answered = answered.select_related("assignment__course", "rubric").order_by("-assignment_id")
    if asked_in and (item := answered.filter(pk=asked_in.pk).first()):
        return item
    return answered.first()


def answers_of(item_id: int) -> QuerySet[Response]:
    return _written().filter(item=item_id)


def is_reached_by(item: Item, edit: Edit, author: User) -> bool:
    """Whether saving the edit would grade that class again."""
    if item == edit.item:
        return True
    if not edits.changes_the_bank(edit, author):
        return False
    return item in authoring.following_items(edit.question, edit.content.points, author, edit.item)


def start(edit: Edit, item: Item, author: User) -> Trial | None:
    """Takes the place of the author's earlier trial. None if the class is graded by just this already."""
    points = edit.points if item == edit.item else versions.points_by(item, edit.content.points)
    if not replace(edit, item=item, item_points=points).changes_grading:
        stop(edit.question, author)
        return None
    request: TaskRequest = {
        "question": question_entry(replace(edit.content, id="trial")),
        "item": item.pk,
        "item_points": f"{points:.2f}",
    }
    earlier = _tasks(edit.question, author).first()
    if not earlier or earlier.request != request or _has_given_up(earlier, item):
        background_tasks.enqueue(BackgroundTask.Kind.CLASS, edit.question.pk, author, request)
    return latest(edit.question, item, author)


def latest(question: Question, item: Item, author: User) -> Trial | None:
    task = _tasks(question, author).first()
    if not task or task.request["item"] != item.pk:
        return None
    return Trial(
        key=fingerprint(task.request),
        state=task.state,
        points=Decimal(task.request["item_points"]),
        by_response=by_response(task.result.get("answers", [])),
    )


def stop(question: Question, author: User) -> None:
    _tasks(question, author).delete()


def by_response(tried: Iterable[TriedAnswer]) -> dict[int, TriedAnswer]:
    results = {}
    for answer in tried:
        for response_id in answer["responses"]:
            results[response_id] = answer
    return results


def _has_given_up(task: BackgroundTask, item: Item) -> bool:
    """It failed, or it ended before some of the answers came."""
    if task.state != State.DONE:
        return task.state == State.FAILED
    tried = by_response(task.result.get("answers", []))
    return any(pk not in tried for pk in answers_of(item.pk).values_list("pk", flat=True))


def _written() -> QuerySet[Response]:
    """No edit makes a difference to a blank or an excused answer."""
    return Response.objects.filter(is_current=True).exclude(text="").exclude(decision__is_excused=True)


def _tasks(question: Question, author: User) -> QuerySet[BackgroundTask]:
    return background_tasks.of_kind(BackgroundTask.Kind.CLASS, author).filter(target=question.pk)
