"""An assignment stays on its version of a question until one of its teachers takes the bank's newer one."""

from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, Item, Rubric, User
from grader.services import previews, versions
from grader.services.queue import background_tasks

SAY_IF_MARKS_SCALE = gettext_noop("The points differ, so say whether teachers' marks scale or stay.")


class NewerUpdateError(InputError):
    """The question was edited again after the update was shown."""


@dataclass(frozen=True)
class Update:
    item: Item
    rubric: Rubric  # The bank's.
    points: Decimal  # What the item would be out of.
    preview: previews.Preview


def is_behind(item: Item) -> bool:
    latest = item.question.rubric
    if item.rubric.bank_version == latest or item.assignment.course.is_archived:
        return False
    # Taking a version without a scheme would only take the grades away.
    return latest.references.exists() or not item.rubric.references.exists()


def items_behind(assignment: Assignment) -> list[Item]:
    items = assignment.items.filter(is_dropped=False).select_related("rubric", "question__current")
    return [item for item in items if is_behind(item)]


def preview(item: Item) -> Update:
    """A worker is asked, the first time. Call it again until the preview is finished."""
    latest = item.question.rubric
    points = versions.points_by(item, latest.points)
    points_by_item = {item: points}
    task = _previews(item).filter(request__version=latest.version).first()
    if not task:
        request = previews.request_for(latest.to_engine(), latest.version, points_by_item)
        background_tasks.enqueue(BackgroundTask.Kind.PREVIEW, item.pk, request=request)
        task = _previews(item).get()
    return Update(item, latest, points, previews.read(task, points_by_item))


@transaction.atomic
def take(item: Item, version: int, teacher: User, scale_marks: bool | None) -> bool:
    """`version` is the one that the teacher was shown. Returns False if there was nothing left to take."""
    question = versions.lock(item.question_id)
    item = question.items.get(pk=item.pk)
    if not is_behind(item):
        return False
    if version != question.rubric.version:
        raise NewerUpdateError(
            gettext("The question has been edited again. See what its latest version would do.")
        )
    if scale_marks is None and versions.asks_about_marks_on_update(item, question.rubric.points):
        raise InputError(gettext(SAY_IF_MARKS_SCALE))
    versions.move_item(item, versions.for_item(item, question.rubric, teacher), teacher, bool(scale_marks))
    return True


def _previews(item: Item) -> QuerySet[BackgroundTask]:
    """An update's preview is filed under its item, and is no one person's. An edit's is its author's."""
    return background_tasks.of_kind(BackgroundTask.Kind.PREVIEW).filter(target=item.pk)
