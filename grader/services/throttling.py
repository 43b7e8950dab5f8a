"""Rate limits, counted in the database so that every web process sees the same count."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from grader.models import Throttle

WINDOW_MINUTES = 15


@dataclass(frozen=True)
class Limit:
    name: str
    most: int  # In one window.

    def allows(self, *who: str) -> bool:
        """Counts an attempt. Counting first means that a burst of attempts cannot slip past together."""
        digest = self._digest(who)
        now = timezone.now()
        Throttle.objects.filter(pk=digest, ends_at__lte=now).delete()
        fresh = Throttle(digest, ends_at=now + timedelta(minutes=WINDOW_MINUTES))
        Throttle.objects.bulk_create([fresh], ignore_conflicts=True)
        return bool(Throttle.objects.filter(pk=digest, count__lt=self.most).update(count=F("count") + 1))

    def forgive(self, *who: str) -> None:
        """Takes back the count of an attempt that turned out to be rightful."""
        Throttle.objects.filter(pk=self._digest(who), count__gt=0).update(count=F("count") - 1)

    def _digest(self, who: tuple[str, ...]) -> str:
        return hashlib.sha256(repr((self.name, who)).encode()).hexdigest()


LOGINS_BY_NAME_AND_ADDRESS = Limit("login", 10)
LOGINS_BY_NAME = Limit("login name", 50)
LOGINS_BY_ADDRESS = Limit("login address", 200)  # A whole school can share an address.
# Counted apart, so that a provider that is down locks nobody out of the password form.
SIGN_ONS_BY_ADDRESS = Limit("sign-on address", 200)
RESET_MAILS = Limit("reset", 5)
LINK_VIEWS = Limit("link view", 300)
LINK_POSTS = Limit("link post", 40)
WRONG_LINKS = Limit("wrong link", 100)
