from decimal import Decimal
from typing import Any

from django.db import models
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy

from grader.models.assignments import Item
from grader.models.courses import Student
from grader.models.grades import Decision, Suggestion
from grader.models.paper import ScannedBox
from grader.models.people import User
from grader.models.queue import State
from grader.models.second_reader import is_disputed
from grader.models.uploads import Upload


class Status(models.TextChoices):
    UNREADY = "unready", gettext_lazy("Needs a reference answer")
    WAITING = "waiting", gettext_lazy("Being graded")
    FAILED = "failed", gettext_lazy("Could not be graded")
    UNMARKED = "unmarked", gettext_lazy("Needs your mark")  # On paper, with nothing that can be graded.
    FLAGGED = "flagged", gettext_lazy("To review")
    SUGGESTED = "suggested", gettext_lazy("Marked by the grader")
    DECIDED = "decided", gettext_lazy("Marked by a teacher")
    EXCUSED = "excused", gettext_lazy("Excused")


NEEDS_REVIEW = (Status.FLAGGED, Status.FAILED, Status.UNMARKED)
UNGRADED = (Status.UNREADY, Status.WAITING, Status.FAILED, Status.UNMARKED)
ONLY_A_PICTURE = Q(is_handwritten=True, text="")  # Its empty text says nothing, so it is never graded.
# The text is typed, or a teacher has checked it. A mark on any other was given to the picture.
OWN_WORDS = Q(box=None) | Q(transcript="checked")
AWAITS_SECOND_LOOK = Q(appealed_at__isnull=False) & (
    Q(decision__second_look=None) | Q(decision__second_look__lt=F("appealed_at"))
)


def effective(field: str) -> Coalesce:
    """A field of the grade that counts, for a query of responses. `Response.grade` is the same for one."""
    return Coalesce(f"decision__{field}", f"suggestion__{field}")


class ResponseQuerySet(QuerySet["Response"]):
    def with_status(self) -> QuerySet[Any]:
        """Keeps the current responses, and gives each its `status`. This is the one definition of it."""
        doubtful = Q(suggestion__caution__lte=F("item__assignment__caution"))
        on_paper = Q(box__isnull=False)
        status = Case(
            When(on_paper & Q(decision=None, job=None), then=Value(Status.UNMARKED)),
            When(AWAITS_SECOND_LOOK, then=Value(Status.FLAGGED)),
            When(decision__is_excused=True, then=Value(Status.EXCUSED)),
            When(decision__rubric__points=F("item__rubric__points"), then=Value(Status.DECIDED)),
            When(decision__isnull=False, then=Value(Status.FLAGGED)),  # Its maximum has changed since.
            When(job=None, then=Value(Status.UNREADY)),
            When(job__state=State.FAILED, then=Value(Status.FAILED)),
            When(~Q(job__state=State.DONE), then=Value(Status.WAITING)),
            When(on_paper, then=Value(Status.FLAGGED)),  # Even a box that seems empty.
            When(doubtful | Q(is_alone=True) | ~Q(superseded_decision=None), then=Value(Status.FLAGGED)),
            When(is_disputed(), then=Value(Status.FLAGGED)),  # By the second reader.
            default=Value(Status.SUGGESTED),
        )
        return self.filter(is_current=True).annotate(status=status)

    def in_status(self, *statuses: Status) -> QuerySet[Any]:
        return self.with_status().filter(status__in=statuses)

    def to_review(self) -> QuerySet[Any]:
        return self.filter(item__is_dropped=False).in_status(*NEEDS_REVIEW)

    def in_queue(self) -> QuerySet[Any]:
        """With those drawn for a spot check, whose marks stand whether or not a teacher comes to them."""
        is_drawn = Q(status=Status.SUGGESTED, spot_check__isnull=False)
        return self.filter(item__is_dropped=False).with_status().filter(Q(status__in=NEEDS_REVIEW) | is_drawn)

    def untouched(self) -> "ResponseQuerySet":
        """Those that no teacher has marked or written on, so deleting them loses no work."""
        return self.filter(Q(comment="") | Q(comment_source__isnull=False), decisions=None, reason="")


