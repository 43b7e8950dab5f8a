"""The review card: what it shows of an answer besides its explanation, and the mark that it sends back."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import QueryDict

from grader.engine.decide import DEFAULT_MECHANISM
from grader.engine.results import Label
from grader.engine.rubric import Point
from grader.errors import InputError
from grader.models import Decision, Reference, Response
from grader.services.review import deciding, groups, outdated
from grader.services.review.deciding import Mark
from grader.text import storable
from grader.web.explanation import Explanation, Idea
from grader.web.forms import PointsField
from grader.web.reading import Reading


@dataclass(frozen=True)
class Card(Explanation):
    @cached_property
    def reading(self) -> Reading | None:
        return Reading(self.mark.reference.as_plain(), self.points) if self.mark.reference else None

    @property
    def ideas_with_notes(self) -> list[tuple[Idea, str]]:
        return [(idea, self.reading.notes_on(idea.point)) for idea in self.ideas] if self.reading else []

    @cached_property
    def fellows(self) -> list[dict[str, Any]]:
        alike = groups.fellows(self.response).order_by("text", "pk")
        return list(map(dict, alike.values("pk", "decision", "text", "student__name", "student__key")))

    @cached_property
    def history(self) -> list[Decision]:
        """With the student's earlier answers to the question, latest first."""
        own = Q(response__item=self.response.item_id, response__student=self.response.student_id)
        return list(
            Decision.objects.filter(own).select_related("teacher", "rubric", "reference").order_by("-pk")
        )

    @cached_property
    def comments(self) -> list[str]:
        return deciding.usual_comments(self.response.item)

    @cached_property
    def gone(self) -> list[Point]:
        reference = self.mark.reference if self.response.decision else None
        return outdated.gone_points(reference, self.response.item.rubric) if reference else []

    @property
    def can_start_afresh(self) -> bool:
        """Her mark is by an older version, and the grader has since judged the answer by this one."""
        suggestion, reference = self.response.suggestion, self.mark.reference
        is_current = suggestion and suggestion.reference.rubric_id == self.response.item.rubric_id
        return bool(is_current and (not reference or reference.rubric_id != self.response.item.rubric_id))

    @property
    def score_afresh(self) -> Decimal:
        return self.mark.afresh(self.response).reckon(self.response.item.rubric.points).score

    @property
    def points_changed(self) -> bool:
        return bool(self.response.decision) and self.points != self.response.item.rubric.points

    @property
    def lacks_model(self) -> bool:
        suggestion = self.response.suggestion
        return bool(
            suggestion
            and suggestion.mechanism != (suggestion.reference.rubric.rules().mechanism or DEFAULT_MECHANISM)
        )


@dataclass(frozen=True)
class Posted:
    mark: Mark
    decision: int | None  # The one that the card showed.
    fellows: dict[int, int | None]


def read_card(form: QueryDict, response: Response) -> Posted:
    references = Reference.objects.filter(rubric__question=response.item.question_id)
    try:
        reference = references.get(pk=int(form.get("reference", ""))) if form.get("reference") else None
        labels, held = tuple(map(Label, form.getlist("label"))), tuple(sorted(map(int, form.getlist("held"))))
        pairs = (fellow.split(":") for fellow in form.get("fellows", "").split())
        fellows = {int(pk): int(decision or 0) or None for pk, decision in pairs}
        decision = int(form.get("decision") or 0) or None
    except (ValueError, Reference.DoesNotExist) as error:
        raise BadRequest("This is not the review form.") from error
    try:
        score = PointsField(required=False).clean(form.get("score", "").strip())
    except ValidationError as error:
        raise InputError("The score must be a number, with at most two decimals.") from error
    reason, comment = (storable(form.get(name, "")).strip() for name in ("reason", "comment"))
    mark = Mark(reference, {}, held, score, reason, comment, "excused" in form)
    return Posted(mark.with_labels_in_order(labels), decision, fellows)
