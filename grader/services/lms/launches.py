"""The record of launches, which lets each be used once, and holds a teacher's while its pages ask."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from grader.models import Launch, Platform
from grader.services import people
from grader.services.lms import platforms
from grader.services.throttling import Limit

LOGIN_LASTS = timedelta(minutes=10)
TICKET_LASTS = timedelta(hours=1)
BY_ADDRESS = Limit("launch", 5000)  # A whole school can share an address.


def begin(platform: Platform, state: str, nonce: str) -> None:
    Launch.objects.create(platform=platform, state=state, nonce=nonce)


def awaited(state: str) -> Launch | None:
    waiting = Launch.objects.filter(state=state, created_at__gt=timezone.now() - LOGIN_LASTS)
    return (
        waiting.filter(platform__in=platforms.usable()).exclude(nonce="").select_related("platform").first()
    )


def use_nonce(launch: Launch, nonce: object) -> bool:
    """Of two requests at once, one gets it."""
    unused = Launch.objects.filter(pk=launch.pk).exclude(nonce="")
    return nonce == launch.nonce and bool(unused.update(nonce=""))


def note_accepted(launch: Launch) -> None:
    Platform.objects.filter(pk=launch.platform_id).update(launched_at=timezone.now())


def keep(launch: Launch, claims: Mapping[str, object]) -> str:
    """Returns a ticket for the teacher's pages to carry, since a frame may have no cookies."""
    ticket = secrets.token_urlsafe(24)
    launch.claims = dict(claims)
    launch.ticket_digest = people.digest(ticket)
    launch.save(update_fields=["claims", "ticket_digest"])
    return ticket


def of_ticket(ticket: str) -> Launch | None:
    kept = Launch.objects.filter(
        created_at__gt=timezone.now() - TICKET_LASTS, platform__in=platforms.usable()
    )
    return kept.filter(ticket_digest=people.digest(ticket)).select_related("platform").first()


def use_login(launch: Launch) -> bool:
    """A launch logs in once, so that a page left open does not undo logging out."""
    return bool(Launch.objects.filter(pk=launch.pk, has_logged_in=False).update(has_logged_in=True))


def forget_old() -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - TICKET_LASTS).delete()
