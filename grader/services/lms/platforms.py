"""The LMSs that an admin has registered."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from grader.models import Event, LmsAccount, Platform, User
from grader.services import audit, people
from grader.services.lms import keys

_MOST_REFUSALS_KEPT = 10


def usable() -> QuerySet[Platform]:
    return Platform.objects.filter(is_on=True).exclude(client_id="")


def login_mark(platform: Platform) -> str:
    """A key in the session of each login that came from it."""
    return f"made_by_platform_{platform.pk}"


def framing_origins() -> list[str]:
    """With those of platforms that are invited to register, which they do in a frame."""
    origins = set()
    for own_origins in Platform.objects.filter(is_on=True).values_list("origins", flat=True):
        origins.update(own_origins)
    return sorted(origins)


@transaction.atomic
def add(platform: Platform, admin: User) -> None:
    keys.make_missing()
    platform.save()
    audit.record(Event.Kind.ROLE, admin, f"Added the LMS “{platform}”.")


@transaction.atomic
def change(platform: Platform, fields: list[str], admin: User) -> None:
    """Sending goes on at once, since the change may have mended it."""
    platform.paused_until = timezone.now()
    platform.save(update_fields=[*fields, "paused_until"])
    if fields:
        audit.record(Event.Kind.ROLE, admin, f"Changed the LMS “{platform}”: {', '.join(fields)}.")


@transaction.atomic
def switch(platform: Platform, is_on: bool, admin: User, own_session: str | None) -> None:
    platform.is_on = is_on
    change(platform, ["is_on"], admin)
    if not is_on:
        people.end_logins_made_by(login_mark(platform), own_session)


@transaction.atomic
def note_refused_deployment(platform: Platform, deployment: str) -> None:
    platform = Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    others = [refused for refused in platform.refused_deployments if refused != deployment]
    platform.refused_deployments = [*others, deployment][-_MOST_REFUSALS_KEPT:]
    platform.save(update_fields=["refused_deployments"])


def refused_deployments(platform: Platform) -> list[str]:
    return [refused for refused in platform.refused_deployments if refused not in platform.deployments]


@transaction.atomic
def allow_deployment(platform: Platform, deployment: str, admin: User) -> None:
    platform = Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    if deployment in refused_deployments(platform):
        platform.deployments.append(deployment)
        platform.refused_deployments.remove(deployment)
        change(platform, ["deployments", "refused_deployments"], admin)


@transaction.atomic
def separate_account(account: LmsAccount, admin: User) -> None:
    audit.record(Event.Kind.ROLE, admin, f"Separated {account.user.username} from “{account.platform}”.")
    people.end_access(account.user)
    account.delete()


@transaction.atomic
def remove(platform: Platform, admin: User, own_session: str | None) -> None:
    """Courses, answers and marks stay, and so does whatever the LMS has been sent."""
    audit.record(Event.Kind.ROLE, admin, f"Removed the LMS “{platform}”.")
    people.end_logins_made_by(login_mark(platform), own_session)
    platform.delete()
