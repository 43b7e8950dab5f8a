"""The editor's draft: a question as it stands on the page, between its form and a saved rubric.

Each part of the draft is an entry of the question file. `editor_form.py` reads a draft from the form, and
`editor_checks.py` makes a question of it.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext, pgettext

from grader.engine.languages import LANGUAGE_NAMES, language_name
from grader.engine.rubric import Facet, Question, Scoring, unused_id
from grader.engine.text.spans import Span, locate
from grader.errors import InputError
from grader.formats.questions import question_entry
from grader.web.clickable_words import ClickableWord, Term, words_of
from grader.web.editor_problems import DraftError, Place

Entry = dict[str, Any]

_NEW_POINT = {"kind": "prose", "weight": "1"}


@dataclass
class DraftPart:
    entry: Entry = field(default_factory=dict)

    @property
    def as_json(self) -> str:
        return json.dumps(self.entry)


@dataclass
class DraftFacet(DraftPart):
    terms: list[Term] = field(default_factory=list)
    is_picking: bool = False  # Its reference is shown as words to click, in place of its box.
    is_in_doubt: bool = False  # Its reference has just been reworded, and its statement has not.

    @classmethod
    def of(cls, entry: Entry) -> "DraftFacet":
        terms = []
        for name in ("w1", "w2"):
            offset = entry.pop(f"{name}_at", None)
            term = entry.pop(name, "")
            if term:
                terms.append((term, offset))
        return cls(entry, terms)

    def spans(self, reference: str) -> list[Span]:
        """Where its terms stand in the reference. Empty if one of them is not there."""
        try:
            if len(self.terms) == 2:  # Each of a pair helps to pick the other's occurrence.
                return list(locate(Facet(**self.term_fields()), reference))
            return [locate(Facet(term, w1_at=offset), reference)[0] for term, offset in self.terms]
        except InputError:
            return []

    def missing_term(self, reference: str) -> str:
        for term, _ in self.terms:
            if not DraftFacet(terms=[(term, None)]).spans(reference):
                return term
        return ""

    @property
    def says_something(self) -> bool:
        return bool(self.terms or self.entry.get("statement"))

    @property
    def statement_placeholder(self) -> str:
        return gettext("Taken from its words if left empty") if self.terms else ""

    @property
    def has_conditions(self) -> bool:
        """Whether anything is filled in under "Other wordings and conditions"."""
        names = ("alternatives", "rejects", "accepted", "depends_on", "required", "extra", "reversible")
        return any(self.entry.get(name) for name in names)

    @property
    def is_untouched(self) -> bool:
        """As "Add a key idea" leaves it."""
        for name, value in self.entry.items():
            if value and value != _NEW_POINT.get(name):
                return False
        return not self.terms

    def term_fields(self) -> Entry:
        fields: Entry = {}
        for name, (term, offset) in zip(("w1", "w2"), self.terms, strict=False):
            fields[name] = term
            fields[f"{name}_at"] = offset
        return fields


@dataclass(frozen=True)
class Picking:
    """The key idea whose words are being clicked."""

    position: int
    facet: DraftFacet
    words: list[ClickableWord]

    @property
    def number(self) -> int:
        return self.position + 1


@dataclass
class DraftReference(DraftPart):
    """Its entry keeps the text that the points were read from."""

    text: str = ""
    facets: list[DraftFacet] = field(default_factory=list)
    groups: list[DraftPart] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry) -> "DraftReference":
        text = entry["text"]
        entry["text"] = entry.pop("read_from", text)
        facets = [DraftFacet.of(facet) for facet in entry.pop("facets")]
        return cls(entry, text, facets, [DraftPart(group) for group in entry.pop("groups", [])])

    @property
    def was_read(self) -> bool:
        """False if it has only key ideas that the teacher wrote."""
        return "read_for" in self.entry

    @property
    def needs_reading_again(self) -> bool:
        return self.was_read and self.text != self.entry.get("text")

    @property
    def worth_label(self) -> str:
        return gettext("Worth") if self.entry.get("in_marks") else pgettext("of the points", "Share")

    @property
    def picking(self) -> Picking | None:
        for position, facet in enumerate(self.facets):
            if facet.is_picking and self.text and not self.needs_reading_again:
                return Picking(position, facet, list(words_of(self.text, facet.spans(self.text))))
        return None

    @property
    def has_other_answers(self) -> bool:
        """Whether anything is filled in under "Other answers"."""
        return any(self.entry.get(name) for name in ("ignored", "rejects", "is_open"))

    @property
    def has_new_parts(self) -> bool:
        """Something that was typed for it and is not stored yet."""
        if "text" not in self.entry and (self.entry.get("ignored") or self.entry.get("rejects")):
            return True
        return any(not facet.entry.get("id") and not facet.is_untouched for facet in self.facets)

    def remove_facet(self, position: int) -> None:
        removed = self.facets.pop(position).entry.get("id")
        for facet in self.facets:
            facet.entry["depends_on"] = [
                other for other in facet.entry.get("depends_on", []) if other != removed
            ]
            if facet.entry.get("implied_by") == removed:
                facet.entry["implied_by"] = ""

    def whole_entry(self) -> Entry:
        facets = [facet for facet in self.facets if facet.says_something]
        return self.entry | {
            "text": self.text,
            "read_from": self.entry["text"] if self.needs_reading_again else "",
            "facets": [facet.entry | facet.term_fields() for facet in facets],
            "groups": [group.entry for group in self.groups],
        }


@dataclass
class DraftQuestion(DraftPart):
    references: list[DraftReference] = field(default_factory=list)
    misconceptions: list[Entry] = field(default_factory=list)
    item_points: str = ""  # As typed, for an assignment that scales the scheme to its own points.
    focus: str = ""  # The id of the element that the last button leads to.

    @classmethod
    def of(cls, question: Question) -> "DraftQuestion":
        entry = question_entry(question)
        references = [DraftReference.of(reference) for reference in entry.pop("references")]
        return cls(entry, references or [DraftReference()], entry.pop("misconceptions", []))

    def apply(self, action: str) -> None:
        """A button's value: what to do, then the positions of the reference and facet to do it to."""
        verb, *places = action.split()
        if not verb.startswith("save"):
            self._stop_picking()
        match verb, [int(place) for place in places]:
            case "add-reference", []:
                self.focus = f"r{len(self.references)}-text"
                self.references.append(DraftReference())
            case "remove-reference", [reference]:
                del self.references[reference]
            case "add-facet", [reference]:
                facets = self.references[reference].facets
                self.focus = f"r{reference}f{len(facets)}-statement"
                facets.append(DraftFacet())
            case "pick-words", [reference, facet]:
                self._pick_words(reference, facet)
            case "keep-words", [reference, facet]:
                self.focus = f"r{reference}f{facet}-words"
            case "remove-facet", [reference, facet]:
                self.references[reference].remove_facet(facet)
            case "add-group", [reference]:
                groups = self.references[reference].groups
                used_ids = {group.entry["id"] for group in groups}
                groups.append(DraftPart({"id": unused_id("group", used_ids)}))
            case "propose", [reference]:
                self.references[reference] = DraftReference(text=self.references[reference].text)
            case "add-misconception", []:
                self.focus = f"m{len(self.misconceptions)}-statement"
                self.misconceptions.append({})
            case "remove-misconception", [misconception]:
                del self.misconceptions[misconception]
            case "refresh" | "save" | "save-next", []:
                pass
            case _:
                raise ValueError(verb)

    @property
    def points_label(self) -> str:
        return gettext("Points in the scheme") if self.item_points else gettext("Points")

    @property
    def languages(self) -> list[tuple[str, str]]:
        """Codes and names to choose from. A file may have given it one that is not on the list."""
        codes = sorted(LANGUAGE_NAMES, key=lambda code: slugify(language_name(code)))  # Accents aside.
        own = self.entry.get("language")
        if own and own not in codes:
            codes.append(own)
        return [(code, language_name(code)) for code in codes]

    @property
    def has_settings(self) -> bool:
        """Whether anything under "Scoring and other settings" differs from a new question's."""
        if self.entry.get("scoring") != Scoring.WEIGHTED or self.entry.get("by_hand"):
            return True
        if self.entry.get("language"):
            return True
        return bool(self.entry.get("rounding")) or self.entry.get("contradiction_cost") not in (None, "", "0")

    def _pick_words(self, position: int, facet_position: int) -> None:
        reference = self.references[position]
        facet = reference.facets[facet_position]
        place = Place.of_reference(position)
        if not reference.text:
            raise DraftError(place.problem("text", gettext("Write the answer first. Then choose its words.")))
        if reference.needs_reading_again:
            message = gettext(
                "The text is reworded. Save it, so that it is read again. Then choose its words."
            )
            raise DraftError(place.problem("text", message))
        facet.is_picking = True
        self.focus = f"r{position}-text"

    def _stop_picking(self) -> None:
        for reference in self.references:
            for facet in reference.facets:
                facet.is_picking = False
