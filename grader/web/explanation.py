"""Why an answer has the score that it has. Review cards, feedback sheets and the API all show this."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import F, Prefetch, QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy

from grader.engine.results import Label
from grader.engine.rubric import MARKED_BY_HAND, Misconception, Point, Question, Reference
from grader.engine.text.spans import Span
from grader.formats.reason_values import CHECK_NAMES
from grader.formats.reason_wording import translated_sentence
from grader.formats.stored_reasons import in_readers_language
from grader.models import Response, Suggestion
from grader.models.json_types import StoredFinding
from grader.services import scheme_scaling
from grader.services.reports.next_mark import next_level, next_mark
from grader.services.reports.scheme_requirements import Need, needs
from grader.services.review.marks import Mark
from grader.web import feedback_wording
from grader.web.highlighting import highlight

_BY_THE_MARKED_REFERENCE = "suggestions_by_the_marked_reference"
_VOTE_NAMES = {
    Label.EXPRESSED: pgettext_lazy("outcome of a check", "found"),
    Label.UNADDRESSED: pgettext_lazy("outcome of a check", "not found"),
    Label.CONTRADICTED: pgettext_lazy("outcome of a check", "contradicted"),
    None: pgettext_lazy("outcome of a check", "failed to run"),
}


@dataclass(frozen=True)
class Idea:
    number: int
    point: Point
    label: Label
    finding: StoredFinding  # Empty unless the grader judged this point.
    nearest: list[Span]  # Where the grader looked, even if it found nothing there.
    explanation: "Explanation" = field(repr=False, compare=False)

    @cached_property
    def need(self) -> Need:
        """What it means, or would mean, that the answer does not express it."""
        without_it = {**self.explanation.mark.labels, self.point.id: Label.UNADDRESSED}
        return needs(*self.explanation.scheme, without_it).by_point[self.point.id]

    @property
    def choice_note(self) -> str:
        """On the first point that is left of a choice, how many of them the answer needs."""
        rules, reference = self.explanation.scheme
        for choice in needs(rules, reference, self.explanation.mark.labels).choices:
            if choice.options[0] == self.point.id:
                return feedback_wording.choice_note(choice, reference)
        return ""

    @property
    def name(self) -> str:
        return feedback_wording.point_name(self.label, self.need)

    @property
    def name_if_unaddressed(self) -> str:
        return feedback_wording.point_name(Label.UNADDRESSED, self.need)

    @property
    def falls_short(self) -> bool:
        """Whether the answer goes against it, or could earn more with it."""
        if self.label is Label.UNADDRESSED:
            return self.need in (Need.MISSING, Need.OPTION)
        return self.label is Label.CONTRADICTED

    @property
    def statement(self) -> str:
        return self.point.statement or self.finding.get("statement") or str(self.point)

    @property
    def flipped_label(self) -> Label:
        """The label that the idea's number key gives it."""
        return Label.UNADDRESSED if self.label is Label.EXPRESSED else Label.EXPRESSED

    @property
    def first_label(self) -> str:
        """The grader's own, where a teacher's decisions have led to another."""
        graders_label = self.finding.get("label", self.label)
        return "" if graders_label == self.label else str(graders_label)

    @property
    def first_name(self) -> str:
        return feedback_wording.point_name(Label(self.first_label), self.need)

    @property
    def reason(self) -> str:
        """Why a rule gave it this label, unless a teacher has given it another."""
        if self.first_label:
            return ""
        if self.finding.get("reason"):
            return in_readers_language(self.finding["reason"])
        if self._no_check_found_it:
            return gettext("Not said outright. It counts, since the answer as a whole comes close enough.")
        return ""

    @property
    def _no_check_found_it(self) -> bool:
        labels = [vote["label"] for vote in self.finding.get("votes", [])]
        return self.label is Label.EXPRESSED and bool(labels) and Label.EXPRESSED not in labels

    @property
    def votes(self) -> list[dict[str, Any]]:
        """The checks, unless none of them bears the label out."""
        if self._no_check_found_it:
            return []
        votes = []
        for vote in self.finding.get("votes", []):
            votes.append(
                {
                    "check": gettext(CHECK_NAMES[vote["module"]]),
                    "label": vote["label"],
                    "outcome": _VOTE_NAMES[vote["label"]],
                    "explanation": [in_readers_language(reason) for reason in vote["explanation"]],
                }
            )
        return votes

    @property
    def evidence(self) -> list[Span]:
        if self.label is Label.UNADDRESSED or not self.finding:
            return []
        sources: list[list[Span]] = [self.finding["evidence"], self.nearest]
        sources += [vote["evidence"] for vote in self.finding["votes"]]
        for spans in sources:
            if spans:
                return spans
        return []


@dataclass(frozen=True)
class Mistake:
    position: int
    misconception: Misconception
    is_shown: bool
    quote: str


