"""Why an answer has the score that it has. Review cards, feedback sheets and the API all show this."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from grader.engine.results import Label
from grader.engine.rubric import Misconception, Point
from grader.engine.text.spans import Span
from grader.formats.reason_wording import CHECK_NAMES, sentences
from grader.models import Response, Suggestion
from grader.models.json_types import StoredFinding
from grader.services.review.marks import Mark
from grader.web.highlighting import highlight

IMPLIED = "Not said outright. It counts, since the answer as a whole comes close enough."
_VOTE_NAMES = {
    Label.EXPRESSED: "found",
    Label.UNADDRESSED: "not found",
    Label.CONTRADICTED: "contradicted",
    None: "failed to run",
}


@dataclass(frozen=True)
class Idea:
    number: int
    point: Point
    label: Label
    finding: StoredFinding  # Empty unless the grader judged this point.
    nearest: list[Span]  # Where the grader looked, even if it found nothing there.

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
    def reason(self) -> str:
        """Why a rule gave it this label, unless a teacher has given it another."""
        if self.first_label:
            return ""
        if self.finding.get("reason"):
            return str(self.finding["reason"])
        return IMPLIED if self._no_check_found_it else ""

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
            votes.append(vote | {"check": CHECK_NAMES[vote["module"]], "outcome": _VOTE_NAMES[vote["label"]]})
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
        findings = self._findings
        ideas = []
        for position, point in enumerate(self.mark.marking_points):
            finding = findings.facets[position] if findings else {}
            nearest = findings.chances["spans"][position] if findings and findings.chances else []
            ideas.append(Idea(position + 1, point, self.mark.labels[point.id], finding, nearest))
        return ideas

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
        return sentences(self.mark.score_breakdown(self.max_score).steps) if self.response.grade else ()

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
        return self.response.suggestions.filter(reference=reference, base=None).order_by("pk").last()


def explainable(responses: QuerySet[Response]) -> QuerySet[Any]:
    """Explaining any number of these takes the same few queries."""
    return responses.select_related(
        "student",
        "item__rubric",
        "item__question",
        "suggestion__base",
        "decision__teacher",
        "decision__rubric",
        "suggestion__reference__rubric",
        "decision__reference__rubric",
    )
