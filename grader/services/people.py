"""Accounts. There is no default one: the first admin arrives by a link that only the operator sees."""

import hashlib
import re
import secrets
from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from grader.models import ApiToken, Course, Event, Item, User
from grader.services import audit, courses, teacher_departures
from grader.services.locks import lock_course
from grader.services.memory import updates as memory_updates

_LONGEST_STEM = 140  # Of a username, which leaves room for a number.
_LOGGED_DETAILS = {"name": "name", "username": "username", "email": "e-mail address"}


def needs_first_admin() -> bool:
    return not User.objects.exists()


def setup_token() -> str:
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def setup_allowed(token: str) -> bool:
    return constant_time_compare(token, setup_token()) and needs_first_admin()


@transaction.atomic
def create_first_admin(user: User) -> None:
    """On a laptop there is nobody else, so the admin teaches too."""
    user.is_admin = True
    user.is_teacher = True
    user.save()
    user.courses.set(Course.objects.filter(is_sample=True))
    audit.record(Event.Kind.ROLE, user, f"Made {user.username}: {_roles(user)}.")


@transaction.atomic
def add_person(person: User, admin: User | None) -> None:
    person.set_unusable_password()
    person.save()
    audit.record(Event.Kind.ROLE, admin, f"Made {person.username}: {_roles(person)}.")


@transaction.atomic
def change_person(pk: int, changes: Mapping[str, Any], admin: User) -> User:
    """Fields that are not among the changes stay as they are stored."""
    before = User.objects.select_for_update(no_key=True).get(pk=pk)
    with teacher_departures.watching():
        User.objects.filter(pk=pk).update(**changes)
    person = User.objects.get(pk=pk)
    if (person.is_active, person.is_teacher) != (before.is_active, before.is_teacher):
        affected = Q(assignment__course__members=person) | Q(question__owner=person)
        memory_updates.refresh(Item.objects.filter(affected))

    if person.email != before.email:
        remember_address(person, before.email)

    # Also on reactivating, since an earlier release left a deactivated account's logins in place.
    if person.is_active != before.is_active:
        end_access(person)
    elif person.email != before.email:
        User.objects.filter(pk=pk).update(link_digest="")  # The link may have gone to the wrong address.

    for field, label in _LOGGED_DETAILS.items():
        old = getattr(before, field)
        new = getattr(person, field)
        if old != new:
            text = f"Changed the {label} of {person.username} from “{old}” to “{new}”."
            audit.record(Event.Kind.ROLE, admin, text)
    if _roles(before) != _roles(person):
        audit.record(Event.Kind.ROLE, admin, f"Made {person.username}: {_roles(person)}.")
    return person


@transaction.atomic
def change_teachers(course: Course, added: Collection[User], removed: Collection[int], admin: User) -> None:
    lock_course(course.pk)
    staying = course.members.exclude(pk__in=removed)
    with teacher_departures.watching():
        courses.set_teachers(course, [*staying, *added], admin)


def set_language(person: User, language: str) -> None:
    person.language = language
    person.save(update_fields=["language"])


def remember_address(person: User, address: str) -> None:
    """So that it cannot get a second account by single sign-on or an LMS, even once this is closed."""
    if address:
        person.known_addresses.get_or_create(address=address.lower())


def holders_of(address: str) -> QuerySet[User]:
    """Those who have or had it."""
    known = Q(known_addresses__address=address.lower())
    return User.objects.filter(Q(email__iexact=address) | Q(username__iexact=address) | known)


def free_username(wanted: str) -> str:
    stem = re.sub(r"[^\w.@+-]", "", wanted)[:_LONGEST_STEM] or "teacher"
    username = stem
    number = 1
    while User.objects.filter(username__iexact=username).exists():
        number += 1
        username = f"{stem}-{number}"
    return username


def end_logins_made_by(mark: str, own_session: str | None) -> None:
    """`mark` is a key that such a login has in its session."""
    for session in Session.objects.exclude(pk=own_session):
        if session.get_decoded().get(mark):
            session.delete()


def end_access(person: User) -> None:
    """Ends every login, API token and password link that the person has."""
    person.login_stamp = secrets.token_hex(16)
    person.link_digest = ""
    person.save(update_fields=["login_stamp", "link_digest"])
    person.tokens.all().delete()


def login_stamp_of(username: str) -> str:
    person = User.objects.filter(username__iexact=username).first()
    return person.login_stamp if person else ""


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """The secret, which cannot be shown again."""
    secret = secrets.token_urlsafe(32)
    user.tokens.create(name=name, digest=digest(secret))
    audit.record(Event.Kind.ROLE, user, f"Made the API token “{name}”.")
    return secret


@transaction.atomic
def revoke_token(token: ApiToken, actor: User) -> None:
    audit.record(Event.Kind.ROLE, actor, f"Revoked the API token “{token}” of {token.user.username}.")
    token.delete()


def token_owner(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _roles(person: User) -> str:
    roles = {
        "admin": person.is_admin,
        "teacher": person.is_teacher,
        "author": person.may_author,
        "deactivated": not person.is_active,
    }
    return ", ".join(role for role, has_role in roles.items() if has_role) or "no role"
