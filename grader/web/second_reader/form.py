"""Naming the server, as an admin would copy it from Ollama's or llama.cpp's own messages."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from grader import addresses
from grader.errors import SetupError
from grader.services.second_reader import setup


class ServerForm(forms.Form):
    address = forms.CharField(
        label=gettext_lazy("The server's address"),
        max_length=250,
        help_text=gettext_lazy(
            "On the computer that runs Facet Grader, Ollama is at http://localhost:11434 and "
            "llama.cpp at http://localhost:8080"
        ),
        widget=forms.TextInput(attrs={"class": "wide", "autocomplete": "off", "spellcheck": "false"}),
    )
    model = forms.CharField(
        label=gettext_lazy("Model"),
        required=False,
        max_length=300,
        help_text=gettext_lazy("Leave it empty to see which models the server has."),
        widget=forms.TextInput(attrs={"class": "wide", "autocomplete": "off", "list": "models"}),
    )
    key = forms.CharField(
        label=gettext_lazy("API key"),
        required=False,
        max_length=2000,
        help_text=gettext_lazy("Only if the server asks for one."),
        # "new-password" keeps a browser from filling in the admin's own.
        widget=forms.PasswordInput(attrs={"class": "wide", "autocomplete": "new-password"}),
    )
    forgets_key = forms.BooleanField(label=gettext_lazy("Remove the saved key"), required=False)

    def __init__(self, *args: Any, has_key: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_key:
            self.fields["key"].help_text = gettext(
                "A key is saved for this address. Leave this empty to keep it."
            )
        else:
            del self.fields["forgets_key"]

    def clean_address(self) -> str:
        typed = self.cleaned_data["address"]
        not_an_address = gettext("Type an address such as http://localhost:11434")
        if re.search("[@?#]", typed):
            self.data = {"model": self.data.get("model")}  # So that the page does not show a secret.
            raise forms.ValidationError(gettext("Give the address alone. A key goes in the box below."))
        try:
            parts = addresses.split(typed if "://" in typed else f"http://{typed}", not_an_address)
        except SetupError:
            raise forms.ValidationError(not_an_address) from None
        if parts.scheme not in ("http", "https") or re.search(r"[\s\\]", typed):
            raise forms.ValidationError(not_an_address)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return f"{parts.scheme}://{parts.netloc.lower()}{path}"

    def clean_model(self) -> str:
        model: str = self.cleaned_data["model"]
        if setup.is_run_by_ollama_cloud(model):
            raise forms.ValidationError(
                gettext(
                    "Ollama would pass the answers on to its cloud for this model. Choose one that runs here."
                )
            )
        return model

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if not re.fullmatch("[!-~]*", key):
            raise forms.ValidationError(gettext("A key has no spaces or accented letters. Paste it again."))
        return key

    @property
    def new_key(self) -> str | None:
        """None keeps the saved key, and an empty string removes it."""
        if self.cleaned_data["key"] or self.cleaned_data.get("forgets_key"):
            return str(self.cleaned_data["key"])
        return None
