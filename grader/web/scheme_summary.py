"""What was read from a reference, in a teacher's words, to show beside its own wording."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.utils.safestring import SafeString

from grader.engine.aggregate import scoring
from grader.engine.fields import plain_number
from grader.engine.quotations import quoted_in, quoted_words, without_quotations
from grader.engine.rubric import MARKED_BY_HAND, Group, Kind, Point, Reference
from grader.web.highlighting import highlight_reference

KIND_NAMES = {
    Kind.PROSE: "An idea",
    Kind.TERM: "A term or name",
    Kind.NUMBER: "A number",
    Kind.UNIT: "A unit",
    Kind.WORKING: "A step of working",
    Kind.ALGEBRA: "Algebra",
    Kind.CHEMISTRY: "Chemistry",
    Kind.DATE: "A date",
    Kind.ORDERED_LIST: "A list, in order",
    Kind.LIST: "A list, in any order",
    Kind.CHOICE: "A choice",
    Kind.VERBATIM: "These very words",
    Kind.OPINION: "Taking a side",
    Kind.BY_HAND: "Left to you",
}


@dataclass(frozen=True)
class SchemeSummary:
    reference: Reference
    marks: Decimal  # The question's.

    @property
    def is_placeholder(self) -> bool:
        return self.reference.text == MARKED_BY_HAND

    @property
    def wording_html(self) -> SafeString:
        return highlight_reference(self.reference)

    @property
    def points(self) -> list[tuple[Point, str, str]]:
        """Each with the name of its kind, unless it is prose, and its notes."""
        if not self.reference.is_decomposed:
            return []
        shown = []
        for point in self.reference.facets:
            kind = "" if point.kind is Kind.PROSE else KIND_NAMES[point.kind]
            shown.append((point, kind, self.notes_on(point)))
        return shown

    def notes_on(self, point: Point) -> str:
        notes = []
        if point.alternatives:
            notes.append(f"Or {_quoted(point.alternatives)}.")
        for wording in point.accepted:
            stands_for = f" for “{wording.stands_for}”" if wording.stands_for else ""
            notes.append(f"Accepts “{wording.text}”{stands_for}.")
        if point.reversible:
            notes.append("Or the reverse argument.")
        if point.rejects:
            notes.append(f"Not {_quoted(point.rejects)}.")
        if point.depends_on:
            notes.append(f"Only with {self._numbers(point.depends_on)}.")
        if point.implied_by:
            notes.append(f"Follows from {self._numbers([point.implied_by])}.")
        if point.required:
            notes.append("Required.")
        if point.extra:
            notes.append(f"Extra: worth {plain_number(point.weight)}, up to full points.")
        elif len({other.weight for other in self.reference.main_points}) > 1:
            word = "Worth" if self.reference.in_marks else "Share"
            notes.append(f"{word} {plain_number(point.weight)}.")
        return " ".join(notes)

    @property
    def rules(self) -> list[str]:
        """What holds for the reference as a whole."""
        reference = self.reference
        rules = []
        for group in reference.groups:
            rule = self._rule_of(group)
            if rule:
                rules.append(rule)
        available = scoring.marks_for(reference, reference.facets)
        if reference.in_marks and reference.facets and not reference.levels and available != self.marks:
            effect = "they count up to that" if available > self.marks else "they are scaled up to that"
            worth = f"the question is worth {plain_number(self.marks)}"
            rules.append(f"These add up to {plain_number(available)} and {worth}, so {effect}.")
        if reference.conditions:
            rules.append(f"Also asked: {'; '.join(reference.conditions)}.")
        if reference.ignored:
            rules.append(f"Nothing for {_quoted(reference.ignored)}.")
        if without_quotations(reference.rejects):
            rules.append(f"Not {_quoted(without_quotations(reference.rejects))}.")
        if quoted_in(reference.rejects):
            rules.append(
                f"An answer earns nothing if it has {_quoted(quoted_in(reference.rejects), ' or ')}."
            )
        if reference.levels:
            rules.append("It has levels, so every answer comes to you, with the listed content highlighted.")
        elif reference.is_open:
            rules.append("Other answers may count, so any that falls short of full points comes to you.")
        return rules

    def _rule_of(self, group: Group) -> str:
        members = [point for point in self.reference.facets if point.group == group.id]
        parts = []
        if group.needed:
            developed = any(point.depends_on for point in members)
            parts.append(
                f"any {group.needed}, each with its development" if developed else f"any {group.needed}"
            )
        if group.most:
            parts.append(f"worth {plain_number(group.most)} at most")
        for count, marks in enumerate(group.marks_for, 1):
            verb = "earns" if count == 1 else "earn"
            parts.append(f"{count} {verb} {plain_number(marks)}")
        if group.instead_of:
            rivals = [point.id for point in self.reference.facets if point.group == group.instead_of]
            parts.append(f"in place of {self._numbers(rivals)}, if that earns more")
        if not parts or not members:
            return ""
        return f"{self._numbers([point.id for point in members]).capitalize()}: {', '.join(parts)}."

    def _numbers(self, ids: Iterable[str]) -> str:
        numbers = [self.reference.number_of(point_id) for point_id in ids]
        if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            return f"key ideas {numbers[0]} to {numbers[-1]}"
        noun = "key ideas" if len(numbers) > 1 else "key idea"
        return f"{noun} {' and '.join(map(str, numbers))}"


def _quoted(wordings: Iterable[str], joiner: str = ", ") -> str:
    return joiner.join(
        wording if quoted_words(wording) else f"“{wording.rstrip('.')}”" for wording in wordings
    )
