"""The editor's draft: a question as it stands on the page, between its form and a saved rubric.

Each part of the draft is an entry of the question file. The form carries the whole entry and lays its own
inputs over it, so a field that has no input passes through unchanged.
"""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.http import QueryDict

from grader.engine.decompose.corrections import due_for_reading
from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import MOST_MISCONCEPTIONS, MOST_REFERENCES, Facet, Question, unused_id
from grader.engine.text.spans import Span, locate
from grader.errors import InputError
from grader.formats.questions import parse_question, question_entry
from grader.services import reworded_references
from grader.text import storable
from grader.web.clickable_words import ClickableWord, Term, clicked_terms, words_of

Entry = dict[str, Any]

_QUESTION_INPUTS = (
    "id",
    "text",
    "points",
    "scoring",
    "mechanism",
    "needed",
    "contradiction_cost",
    "rounding",
)
_POINT_INPUTS = ("statement", "weight", "kind", "group")
_GROUP_INPUTS = ("needed", "most")
_MISCONCEPTION_INPUTS = ("statement", "feedback", "deduction")
_NEW_POINT = {"kind": "prose", "weight": "1"}
LONGEST_TO_CLICK = 400  # Characters. A longer reference is not shown again under each key idea.


@dataclass
class _DraftPart:
    entry: Entry = field(default_factory=dict)

    @property
    def as_json(self) -> str:
        return json.dumps(self.entry)


@dataclass
class DraftFacet(_DraftPart):
    terms: list[Term] = field(default_factory=list)
    words: list[ClickableWord] = field(default_factory=list)
    problem: str = ""
    is_in_doubt: bool = False  # Its reference has just been reworded, and its statement has not.

    @classmethod
    def of(cls, entry: Entry) -> "DraftFacet":
        terms = []
        for name in ("w1", "w2"):
            offset = entry.pop(f"{name}_at", None)
            if term := entry.pop(name, ""):
                terms.append((term, offset))
        return cls(entry, terms)

    def spans(self, reference: str) -> list[Span]:
        """Where those of its terms stand that are in the reference."""
        try:
            if len(self.terms) == 2:  # Each of a pair helps to pick the other's occurrence.
                return list(locate(Facet(**self.term_fields()), reference))
            return [locate(Facet(term, w1_at=at), reference)[0] for term, at in self.terms]
        except InputError as error:
            self.problem = f"{error} Click the words that this idea has now."
            return []

    @property
    def says_something(self) -> bool:
        return bool(self.terms or self.entry.get("statement"))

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
        for name, (term, at) in zip(("w1", "w2"), self.terms, strict=False):
            fields |= {name: term, f"{name}_at": at}
        return fields


@dataclass
class DraftReference(_DraftPart):
    """Its entry keeps the text that the points were read from."""

    text: str = ""
    facets: list[DraftFacet] = field(default_factory=list)
    groups: list[_DraftPart] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry) -> "DraftReference":
        text = entry["text"]
        entry["text"] = entry.pop("read_from", text)
        facets = [DraftFacet.of(facet) for facet in entry.pop("facets")]
        return cls(entry, text, facets, [_DraftPart(group) for group in entry.pop("groups", [])])

    @property
    def was_read(self) -> bool:
        """As against having only key ideas that a teacher wrote."""
        return "read_for" in self.entry

    @property
    def needs_reading_again(self) -> bool:
        return self.was_read and self.text != self.entry.get("text")

    @property
    def offers_words(self) -> bool:
        return not self.entry.get("in_marks") and (len(self.text) <= LONGEST_TO_CLICK or not self.was_read)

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
class DraftQuestion(_DraftPart):
    references: list[DraftReference] = field(default_factory=list)
    misconceptions: list[Entry] = field(default_factory=list)
    item_points: str = ""  # As typed, for an assignment that scales the scheme to its own points.

    @classmethod
    def of(cls, question: Question) -> "DraftQuestion":
        entry = question_entry(question)
        references = [DraftReference.of(reference) for reference in entry.pop("references")]
        return cls(entry, references or [DraftReference()], entry.pop("misconceptions", []))

    @classmethod
    def posted(cls, form: QueryDict) -> "DraftQuestion":
        """Raises ValueError for a form that is not the editor's."""
        entry = _carried(form, "entry") | {name: _value(form, name) for name in _QUESTION_INPUTS}
        entry["by_hand"] = "by_hand" in form
        references = [_posted_reference(form, name) for name in form.getlist("references")[:MOST_REFERENCES]]
        misconceptions = [
            _inputs(form, name, _MISCONCEPTION_INPUTS)
            for name in form.getlist("misconceptions")[:MOST_MISCONCEPTIONS]
        ]
        return cls(entry, references, misconceptions, _value(form, "item_points"))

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
                groups.append(_DraftPart({"id": unused_id("group", {group.entry["id"] for group in groups})}))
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
        if any(facet.problem for reference in references for facet in reference.facets):
            raise InputError("A key idea below needs another look.")
        entries = [reference.whole_entry() for reference in references]
        misconceptions = [one for one in self.misconceptions if any(one.values())]
        return due_for_reading(
            parse_question(self.entry | {"references": entries, "misconceptions": misconceptions})
        )


