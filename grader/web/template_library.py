"""Template filters and tags, available on every page."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from grader.engine.fields import plain_number
from grader.engine.languages import language_name
from grader.engine.results import Label
from grader.models import Decision
from grader.services.importing import summaries
from grader.services.reports.scheme_requirements import needs
from grader.translation import with_local_decimal_mark
from grader.web import page_wording, writing_systems
from grader.web.clickable_words import ClickableWord
from grader.web.feedback_wording import in_points, point_name

register = template.Library()

COLOURS = 8  # As many as the stylesheet has.
HTMX_CONFIG = {
    "allowEval": False,
    "allowScriptTags": False,
    "historyCacheSize": 0,
    "refreshOnHistoryMiss": True,
    "includeIndicatorStyles": False,
    "defaultSettleDelay": 0,
    "timeout": 90_000,
}

register.filter(in_points)
register.filter(language_name)
register.filter("upload_name", summaries.translated_name)
register.filter("upload_summary", summaries.translated)
register.filter(writing_systems.quoting)
register.filter(writing_systems.written_in)
register.filter(page_wording.archive_question)
register.filter(page_wording.assurance)
register.filter(page_wording.column_summary)
register.filter(page_wording.decision_summary)
register.filter(page_wording.erase_question)
register.filter(page_wording.joined_by_and)
register.filter(page_wording.name_and_key)
register.filter(page_wording.new_links_question)
register.filter(page_wording.numbers)
register.filter(page_wording.scoring_summary)
register.filter(page_wording.teachers)
register.filter(page_wording.total_note)
register.filter(page_wording.undo_question)
register.filter(page_wording.whose)
register.simple_tag(page_wording.file_summary)
register.simple_tag(page_wording.points_summary)


@register.filter
def points(amount: Decimal | float | str | None) -> str:
    return with_local_decimal_mark(plain_points(amount))


@register.filter
def plain_points(amount: Decimal | float | str | None) -> str:
    """For the value of a number input, or anything else that a program reads."""
    return "" if amount is None or amount == "" else plain_number(Decimal(str(amount)))


@register.filter
def percent(share: Decimal | float | None) -> str:
    return "" if share is None else f"{share:.0%}"


@register.filter
def lines(texts: Iterable[str]) -> str:
    return "\n".join(texts)


@register.filter
def label_name(label: str) -> str:
    return point_name(Label(label), None)


@register.filter
def point_names(decision: Decision) -> list[str]:
    """What the decision says of each of its key ideas."""
    if not decision.reference:
        return []
    reference = decision.reference.to_engine()
    ids = [point.id for point in reference.facets]
    labels = dict(zip(ids, map(Label, decision.labels_in_order), strict=True))
    rules = decision.reference.rubric.rules(decision.rubric.points)
    by_point = needs(rules, reference, labels).by_point
    return [point_name(label, by_point.get(point_id)) for point_id, label in labels.items()]


@register.filter
def colour(idea_number: int) -> str:
    return f"idea-{(idea_number - 1) % COLOURS + 1}"


@register.filter
def numbered(prefix: str, position: int) -> str:
    """The editor names the fields of its first reference r0, and those of that one's second facet r0f1."""
    return f"{prefix}{position}"


@register.simple_tag
def option(value: object, label: object, chosen: object) -> SafeString:
    selected = " selected" if value == chosen else ""
    return format_html('<option value="{}"{}>{}</option>', value, selected, label)


@register.simple_tag
def clickable_words(words: Iterable[ClickableWord], facet_name: str) -> SafeString:
    """A tag, since a line break in a template would put a space inside the reference's text."""
    labels = []
    for word in words:
        checkbox = {"name": f"{facet_name}-word", "value": word.start, "checked": word.chosen}
        labels.append((flatatt(checkbox), word.text, word.after))
    return format_html_join("", '<label><input type="checkbox" class="unseen"{}>{}</label>{}', labels)


@register.simple_tag
def card_links(cards: Iterable[Any], hides_names: bool) -> SafeString:
    """To each answer's card, by its student's name."""
    links = []
    for card in cards:
        response = card.response
        name = gettext("Answer {number}").format(number=response.pk) if hides_names else response.student
        links.append((reverse("response", args=[response.pk]), name))
    return format_html_join(" ", '<a href="{}">{}</a>', links)


@register.simple_tag
def poll(address: str, every: int = 1, swap: str = "outerHTML", **options: str) -> SafeString:
    """The attributes that make htmx fetch `address` again `every` so many seconds."""
    attributes = {"hx-get": address, "hx-trigger": f"every {every}s", "hx-swap": swap}
    for name, value in options.items():
        attributes[f"hx-{name}"] = value
    return flatatt(attributes)


@register.simple_tag
def htmx_config() -> str:
    return json.dumps(HTMX_CONFIG)


@register.simple_block_tag(takes_context=True)
def names(
    context: template.Context, content: SafeString, students: Sequence[object], links: bool = False
) -> str:
    """Lists some students, if there are any, under the sentence that the tag encloses."""
    listing = {"assignment": context["assignment"], "students": students, "summary": content, "links": links}
    return render_to_string("parts/names.html", listing)
