"""Describing an LMS, as an admin would copy its details from its own pages."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from grader import addresses
from grader.models import Platform
from grader.models.lms import LONGEST_ADDRESS, LONGEST_ID
from grader.services.lms.registering import ToolAddresses
from grader.web.files import whole_address

_WIDE = {"class": "wide", "autocomplete": "off", "spellcheck": "false"}


def tool_addresses(request: HttpRequest) -> ToolAddresses:
    paths = [reverse("lti-login"), reverse("lti-launch"), reverse("lti-keys"), static("icon.svg")]
    return ToolAddresses(*(whole_address(request, path) for path in paths))


class ListField(forms.CharField):
    """Values with spaces, commas or line breaks between them."""

    widget = forms.Textarea({"rows": 2, "spellcheck": "false"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        values = re.split(r"[\s,;]+", super().clean(value))
        return list(dict.fromkeys(filter(None, values)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or []) != re.findall(r"[^\s,;]+", data or "")


class EndpointField(forms.CharField):
    widget = forms.TextInput(_WIDE)

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_ADDRESS, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not addresses.is_secure(value):
            raise forms.ValidationError(gettext("Give the whole address, which begins with https://"))


class InvitationForm(forms.ModelForm):
    origins = ListField(
        label=gettext_lazy("Where people open it"),
        max_length=LONGEST_ADDRESS,
        help_text=gettext_lazy(
            "Such as school.instructure.com. Only the addresses here may show Facet Grader in a frame."
        ),
    )

    class Meta:
        model = Platform
        fields = ["name", "origins", "newcomers"]
        labels = {
            "name": gettext_lazy("What your school calls the LMS"),
            "newcomers": gettext_lazy("Its teachers who are new here"),
        }

    def clean_origins(self) -> list[str]:
        origins = []
        for typed in self.cleaned_data["origins"]:
            origin = addresses.origin_of(typed if "://" in typed else f"https://{typed}")
            if not addresses.is_secure(origin):
                raise forms.ValidationError(gettext("Give the whole address, which begins with https://"))
            origins.append(origin)
        return list(dict.fromkeys(origins))


class PlatformForm(InvitationForm):
    auth_url = EndpointField(label=gettext_lazy("Authentication request URL"))
    token_url = EndpointField(label=gettext_lazy("Access token URL"))
    key_set_url = EndpointField(label=gettext_lazy("Public keyset URL"))
    deployments = ListField(
        label=gettext_lazy("Deployment IDs"),
        required=False,
        max_length=100 * LONGEST_ID,
        help_text=gettext_lazy(
            "Or leave it empty, open the tool once in the LMS, and allow its deployment here."
        ),
    )

    class Meta(InvitationForm.Meta):
        fields = [
            *InvitationForm.Meta.fields,
            *("issuer", "client_id", "deployments", "auth_url", "token_url", "key_set_url", "audience"),
        ]
        labels = InvitationForm.Meta.labels | {
            "issuer": gettext_lazy("Issuer (platform ID)"),
            "client_id": gettext_lazy("Client ID"),
            "audience": gettext_lazy("Token audience"),
        }
        help_texts = {"audience": gettext_lazy("Only for Brightspace.")}
        widgets = {name: forms.TextInput(_WIDE) for name in ("issuer", "client_id", "audience")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        platform = self.instance
        # Another LMS can give the same user ids to other people.
        if platform.pk and (platform.accounts.exists() or platform.lms_courses.exists()):
            self.fields["issuer"].disabled = True

    def clean(self) -> None:
        super().clean()
        same = {name: self.cleaned_data.get(name) for name in ("issuer", "client_id")}
        if all(same.values()) and Platform.objects.filter(**same).exclude(pk=self.instance.pk).exists():
            self.add_error(
                "client_id", gettext("An LMS with this issuer and client ID is registered already.")
            )
