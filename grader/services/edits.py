"""Seeing what an edit would do before it is saved: to a typed answer, and to the answers already graded."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.errors import InputError
from grader.formats.questions import parse_question, question_entry
from grader.models import BackgroundTask, Event, Item, Question, Rubric, User
from grader.models.json_types import TaskRequest
from grader.services import audit, authoring, previews, question_updates, versions
from grader.services.queue import background_tasks


@dataclass(frozen=True)
class Edit:
    """A change to a question, made in the bank or for one assignment's item."""

    question: Question
    version: int  # The one that the author began from.
    content: plain.Question  # Out of the points that its scheme is written for.
    item: Item | None = None
    item_points: Decimal | None = None  # Where the scheme is scaled to others for the item.

    @classmethod
    def of(cls, rubric: Rubric, item: Item | None = None) -> "Edit":
        """One that changes nothing yet."""
        item_points = rubric.points if rubric.scaled_from else None
        return cls(rubric.question, rubric.version, rubric.as_written.to_engine(), item, item_points)

    @property
    def points(self) -> Decimal:
        return self.item_points or self.content.points

    @property
    def stored(self) -> Rubric:
        """The version that it would replace."""
        return self.item.rubric if self.item else self.question.rubric

    @property
    def changes_scheme(self) -> bool:
        return replace(self.stored.as_written.to_engine(), id=self.content.id) != self.content

    @property
    def changes_grading(self) -> bool:
        return self.changes_scheme or self.points != self.stored.points


def try_answer(question: Question, content: plain.Question, answer: str, author: User) -> None:
    request: TaskRequest = {"question": question_entry(content), "answer": answer}
    background_tasks.enqueue(BackgroundTask.Kind.TRY, question.pk, author, request)


def tried_answer(question: Question, author: User) -> BackgroundTask | None:
    return background_tasks.of_kind(BackgroundTask.Kind.TRY, author).filter(target=question.pk).first()


def save_or_preview(question: Question, content: plain.Question, author: User) -> bool:
    """For an edit of the bank's version."""
    return submit(Edit(question, question.rubric.version, content), author)


def would_lose_pending_edit(question: Question, content: plain.Question, author: User) -> bool:
    """Whether `save_or_preview` would put this content in the place of a different change that is waiting."""
    waiting = pending_edit(question, author)
    if not waiting or not _continues(Edit(question, question.rubric.version, content), waiting):
        return False
    return waiting.content != content or waiting.item_points is not None


@transaction.atomic
def submit(edit: Edit, author: User) -> bool:
    """Saves the edit, unless it could move a score. Returns whether it waits for a preview instead."""
    edit = _locked(edit)
    if edit.version != edit.stored.version and edit.changes_grading:
        raise InputError(saved_meanwhile(edit.stored))
    waiting = pending_edit(edit.question, author)
    points_by_item = _points_by_item(edit, author)
    is_graded = any(authoring.is_graded(item) for item in points_by_item)
    if not is_graded and not previews.asks_about_marks(points_by_item):
        if waiting and _continues(edit, waiting):
            discard(edit.question, author)
        _save(edit, author, scale_marks=None)
        return False
    if is_graded and not edit.content.references:
        raise InputError(
            gettext("Answers have been graded by this question, so it needs a mark scheme or model answer.")
        )
    if waiting and not _continues(edit, waiting):
        raise InputError(
            gettext("Another change of yours to this question is waiting. Apply or discard it first.")
        )
    if changes_the_bank(edit, author):
        authoring.check_key(edit.content.id, edit.question.owner, edit.question)
    request = previews.request_for(edit.content, edit.version, points_by_item)
    request["item"] = edit.item.pk if edit.item else None
    request["item_points"] = str(edit.item_points or "")
    background_tasks.enqueue(BackgroundTask.Kind.PREVIEW, edit.question.pk, author, request)
    return True


def changes_the_bank(edit: Edit, author: User) -> bool:
    """An edit for an assignment does too, if that is on the bank's version and the author may change it."""
    if not edit.item:
        return True
    written = edit.stored.as_written
    if written != edit.question.current:
        return False
    if edit.stored.scaled_from and edit.content.points != written.points and not written.lacks_points:
        return False  # The assignment's own points are not the bank's.
    return Question.objects.editable_by(author).filter(pk=edit.question.pk).exists()


