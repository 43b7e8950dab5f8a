"""The choices for some of an answer's words, as pages show them and send them back."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict

from grader.engine import rubric as plain
from grader.formats.amounts import rounded
from grader.models import Response
from grader.services.amending import amendments, pending
from grader.services.amending.amendments import Action, Amendment
from grader.web.forms import PointsField


@dataclass(frozen=True)
class AmendmentChoices:
    response: Response
    question: plain.Question  # Out of the points that its scheme is written for.

    @cached_property
    def reference(self) -> plain.Reference:
        return pending.reference_of(self.response, self.question)

    @property
    def points(self) -> tuple[plain.Point, ...]:
        return self.reference.facets

    @property
    def can_accept_as_whole(self) -> bool:
        """A model answer's key ideas are parts of one thought, which other words may give at a stroke."""
        return len(self.reference.main_points) > 1 and self.reference.is_model_answer(self.question)

    @property
    def worths(self) -> list[tuple[Decimal, Decimal]]:
        """Each in the scheme's marks, and in those that the assignment scales them to."""
        scale = self.response.item.rubric.points / self.question.points
        return [(worth, rounded(worth * scale)) for worth in amendments.worths(self.question)]


def choice_of(amendment: Amendment) -> str:
    return f"{amendment.action} {amendment.point_id}".strip()


def read(form: QueryDict, question: plain.Question) -> Amendment:
    """`choice` is an action, and then the id of any key idea that it is for."""
    action, _, point_id = form.get("choice", "").partition(" ")
    words = amendments.tidy_words(form.get("words", ""))
    try:
        if Action(action) is not Action.ADD:
            return Amendment(words, Action(action), point_id)
        worth = PointsField(required=False).clean(form.get("worth", ""))
    except (ValueError, ValidationError) as error:
        raise BadRequest("This is not the form that changes a scheme.") from error
    return Amendment(words, Action.ADD, worth=worth or amendments.worths(question)[0])
