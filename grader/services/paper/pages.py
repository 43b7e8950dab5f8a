"""Making a scanned page's boxes into a student's answers, and putting a page right afterwards."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, Event, Job, Response, ScannedPage, Student, User
from grader.models.responses import ResponseQuerySet
from grader.services import audit
from grader.services.locks import lock_course, lock_responses
from grader.services.paper import transcripts
from grader.services.queue import background_tasks, jobs


def answers_in_the_way(page: ScannedPage) -> QuerySet[Response]:
    """Those that count now for the page's student and questions."""
    return Response.objects.filter(
        item__assignment=page.assignment_id,
        item__question__in=page.question_ids,
        student=page.student_id or 0,
        is_current=True,
    )


def add(page: ScannedPage) -> None:
    """Its boxes take the place of any answers in their way. The course is locked, and `queue_work` follows.

    A mark on a replaced answer stays in the history, and the new answer's card shows it.
    """
    assert page.student_id
    lock_responses(answers_in_the_way(page))
    earlier_by_item = {response.item_id: response for response in answers_in_the_way(page)}
    items = {item.question_id: item for item in page.assignment.items.all()}
    moved_by_box = {response.box_id: response for response in _answers_on(page)}
    for box in page.boxes.filter(question__in=items):
        item = items[box.question_id]
        new = Response(item=item, student_id=page.student_id, box=box, is_handwritten=not box.is_blank)
        response = moved_by_box.get(box.pk, new)
        earlier = earlier_by_item.get(item.pk)
        if earlier:
            _retire(Response.objects.filter(pk=earlier.pk))
            response.replaces = earlier
            response.superseded_decision_id = earlier.decision_id or earlier.superseded_decision_id
        response.is_current = True
        response.save()
    page.stage = ScannedPage.Stage.ADDED
    page.file_name = ""
    page.save(update_fields=["stage", "file_name"])


def queue_work(assignment: Assignment) -> None:
    """Once, after any number of pages have been added or withdrawn."""
    jobs.enqueue(Response.objects.filter(item__assignment=assignment, job=None))
    transcripts.ask_for_drafts(assignment)


def leave_out(page: ScannedPage) -> None:
    """Deletes a page that does not count. One that has a teacher's work is only put aside."""
    if _answers_on(page).count() == _answers_on(page).untouched().count():
        page.delete()
    else:
        ScannedPage.objects.filter(pk=page.pk).update(stage=ScannedPage.Stage.ADDED)


@transaction.atomic
def give(page: ScannedPage, to: Student, with_its_copy: bool, teacher: User) -> bool:
    """Marks and comments go along. Returns whether all counts at once, and nothing waits to be checked."""
    page = _locked(page)
    pages = [page]
    if with_its_copy:
        pages += rest_of_its_copy(page)
    counts_at_once = True
    for each in pages:
        _withdraw(each)
        _answers_on(each).update(student=to)
        if each.student != to:  # An appeal is in the words of the student who made it.
            _answers_on(each).update(appealed_at=None, appeal="")
        each.student = to
        each.stage = ScannedPage.Stage.WAITING
        each.save(update_fields=["student", "stage"])
        if answers_in_the_way(each).exists():
            counts_at_once = False
        else:
            add(each)
    queue_work(page.assignment)
    _record(pages, teacher, f"Gave student #{to.pk}")
    return counts_at_once


@transaction.atomic
def take_out(page: ScannedPage, teacher: User) -> None:
    """Its questions are missing again, or get back the answers that it replaced."""
    page = _locked(page)
    _record([page], teacher, "Took out")
    _withdraw(page)
    queue_work(page.assignment)
    leave_out(page)


def rest_of_its_copy(page: ScannedPage) -> list[ScannedPage]:
    """The other pages of the same printed copy that count for the same student."""
    if not page.copy:
        return []
    counting = page.copy.pages.filter(student=page.student_id, boxes__response__is_current=True)
    return list(counting.exclude(number=page.number).distinct())


def _locked(page: ScannedPage) -> ScannedPage:
    lock_course(page.assignment.course_id)
    unchanged = ScannedPage.objects.filter(pk=page.pk, student=page.student_id, stage=ScannedPage.Stage.ADDED)
    current = unchanged.first()
    if not current:
        raise InputError(gettext("This page has changed meanwhile. Look at it again."))
    return current


def _answers_on(page: ScannedPage) -> ResponseQuerySet:
    return Response.objects.filter(box__in=page.boxes.all())


def _withdraw(page: ScannedPage) -> None:
    """Unties the page's answers from their student's others, and brings back what they replaced."""
    answers = _answers_on(page)
    lock_responses(answers)
    replaced_ids = list(
        answers.filter(is_current=True).exclude(replaces=None).values_list("replaces", flat=True)
    )
    _retire(answers)
    answers.update(replaces=None, superseded_decision=None)
    Response.objects.filter(replaces__in=answers).update(replaces=None)
    Response.objects.filter(superseded_decision__response__in=answers).update(superseded_decision=None)
    Response.objects.filter(pk__in=replaced_ids, student=page.student_id or 0).update(is_current=True)
    for item_id in answers.exclude(decision=None).values_list("item", flat=True):
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, item_id)


def _retire(responses: QuerySet[Response]) -> None:
    responses.update(is_current=False)
    Job.objects.filter(response__in=responses).delete()


def _record(pages: Sequence[ScannedPage], teacher: User, what: str) -> None:
    for page in pages:
        audit.record_in(page.assignment, teacher, f"{what} scanned page #{page.pk}", Event.Kind.IMPORT)
