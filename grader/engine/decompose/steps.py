"""The steps of a calculation: they are judged as working, and a right result earns them too."""

import re
from math import gcd

from grader.engine.decompose.points import PointReader
from grader.engine.decompose.schemes.outline import Outline, OutlineEntry, Says
from grader.engine.fields import MOST_FACETS
from grader.engine.recognise.judges import question_cues
from grader.engine.rubric import Kind, Point

RESULTS = (Kind.NUMBER, Kind.ALGEBRA)
NO_WORKING_LISTED = "The scheme asks for working, but lists none."

_METHOD_CODE = re.compile(r"[dD]?[MCP]\d")
_OPERATION = re.compile(r"[\d)²³] ?(?:[+×*÷/]|[-−x] ) ?[\d(√](?!.{0,2}\^)|√|\d ?= ?\d+[a-z]\b")
_FORMULA = re.compile(r"\w{1,6} ?= ?(?:[^\W\d]{1,3}\b|[-+×*÷/^²½() \d])*[^\W\d]{1,3}[²)]?")
_CONSTANT = re.compile(r"\+ ?[cCk]")  # Of integration.
_REARRANGES = re.compile(r"\bmake \w the subject\b", re.I)
_FRACTION = re.compile(r"(?:\w+ = )?-?(\d{1,9})/(\d{1,9})")


def resolve_steps(outline: Outline, reader: PointReader, question: str) -> None:
    """Before a numeric result, "450 / 60" is a step towards it and not an answer of its own."""
    entries = outline.entries[:MOST_FACETS]
    kinds = {entry: entry.kind or reader.kind_of(entry.text) for entry in entries}
    results = [entry for entry in entries if kinds[entry] is Kind.NUMBER]
    has_result = any(kinds[entry] in RESULTS for entry in entries if not entry.block.instead_of)
    is_calculation = has_result and not question_cues.asks_for_explanation(question)
    for position, entry in enumerate(entries):
        leads_to_result = any(
            later in results and later.block is entry.block for later in entries[position + 1 :]
        )
        is_method = entry.code.startswith("M") and entry.block.instead_of and results
        is_step = (leads_to_result or is_method) and _is_step(entry.text, kinds[entry])
        if not entry.kind and (is_step or (is_method and _offers_a_step(entry.text, reader))):
            entry.kind = Kind.WORKING
        elif entry.block.instead_of and kinds[entry] in (Kind.PROSE, Kind.LIST) and is_calculation:
            entry.kind = Kind.BY_HAND  # The network cannot tell who deserves a lesser award in figures.
        elif position and _CONSTANT.fullmatch(entry.text) and kinds[entries[position - 1]] is Kind.ALGEBRA:
            entry.text = f"{entries[position - 1].text} {entry.text}"
            outline.says.add(Says.RESULT_IMPLIES)
    if question_cues.asks_for_one_value(question) or _REARRANGES.search(question):
        outline.says.add(Says.RESULT_IMPLIES)
    if Says.NEEDS_WORKING in outline.says and len(entries) == 1:
        outline.unread.append(NO_WORKING_LISTED)


def _offers_a_step(text: str, reader: PointReader) -> bool:
    """As "80 ÷ 5 or a gradient of 16" does."""
    first, *others = text.split(" or ")
    if not others:
        return False
    kind = reader.kind_of(first)
    return kind is Kind.WORKING or _is_step(first, kind)


def _is_step(text: str, kind: Kind) -> bool:
    if fraction := _FRACTION.fullmatch(text):
        above = int(fraction[1])
        below = int(fraction[2])
        return gcd(above, below) > 1 or above > 20  # Else it is likely one of several answers.
    if kind is Kind.PROSE:
        is_arithmetic = _OPERATION.search(text) and not re.search(r"[a-z]{4}", text)
        return bool(is_arithmetic or _FORMULA.fullmatch(text))
    if kind is Kind.NUMBER:
        is_standard_form = re.search(r"[×x*] ?10(?:\^|[⁻⁰¹²³⁴-⁹])\S*(?: \S+)?$", text)
        return bool(_OPERATION.search(text)) and not is_standard_form
    return kind is Kind.ALGEBRA and bool(_OPERATION.search(text))


def result_after(entry: OutlineEntry, by_entry: dict[OutlineEntry, list[Point]], outline: Outline) -> str:
    """The id of the result that implies the entry, if it is a step."""
    if Says.NEEDS_WORKING in outline.says or (entry.block.instead_of and not entry.code):
        return ""
    kind = by_entry[entry][0].kind
    if kind is Kind.UNIT:
        return ""
    is_coded = _METHOD_CODE.match(entry.code) and any(other.code.startswith("A") for other in by_entry)
    is_described = kind is Kind.BY_HAND and re.search(
        r"method|substitut|working|formula|equation|rearrang", entry.text
    )
    if not (is_coded or is_described or kind is Kind.WORKING or Says.RESULT_IMPLIES in outline.says):
        return ""
    entries = list(by_entry)
    later = [other for other in entries[entries.index(entry) + 1 :] if other.block is entry.block]
    results = [by_entry[other][0] for other in later if by_entry[other][0].kind in RESULTS]
    return results[-1].id if results else ""
