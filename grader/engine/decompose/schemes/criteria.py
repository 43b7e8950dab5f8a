"""Criteria, such as "1 mark for a valid reason", which describe an answer and give none."""

import re
from decimal import Decimal

from grader.engine.decompose.schemes.outline import Block, Outline, OutlineEntry, Says
from grader.engine.decompose.schemes.remarks import UNIT_NEEDED
from grader.engine.decompose.schemes.vocabulary import plain_words
from grader.engine.recognise.judges.kinds import kind_of
from grader.engine.recognise.judges.opinion import EVIDENCE
from grader.engine.rubric import Kind

MOST_EVIDENCE = 9
_OPINION = {
    "judgement",
    "judgment",
    "opinion",
    "view",
    "viewpoint",
    "position",
    "stance",
    "side",
    "conclusion",
}
_DEVELOPMENT = re.compile(r"develop|expan[ds]|elaborat|expla(?:in|nation)|justif", re.I)
_OF_AN_EQUATION = re.compile(r"balanc|state symbol", re.I)
_PRESENTATION = re.compile(
    r"spelling|grammar|punctuation|communication|terminology|quot|example|diagram", re.I
)


def drop_preamble(outline: Outline, full_marks: Decimal | None) -> None:
    """In "1 mark for the measure, 1 for how it works", above tagged examples of both, they are not points."""
    preamble = [entry for entry in outline.entries if entry.line == outline.entries[0].line]
    listed = [entry for entry in outline.entries[len(preamble) :] if not entry.block.instead_of]
    if (
        not listed
        or not all(entry.marks for entry in outline.entries)
        or any(entry.is_award for entry in listed)
    ):
        return
    describes = any(
        entry.is_award or entry.is_criterion or _DEVELOPMENT.search(entry.text) for entry in preamble
    )
    worth = sum(entry.weight for entry in listed)
    if (
        describes
        and (len(preamble) > 1 or Says.DEVELOPED in outline.says)
        and worth >= (full_marks or sum(entry.weight for entry in preamble))
    ):
        for entry in preamble:
            if not _OPINION & set(plain_words(entry.text)):
                outline.remove(entry)


def resolve_criteria(outline: Outline, question: str) -> None:
    """A criterion says how the listed content is marked or, failing that, is left to the teacher."""
    for entry in outline.entries:
        if entry.is_criterion and entry.block.instead_of:
            entry.kind = Kind.BY_HAND  # A lesser award, which no judge can check.
    content = [entry for entry in outline.entries if not entry.is_criterion]
    if (
        len(content) == 1
        and len(outline.entries) > 1
        and _marks_an_exact_answer(outline, content[0], question)
    ):
        return
    for entry in list(outline.entries):
        if not entry.is_criterion or entry.kind:
            continue
        stands_above_content = content and outline.entries.index(entry) < outline.entries.index(content[0])
        describes_content = content and (
            not any(other.marks for other in content) or (entry.is_award and stands_above_content)
        )
        if _OPINION & set(plain_words(entry.text)):
            entry.kind = Kind.OPINION
            entry.block = Block()
            outline.says.add(Says.IS_OPEN)
        elif describes_content and not _PRESENTATION.search(entry.text):
            if _DEVELOPMENT.search(entry.text):
                outline.says.add(Says.DEVELOPED)
            if entry.text.lower().startswith(("any", "accept any")):
                outline.says |= {Says.IS_OPEN, Says.HAS_CHOICE}
            outline.remove(entry)
        else:
            entry.kind = Kind.BY_HAND


def add_evidence(outline: Outline, full_marks: Decimal | None) -> None:
    """Where a view is all that is listed, the other marks are for whatever evidence an answer gives."""
    if not full_marks or Says.EACH not in outline.says or outline.levels or outline.unread:
        return
    if [entry.kind for entry in outline.entries] != [Kind.OPINION]:
        return
    view = outline.entries[0]
    for number in range(1, min(int(full_marks - view.weight), MOST_EVIDENCE) + 1):
        evidence = OutlineEntry(f"{EVIDENCE} {number}", view.span, view.block, view.line, Decimal(1))
        evidence.kind = Kind.OPINION
        outline.entries.append(evidence)


def _marks_an_exact_answer(outline: Outline, answer: OutlineEntry, question: str) -> bool:
    """Settles criteria such as "1 mark for the value, 1 for the unit", which share out one answer's marks."""
    kind = kind_of(answer.text, question)
    if kind in (Kind.PROSE, Kind.TERM):
        return False
    criteria = [entry for entry in outline.entries if entry is not answer]
    if answer.marks and any(entry.kind or outline.entries[-1] is answer for entry in criteria):
        return False  # They have marks of their own, as steps towards it or as lesser awards.
    if (
        kind is Kind.CHEMISTRY
        and not answer.marks
        and any(_OF_AN_EQUATION.search(entry.text) for entry in criteria)
    ):
        for entry in criteria:
            if _OF_AN_EQUATION.search(entry.text):
                entry.kind = Kind.CHEMISTRY
                entry.depends_on = [answer]
            else:
                answer.marks = (answer.marks or 0) + entry.weight
                answer.code = entry.code
                outline.remove(entry)
        answer.marks = answer.marks or Decimal(1)
        return True
    if any(re.search(r"\bunits?\b", entry.text, re.I) for entry in criteria):
        outline.conditions.append(UNIT_NEEDED)
    answer.marks = answer.marks or sum((entry.weight for entry in criteria), Decimal(0))
    for entry in criteria:
        outline.remove(entry)
    return True
