"""Where the editor leads: back to the page that it was opened from, or on to the next question."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from grader.models import Item, Question


@dataclass(frozen=True)
class Trail:
    question: Question
    item: Item | None
    is_from_marking: bool

    @classmethod
    def of(cls, request: HttpRequest, question: Question, item: Item | None) -> "Trail":
        return cls(question, item, request.GET.get("from") == "marking")

    @cached_property
    def next_item(self) -> Item | None:
        if not self.item:
            return None
        return self.item.assignment.items.filter(is_dropped=False, position__gt=self.item.position).first()

    @property
    def editor(self) -> str:
        if self.item:
            return reverse("edit-item", args=[self.item.pk], query=self._query)
        return reverse("edit-question", args=[self.question.pk])

    @property
    def back(self) -> str:
        if not self.item:
            return reverse("question", args=[self.question.pk])
        if self.is_from_marking:
            return reverse("marking", args=[self.item.pk])
        return reverse("scheme", args=[self.item.assignment_id])

    @property
    def onward(self) -> str:
        """After the last question comes the assignment."""
        if self.next_item:
            return reverse("edit-item", args=[self.next_item.pk], query=self._query)
        return reverse("assignment", args=[self.item.assignment_id]) if self.item else self.back

    @property
    def save_onward_label(self) -> str:
        if self.next_item:
            return gettext("Save and go to the next question")
        return gettext("Save and go back to the assignment")

    @property
    def apply_onward_label(self) -> str:
        if self.next_item:
            return gettext("Apply and go to the next question")
        return gettext("Apply and go back to the assignment")

    def preview(self, goes_on: bool) -> str:
        """The page that shows whose scores would move."""
        query = self._query | ({"then": "next"} if goes_on else {})
        return reverse("question-change", args=[self.question.pk], query=query)

    @property
    def _query(self) -> dict[str, str]:
        return {"from": "marking"} if self.is_from_marking else {}