@dataclass(frozen=True)
class Explanation:
    response: Response

    @cached_property
    def mark(self) -> Mark:
        """Its reference may belong to an older version of the question."""
        return Mark.on(self.response)

    @property
    def max_score(self) -> Decimal:
        if self.response.decision:
            return self.response.decision.rubric.points
        if self.mark.reference:
            return self.mark.reference.rubric.points
        return self.response.item.rubric.points

    @cached_property
    def ideas(self) -> list[Idea]:
        if not self.mark.reference:
            return []
        findings = self._findings
        ideas = []
        for position, point in enumerate(self.mark.marking_points):
            finding = findings.facets[position] if findings else {}
            nearest = findings.chances["spans"][position] if findings and findings.chances else []
            ideas.append(Idea(position + 1, point, self.mark.labels[point.id], finding, nearest, self))
        return ideas

    @property
    def has_scheme(self) -> bool:
        return self.mark.reference is not None and self.mark.reference.text != MARKED_BY_HAND

    @cached_property
    def advice(self) -> tuple[str, str] | None:
        """What would have earned the next mark, as a heading and a sentence, if that is known."""
        score = self.response.score
        if score is None or not self.has_scheme or self.max_score != self.response.item.rubric.points:
            return None
        rules, reference = self.scheme
        if reference.levels:
            return self._level_advice(score)
        if rules.by_hand or reference.unread:  # The key ideas are not all that the teacher goes by.
            return None
        # A score that the teacher typed does not follow from the key ideas.
        if self.mark.score is not None or self.mark.score_breakdown(self.max_score).score != score:
            return None
        step = next_mark(rules, reference, self.mark.labels, self.mark.misconception_ids)
        if not step:
            return None
        misconceptions = [misconception.statement for misconception in rules.misconceptions]
        return feedback_wording.next_mark_advice(
            step, [idea.statement for idea in self.ideas], misconceptions
        )

    def _level_advice(self, score: Decimal) -> tuple[str, str] | None:
        stored = self.mark.reference
        assert stored
        reference = scheme_scaling.scaled_reference(stored.to_engine(), stored.rubric.points, self.max_score)
        level = next_level(reference, score, self.max_score)
        if not level or not level.descriptor:
            return None
        return feedback_wording.level_advice(level, score, self.max_score)

    @cached_property
    def scheme(self) -> tuple[Question, Reference]:
        """The rules and the reference that score the mark."""
        stored = self.mark.reference
        assert stored
        return stored.rubric.rules(self.max_score), stored.to_engine()

    @property
    def has_full_marks(self) -> bool:
        return self.response.score == self.max_score

    @property
    def mistakes_to_tell(self) -> list[Mistake]:
        """Full marks from a teacher say that the answer holds none, whatever the grader found."""
        is_remembered = self.response.suggestion and self.response.suggestion.is_remembered
        if (self.response.decision or is_remembered) and self.has_full_marks:
            return []
        return [mistake for mistake in self.mistakes if mistake.is_shown]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """One for each of the question's misconceptions, shown or not."""
        if not self.mark.reference:
            return []
        mistakes = []
        for position, misconception in enumerate(self.mark.reference.rubric.rules().misconceptions):
            evidence = self._findings.misconceptions[position]["evidence"] if self._findings else []
            quote = " … ".join(self.response.text[start:end] for start, end in evidence)
            mistakes.append(Mistake(position, misconception, position in self.mark.misconception_ids, quote))
        return mistakes

    @property
    def steps(self) -> tuple[str, ...]:
        if not self.response.grade:
            return ()
        return tuple(translated_sentence(step) for step in self.mark.score_breakdown(self.max_score).steps)

    @property
    def answer_html(self) -> SafeString:
        return highlight(self.response.text, [idea.evidence for idea in self.ideas])

    @cached_property
    def _findings(self) -> Suggestion | None:
        latest = self.response.suggestion
        reference = self.mark.reference
        if not latest or not reference:
            return None
        if latest.reference_id == reference.pk:
            return latest.original
        if self.response.box_id:  # Earlier findings may be of another transcript.
            return None
        fetched: list[Suggestion] | None = getattr(self.response, _BY_THE_MARKED_REFERENCE, None)
        if fetched is not None and self.response.decision and self.response.decision.reference == reference:
            return fetched[-1] if fetched else None
        return self.response.suggestions.filter(reference=reference, base=None).order_by("pk").last()


def explainable(responses: QuerySet[Response]) -> QuerySet[Any]:
    """Explaining any number of these takes the same few queries."""
    return responses.select_related(
        "student",
        "box",
        "item__rubric",
        "item__question",
        "suggestion__base",
        "decision__teacher",
        "decision__rubric",
        "suggestion__reference__rubric",
        "decision__reference__rubric",
    ).prefetch_related(earlier_findings())


def earlier_findings() -> "Prefetch[Any]":
    """For answers that a teacher marked by another reference than the grader's latest."""
    earlier = Suggestion.objects.filter(base=None, reference=F("response__decision__reference"))
    earlier = earlier.exclude(reference=F("response__suggestion__reference")).order_by("pk")
    return Prefetch("suggestions", earlier, to_attr=_BY_THE_MARKED_REFERENCE)
