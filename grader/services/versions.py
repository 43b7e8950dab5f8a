"""A question's versions, and which of them an assignment is on."""

from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Max

from grader.engine import rubric as plain
from grader.engine.fields import plain_number
from grader.formats.questions import question_entry, reference_entry
from grader.models import BackgroundTask, Event, Item, Question, Reference, Rubric, User
from grader.services import audit, scheme_scaling
from grader.services.lms import scheduling
from grader.services.paper import transcripts
from grader.services.queue import background_tasks, jobs
from grader.services.review import rescaling


def lock(question_id: int) -> Question:
    """Whoever adds a version, or puts an item on one, holds the question."""
    return Question.objects.select_for_update(no_key=True).get(pk=question_id)


def add(
    question: Question,
    content: plain.Question,
    user: User | None,
    *,
    based_on: Rubric | None = None,
    scaled_from: Rubric | None = None,
) -> Rubric:
    entry = question_entry(content)
    for stored_elsewhere in ("id", "text", "points", "references"):
        entry.pop(stored_elsewhere, None)
    latest = question.versions.aggregate(latest=Max("version"))["latest"] or 0
    rubric = Rubric.objects.create(
        question=question,
        version=latest + 1,
        text=content.text,
        points=content.points,
        content=entry,
        based_on=based_on,
        scaled_from=scaled_from,
        created_by=user,
    )
    for position, reference in enumerate(content.references):
        rubric.references.create(position=position, **_columns(reference))
    if not all(reference.is_decomposed for reference in content.references):
        background_tasks.enqueue(BackgroundTask.Kind.PROPOSE, rubric.pk)
    return rubric


def with_points(rubric: Rubric, points: Decimal, user: User | None) -> Rubric:
    """That version with a different maximum, for an assignment. The bank keeps its own."""
    if points == rubric.points:
        return rubric
    if points == rubric.as_written.points:
        return rubric.as_written
    return scaled(rubric.as_written, points, user)


@transaction.atomic
def scaled(written: Rubric, points: Decimal, user: User | None) -> Rubric:
    question = lock(written.question_id)
    existing = question.versions.filter(scaled_from=written, points=points).first()
    if existing:
        return existing
    return add(
        question, scheme_scaling.scaled_question(written.to_engine(), points), user, scaled_from=written
    )


def points_by(item: Item, bank_points: Decimal) -> Decimal:
    """What the item would be out of, on a version of the bank that has those points."""
    return item.rubric.points if item.rubric.has_own_points else bank_points


def for_item(item: Item, bank_version: Rubric, user: User | None) -> Rubric:
    if item.rubric.has_own_points:
        return scaled(bank_version, item.rubric.points, user)
    return bank_version


def asks_about_marks(item: Item, points: Decimal) -> bool:
    """Whether a teacher has to say if the marks scale, before the item can be out of those points."""
    return points != item.rubric.points and rescaling.has_marks(item)


def asks_about_marks_on_update(item: Item, bank_points: Decimal) -> bool:
    """The same, for moving the item to a version of the bank that has those points."""
    return asks_about_marks(item, points_by(item, bank_points))


@transaction.atomic
def move_item(item: Item, rubric: Rubric, teacher: User | None, scale_marks: bool) -> None:
    """Its answers are graded again. Where the points differ, teachers' marks scale or stay."""
    lock(item.question_id)
    before = Rubric.objects.get(items=item)
    item.rubric = rubric
    if before == rubric:
        return
    item.save(update_fields=["rubric"])
    text = f"Put question {item.position} of “{item.assignment}” on version {rubric.version}"
    if before.points != rubric.points:
        rescaling.carry_marks(item, rubric, teacher, scale_marks)
        item.responses.filter(suggestion__score__gt=rubric.points).update(suggestion=None)
        text += f", out of {plain_number(rubric.points)} in place of {plain_number(before.points)}"
        if rescaling.has_marks(item):
            text += f". Teachers' marks {'were scaled' if scale_marks else 'stayed, up to the new maximum'}"
    jobs.enqueue(item.responses.all())
    transcripts.ask_for_drafts(item.assignment)  # The question may have got its first scheme.
    scheduling.note_change(item.assignment)
    audit.record(Event.Kind.RUBRIC, teacher, f"{text}.", item.assignment.course)


def store_language(rubric: Rubric, language: str) -> None:
    if rubric.language != language:
        Rubric.objects.filter(pk=rubric.pk).update(recognised_language=language)


def store_reading(reference: Reference, read: plain.Reference) -> None:
    """`read` is by the points that the scheme was written for."""
    read = scheme_scaling.scaled_reference(read, reference.rubric.as_written.points, reference.rubric.points)
    # Two workers may read it at once; they read the same.
    Reference.objects.filter(pk=reference.pk, is_read=False).update(**_columns(read))


def _columns(reference: plain.Reference) -> dict[str, Any]:
    content = reference_entry(reference)
    return {"text": content.pop("text"), "content": content, "is_read": reference.is_decomposed}