class Response(models.Model):
    """What the student gave never changes: another answer adds a response and retires this one.

    That is the text, or on paper the box's picture. There the text is a transcript, which can change.
    """

    class Transcript(models.TextChoices):
        DRAFT = "draft"  # The model's. It is empty if the model made out nothing.
        CHECKED = "checked"  # By a teacher.

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="responses")
    student = models.ForeignKey(Student, on_delete=models.RESTRICT, related_name="responses")
    text = models.TextField(blank=True)
    is_current = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    upload = models.ForeignKey(Upload, null=True, on_delete=models.SET_NULL, related_name="responses")
    replaces = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")

    box = models.OneToOneField(ScannedBox, null=True, on_delete=models.CASCADE, related_name="response")
    is_handwritten = models.BooleanField(default=False)  # It has a box, which is not empty.
    transcript = models.CharField(max_length=10, choices=Transcript, blank=True)

    # The latest of each, so that a gradebook is one query.
    suggestion = models.ForeignKey(Suggestion, null=True, on_delete=models.SET_NULL, related_name="+")
    decision = models.ForeignKey(Decision, null=True, on_delete=models.SET_NULL, related_name="+")

    # What teachers wrote on it. Writing gives no mark, and taking a mark back leaves these.
    comment = models.TextField(blank=True)  # For the student.
    reason = models.TextField(blank=True)  # For teachers.
    # The answer that the comment was remembered from. With an empty comment, a teacher has removed it.
    comment_source = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    # The comment names a student who has been erased, so it is never remembered.
    is_comment_personal = models.BooleanField(default=False)

    # These send it to a teacher, however sure the grader is.
    superseded_decision = models.ForeignKey(Decision, null=True, on_delete=models.SET_NULL, related_name="+")
    # A "second look" is a student's appeal: when it was made, and its words. It is not the second reader.
    appealed_at = models.DateTimeField(null=True)
    appeal = models.TextField(blank=True)

    # A confidence from 0 to 1, not a position: that of its suggestion, as learning last left it.
    rank = models.FloatField(default=0)
    duplicate_key = models.CharField(max_length=32, blank=True)  # Shared by answers that are reviewed as one.
    # A teacher took it out of its group of duplicates, so it is reviewed and marked by itself.
    is_alone = models.BooleanField(default=False)
    # Shared by the item's answers that say the same thing. None until a worker has grouped them.
    meaning_group = models.PositiveIntegerField(null=True)

    objects = ResponseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["item", "student"], condition=Q(is_current=True), name="one_current_answer"
            )
        ]

    def __str__(self) -> str:
        return f"Response {self.pk}"  # Not its text, which must stay out of logs.

    @property
    def grade(self) -> Decision | Suggestion | None:
        """The one that counts: a teacher's decision, or else the grader's suggestion."""
        return self.decision or self.suggestion

    @property
    def score(self) -> Decimal | None:
        if self.decision and self.decision.is_excused:
            return None
        return self.grade.score if self.grade else None

    @property
    def has_own_words(self) -> bool:
        """`OWN_WORDS` is the same for a query."""
        return not self.box_id or self.transcript == self.Transcript.CHECKED

    @property
    def has_remembered_comment(self) -> bool:
        """One that no teacher has written here, or accepted with a mark."""
        return bool(self.comment and self.comment_source_id and not self.decision_id)

    @property
    def has_teachers_work(self) -> bool:
        return bool(self.decision_id or self.reason or (self.comment and not self.has_remembered_comment))

    @property
    def awaits_second_look(self) -> bool:
        if not self.appealed_at:
            return False
        answered = self.decision.second_look if self.decision else None
        return answered is None or answered < self.appealed_at

    def is_beyond_doubt(self, caution: int) -> bool:
        """Whether the grader's mark would stand unreviewed."""
        if self.decision_id or self.superseded_decision_id or self.is_alone or not self.suggestion:
            return False
        return not self.box_id and self.suggestion.caution > caution


class SpotCheck(models.Model):
    """An unflagged answer that is put to a teacher all the same. It changes no status and no grade."""

    response = models.OneToOneField(
        Response, primary_key=True, on_delete=models.CASCADE, related_name="spot_check"
    )
    is_random = models.BooleanField()  # Else it was among the least sure, and is no evidence of the others.
    drawn_at = models.DateTimeField(default=timezone.now)
    # The response's suggestion and rank when it was drawn.
    suggestion = models.ForeignKey(Suggestion, null=True, on_delete=models.SET_NULL, related_name="+")
    confidence = models.FloatField()

    def __str__(self) -> str:
        return f"Spot check {self.pk}"


class Viewing(models.Model):
    """Where a teacher is in the review, so that a colleague is given other answers."""

    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE, related_name="+")
    response = models.ForeignKey(Response, on_delete=models.CASCADE, related_name="+")
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"Viewing {self.response_id}"
