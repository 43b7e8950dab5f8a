"""An amendment waits as its author's edit of the question, and the edit's task notes where it came from."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from grader.engine import rubric as plain
from grader.errors import InputError
from grader.models import BackgroundTask, Item, Question, Response, User
from grader.services import edits, versions
from grader.services.amending.amendments import Action, Amendment, amended
from grader.services.edits import Edit
from grader.services.queue import background_tasks
from grader.services.second_reader.masking import Names
from grader.text import excerpt, squeeze


class AnotherEditWaitsError(InputError):
    def __init__(self) -> None:
        super().__init__(gettext("Another change of yours to this question is waiting."))


class NamesAStudentError(InputError):
    def __init__(self, name: str) -> None:
        problem = gettext(
            "{name} may be a student's name. The scheme is kept with the question, where others "
            "can read it, and stays when a student is erased."
        )
        super().__init__(problem.format(name=excerpt(name)))


@dataclass(frozen=True)
class Pending:
    amendment: Amendment
    edit: Edit

    @property
    def is_overtaken(self) -> bool:
        """Whether someone has saved the question since."""
        return self.edit.version != self.edit.stored.version


def can_amend(item: Item, user: User) -> bool:
    if not user.can_author or item.assignment.course.is_archived:
        return False
    references = item.rubric.as_written.to_engine().references
    has_scheme = bool(references) and references[0].text != plain.MARKED_BY_HAND
    return has_scheme and all(reference.is_decomposed for reference in references)


def reference_of(response: Response, question: plain.Question) -> plain.Reference:
    """The one that the answer is marked by, as the question has it now."""
    marked_by = response.grade.reference if response.grade else None
    if not marked_by:
        return question.references[0]
    for reference in question.references:
        if reference.text == marked_by.text:
            return reference
    return question.references[min(marked_by.position, len(question.references) - 1)]


@transaction.atomic
def propose(
    response: Response, amendment: Amendment, author: User, *, keep_names: bool = False, discard: bool = False
) -> bool:
    """Returns whether it waits for a preview. It does not if nothing has been graded.

    It replaces an earlier amendment from this answer and, with `discard`, of any other waiting edit.
    """
    question = versions.lock(response.item.question_id)
    item = question.items.get(pk=response.item_id)
    if not can_amend(item, author):
        raise InputError(
            gettext("The scheme has just been changed, and is being read. Try again in a moment.")
        )
    start = Edit.of(item.rubric, item)
    content = amended(start.content, reference_of(response, start.content), amendment)
    if not keep_names:
        _check_for_names(amendment.words, item, start.content)
    if edits.pending_edit(question, author) and not (discard or of_answer(response, author)):
        raise AnotherEditWaitsError
    edits.discard(question, author)
    if not edits.submit(replace(start, content=content), author):
        return False
    task = _previews(question, author).get()
    task.request["amendment"] = {
        "response": response.pk,
        "words": amendment.words,
        "action": amendment.action,
        "point_id": amendment.point_id,
        "worth": str(amendment.worth or ""),
    }
    task.save(update_fields=["request"])
    return True


def of_answer(response: Response, author: User) -> Pending | None:
    """None too once the author has gone on with the change in the editor, which writes the request anew."""
    question = Question.objects.get(pk=response.item.question_id)
    task = _previews(question, author).first()
    stored = task.request.get("amendment") if task else None
    edit = edits.pending_edit(question, author)
    if not stored or not edit or stored["response"] != response.pk:
        return None
    worth = Decimal(stored["worth"]) if stored["worth"] else None
    return Pending(Amendment(stored["words"], Action(stored["action"]), stored["point_id"], worth), edit)


@transaction.atomic
def apply(response: Response, shown: Amendment, author: User) -> bool:
    """Returns False, and saves nothing, unless that very amendment waits on the present version."""
    question = versions.lock(response.item.question_id)
    pending = of_answer(response, author)
    if not pending or pending.amendment != shown or pending.is_overtaken:
        return False
    return edits.apply(question, author, scale_marks=None)


def discard(response: Response, author: User) -> None:
    pending = of_answer(response, author)
    if pending:
        edits.discard(pending.edit.question, author)


def _check_for_names(words: str, item: Item, question: plain.Question) -> None:
    """A name that the question has already, such as Darwin's, gives nobody away."""
    names = Names.of_course(item.assignment.course_id)
    written = " ".join([question.text, *(reference.text for reference in question.references)])
    known = {squeeze(written[start:end]) for start, end in names.find(written)}
    for start, end in names.find(words):
        if squeeze(words[start:end]) not in known:
            raise NamesAStudentError(words[start:end])


def _previews(question: Question, author: User) -> QuerySet[BackgroundTask]:
    return background_tasks.of_kind(BackgroundTask.Kind.PREVIEW, author).filter(target=question.pk)
