"""What teachers write on an answer. It belongs to the answer, so it needs no mark and outlasts one."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max
from django.utils.formats import number_format
from django.utils.translation import gettext

from grader.engine.fields import MOST_TEXT_CHARACTERS
from grader.errors import InputError
from grader.models import BackgroundTask, Item, Response
from grader.services.queue import background_tasks


@dataclass(frozen=True)
class Note:
    comment: str = ""  # For the student.
    reason: str = ""  # For teachers.

    @classmethod
    def on(cls, response: Response) -> "Note":
        return cls(response.comment, response.reason)

    def over(self, stored: "Note", shown: "Note") -> "Note":
        """Takes what the teacher changed in `shown`, and the rest as it is stored now."""
        comment = stored.comment if self.comment == shown.comment else self.comment
        reason = stored.reason if self.reason == shown.reason else self.reason
        return Note(comment, reason)

    def check(self) -> None:
        if max(len(self.comment), len(self.reason)) > MOST_TEXT_CHARACTERS:
            message = gettext("A comment or a reason can have at most {most} characters.")
            raise InputError(message.format(most=number_format(MOST_TEXT_CHARACTERS, force_grouping=True)))


def write(note: Note, response: Response, duplicates: Sequence[Response] = ()) -> list[Response]:
    """Stores the note on the answer and its duplicates.

    An answer of the group that has a note of its own keeps it. Returns the answers that changed.
    """
    replaceable = (Note.on(response), Note())
    changed = []
    for answer in (response, *duplicates):
        is_only_remembered = answer.has_remembered_comment and not answer.reason
        if Note.on(answer) != note and (Note.on(answer) in replaceable or is_only_remembered):
            put(note, answer)
            changed.append(answer)
    save(changed)
    return changed


def put(note: Note, response: Response) -> None:
    """Sets the note for `save`. A comment that a teacher writes is the answer's own from then on."""
    if note.comment and note.comment != response.comment:
        response.comment_source = None
    response.comment = note.comment
    response.reason = note.reason


def save(responses: Sequence[Response]) -> None:
    """They are answers to one item, and the caller has locked them."""
    Response.objects.bulk_update(responses, ["comment", "comment_source", "reason"], batch_size=200)
    if any(response.decision_id for response in responses):  # Their comments may be remembered elsewhere.
        background_tasks.enqueue(BackgroundTask.Kind.LEARN, responses[0].item_id)


def add_comment(comment: str, responses: Sequence[Response]) -> list[Response]:
    """Puts it after any that an answer has, so that none is lost. Returns the answers that changed."""
    changed = []
    for response in responses:
        if f"\n{comment}\n" not in f"\n{response.comment}\n":
            note = Note(f"{response.comment}\n{comment}".strip(), response.reason)
            note.check()
            put(note, response)
            changed.append(response)
    save(changed)
    return changed


def remove_comment(comment: str, responses: Sequence[Response]) -> list[Response]:
    """Undoes `add_comment`, except where the comment has been edited since."""
    changed = []
    for response in responses:
        if f"\n{response.comment}".endswith(f"\n{comment}"):
            put(Note(response.comment.removesuffix(comment).strip(), response.reason), response)
            changed.append(response)
    save(changed)
    return changed


def usual_comments(item: Item, most: int = 8) -> list[str]:
    """Those that this question's answers have now, in this course, the commonest first."""
    commented = Response.objects.filter(
        item__question=item.question_id, item__assignment__course=item.assignment.course_id
    ).exclude(comment="")
    counted = commented.values("comment").annotate(uses=Count("pk"), last=Max("decision", default=0))
    return [row["comment"] for row in counted.order_by("-uses", "-last", "comment")[:most]]
