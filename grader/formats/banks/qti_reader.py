"""Reading QTI 1.2. Each program has its own names for types, so a written question is told by its shape."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element

from grader.formats.amounts import read_amount
from grader.formats.banks.bank import ParsedQuestion, Skipped
from grader.formats.banks.qti_writer import REFERENCES_LABEL, TITLE
from grader.formats.banks.references import model_answer, split_legacy_references
from grader.formats.banks.xml_tree import markup_in
from grader.formats.html_text import html_to_text
from grader.formats.text import has_content
from grader.translation import gettext

# As Canvas, Common Cartridge, Blackboard, Brightspace and the standard itself label them.
_TYPE_LABELS = ("question_type", "cc_profile", "bbmd_questiontype", "qmd_questiontype", "qmd_itemtype")
_POINTS_LABELS = (
    "points_possible",
    "cc_weighting",
    "qmd_absolutescore_max",
    "qmd_weighting",
    "qmd_maximumscore",
)
_WRITTEN = re.compile(r"essay|(short|long|written)[ _]?(answer|response)|cc\.fib", re.I)
_NOT_WRITTEN = re.compile("multi|numer|calculat|arithmetic|significant|formula|file|text_only|audio", re.I)
_RESPONSES = ("response_str", "response_lid", "response_num", "response_xy", "response_grp")
_TEXTS = ("mattext", "mat_formattedtext")
_MODEL_ANSWERS = (
    "answer_key",
    "itemfeedback/solution",
    "itemfeedback[@ident='solution']",
    "rubric[@view='Scorer']",
    "itemfeedback[@ident='general_fb']",
    "itemfeedback[@ident='correct_fb']",
    "itemfeedback[@ident='correct']",
)
_FULL_SCORE = Decimal(100)


def read(root: Element) -> Iterator[ParsedQuestion | Skipped]:
    is_own = root.find(f"assessment[@title='{TITLE}']") is not None
    is_legacy_export = is_own and root.find(".//qticomment") is None
    for item in _items(root, ""):
        if is_legacy_export and isinstance(item, ParsedQuestion) and len(item.references) == 1:
            yield replace(item, references=split_legacy_references(item.references))
        else:
            yield item


def _items(parent: Element, points: str) -> Iterator[ParsedQuestion | Skipped]:
    """A group's points for each item take the place of the item's own."""
    points = parent.findtext("selection_ordering/selection/selection_extension/points_per_item", points)
    if parent.find("selection_ordering/selection/sourcebank_ref") is not None:
        reason = gettext(
            "it draws on a question bank. Export the course to bring the bank's questions along."
        )
        yield Skipped(parent.get("title", ""), "question_group", reason)
    for child in parent:
        if child.tag == "item":
            yield _item(child, points)
        else:
            yield from _items(child, points)


def _item(item: Element, points: str) -> ParsedQuestion | Skipped:
    fields = _metadata(item)
    kind = _type(fields)
    text = _text(item.find("presentation"))
    if not _is_written(item, kind):
        return Skipped(text, kind)
    places = [_text(item.find(path)) for path in _MODEL_ANSWERS]
    references = _exported_references(item) or _accepted(item) or model_answer(*places)
    return ParsedQuestion(
        item.get("title", "").strip(), text, kind, references, points or _points(item, fields)
    )


def _metadata(item: Element) -> dict[str, str]:
    fields = {}
    for element in item.iter():
        if element.tag in ("qtimetadatafield", "qti_metadatafield"):
            label = element.findtext("fieldlabel", "").strip().lower()
            fields[label] = element.findtext("fieldentry", "").strip()
        elif element.tag.startswith(("qmd_", "bbmd_")):
            fields[element.tag] = (element.text or "").strip()
    return fields


def _type(fields: dict[str, str]) -> str:
    for label in _TYPE_LABELS:
        if fields.get(label):
            return fields[label]
    return "unknown"


def _is_written(item: Element, kind: str) -> bool:
    """It says so, or it has one box for text and nothing else to answer with."""
    if _NOT_WRITTEN.search(kind):
        return False
    if _WRITTEN.search(kind):
        return True
    responses = [element.tag for element in item.iter() if element.tag in _RESPONSES]
    takes_text = all(box.get("fibtype", "String").lower() == "string" for box in item.iter("render_fib"))
    return responses == ["response_str"] and takes_text


def _points(item: Element, fields: dict[str, str]) -> str:
    for label in _POINTS_LABELS:
        amount = read_amount(fields.get(label, ""))
        if fields.get(label) and (amount is None or amount >= 0):  # Blackboard's pools have -1 for none.
            return fields[label]
    outcome = item.find("resprocessing/outcomes/decvar")
    if outcome is None:
        return ""
    maximum = read_amount(outcome.get("maxvalue", ""))
    if not maximum or maximum == _FULL_SCORE:  # Out of 100, it is a percentage.
        return ""
    return str(maximum)


def _exported_references(item: Element) -> tuple[str, ...]:
    comment = item.findtext("qticomment", "").strip()
    if not comment.startswith(REFERENCES_LABEL):
        return ()
    quoted = re.findall(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*+"', comment)
    return tuple(json.loads(reference, strict=False) for reference in quoted)


def _accepted(item: Element) -> tuple[str, ...]:
    """The answers that earn the most."""
    by_score: dict[Decimal, list[str]] = {}
    for condition in item.iter("respcondition"):
        score = read_amount(condition.findtext("setvar", ""))
        if score is None and condition.find("displayfeedback[@linkrefid='correct']") is not None:
            score = _FULL_SCORE  # Blackboard sets no score.
        if score is None or score <= 0:
            continue
        refused = set(condition.findall(".//not//varequal"))
        for answer in condition.iter("varequal"):
            text = (answer.text or "").strip()
            if answer not in refused and has_content(text):
                by_score.setdefault(score, []).append(text)
    return tuple(by_score[max(by_score)]) if by_score else ()


def _text(parent: Element | None) -> str:
    """Without the labels of choices. Some programs put the question's own text inside its response."""
    if parent is None:
        return ""
    paragraphs = []
    for child in parent:
        if child.tag not in _TEXTS:
            if not child.tag.startswith("render_"):
                paragraphs.append(_text(child))
        elif child.get("texttype") == "text/plain" or child.get("type") == "PLAIN_TEXT":
            paragraphs.append("".join(child.itertext()).strip())
        else:
            paragraphs.append(html_to_text(markup_in(child)))
    return "\n\n".join(filter(None, paragraphs))
