"""What was read from a reference, in a teacher's words, to show beside its own wording."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from grader.engine.aggregate import scoring
from grader.engine.fields import local_number
from grader.engine.quotations import quoted_in, quoted_words, without_quotations
from grader.engine.rubric import MARKED_BY_HAND, Group, Kind, Point, Reference
from grader.web.highlighting import highlight_reference

KIND_NAMES = {
    Kind.PROSE: gettext_lazy("An idea"),
    Kind.TERM: gettext_lazy("A term or name"),
    Kind.NUMBER: gettext_lazy("A number"),
    Kind.UNIT: gettext_lazy("A unit"),
    Kind.WORKING: gettext_lazy("A step of working"),
    Kind.ALGEBRA: gettext_lazy("Algebra"),
    Kind.CHEMISTRY: gettext_lazy("Chemistry"),
    Kind.DATE: gettext_lazy("A date"),
    Kind.ORDERED_LIST: gettext_lazy("A list, in order"),
    Kind.LIST: gettext_lazy("A list, in any order"),
    Kind.CHOICE: gettext_lazy("A choice"),
    Kind.VERBATIM: gettext_lazy("These very words"),
    Kind.OPINION: gettext_lazy("Taking a side"),
    Kind.BY_HAND: gettext_lazy("Left to you"),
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
        if self.is_placeholder:
            return escape(gettext("Marked by hand"))
        return highlight_reference(self.reference)

    @property
    def points(self) -> list[tuple[Point, str, str]]:
        """Each with the name of its kind, unless it is prose, and its notes."""
        if not self.reference.is_decomposed:
            return []
        shown = []
        for point in self.reference.facets:
            kind = "" if point.kind is Kind.PROSE else str(KIND_NAMES[point.kind])
            shown.append((point, kind, self.notes_on(point)))
        return shown

    def notes_on(self, point: Point) -> str:
        notes = []
        if point.alternatives:
            notes.append(gettext("Or {wordings}.").format(wordings=_quoted(point.alternatives)))
        for wording in point.accepted:
            note = (
                gettext("Accepts “{text}” for “{term}”.")
                if wording.stands_for
                else gettext("Accepts “{text}”.")
            )
            notes.append(note.format(text=wording.text, term=wording.stands_for))
        if point.reversible:
            notes.append(gettext("Or the reverse argument."))
        if point.rejects:
            notes.append(gettext("Not {wordings}.").format(wordings=_quoted(point.rejects)))
        if point.depends_on:
            notes.append(gettext("Only with {key_ideas}.").format(key_ideas=self._numbers(point.depends_on)))
        if point.implied_by:
            notes.append(
                gettext("Follows from {key_ideas}.").format(key_ideas=self._numbers([point.implied_by]))
            )
        if point.required:
            notes.append(gettext("Required."))
        if point.extra:
            notes.append(
                gettext("Extra: worth {worth}, up to full points.").format(worth=local_number(point.weight))
            )
        elif len({other.weight for other in self.reference.main_points}) > 1:
            note = gettext("Worth {worth}.") if self.reference.in_marks else gettext("Share {worth}.")
            notes.append(note.format(worth=local_number(point.weight)))
        return " ".join(notes)

    @property
    def rules(self) -> list[str]:
        """What holds for the reference as a whole."""
        reference = self.reference
        rules = [self._rule_of(group) for group in reference.groups]
        rules.append(self._rule_of_total())
        if reference.conditions:
            rules.append(
                gettext("Also asked: {conditions}.").format(conditions="; ".join(reference.conditions))
            )
        if reference.ignored:
            rules.append(gettext("Nothing for {wordings}.").format(wordings=_quoted(reference.ignored)))
        if wrong_ideas := without_quotations(reference.rejects):
            rules.append(gettext("Not {wordings}.").format(wordings=_quoted(wrong_ideas)))
        if wrong_words := quoted_in(reference.rejects):
            either = _quoted(wrong_words, " " + gettext("or") + " ")
            rules.append(gettext("An answer earns nothing if it has {wordings}.").format(wordings=either))
        if reference.levels:
            rules.append(
                gettext("It has levels, so every answer comes to you, with the listed content highlighted.")
            )
        elif reference.is_open:
            rules.append(
                gettext("Other answers may count, so any that falls short of full points comes to you.")
            )
        return [rule for rule in rules if rule]

    def _rule_of_total(self) -> str:
        reference = self.reference
        available = scoring.marks_for(reference, reference.facets)
        if not reference.in_marks or not reference.facets or reference.levels or available == self.marks:
            return ""
        if available > self.marks:
            rule = gettext(
                "These add up to {total} and the question is worth {worth}, so they count up to that."
            )
        else:
            rule = gettext(
                "These add up to {total} and the question is worth {worth}, so they are scaled up to that."
            )
        return rule.format(total=local_number(available), worth=local_number(self.marks))

    def _rule_of(self, group: Group) -> str:
        members = [point for point in self.reference.facets if point.group == group.id]
        parts = []
        if group.needed:
            developed = any(point.depends_on for point in members)
            part = gettext("any {count}, each with its development") if developed else gettext("any {count}")
            parts.append(part.format(count=group.needed))
        if group.most:
            parts.append(gettext("worth {worth} at most").format(worth=local_number(group.most)))
        for count, marks in enumerate(group.marks_for, 1):
            part = ngettext("{count} earns {worth}", "{count} earn {worth}", count)
            parts.append(part.format(count=count, worth=local_number(marks)))
        if group.instead_of:
            rivals = [point.id for point in self.reference.facets if point.group == group.instead_of]
            part = gettext("in place of {key_ideas}, if that earns more")
            parts.append(part.format(key_ideas=self._numbers(rivals)))
        if not parts or not members:
            return ""
        key_ideas = self._numbers([point.id for point in members])
        joiner = pgettext("between phrases that end in decimals", ",") + " "
        rule = gettext("{key_ideas}: {rules}.").format(key_ideas=key_ideas, rules=joiner.join(parts))
        return rule[0].upper() + rule[1:]

    def _numbers(self, ids: Iterable[str]) -> str:
        numbers = [self.reference.number_of(point_id) for point_id in ids]
        if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            return gettext("key ideas {first} to {last}").format(first=numbers[0], last=numbers[-1])
        joiner = " " + gettext("and") + " "
        listed = joiner.join(map(str, numbers))
        if len(numbers) > 1:
            return gettext("key ideas {numbers}").format(numbers=listed)
        return gettext("key idea {number}").format(number=listed)


def _quoted(wordings: Iterable[str], joiner: str = ", ") -> str:
    shown = []
    for wording in wordings:
        if words := quoted_words(wording):
            shown.append(gettext("the words “{words}”").format(words=words))
        else:
            shown.append(gettext("“{words}”").format(words=wording.rstrip(".")))
    return joiner.join(shown)