def questions_with_pending_edits(author: User) -> QuerySet[Question]:
    targets = background_tasks.of_kind(BackgroundTask.Kind.PREVIEW, author).values("target")
    return Question.objects.visible_to(author).filter(pk__in=targets)


def pending_edit(question: Question, author: User) -> Edit | None:
    task = _previews(question, author).first()
    return _edit_in(task, question, author) if task else None


def starting_point(rubric: Rubric, item: Item | None, author: User) -> Edit:
    """That version, or the author's own change that is still waiting there."""
    fresh = Edit.of(rubric, item)
    waiting = pending_edit(rubric.question, author)
    return replace(waiting, item=item) if waiting and _continues(fresh, waiting) else fresh


def preview(edit: Edit, author: User) -> previews.Preview | None:
    task = _previews(edit.question, author).first()
    return previews.read(task, _points_by_item(edit, author)) if task else None


@transaction.atomic
def apply(question: Question, author: User, scale_marks: bool | None) -> bool:
    """Returns False if no change is waiting, as after a double click."""
    edit = pending_edit(versions.lock(question.pk), author)
    if not edit:
        return False
    if edit.version != edit.stored.version:
        raise InputError(saved_meanwhile(edit.stored))
    if scale_marks is None and previews.asks_about_marks(_points_by_item(edit, author)):
        raise InputError(gettext(question_updates.SAY_IF_MARKS_SCALE))
    _save(edit, author, scale_marks)
    discard(question, author)
    return True


def discard(question: Question, author: User) -> None:
    _previews(question, author).delete()


def saved_meanwhile(rubric: Rubric) -> str:
    if not rubric.created_by:
        return gettext("Someone saved this question after you opened it.")
    return gettext("{author} saved this question after you opened it.").format(author=rubric.created_by)


def _locked(edit: Edit) -> Edit:
    question = versions.lock(edit.question.pk)
    item = question.items.get(pk=edit.item.pk) if edit.item else None
    return replace(edit, question=question, item=item)


def _continues(edit: Edit, waiting: Edit) -> bool:
    """Whether the edit is made where the waiting one was. An assignment on the bank's version is both."""
    if edit.item == waiting.item:
        return True
    return edit.version == waiting.version and not (edit.item and waiting.item)


def _points_by_item(edit: Edit, author: User) -> previews.PointsByItem:
    points_by_item = {}
    if edit.changes_scheme and changes_the_bank(edit, author):
        for item in authoring.following_items(edit.question, edit.content.points, author, edit.item):
            if authoring.teaches(author, item):  # Other teachers' follow only where no score can move.
                points_by_item[item] = versions.points_by(item, edit.content.points)
    if edit.item and edit.changes_grading:
        points_by_item[edit.item] = edit.points
    return points_by_item


def _save(edit: Edit, author: User, scale_marks: bool | None) -> None:
    written = edit.stored.as_written
    changes_grading = edit.changes_grading
    if changes_the_bank(edit, author):
        written = authoring.save_question(edit.content, author, edit.question, scale_marks, edit.item).rubric
    elif edit.item and edit.changes_scheme:
        written = versions.add(edit.question, edit.content, author, based_on=written.bank_version)
        text = f"Saved {written}, for “{edit.item.assignment}” alone."
        audit.record(Event.Kind.RUBRIC, author, text, edit.item.assignment.course)
    if edit.item and changes_grading:
        rubric = versions.with_points(written, edit.points, author)
        versions.move_item(edit.item, rubric, author, bool(scale_marks))


def _edit_in(task: BackgroundTask, question: Question, author: User) -> Edit | None:
    """None if the author can no longer make it, as when its assignment is gone."""
    edit = Edit(question, task.request["version"], parse_question(task.request["question"]))
    item_id = task.request.get("item")
    if not item_id:
        return edit if Question.objects.editable_by(author).filter(pk=question.pk).exists() else None
    item = question.items.filter(pk=item_id, assignment__course__is_archived=False).first()
    if not item or not authoring.teaches(author, item):
        return None
    item_points = task.request["item_points"]
    return replace(edit, item=item, item_points=Decimal(item_points) if item_points else None)


def _previews(question: Question, author: User) -> QuerySet[BackgroundTask]:
    return background_tasks.of_kind(BackgroundTask.Kind.PREVIEW, author).filter(target=question.pk)
