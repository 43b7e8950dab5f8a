"""Which account an identity opens. Only the tie decides that, and an address counts only in making one."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from grader.errors import GraderError
from grader.models import Event, IdentityProvider, ProviderTie, User
from grader.services import audit, passwords, people
from grader.services.single_sign_on import setup
from grader.services.single_sign_on.identities import Identity


class SignInRefusedError(GraderError):
    """The message is for the person who tried to log in."""


def in_force(person: User) -> QuerySet[ProviderTie]:
    return person.ties.filter(is_removed=False)


def current(person: User) -> ProviderTie | None:
    """The tie by which the person can log in today."""
    provider = setup.active()
    return in_force(person).filter(issuer=provider.issuer).first() if provider else None


def may_reset_password(person: User) -> bool:
    """Otherwise a mailbox would let in someone whom the provider has shut out."""
    if person.has_usable_password():
        return current(person) is None
    return not setup.active() and not person.ties.exists()


@transaction.atomic
def sign_in(identity: Identity) -> User:
    provider = _lock_provider(identity)
    tie = _tie_of(identity)
    if not tie:
        return _first_sign_in(identity, provider)
    if not tie.user.is_active:
        raise _deactivated()
    if tie.is_removed:
        raise SignInRefusedError(
            gettext("That school account no longer opens an account here. Ask your admin for a link.")
        )
    tie.shown_as = identity.shown_as
    tie.save(update_fields=["shown_as"])
    people.remember_address(tie.user, identity.verified_address)
    return tie.user


@transaction.atomic
def accept_invitation(identity: Identity, person_id: int, link_secret: str) -> User:
    """The link is used up, and the tie takes the place of any that the person had to this issuer."""
    _lock_provider(identity)
    person = _lock_person(person_id)
    if not passwords.LinkChecker().check_token(person, link_secret):
        raise SignInRefusedError(gettext("That link no longer works. Ask your admin for a new one."))
    earlier = in_force(person).filter(issuer=identity.issuer).exclude(subject=identity.subject).first()
    if earlier:
        _remove(earlier, person, actor=person)
    _tie(person, identity, "by an invitation link")
    person.link_digest = ""
    person.save(update_fields=["link_digest"])
    return person


@transaction.atomic
def tie_own_account(identity: Identity, logged_in: User) -> None:
    _lock_provider(identity)
    person = _lock_person(logged_in.pk)
    if person.login_stamp != logged_in.login_stamp:
        raise start_again()
    if current(person):
        raise SignInRefusedError(gettext("Your account is tied already. An admin can remove the tie."))
    _tie(person, identity, "from their own account page")


@transaction.atomic
def remove(tie: ProviderTie, admin: User) -> User:
    """Returns the person, whose logins, API tokens and password link have ended."""
    setup.lock()
    person = _lock_person(tie.user_id)
    if person == admin:
        setup.require_password(admin)
    if in_force(person).filter(pk=tie.pk).exists():
        _remove(tie, person, actor=admin)
    return person


def start_again() -> SignInRefusedError:
    return SignInRefusedError(
        gettext("That login took too long, was used already, or began in another browser. Try again.")
    )


def _first_sign_in(identity: Identity, provider: IdentityProvider) -> User:
    address = identity.verified_address
    if not address:
        raise SignInRefusedError(
            gettext(
                "That school account is not tied to an account here, and its e-mail address is not verified. "
                "Ask your admin for a link."
            )
        )
    holders = people.holders_of(address)
    invited = _invited(identity)
    if invited and not holders.filter(is_active=False).exists():
        _tie(invited, identity, "by the verified address that an admin gave")
        return invited
    if holders.filter(is_active=False).exists():
        raise _deactivated()
    if holders.exists():
        refusal = gettext(
            "An account here has or had the address {address}. If it is yours, log in with its password and "
            "tie it on your account page, or ask your admin for a link."
        )
        raise SignInRefusedError(refusal.format(address=address))
    if address.rpartition("@")[2] not in provider.allowed_domains.split():
        refusal = gettext("There is no account here for {address}. Ask your admin for a link.")
        raise SignInRefusedError(refusal.format(address=address))
    return _new_teacher(identity)


def _invited(identity: Identity) -> User | None:
    """An account that has been used holds someone's work, so an address alone never opens it."""
    with_address = User.objects.select_for_update(no_key=True).filter(email__iexact=identity.verified_address)
    if len(with_address) != 1:
        return None
    person = with_address[0]
    if person.last_login or person.ties.filter(issuer=identity.issuer).exists():
        return None
    return person


def _new_teacher(identity: Identity) -> User:
    address = identity.verified_address
    person = User(username=people.free_username(address), name=identity.name, email=address, is_teacher=True)
    people.add_person(person, admin=None)
    _tie(person, identity, "as a new account from an allowed domain")
    return person


def _tie(person: User, identity: Identity, how: str) -> None:
    tie = _tie_of(identity)
    if tie and not tie.is_removed:
        if tie.user != person:
            refusal = gettext(
                "{school_account} is tied to another account here. An admin can remove that tie."
            )
            raise SignInRefusedError(refusal.format(school_account=identity.shown_as))
        return
    ProviderTie.objects.update_or_create(
        issuer=identity.issuer,
        subject=identity.subject,
        defaults={
            "user": person,
            "shown_as": identity.shown_as,
            "created_at": timezone.now(),
            "is_removed": False,
        },
    )
    people.remember_address(person, identity.verified_address)
    text = f"Tied {person.username} to “{identity.shown_as}” at {identity.issuer}, {how}."
    audit.record(Event.Kind.ROLE, person, text)


def _remove(tie: ProviderTie, person: User, actor: User) -> None:
    tie.is_removed = True
    tie.save(update_fields=["is_removed"])
    people.end_access(person)
    audit.record(Event.Kind.ROLE, actor, f"Removed the tie of {person.username} to “{tie}” at {tie.issuer}.")


def _tie_of(identity: Identity) -> ProviderTie | None:
    ties = ProviderTie.objects.select_related("user")
    return ties.filter(issuer=identity.issuer, subject=identity.subject).first()


def _lock_provider(identity: Identity) -> IdentityProvider:
    """It may have been switched off or changed while it was being asked."""
    provider = setup.lock()
    if not provider or not provider.is_on or provider.issuer != identity.issuer:
        raise start_again()
    return provider


def _lock_person(person_id: int) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=person_id)


def _deactivated() -> SignInRefusedError:
    return SignInRefusedError(gettext("Your account here may not log in. Ask your admin."))
