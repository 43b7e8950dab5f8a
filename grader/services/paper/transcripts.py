"""A handwritten answer's text: the model's draft, or what a teacher has made of it. No mark changes here."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.engine.languages import ENGLISH
from grader.errors import InputError
from grader.models import Assignment, BackgroundTask, Response, State, User
from grader.resources import nli_model
from grader.services.handing_in import MOST_ANSWER_CHARACTERS
from grader.services.queue import background_tasks, jobs
from grader.services.review import decisions


def to_draft(assignment: Assignment) -> QuerySet[Response]:
    """A marked answer needs none. The model reads only English, and a question with no scheme grades none."""
    if not assignment.transcribes or assignment.course.is_archived or nli_model.switched_off():
        return Response.objects.none()
    items = assignment.items.filter(is_dropped=False, rubric__references__isnull=False)
    english = [item for item in items.select_related("rubric") if item.rubric.language in ("", ENGLISH)]
    return Response.objects.filter(
        item__in=english, is_current=True, is_handwritten=True, transcript="", decision=None
    )


def ask_for_drafts(assignment: Assignment) -> None:
    if to_draft(assignment).exists():
        background_tasks.enqueue(BackgroundTask.Kind.TRANSCRIBE, assignment.pk)


@dataclass(frozen=True)
class Drafting:
    left: int
    has_failed: bool


def keep_drafting(assignment: Assignment) -> Drafting:
    """For a page. An answer can need a draft after the task has ended, as when its mark is undone."""
    left = to_draft(assignment).count()
    if not left:
        return Drafting(left, has_failed=False)
    task = background_tasks.of_kind(BackgroundTask.Kind.TRANSCRIBE).filter(target=assignment.pk).first()
    if not task or task.state == State.DONE:
        ask_for_drafts(assignment)
    return Drafting(left, has_failed=task is not None and task.state == State.FAILED)


def ask_for_all() -> None:
    """Once the model has arrived."""
    waiting = Response.objects.filter(is_handwritten=True, transcript="", decision=None)
    for assignment in Assignment.objects.filter(pk__in=waiting.values("item__assignment")):
        ask_for_drafts(assignment)


@transaction.atomic
def set_transcribing(assignment: Assignment, is_on: bool) -> None:
    """Drafts that are there already stay."""
    assignment.transcribes = is_on
    assignment.save(update_fields=["transcribes"])
    ask_for_drafts(assignment)


@transaction.atomic
def store_draft(response: Response, text: str) -> None:
    """Unless a teacher has marked the answer or typed its words meanwhile."""
    undrafted = Response.objects.filter(pk=response.pk, transcript="", decision=None)
    locked = undrafted.select_for_update(no_key=True).first()
    if locked:
        _store(locked, text[:MOST_ANSWER_CHARACTERS], Response.Transcript.DRAFT)


@transaction.atomic
def correct(response: Response, text: str, teacher: User) -> None:
    if not response.box_id:
        raise InputError(gettext("Only an answer on paper has a transcript."))
    if len(text) > MOST_ANSWER_CHARACTERS:
        raise InputError(gettext("The transcript is too long."))
    locked = Response.objects.select_for_update(no_key=True).get(pk=response.pk)
    if (locked.text, locked.transcript) != (text, Response.Transcript.CHECKED):
        _store(locked, text, Response.Transcript.CHECKED)
        decisions.record_and_learn(response.item, teacher, "Checked the transcript of", [locked])


def _store(response: Response, text: str, transcript: Response.Transcript) -> None:
    """The response is locked. What the grader made of other words goes, and the new ones are graded."""
    is_changed = text != response.text
    response.transcript = transcript
    if is_changed:
        response.text = text
        response.is_handwritten = True  # A teacher may have found words in a box that seemed empty.
        response.suggestion = None
        response.duplicate_key = ""
        response.meaning_group = None
        response.rank = 0
    response.save()
    if is_changed:
        jobs.enqueue(Response.objects.filter(pk=response.pk))
