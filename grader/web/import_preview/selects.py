"""A select on a check page. Its field is named by its row's key, so a choice cannot slip to another row."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from grader.text import fingerprint

MOST_OFFERED = 300  # A longer list would be of no use.

Option = tuple[str, str]  # Its value and its label.


@dataclass(frozen=True)
class Select:
    field: str
    chosen: str
    likely: Sequence[Option]
    others: Sequence[Option] = ()


def field_for(kind: str, key: str) -> str:
    return f"{kind}-{fingerprint(key)}"


def posted(form: QueryDict, kind: str, keys: Sequence[str]) -> dict[str, str]:
    choices = {}
    for key in keys:
        choice = form.get(field_for(kind, key))
        if choice:
            choices[key] = choice
    return choices
