"""Template filters, available on every page."""

from collections.abc import Iterable
from decimal import Decimal

from django import template

from grader.engine.fields import plain_number
from grader.engine.results import Label

register = template.Library()

COLOURS = 8  # As many as the stylesheet has.
LABEL_NAMES = {Label.EXPRESSED: "Expressed", Label.UNADDRESSED: "Missing", Label.CONTRADICTED: "Contradicted"}


@register.filter
def points(amount: Decimal | float | str | None) -> str:
    return "" if amount is None or amount == "" else plain_number(Decimal(str(amount)))


@register.filter
def percent(share: Decimal | float | None) -> str:
    return "" if share is None else f"{share:.0%}"


@register.filter
def lines(texts: Iterable[str]) -> str:
    return "\n".join(texts)


@register.filter
def label_name(label: str) -> str:
    return LABEL_NAMES[Label(label)]


@register.filter
def colour(idea_number: int) -> str:
    return f"idea-{(idea_number - 1) % COLOURS + 1}"
