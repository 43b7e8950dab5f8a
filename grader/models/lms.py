"""What ties people, courses and grades to an LMS by LTI 1.3. See `services.lms`."""

from __future__ import annotations

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from grader.models.assignments import Assignment
from grader.models.courses import Course, Student
from grader.models.json_types import Json
from grader.models.people import User

LONGEST_ID = 255  # LTI's limit for the ids of users, deployments, contexts and links.
LONGEST_ADDRESS = 2000


class Trouble(models.TextChoices):
    """Why a request to an LMS failed."""

    UNREACHABLE = "unreachable", gettext_lazy("The LMS did not answer.")
    INSECURE = "insecure", gettext_lazy("The LMS has no HTTPS certificate that this server trusts.")
    BUSY = "busy", gettext_lazy("The LMS asked for a pause.")
    BROKEN = "broken", gettext_lazy("The LMS had an error of its own.")
    UNEXPECTED = "unexpected", gettext_lazy("The LMS's reply was not one that LTI describes.")
    KEY_REFUSED = "key", gettext_lazy("The LMS refused Facet Grader's key or client ID.")
    NOT_OFFERED = "not offered", gettext_lazy("The LMS does not let Facet Grader use this service.")
    NOT_FOUND = "not found", gettext_lazy("The LMS no longer has this course, column or student.")
    NO_COLUMN = "no column", gettext_lazy("The LMS has no column for it yet. Open its link there once.")
    HAS_NEWER = "has newer", gettext_lazy("The LMS has a grade from a later time, and kept it.")
    REFUSED = "refused", gettext_lazy("The LMS refused it.")


class ToolKey(models.Model):
    """Of those that are not retired, the older signs. The newer is published ahead of its turn."""

    public_pem = models.TextField()
    private_pem = models.TextField(blank=True)  # Emptied when it is retired.
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Key {self.pk}"


class Platform(models.Model):
    """An LMS, as an admin registered it. One that is invited to register itself has no client id yet."""

    class Newcomers(models.TextChoices):
        NOTHING = "nothing", gettext_lazy("Must join an account that an admin has made")
        TEACHER = "teacher", gettext_lazy("Get a teacher's account")
        AUTHOR = "author", gettext_lazy("Get a teacher's account, and may write questions")

    name = models.CharField(max_length=100)
    origins: Json[list[str]] = models.JSONField(default=list)  # Where people open it. These may frame us.
    newcomers = models.CharField(max_length=10, choices=Newcomers, default=Newcomers.TEACHER)
    is_on = models.BooleanField(default=True)

    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    auth_url = models.CharField(max_length=LONGEST_ADDRESS)
    token_url = models.CharField(max_length=LONGEST_ADDRESS)
    key_set_url = models.CharField(max_length=LONGEST_ADDRESS)
    audience = models.CharField(max_length=LONGEST_ADDRESS, blank=True)  # Where it is not `token_url`.
    deployments: Json[list[str]] = models.JSONField(default=list, blank=True)
    # Those of launches that were signed by the platform and refused, for an admin to allow.
    refused_deployments: Json[list[str]] = models.JSONField(default=list)

    invitation_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    launched_at = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(default=timezone.now)  # The worker asks nothing of it before then.
    failures = models.PositiveIntegerField(default=0)  # In a row.

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"], condition=~models.Q(client_id=""), name="registered_once"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Launch(models.Model):
    """One visit from an LMS. A teacher's is kept for an hour, while its pages ask what they need."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="+")
    state = models.CharField(max_length=64, unique=True)
    nonce = models.CharField(max_length=64)  # Emptied when it is used.
    created_at = models.DateTimeField(default=timezone.now)
    ticket_digest = models.CharField(max_length=64, blank=True, db_index=True)
    claims: Json[dict[str, object]] = models.JSONField(default=dict)
    has_logged_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Launch {self.pk}"


class LmsAccount(models.Model):
    """Who a teacher is in an LMS."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="accounts")
    subject = models.CharField(max_length=LONGEST_ID)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="lms_accounts")
    name = models.CharField(max_length=200, blank=True)  # As the LMS gave it, for the admin.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "subject"], name="one_user_a_subject")]

    def __str__(self) -> str:
        return self.name or self.subject


