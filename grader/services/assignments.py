"""An assignment's questions and settings. Nothing that a teacher decided is ever removed."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, ProtectedError, QuerySet
from django.db.models.functions import Coalesce, Least
from django.utils import timezone
from django.utils.translation import gettext

from grader.engine.results import Caution
from grader.errors import InputError
from grader.models import (
    Assignment,
    BackgroundTask,
    Event,
    Item,
    Participation,
    Question,
    Response,
    State,
    Student,
    User,
)
from grader.services import audit
from grader.services.lms import scheduling
from grader.services.memory import comments
from grader.services.memory import updates as memory_updates
from grader.services.queue import background_tasks, jobs
from grader.services.second_reader import flags


@transaction.atomic
def ask(assignment: Assignment, question: Question, heading: str = "") -> Item:
    """The question's item in the assignment, which is added if need be."""
    Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
    # Locked, so that an edit made at this moment does not pass the new item by.
    question = Question.objects.select_for_update(no_key=True).get(pk=question.pk)
    position = assignment.items.aggregate(last=Max("position", default=0))["last"] + 1
    item, _ = assignment.items.get_or_create(
        question=question, defaults={"position": position, "rubric": question.rubric}
    )
    item.heading = heading or item.heading
    item.is_dropped = item.is_dropped and item.responses.filter(is_current=True).exists()
    item.save()
    return item


@transaction.atomic
def set_dropped(item: Item, dropped: bool, teacher: User) -> None:
    """A dropped question keeps its answers and marks. One that has none is simply taken out."""
    verb = "Dropped" if dropped else "Counted again"
    audit.record_in(item.assignment, teacher, f"{verb} question {item.position}")
    if dropped and not _has_work(item):
        item.delete()
    else:
        Item.objects.filter(pk=item.pk).update(is_dropped=dropped)
        if item.responses.exclude(decision=None).exists():  # A dropped question's marks are not remembered.
            background_tasks.enqueue(BackgroundTask.Kind.LEARN, item.pk)


def unanswered(assignment: Assignment) -> QuerySet[Item]:
    """The questions that count, and that nobody has an answer to. A copy may have more than its new quiz."""
    items = assignment.items.filter(is_dropped=False, make_ups=None, answer_drafts=None)
    return items.exclude(responses__is_current=True).select_related("rubric")


def _has_work(item: Item) -> bool:
    return item.responses.exists() or item.make_ups.exists() or item.answer_drafts.exists()


@transaction.atomic
def regrade(assignment: Assignment, teacher: User) -> None:
    """By the version of each question that the assignment is on, and by the marks given since its export."""
    if assignment.is_released:
        raise InputError(gettext("Students can see these grades. Take them back before you grade again."))
    Assignment.objects.filter(pk=assignment.pk).update(exported_at=None)
    jobs.enqueue(Response.objects.filter(item__assignment=assignment))
    audit.record_in(assignment, teacher, "Graded the answers again")


def note_export(exported: Sequence[Assignment]) -> None:
    """From the first export on, marks in other assignments leave these grades alone."""
    has_grades = Response.objects.filter(item__assignment=OuterRef("pk"), suggestion__isnull=False)
    first_time = Assignment.objects.filter(
        pk__in=[assignment.pk for assignment in exported], exported_at=None
    )
    first_time.filter(Exists(has_grades)).update(exported_at=timezone.now())


def retry_failed(assignment: Assignment | None = None) -> None:
    failed = Response.objects.filter(job__state=State.FAILED)
    if assignment:
        failed = failed.filter(item__assignment=assignment)
    jobs.enqueue(failed)


@transaction.atomic
def set_caution(assignment: Assignment, caution: Caution) -> None:
    row = Assignment.objects.filter(pk=assignment.pk)
    # Students have seen every mark that was final at the lowest caution since the release.
    lowest = Least(Coalesce("released_caution", "caution"), "caution")
    row.filter(is_released=True).update(released_caution=lowest)
    row.update(caution=caution)


@transaction.atomic
def set_learning(assignment: Assignment, learns: bool, teacher: User) -> None:
    Assignment.objects.filter(pk=assignment.pk).update(learns=learns)
    if not learns and not assignment.is_released:
        _unlearn(assignment)
    for item in assignment.items.all():
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, item.pk)
    audit.record_in(assignment, teacher, f"Switched learning {'on' if learns else 'off'}")


def _unlearn(assignment: Assignment) -> None:
    """At once, since the teacher may export before a worker comes to it."""
    moved = Response.objects.filter(
        item__assignment=assignment, decision=None, suggestion__base__isnull=False
    ).select_related("suggestion__base")
    responses = list(moved.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    for response in responses:
        assert response.suggestion
        response.suggestion = response.suggestion.original
        response.rank = response.suggestion.confidence
    Response.objects.bulk_update(responses, ["suggestion", "rank"], batch_size=200)
    comments.withdraw(Response.objects.filter(item__assignment=assignment))


@transaction.atomic
def set_open(assignment: Assignment, is_open: bool, teacher: User) -> None:
    if is_open and assignment.is_released:
        raise InputError(
            gettext("Students can see the key ideas now. Take the grades back before you take answers.")
        )
    Assignment.objects.filter(pk=assignment.pk).update(is_open=is_open)
    audit.record_in(
        assignment, teacher, f"{'Began' if is_open else 'Stopped'} taking answers", Event.Kind.ROLE
    )


@transaction.atomic
def set_released(assignment: Assignment, released: bool, teacher: User) -> None:
    row = Assignment.objects.filter(pk=assignment.pk)
    row.exclude(is_released=released).update(released_caution=None)
    row.update(is_released=released, is_open=False)
    if released:
        flags.freeze(assignment)
    else:
        memory_updates.refresh(assignment.items.all())
    scheduling.note_release(assignment)
    audit.record_in(assignment, teacher, f"{'Released' if released else 'Took back'} the grades")


@transaction.atomic
def excuse(assignment: Assignment, student: Student, excused: bool, teacher: User) -> None:
    Participation.objects.update_or_create(
        assignment=assignment, student=student, defaults={"is_excused": excused}
    )
    audit.record_in(
        assignment, teacher, f"{'Excused' if excused else 'No longer excused'} student #{student.pk}"
    )


@transaction.atomic
def delete(assignment: Assignment, teacher: User) -> None:
    audit.record_in(assignment, teacher, "Deleted everything", Event.Kind.DATA)
    if assignment.items.filter(make_ups__isnull=False).exists():
        raise InputError(
            gettext("A teacher has given make-up marks in this assignment, so it cannot be deleted.")
        )
    if scheduling.has_scores_in_an_lms(assignment):
        raise InputError(
            gettext("The LMS has its grades. Take them back, or stop sending them, under Share.")
        )
    try:
        assignment.delete()
    except ProtectedError as error:
        raise InputError(
            gettext("A teacher has marked answers in this assignment, so it cannot be deleted.")
        ) from error
