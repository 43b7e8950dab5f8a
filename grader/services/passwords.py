"""Passwords, and the links that set them. A person has one link at a time, and only its digest is stored."""

import logging
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.mail import get_connection, send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language, gettext, gettext_noop, override

from grader.models import Event, User
from grader.services import audit, notices, people
from grader.services.single_sign_on import setup as single_sign_on

logger = logging.getLogger(__name__)

LINK_LASTS = timedelta(days=3)


@dataclass(frozen=True)
class PasswordLink:
    """It works once it has been issued."""

    person: User
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)

    @property
    def address_parts(self) -> tuple[str, str]:
        return urlsafe_base64_encode(str(self.person.pk).encode()), self.secret


class LinkChecker:
    """Stands in for the token generator of Django's view, whose links cannot be withdrawn."""

    def check_token(self, person: Any, secret: str | None) -> bool:
        if not (secret and person.is_active and person.link_digest):
            return False
        if person.last_login and person.last_login > person.link_made_at:
            return False
        if person.link_made_at < timezone.now() - LINK_LASTS:
            return False
        return constant_time_compare(people.digest(secret), person.link_digest)


@transaction.atomic
def issue(link: PasswordLink, actor: User | None) -> None:
    """The link takes the place of any earlier one."""
    stored = User.objects.filter(pk=link.person.pk)
    stored.update(link_digest=people.digest(link.secret), link_made_at=timezone.now())
    audit.record(Event.Kind.ROLE, actor, f"Made a password link for {link.person.username}.")


def set_password(person: User, password: str) -> bool:
    """Refused if the person's login or link has ended since the request began."""
    hashed = make_password(password)  # Slow, so it comes before the lock.
    unchanged = User.objects.filter(
        pk=person.pk, login_stamp=person.login_stamp, link_digest=person.link_digest
    )
    with transaction.atomic():
        if not unchanged.update(password=hashed):
            return False
        person.password = hashed
        people.end_access(person)
        audit.record(Event.Kind.ROLE, person, "Set a new password.")
    return True


def mail_server_answers() -> bool:
    try:
        with get_connection():
            return True
    except OSError:
        logger.exception("The mail server could not be used.")
        return False


def mail(link: PasswordLink, address: str) -> bool:
    """Whether the mail server took it."""
    person = link.person
    with override(person.language or get_language()):
        subject = gettext("Your password for Facet Grader")
        context = {"person": person, "address": address, "provider": single_sign_on.active()}
        text = render_to_string("accounts/link_mail.txt", context)
    try:
        send_mail(subject, text, None, [person.email])
    except OSError:
        logger.exception("The mail server did not take a message.")
        audit.record(Event.Kind.ROLE, None, f"The mail with a password link for {person.username} failed.")
        return False
    return True


def mail_reset(link: PasswordLink, address: str) -> None:
    """A failure is told to the admins. Whoever asked must not learn that the address has an account."""
    if mail(link, address):
        issue(link, actor=None)
        return
    person = link.person
    message = gettext_noop("{username} asked for a password link, but the mail to {email} could not be sent.")
    admins = User.objects.filter(is_admin=True, is_active=True)
    notices.tell(admins, message, username=person.username, email=person.email)
