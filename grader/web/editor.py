"""The facet editor's draft: a question as it stands on the page, between its form and a saved rubric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import QueryDict

from grader.engine.rubric import MOST_FACETS, Facet, Question, Span, locate
from grader.errors import InputError
from grader.formats.questions import (
    MOST_MISCONCEPTIONS,
    MOST_REFERENCES,
    MOST_TEXT_CHARACTERS,
    parse_question,
)
from grader.text import storable
from grader.web.filters import points

_QUESTION_FIELDS = (
    "id",
    "text",
    "points",
    "scoring",
    "mechanism",
    "needed",
    "contradiction_cost",
    "rounding",
)
_MISCONCEPTION_FIELDS = ("statement", "feedback", "deduction")
_WORD = re.compile(r"\w+(?:['\u2019.,]\w+)*|[^\w\s.,;:!?'\"()\u2018-\u201d]")


class Word(NamedTuple):
    start: int
    text: str
    after: str  # Up to the next word.
    chosen: bool


@dataclass
class DraftFacet:
    terms: list[tuple[str, int | None]] = field(default_factory=list)  # Each with its offset, if known.
    statement: str = ""
    weight: str = "1"
    required: bool = False
    accepted: list[tuple[str, str]] = field(default_factory=list)  # Each wording, and what it stands for.
    words: list[Word] = field(default_factory=list)
    problem: str = ""

    def spans(self, reference: str) -> list[Span]:
        """Where those of its terms stand that are in the reference."""
        try:
            if len(self.terms) == 2:  # Each of a pair helps to pick the other's occurrence.
                return list(locate(Facet(**self._term_fields()), reference))
            return [locate(Facet(term, w1_at=at), reference)[0] for term, at in self.terms]
        except InputError as error:
            self.problem = f"{error} Click the words that this idea has now."
            return []

    def entry(self) -> dict[str, Any]:
        return self._term_fields() | {
            "statement": self.statement,
            "weight": self.weight or 1,
            "required": self.required,
            "accepted": [{"text": text, "stands_for": meaning} for text, meaning in self.accepted],
        }

    def _term_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, (term, at) in zip(("w1", "w2"), self.terms, strict=False):
            fields |= {name: term, f"{name}_at": at}
        return fields


@dataclass
class DraftReference:
    text: str = ""
    facets: list[DraftFacet] = field(default_factory=list)


@dataclass
class Draft:
    fields: dict[str, str]  # The question's own: id, text, points and so on.
    references: list[DraftReference]
    misconceptions: list[dict[str, str]]

    @classmethod
    def of(cls, question: Question) -> "Draft":
        fields = {
            "id": question.id,
            "text": question.text,
            "points": points(question.points),
            "scoring": question.scoring.value,
            "mechanism": question.mechanism,
            "needed": str(question.needed),
            "contradiction_cost": points(question.contradiction_cost),
            "rounding": points(question.rounding),
        }
        references = [
            DraftReference(its.text, [*map(_draft_facet, its.facets)]) for its in question.references
        ]
        misconceptions = [
            {"statement": its.statement, "feedback": its.feedback, "deduction": points(its.deduction)}
            for its in question.misconceptions
        ]
        return cls(fields, references or [DraftReference()], misconceptions)

    @classmethod
    def posted(cls, form: QueryDict) -> "Draft":
        fields = {name: _value(form, name) for name in _QUESTION_FIELDS}
        references = [
            DraftReference(
                _value(form, f"{reference}-text"),
                [
                    _posted_facet(form, facet, _value(form, f"{reference}-shown"))
                    for facet in form.getlist(f"{reference}-facets")[:MOST_FACETS]
                ],
            )
            for reference in form.getlist("references")[:MOST_REFERENCES]
        ]
        misconceptions = [
            {name: _value(form, f"{its}-{name}") for name in _MISCONCEPTION_FIELDS}
            for its in form.getlist("misconceptions")[:MOST_MISCONCEPTIONS]
        ]
        return cls(fields, references, misconceptions)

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
                del self.references[reference].facets[facet]
            case "propose", [reference]:
                self.references[reference].facets.clear()
            case "add-misconception", []:
                self.misconceptions.append(dict.fromkeys(_MISCONCEPTION_FIELDS, ""))
            case "remove-misconception", [misconception]:
                del self.misconceptions[misconception]
            case "refresh" | "save", []:
                pass
            case _:
                raise ValueError(verb)

    def lay_out(self) -> "Draft":
        """Give each facet the reference's words to click."""
        for reference in self.references:
            for facet in reference.facets:
                facet.words = list(_words(reference.text, facet.spans(reference.text)))
        return self

    def question(self) -> Question:
        for reference in self.lay_out().references:
            for facet in reference.facets:
                if not facet.terms and facet.statement:
                    facet.problem = "Click the words of the reference that carry this idea."
                elif len(facet.terms) > 2:
                    facet.problem = "Choose at most two words or phrases. Put the rest in another key idea."
        if any(facet.problem for reference in self.references for facet in reference.facets):
            raise InputError("A key idea below needs another look.")
        references = [
            {"text": reference.text, "facets": [facet.entry() for facet in reference.facets if facet.terms]}
            for reference in self.references
            if reference.text
        ]
        misconceptions = [its for its in self.misconceptions if its["statement"] or its["feedback"]]
        return parse_question(self.fields | {"references": references, "misconceptions": misconceptions})


