"""Reading the editor's form into a draft.

The form carries each part's whole entry and lays its own inputs over it, so a field that has no input,
such as a question's mechanism, passes through unchanged.
"""

import json

from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict

from grader.engine.fields import MOST_FACETS, MOST_TEXT_CHARACTERS
from grader.engine.rubric import MOST_MISCONCEPTIONS, MOST_REFERENCES
from grader.services import reworded_references
from grader.text import storable
from grader.web.clickable_words import Term, clicked_terms, words_of
from grader.web.editor import DraftFacet, DraftPart, DraftQuestion, DraftReference, Entry

_QUESTION_INPUTS = ("id", "text", "points", "scoring", "needed", "contradiction_cost", "rounding", "language")
_POINT_INPUTS = ("statement", "weight", "kind", "group")
_GROUP_INPUTS = ("needed", "most")
_MISCONCEPTION_INPUTS = ("statement", "feedback", "deduction")


def posted(request: HttpRequest) -> DraftQuestion:
    try:
        return _posted_question(request.POST)
    except ValueError as error:
        raise BadRequest("This is not the editor's form.") from error


def _posted_question(form: QueryDict) -> DraftQuestion:
    entry = _carried(form, "entry")
    for name in _QUESTION_INPUTS:
        entry[name] = _value(form, name)
    entry["by_hand"] = "by_hand" in form
    draft = DraftQuestion(entry, item_points=_value(form, "item_points"))
    for name in form.getlist("references")[:MOST_REFERENCES]:
        draft.references.append(_posted_reference(form, name))
    for name in form.getlist("misconceptions")[:MOST_MISCONCEPTIONS]:
        draft.misconceptions.append(_inputs(form, name, _MISCONCEPTION_INPUTS))
    return draft


def _posted_reference(form: QueryDict, name: str) -> DraftReference:
    entry = _carried(form, f"{name}-entry")
    entry["ignored"] = _lines(form, f"{name}-ignored")
    entry["rejects"] = _lines(form, f"{name}-rejects")
    entry["is_open"] = f"{name}-is_open" in form
    dismissed = form.getlist(f"{name}-dismissed")
    unread = []
    for position, line in enumerate(entry.get("unread", [])):
        if str(position) not in dismissed:
            unread.append(line)
    entry["unread"] = unread
    shown = _value(form, f"{name}-shown")[:MOST_TEXT_CHARACTERS]
    facets = [_posted_facet(form, facet, shown) for facet in form.getlist(f"{name}-facets")[:MOST_FACETS]]
    groups = []
    for group in form.getlist(f"{name}-groups")[:MOST_FACETS]:
        groups.append(DraftPart(_carried(form, f"{group}-entry") | _inputs(form, group, _GROUP_INPUTS)))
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
    entry["extra"] = f"{name}-extra" in form
    entry["reversible"] = f"{name}-reversible" in form
    entry["alternatives"] = _lines(form, f"{name}-alternatives")
    entry["rejects"] = _lines(form, f"{name}-rejects")
    entry["depends_on"] = form.getlist(f"{name}-depends_on")
    entry["accepted"] = []
    wordings = form.getlist(f"{name}-accepted")
    meanings = form.getlist(f"{name}-stands-for")
    for text, meaning in zip(wordings, meanings, strict=False):
        if text.strip() or meaning.strip():
            entry["accepted"].append(
                {"text": storable(text).strip(), "stands_for": storable(meaning).strip()}
            )
    return DraftFacet(entry, _posted_terms(form, name, shown), is_picking=f"{name}-clickable" in form)


def _posted_terms(form: QueryDict, name: str, shown: str) -> list[Term]:
    """The terms stay exactly as they were unless other words were clicked, or one has left the text."""
    terms: list[Term] = []
    for term, offset in zip(form.getlist(f"{name}-term"), form.getlist(f"{name}-at"), strict=False):
        is_offset = offset.isdecimal() and len(offset) < 6
        terms.append((storable(term)[:MOST_TEXT_CHARACTERS], int(offset) if is_offset else None))
    if f"{name}-clickable" not in form:
        return terms
    before = list(words_of(shown, DraftFacet(terms=terms).spans(shown)))
    clicked = set(form.getlist(f"{name}-word"))
    now = [word._replace(chosen=str(word.start) in clicked) for word in before]
    is_unchanged = now == before and any(word.chosen for word in before)
    return terms if is_unchanged else clicked_terms(shown, now)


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
