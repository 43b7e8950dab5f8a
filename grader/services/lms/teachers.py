"""Which account an LMS's teacher has. An e-mail address never joins one, as users can often edit theirs."""

from django.db import transaction
from django.utils.translation import gettext

from grader.errors import InputError
from grader.models import Event, Platform, User
from grader.services import audit, people
from grader.services.lms.messages import Member


def account_of(platform: Platform, member: Member) -> User | None:
    """Raises where the account's access has ended."""
    user = User.objects.filter(lms_accounts__platform=platform, lms_accounts__subject=member.subject).first()
    if user and not (user.is_active and user.is_teacher):
        raise InputError(gettext("Your account here may not log in as a teacher. Ask an admin."))
    return user


def may_start_afresh(platform: Platform, member: Member) -> bool:
    """A second account would be a way round the first one's ended access."""
    if platform.newcomers == Platform.Newcomers.NOTHING or people.needs_first_admin():
        return False
    return not (member.email and people.holders_of(member.email).exists())


@transaction.atomic
def start_afresh(platform: Platform, member: Member) -> None:
    """The account has no password and no address, so the LMS is its only way in."""
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    if account_of(platform, member) or not may_start_afresh(platform, member):
        return
    may_author = platform.newcomers == Platform.Newcomers.AUTHOR
    user = User(
        username=people.free_username(member.username or member.email or member.name),
        name=member.name,
        may_author=may_author,
    )
    people.add_person(user, None)
    join(platform, member, user)


@transaction.atomic
def join(platform: Platform, member: Member, user: User) -> None:
    if not user.is_teacher:
        raise InputError(gettext("Your account here may not log in as a teacher. Ask an admin."))
    account, is_new = platform.accounts.get_or_create(
        subject=member.subject, defaults={"user": user, "name": member.name}
    )
    if account.user != user:
        raise InputError(gettext("This LMS account is joined to another account here. Ask an admin."))
    if is_new:
        people.remember_address(user, member.email)
        audit.record(Event.Kind.ROLE, user, f"Joined their account to one in “{platform}”.")
