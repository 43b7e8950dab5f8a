"""The editor's draft: a question as it stands on the page, between its form and a saved rubric.

Each part of the draft is an entry of the question file. `editor_form.py` reads a draft from the form.
"""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from grader.engine.decompose.corrections import due_for_reading
from grader.engine.rubric import Facet, Question, unused_id
from grader.engine.text.spans import Span, locate
from grader.errors import InputError
from grader.formats.questions import parse_question, question_entry
from grader.web.clickable_words import ClickableWord, Term, words_of

Entry = dict[str, Any]

_NEW_POINT = {"kind": "prose", "weight": "1"}
LONGEST_TO_CLICK = 400  # Characters. A longer reference is not shown again under each key idea.


@dataclass
class DraftPart:
    entry: Entry = field(default_factory=dict)

    @property
    def as_json(self) -> str:
        return json.dumps(self.entry)


@dataclass
class DraftFacet(DraftPart):
    terms: list[Term] = field(default_factory=list)
    words: list[ClickableWord] = field(default_factory=list)
    problem: str = ""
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
        """Where its terms stand in the reference. A term that is not there becomes its `problem`."""
        try:
            if len(self.terms) == 2:  # Each of a pair helps to pick the other's occurrence.
                return list(locate(Facet(**self.term_fields()), reference))
            return [locate(Facet(term, w1_at=offset), reference)[0] for term, offset in self.terms]
        except InputError as error:
            self.problem = f"{error} Click the words that this idea has now."
            return []

    @property
    def says_something(self) -> bool:
        return bool(self.terms or self.entry.get("statement"))

    @property
    def has_conditions(self) -> bool:
        """Whether anything is filled in under "Other wordings and conditions"."""
        names = ("alternatives", "rejects", "accepted", "depends_on", "required", "reversible")
        return any(self.entry.get(name) for name in names)

    @property
    def is_untouched(self) -> bool:
        """As "Add a key idea" leaves it."""
        for name, value in self.entry.items():
            if value and value != _NEW_POINT.get(name):
                return False
        return not self.terms

    def check(self) -> None:
        if len(self.terms) > 2:
            self.problem = "Choose at most two words or phrases. Put the rest in another key idea."
        elif not (self.says_something or self.is_untouched):
            self.problem = "Say what earns this key idea, or remove it."
        elif not all(wording["text"] for wording in self.entry.get("accepted", [])):
            self.problem = "Say which wording to accept, or clear what it stands for."

    def term_fields(self) -> Entry:
        fields: Entry = {}
        for name, (term, offset) in zip(("w1", "w2"), self.terms, strict=False):
            fields[name] = term
            fields[f"{name}_at"] = offset
        return fields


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
    def offers_words(self) -> bool:
        return not self.entry.get("in_marks") and (len(self.text) <= LONGEST_TO_CLICK or not self.was_read)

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

    @classmethod
    def of(cls, question: Question) -> "DraftQuestion":
        entry = question_entry(question)
        references = [DraftReference.of(reference) for reference in entry.pop("references")]
        return cls(entry, references or [DraftReference()], entry.pop("misconceptions", []))

    def apply(self, action: str) -> None:
        """A button's value: what to do, then the positions of the reference and facet to do it to."""
        verb, *places = action.split()
        match verb, [int(place) for place in places]:
            case "add-reference", []:
                self.references.append(DraftReference())
            case "remove-reference", [reference]:
                del self.references[reference]
            case "add-facet", [reference]:
                self.references[reference].facets.append(DraftFacet())
            case "remove-facet", [reference, facet]:
                self.references[reference].remove_facet(facet)
            case "add-group", [reference]:
                groups = self.references[reference].groups
                used_ids = {group.entry["id"] for group in groups}
                groups.append(DraftPart({"id": unused_id("group", used_ids)}))
            case "propose", [reference]:
                self.references[reference] = DraftReference(text=self.references[reference].text)
            case "add-misconception", []:
                self.misconceptions.append({})
            case "remove-misconception", [misconception]:
                del self.misconceptions[misconception]
            case "refresh" | "save", []:
                pass
            case _:
                raise ValueError(verb)

    def lay_out(self) -> "DraftQuestion":
        """Give each facet the reference's words to click."""
        for reference in self.references:
            if reference.offers_words and not reference.needs_reading_again:
                for facet in reference.facets:
                    facet.words = list(words_of(reference.text, facet.spans(reference.text)))
        return self

    def points_for_item(self) -> Decimal | None:
        if not self.item_points:
            return None
        return parse_question(
            {"id": "id", "text": "text", "references": [], "points": self.item_points}
        ).points

    @property
    def has_doubts(self) -> bool:
        for reference in self.references:
            if reference.text and any(facet.is_in_doubt for facet in reference.facets):
                return True
        return False

    def question(self) -> Question:
        """A part that is half filled in is pointed out. Only one that is wholly empty is left out."""
        references = []
        for reference in self.lay_out().references:
            if not reference.text:
                if reference.has_new_parts:
                    raise InputError("An answer below has key ideas but no text. Write it, or remove it.")
                continue
            references.append(reference)
            for facet in reference.facets:
                facet.check()
        for reference in references:
            if any(facet.problem for facet in reference.facets):
                raise InputError("A key idea below needs another look.")
        entries = [reference.whole_entry() for reference in references]
        misconceptions = [entry for entry in self.misconceptions if any(entry.values())]
        return due_for_reading(
            parse_question(self.entry | {"references": entries, "misconceptions": misconceptions})
        )