class LmsCourse(models.Model):
    """LTI's context. Several can share a course, as when the LMS has one for each section."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="lms_courses")
    deployment = models.CharField(max_length=LONGEST_ID)
    context = models.CharField(max_length=LONGEST_ID)
    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="lms_courses")
    title = models.CharField(max_length=200)

    members_url = models.CharField(max_length=LONGEST_ADDRESS, blank=True)
    columns_url = models.CharField(max_length=LONGEST_ADDRESS, blank=True)
    grade_scopes: Json[list[str]] = models.JSONField(default=list)

    list_due_at = models.DateTimeField(null=True)
    listed_at = models.DateTimeField(null=True)
    list_trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    # Both hold fingerprints of subjects. These wait for a teacher to say who they are,
    unsettled: Json[list[str]] = models.JSONField(default=list)
    # and these have been placed once, so one who was left out, removed or erased does not come back unasked.
    placed: Json[list[str]] = models.JSONField(default=list)

    class Meta:
        ordering = ["title", "id"]
        constraints = [
            models.UniqueConstraint(fields=["platform", "deployment", "context"], name="one_course_a_context")
        ]

    def __str__(self) -> str:
        return self.title


class Removal(models.Model):
    """An admin took the teacher off the course, so a launch does not put them back."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="removals")
    teacher = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "teacher"], name="removed_once")]

    def __str__(self) -> str:
        return f"Removal {self.pk}"


def new_stamp() -> str:
    return secrets.token_hex(6)


class Enrolment(models.Model):
    """Who a student is in an LMS's course."""

    lms_course = models.ForeignKey(LmsCourse, on_delete=models.CASCADE, related_name="enrolments")
    subject = models.CharField(max_length=LONGEST_ID)
    # None once the student is removed, or separated from it. What was sent is taken back.
    student = models.ForeignKey(Student, null=True, on_delete=models.CASCADE, related_name="enrolments")
    # Whom a teacher separated it from. Only a teacher then joins it again.
    former_student = models.ForeignKey(
        Student, null=True, on_delete=models.SET_NULL, related_name="former_enrolments"
    )
    is_active = models.BooleanField(default=True)
    brought: Json[dict[str, str]] = models.JSONField(default=dict)  # Identifiers that the student had lacked.
    stamp = models.CharField(max_length=12, default=new_stamp)  # Each pass holds it, so a new one ends them.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lms_course", "subject"], name="enrolled_once")]

    def __str__(self) -> str:
        return f"Enrolment {self.pk}"


class Placement(models.Model):
    """An assignment in an LMS's course: a link that opens it, a column for its grades, or both."""

    lms_course = models.ForeignKey(LmsCourse, on_delete=models.CASCADE, related_name="placements")
    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="placements")
    key = models.CharField(max_length=LONGEST_ID, blank=True)  # The link carries it, and so do its copies.
    resource_link = models.CharField(max_length=LONGEST_ID, blank=True)  # Known from the first launch on.
    column_url = models.CharField(max_length=LONGEST_ADDRESS, blank=True)
    wants_column = models.BooleanField(default=False)  # A teacher has asked for one to be made.
    is_sending = models.BooleanField(default=True)
    missing_is_zero = models.BooleanField(default=False)
    # When its deliveries are next compared with the gradebook.
    check_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["lms_course", "resource_link"],
                condition=~models.Q(resource_link=""),
                name="one_assignment_a_link",
            )
        ]

    def __str__(self) -> str:
        return f"Placement {self.pk}"


class Delivery(models.Model):
    """What a column should hold for a student, and how far sending it has come."""

    class Stage(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    placement = models.ForeignKey(Placement, on_delete=models.CASCADE, related_name="deliveries")
    enrolment = models.ForeignKey(Enrolment, on_delete=models.CASCADE, related_name="deliveries")
    score = models.DecimalField(max_digits=9, decimal_places=2, null=True)  # None takes a score back.
    out_of = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    comment = models.TextField(blank=True)
    handed_in_at = models.DateTimeField(null=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    stamped_at = models.DateTimeField(null=True)  # Of the last attempt. The LMS orders scores by it.
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    reply = models.CharField(max_length=300, blank=True)  # What the LMS said as it refused.

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["placement", "enrolment"], name="one_delivery")]
        indexes = [models.Index(fields=["stage", "due_at"])]

    def __str__(self) -> str:
        return f"Delivery {self.pk}: {self.stage}"
