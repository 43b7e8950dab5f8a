"""The school's OpenID Connect provider, and who is who there. See `services.single_sign_on`."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from grader.models.people import User


class IdentityProvider(models.Model):
    """There is one row, or none. The client secret is not here, so that no backup holds it."""

    issuer = models.CharField(max_length=255)
    client_id = models.CharField(max_length=255)
    label = models.CharField(max_length=60, blank=True)
    allowed_domains = models.TextField(blank=True)  # In lower case, with spaces between them.
    is_on = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.issuer

    @property
    def registration(self) -> str:
        """What a secret, or a sign-in that is under way, belongs to."""
        return f"{self.client_id} at {self.issuer}"

    @property
    def button_text(self) -> str:
        return self.label or gettext("Log in with your school account")


class ProviderTie(models.Model):
    """Who a person is at a provider. A removed tie is kept, so that its subject gets no new account."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="ties")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    shown_as = models.CharField(max_length=255)  # For people to read. It may be an unverified address.
    created_at = models.DateTimeField(default=timezone.now)
    is_removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_for_a_subject"),
            models.UniqueConstraint(
                fields=["user", "issuer"], condition=Q(is_removed=False), name="one_tie_to_an_issuer"
            ),
        ]

    def __str__(self) -> str:
        return self.shown_as


class KnownAddress(models.Model):
    """One that an account used to have, or that a provider verified for it. It gets no new account."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="known_addresses")
    address = models.TextField()  # In lower case.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["address", "user"], name="address_known_once")]

    def __str__(self) -> str:
        return self.address
