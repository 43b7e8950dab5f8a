"""Naming the provider, as an admin would copy it from the provider's own pages."""

import re
from typing import Any

from authlib.common.security import is_secure_transport
from django import forms
from django.core.validators import DomainNameValidator
from django.utils.translation import gettext, gettext_lazy

from grader import addresses
from grader.errors import SetupError
from grader.models import IdentityProvider
from grader.services.single_sign_on import identities, setup
from grader.text import excerpt

_PASTED = {"class": "wide", "autocomplete": "off", "spellcheck": "false"}
_PLAIN_CHARACTERS = re.compile("[!-~]*")


class ProviderForm(forms.Form):
    issuer = forms.CharField(
        label=gettext_lazy("Issuer"),
        max_length=240,
        help_text=gettext_lazy(
            "Google's is https://accounts.google.com, Entra's is "
            "https://login.microsoftonline.com/TENANT-ID/v2.0, and Keycloak's is https://HOST/realms/REALM"
        ),
        widget=forms.TextInput(attrs=_PASTED),
    )
    client_id = forms.CharField(
        label=gettext_lazy("Client ID"), max_length=255, widget=forms.TextInput(attrs=_PASTED)
    )
    secret = forms.CharField(
        label=gettext_lazy("Client secret"),
        required=False,
        max_length=2000,
        # "new-password" keeps a browser from filling in the admin's own.
        widget=forms.PasswordInput(attrs={"class": "wide", "autocomplete": "new-password"}),
    )
    label = forms.CharField(
        label=gettext_lazy("Words on the button (optional)"),
        required=False,
        max_length=60,
        widget=forms.TextInput(
            attrs={"class": "wide", "placeholder": gettext_lazy("Log in with your school account")}
        ),
    )
    allowed_domains = forms.CharField(
        label=gettext_lazy("Allowed domains (optional)"),
        required=False,
        max_length=2000,
        help_text=gettext_lazy(
            "Anyone with a verified address at one of these gets a teacher's account, so name none that "
            "students have. With none, only people whom you add get in."
        ),
        widget=forms.TextInput(attrs=_PASTED),
    )

    def __init__(self, data: Any, stored: IdentityProvider) -> None:
        initial = {
            name: getattr(stored, name) for name in ("issuer", "client_id", "label", "allowed_domains")
        }
        super().__init__(data, initial=initial)
        if setup.has_secret(stored):
            self.fields["secret"].help_text = gettext("A secret is saved. Leave this empty to keep it.")

    def clean_issuer(self) -> str:
        typed: str = self.cleaned_data["issuer"].removesuffix("/.well-known/openid-configuration")
        not_an_issuer = gettext("Type an address such as https://accounts.google.com")
        if re.search(r"[@?#\\]", typed) or not _PLAIN_CHARACTERS.fullmatch(typed):
            raise forms.ValidationError(not_an_issuer)
        try:
            parts = addresses.split(typed if "://" in typed else f"https://{typed}", not_an_issuer)
        except SetupError:
            raise forms.ValidationError(not_an_issuer) from None
        issuer = f"{parts.scheme}://{parts.netloc.lower()}{parts.path}"
        if not is_secure_transport(issuer):
            raise forms.ValidationError(gettext("The issuer must start with https://"))
        if identities.is_shared_entra_tenant(issuer):
            raise forms.ValidationError(
                gettext(
                    "This issuer stands for Microsoft accounts anywhere. Put your school's Directory "
                    "(tenant) ID in it: https://login.microsoftonline.com/TENANT-ID/v2.0"
                )
            )
        return issuer

    def clean_client_id(self) -> str:
        return self._pasted("client_id")

    def clean_secret(self) -> str:
        return self._pasted("secret")

    def clean_allowed_domains(self) -> str:
        domains = []
        for typed in re.findall(r"[^\s,;]+", self.cleaned_data["allowed_domains"]):
            domain = typed.removeprefix("@")
            try:
                DomainNameValidator(accept_idna=False)(domain)
            except forms.ValidationError:
                refusal = gettext("{text} is not a domain such as school.example. Name each one in full.")
                raise forms.ValidationError(refusal.format(text=excerpt(typed))) from None
            domains.append(domain.lower())
        return " ".join(sorted(set(domains)))

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["secret"] and not setup.has_secret(self.provider):
            self.add_error("secret", gettext("Type the secret for this issuer and client ID."))

    @property
    def provider(self) -> IdentityProvider:
        """As typed, and not yet stored."""
        values = {name: value for name, value in self.cleaned_data.items() if name != "secret"}
        return IdentityProvider(**values)

    def _pasted(self, field: str) -> str:
        value: str = self.cleaned_data[field]
        if not _PLAIN_CHARACTERS.fullmatch(value):
            raise forms.ValidationError(gettext("This has no spaces or accented letters. Paste it again."))
        return value
