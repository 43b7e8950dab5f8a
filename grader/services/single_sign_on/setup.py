"""An admin's settings for the provider. Logins that were made through it end when it is switched off."""

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from grader.errors import InputError
from grader.models import Event, IdentityProvider, User
from grader.services import audit, notices, people
from grader.services.secret_files import SIGN_ON_SECRET

MADE_BY_PROVIDER = "made_by_provider"  # A key in the session of each such login.

_ONLY_ROW = 1


def active() -> IdentityProvider | None:
    return IdentityProvider.objects.filter(is_on=True).first()


def lock() -> IdentityProvider | None:
    """Whoever changes the settings or a tie holds it, and takes it before any person's row."""
    return IdentityProvider.objects.select_for_update(no_key=True).first()


def has_secret(provider: IdentityProvider) -> bool:
    return bool(SIGN_ON_SECRET.secret_for(provider.registration))


def require_password(admin: User) -> None:
    """Nobody can lock themselves out."""
    if not admin.has_usable_password():
        raise InputError(
            gettext(
                "You have no password, so this would lock you out. "
                "First make yourself a password link, under People and courses."
            )
        )


@transaction.atomic
def save(wanted: IdentityProvider, secret: str, admin: User, own_session: str | None) -> None:
    """An empty secret leaves the stored one. Another issuer or client is off until it is switched on."""
    before = lock() or IdentityProvider()
    is_same_client = wanted.registration == before.registration
    if not is_same_client:
        switch_off(admin, own_session)
        text = f"Set single sign-on to the client {wanted.registration}."
        audit.record(Event.Kind.ROLE, admin, text)
    if wanted.allowed_domains != before.allowed_domains:
        domains = ", ".join(wanted.allowed_domains.split()) or "none"
        audit.record(Event.Kind.ROLE, admin, f"Set the allowed domains of single sign-on to {domains}.")
    wanted.pk = _ONLY_ROW
    wanted.is_on = before.is_on and is_same_client
    wanted.save()
    if secret:
        audit.record(Event.Kind.ROLE, admin, "Stored a new client secret for single sign-on.")
        SIGN_ON_SECRET.store(wanted.registration, secret)


@transaction.atomic
def switch_on(shown_registration: str, admin: User) -> None:
    provider = lock()
    if not provider or provider.registration != shown_registration:
        raise InputError(
            gettext("The settings have been changed since you opened this page. Check them first.")
        )
    if not provider.is_on:
        provider.is_on = True
        provider.save()
        audit.record(Event.Kind.ROLE, admin, f"Switched single sign-on on, at {provider}.")


@transaction.atomic
def switch_off(admin: User, own_session: str | None) -> None:
    """The ties stay, and work again once the same issuer is on."""
    if not IdentityProvider.objects.filter(is_on=True).update(is_on=False):
        return
    require_password(admin)
    people.end_logins_made_by(MADE_BY_PROVIDER, own_session)
    audit.record(Event.Kind.ROLE, admin, "Switched single sign-on off, and ended the logins made through it.")


def lacks_secret() -> bool:
    provider = IdentityProvider.objects.first()
    return provider is not None and not has_secret(provider)


def after_restore() -> None:
    """In another data folder, the button would lead nowhere."""
    if lacks_secret() and IdentityProvider.objects.filter(is_on=True).update(is_on=False):
        audit.record(Event.Kind.ROLE, None, "Switched single sign-on off, since its secret is not here.")
        message = gettext_noop(
            "Single sign-on is off, because no backup holds its client secret. "
            "Type it again under Admin, Single sign-on, and switch it on."
        )
        notices.tell(User.objects.filter(is_admin=True, is_active=True), message)