def _posted_reference(form: QueryDict, name: str) -> DraftReference:
    entry = _carried(form, f"{name}-entry")
    entry["ignored"] = _lines(form, f"{name}-ignored")
    entry["rejects"] = _lines(form, f"{name}-rejects")
    entry["is_open"] = f"{name}-is_open" in form
    dismissed = form.getlist(f"{name}-dismissed")
    entry["unread"] = [line for at, line in enumerate(entry.get("unread", [])) if str(at) not in dismissed]
    shown = _value(form, f"{name}-shown")[:MOST_TEXT_CHARACTERS]
    facets = [_posted_facet(form, facet, shown) for facet in form.getlist(f"{name}-facets")[:MOST_FACETS]]
    groups = []
    for group in form.getlist(f"{name}-groups")[:MOST_FACETS]:
        groups.append(_DraftPart(_carried(form, f"{group}-entry") | _inputs(form, group, _GROUP_INPUTS)))
    reference = DraftReference(entry, _value(form, f"{name}-text"), facets, groups)
    if not reference.was_read and shown and reference.text and reference.text != shown:
        for facet, facet_name in zip(facets, form.getlist(f"{name}-facets"), strict=False):
            _follow_rewording(facet, _carried(form, f"{facet_name}-entry"), shown, reference.text)
    return reference


def _follow_rewording(facet: DraftFacet, as_shown: Entry, before: str, after: str) -> None:
    """Answers are judged by the statement, so it must not go on saying what the reference used to."""
    if facet.entry["statement"] != as_shown.get("statement"):
        return
    statement = reworded_references.follow(facet.entry["statement"], before, after)
    if statement is None:
        facet.is_in_doubt = True
    else:
        facet.entry["statement"] = statement


def _posted_facet(form: QueryDict, name: str, shown: str) -> DraftFacet:
    entry = _carried(form, f"{name}-entry") | _inputs(form, name, _POINT_INPUTS)
    entry["required"] = f"{name}-required" in form
    entry["reversible"] = f"{name}-reversible" in form
    entry["alternatives"] = _lines(form, f"{name}-alternatives")
    entry["rejects"] = _lines(form, f"{name}-rejects")
    entry["depends_on"] = form.getlist(f"{name}-depends_on")
    entry["accepted"] = []
    for text, meaning in zip(
        form.getlist(f"{name}-accepted"), form.getlist(f"{name}-stands-for"), strict=False
    ):
        if text.strip() or meaning.strip():
            entry["accepted"].append(
                {"text": storable(text).strip(), "stands_for": storable(meaning).strip()}
            )
    return DraftFacet(entry, _posted_terms(form, name, shown))


def _posted_terms(form: QueryDict, name: str, shown: str) -> list[Term]:
    """They stay exactly as they were unless other words were clicked."""
    offsets = [int(at) if at.isdecimal() and len(at) < 6 else None for at in form.getlist(f"{name}-at")]
    terms = list(zip(map(storable, form.getlist(f"{name}-term")), offsets, strict=False))
    if f"{name}-clickable" not in form:
        return terms
    before = list(words_of(shown, DraftFacet(terms=terms).spans(shown)))
    clicked = set(form.getlist(f"{name}-word"))
    now = [word._replace(chosen=str(word.start) in clicked) for word in before]
    return terms if now == before else clicked_terms(shown, now)


def _carried(form: QueryDict, name: str) -> Entry:
    entry = json.loads(form.get(name) or "{}")
    if not isinstance(entry, dict):
        raise ValueError(name)
    return entry


def _inputs(form: QueryDict, part: str, names: tuple[str, ...]) -> Entry:
    return {name: _value(form, f"{part}-{name}") for name in names}


def _lines(form: QueryDict, name: str) -> list[str]:
    return [line.strip() for line in _value(form, name).split("\n") if line.strip()]


def _value(form: QueryDict, name: str) -> str:
    return storable(form.get(name, "")).strip()
