"""The review card: what it shows of an answer besides its explanation."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.template.defaultfilters import truncatechars
from django.utils.translation import gettext

from grader.engine.aggregate.mechanisms import DEFAULT_MECHANISM
from grader.engine.rubric import Point
from grader.formats.stored_reasons import in_readers_language
from grader.models import Decision, Reference, Response
from grader.services.review import groups, notes, outdated
from grader.services.review.marks import Mark
from grader.web.explanation import Explanation, Idea
from grader.web.scheme_summary import SchemeSummary
from grader.web.template_library import points


@dataclass(frozen=True)
class Card(Explanation):
    """It shows a mark as accepting would store it: out of what the question is worth now."""

    draft: Mark | None = None  # Shown in place of the answer's own mark, and not stored.
    remarks: tuple[str, ...] = ()  # For the question's screen. See `marking.remarks`.

    @cached_property
    def mark(self) -> Mark:
        return self.draft or Mark.on(self.response, self.max_score)

    @property
    def max_score(self) -> Decimal:
        return self.response.item.rubric.points

    @cached_property
    def score(self) -> Decimal | None:
        if self.is_settled:
            return self.response.score
        if not self.response.grade and not self.draft:
            return None
        suggestion = None if self.draft or self.response.decision else self.response.suggestion
        if suggestion and suggestion.reference.rubric_id == self.response.item.rubric_id:
            return suggestion.score  # Working it out again for a whole class takes time.
        return self.mark.score_breakdown(self.max_score).score

    @property
    def own_score(self) -> str:
        return points(self.mark.score)

    @cached_property
    def is_settled(self) -> bool:
        """Whether it shows a teacher's mark with nothing left to confirm."""
        if self.draft or not self.response.decision or self.response.awaits_second_look:
            return False
        return self.mark.is_excused or not self.points_changed

    @cached_property
    def summary(self) -> SchemeSummary | None:
        return SchemeSummary(self.mark.reference.to_engine(), self.max_score) if self.mark.reference else None

    @property
    def ideas_with_notes(self) -> list[tuple[Idea, str]]:
        if not self.summary:
            return []
        return [(idea, self.summary.notes_on(idea.point)) for idea in self.ideas]

    @cached_property
    def other_references(self) -> list[Reference]:
        """The question's other right answers."""
        references = list(self.response.item.rubric.references.filter(is_read=True))
        if len(references) < 2 or not self.mark.reference:
            return []
        return [reference for reference in references if reference.text != self.mark.reference.text]

    @cached_property
    def duplicates(self) -> list[dict[str, Any]]:
        duplicates = groups.duplicates(self.response).order_by("text", "pk")
        rows = duplicates.values("pk", "decision", "text", "box", "student__name", "student__key")
        return [dict(row) for row in rows]

    @property
    def has_pictured_duplicates(self) -> bool:
        return any(row["box"] for row in self.duplicates)

    @property
    def shown_duplicates(self) -> str:
        """Each duplicate with its present decision, for the form to send back."""
        return " ".join(f"{row['pk']}:{row['decision'] or ''}" for row in self.duplicates)

    @property
    def announcement(self) -> str:
        """What a screen reader says when the card appears."""
        answer = truncatechars(self.response.text, 300) or gettext("Left blank")
        if self.response.is_handwritten and not self.response.text:
            answer = gettext("Handwritten answer")
        if self.score is None:
            return gettext("{answer}. Score none.").format(answer=answer)
        return gettext("{answer}. Score {score}.").format(answer=answer, score=points(self.score))

    @property
    def reasons(self) -> list[str]:
        """Why the grader sends it to review."""
        suggestion = self.response.suggestion
        return [in_readers_language(reason) for reason in suggestion.reasons] if suggestion else []

    @cached_property
    def history(self) -> list[Decision]:
        """With the student's earlier answers to the question, latest first."""
        own = Q(response__item=self.response.item_id, response__student=self.response.student_id)
        return list(
            Decision.objects.filter(own).select_related("teacher", "rubric", "reference").order_by("-pk")
        )

    @cached_property
    def earlier_answers(self) -> list[Response]:
        """The student's replaced answers that have a note and no mark, so the history lacks them."""
        own = Response.objects.filter(item=self.response.item_id, student=self.response.student_id)
        replaced = own.filter(is_current=False, decision=None).order_by("-pk")
        return [response for response in replaced if response.has_teachers_work]

    @cached_property
    def comments(self) -> list[str]:
        return notes.usual_comments(self.response.item)

    @cached_property
    def gone(self) -> list[Point]:
        """The key ideas of the teacher's mark that the question no longer has."""
        if not self.response.decision or not self.mark.reference:
            return []
        return outdated.gone_points(self.mark.reference, self.response.item.rubric)

    @property
    def can_start_afresh(self) -> bool:
        """The mark is by an older version, and the grader has since judged the answer by this one."""
        suggestion = self.response.suggestion
        current_version = self.response.item.rubric_id
        if not suggestion or suggestion.reference.rubric_id != current_version:
            return False
        return not self.mark.reference or self.mark.reference.rubric_id != current_version

    @property
    def score_afresh(self) -> Decimal:
        return self.mark.afresh(self.response).score_breakdown(self.max_score).score

    @property
    def points_changed(self) -> bool:
        decision = self.response.decision
        return decision is not None and decision.rubric.points != self.max_score

    @property
    def lacks_model(self) -> bool:
        suggestion = self.response.suggestion
        if not suggestion or suggestion.is_remembered:
            return False
        wanted = suggestion.reference.rubric.rules().mechanism or DEFAULT_MECHANISM
        return suggestion.mechanism != wanted