def _draft_facet(facet: Facet) -> DraftFacet:
    terms = [(term, at) for term, at in ((facet.w1, facet.w1_at), (facet.w2, facet.w2_at)) if term]
    accepted = [(wording.text, wording.stands_for) for wording in facet.accepted]
    return DraftFacet(terms, facet.statement, points(facet.weight), facet.required, accepted)


def _posted_facet(form: QueryDict, name: str, shown: str) -> DraftFacet:
    """Its terms stay exactly as they were unless other words were clicked."""
    offsets = [int(at) if re.fullmatch("[0-9]{1,6}", at) else None for at in form.getlist(f"{name}-at")]
    terms = list(zip(map(storable, form.getlist(f"{name}-term")), offsets, strict=False))
    before = list(_words(shown[:MOST_TEXT_CHARACTERS], DraftFacet(terms).spans(shown)))
    clicked = set(form.getlist(f"{name}-word"))
    now = [word._replace(chosen=str(word.start) in clicked) for word in before]
    terms = terms if now == before else _terms(shown, now)
    wordings = zip(form.getlist(f"{name}-accepted"), form.getlist(f"{name}-stands-for"), strict=False)
    return DraftFacet(
        terms,
        statement=_value(form, f"{name}-statement"),
        weight=_value(form, f"{name}-weight"),
        required=f"{name}-required" in form,
        accepted=[
            (storable(text).strip(), storable(meaning).strip()) for text, meaning in wordings if text.strip()
        ],
    )


def _terms(reference: str, words: list[Word]) -> list[tuple[str, int | None]]:
    """Neighbouring words make one phrase, but a lone run ends in a second term: "muscles", "move"."""
    runs: list[list[Word]] = []
    for at, word in enumerate(words):
        if word.chosen and at and words[at - 1].chosen:
            runs[-1].append(word)
        elif word.chosen:
            runs.append([word])
    if len(runs) == 1 and len(runs[0]) > 1 and runs[0][-2].after.isspace():
        runs = [runs[0][:-1], runs[0][-1:]]
    return [(reference[run[0].start : run[-1].start + len(run[-1].text)], run[0].start) for run in runs]


def _words(reference: str, chosen: list[Span]) -> Iterator[Word]:
    found = list(_WORD.finditer(reference))
    for match, following in zip(found, [*(its.start() for its in found[1:]), None], strict=False):
        is_chosen = any(start < match.end() and match.start() < end for start, end in chosen)
        yield Word(match.start(), match[0], reference[match.end() : following], is_chosen)


def _value(form: QueryDict, name: str) -> str:
    return storable(form.get(name, "")).strip()
