"""Template tags for the second reader. While it is off, each gives nothing."""

from dataclasses import dataclass, field
from typing import Any

from django import template

from grader.engine.results import Label
from grader.models import Assignment, SecondReader, SecondReading
from grader.services.second_reader import agreement, backlog, client, flags, setup
from grader.web.card import Card
from grader.web.explanation import Idea
from grader.web.feedback_wording import point_name

register = template.Library()
register.filter(client.translated_problem)


@dataclass(frozen=True)
class OnCard:
    reader: SecondReader
    answer: str
    reasons: list[str] = field(default_factory=list)
    reading: SecondReading | None = None  # A finished one, by the reference that the card shows.


@register.simple_tag
def second_reading(card: Card) -> OnCard | None:
    reader = setup.active()
    if not reader:
        return None
    readings = SecondReading.objects.filter(response=card.response, outcome=SecondReading.Outcome.READ)
    reading = readings.filter(reference=card.mark.reference).first()
    return OnCard(reader, card.response.text, flags.reasons(card.response), reading)


@register.inclusion_tag("second_reader/opinion.html")
def second_opinion(on_card: OnCard | None, idea: Idea) -> dict[str, Any]:
    if not on_card or not on_card.reading:
        return {}
    point = on_card.reading.points.get(idea.point.id)
    if not point:
        return {"is_discarded": True}
    quotation = ""
    if point["quotation"]:
        start, end = point["quotation"]
        quotation = on_card.answer[start:end]
    name = point_name(Label(point["label"]), idea.need)
    return {"name": name, "differs": point["label"] != idea.label, "quotation": quotation}


@register.inclusion_tag("second_reader/destination.html")
def second_reader_destination(for_students: bool = False) -> dict[str, Any]:
    return {"reader": setup.active(), "for_students": for_students}


@register.inclusion_tag("second_reader/unread.html")
def second_reader_unread(assignment: Assignment) -> dict[str, Any]:
    reader = setup.active()
    if not reader:
        return {}
    return {"reader": reader, "unread": backlog.unread(reader).filter(item__assignment=assignment).count()}


@register.inclusion_tag("second_reader/overview.html")
def second_reader_overview(assignment: Assignment) -> dict[str, Any]:
    context = second_reader_unread(assignment)
    if not context:
        return {}
    readings = SecondReading.objects.filter(
        response__item__assignment=assignment,
        response__item__is_dropped=False,
        response__is_current=True,
        model=context["reader"].model,
    )
    return context | {
        "assignment": assignment,
        "read": readings.filter(outcome=SecondReading.Outcome.READ).count(),
        "unusable": readings.filter(outcome=SecondReading.Outcome.UNUSABLE).count(),
        "agreement": agreement.with_teachers(readings),
    }
