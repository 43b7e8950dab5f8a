"""The way back in for an admin who has forgotten the password."""

from argparse import Namespace

from django.conf import settings
from django.urls import reverse

from grader.commands.startup import migrate, start_django
from grader.errors import InputError


def run(options: Namespace) -> None:
    start_django()
    migrate()
    from grader.models import User
    from grader.services import passwords

    active = User.objects.filter(is_active=True)
    user = active.filter(username__iexact=options.username).first()
    if not user:
        admins = ", ".join(admin.username for admin in active.filter(is_admin=True)) or "nobody yet"
        raise InputError(
            f"No active account has the username “{options.username}”. The admins are: {admins}."
        )
    link = passwords.PasswordLink(user)
    passwords.issue(link, actor=None)
    page = reverse("welcome", args=link.address_parts)
    print(f"{settings.PUBLIC_URL or settings.LOCAL_URL}{page}")
