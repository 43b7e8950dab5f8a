"""The keys that sign our requests. An LMS keeps a copy of the list, so each is published before it signs."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from grader.models import Event, ToolKey, User
from grader.services import audit

RETIRED_KEYS_STAY = timedelta(minutes=10)  # As long as anything that one has signed is valid.
_BITS = 2048


def make_missing() -> None:
    """One to sign with, and its successor."""
    while ToolKey.objects.filter(retired_at=None).count() < 2:
        private_pem, public_pem = generate_key_pair(_BITS)
        ToolKey.objects.create(private_pem=private_pem, public_pem=public_pem)


def signing_key() -> ToolKey:
    return ToolKey.objects.filter(retired_at=None).earliest("pk")


def published() -> list[Mapping[str, object]]:
    valid = Q(retired_at=None) | Q(retired_at__gt=timezone.now() - RETIRED_KEYS_STAY)
    return [Registration.get_jwk(key.public_pem) for key in ToolKey.objects.filter(valid)]


@transaction.atomic
def rotate(admin: User) -> None:
    make_missing()
    ToolKey.objects.filter(retired_at__lt=timezone.now() - RETIRED_KEYS_STAY).delete()
    ToolKey.objects.filter(pk=signing_key().pk).update(retired_at=timezone.now(), private_pem="")
    make_missing()
    audit.record(Event.Kind.ROLE, admin, "Rotated the LTI key.")
