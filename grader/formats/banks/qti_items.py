"""Reading QTI 1.2. Each program has its own names for types, so a written question is told by its shape."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element

from grader.formats.amounts import read_amount
from grader.formats.banks.drafts import Draft, Skipped, model_answer, split_as_first_exported
from grader.formats.banks.qti import REFERENCES_LABEL, TITLE
from grader.formats.banks.trees import markup_in
from grader.formats.markup import html_to_text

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


def read(root: Element) -> Iterator[Draft | Skipped]:
    is_own = root.find(f"assessment[@title='{TITLE}']") is not None
    is_first_export = is_own and root.find(".//qticomment") is None
    for item in _items(root, ""):
        if is_first_export and isinstance(item, Draft) and len(item.references) == 1:
            yield replace(item, references=split_as_first_exported(item.references))
        else:
            yield item


def _items(parent: Element, points: str) -> Iterator[Draft | Skipped]:
    """A group's points for each item take the place of the item's own."""
    points = parent.findtext("selection_ordering/selection/selection_extension/points_per_item", points)
    if parent.find("selection_ordering/selection/sourcebank_ref") is not None:
        reason = "it draws on a question bank. Export the course to bring the bank's questions along."
        yield Skipped(parent.get("title", ""), "question_group", reason)
    for child in parent:
        if child.tag == "item":
            yield _item(child, points)
        else:
            yield from _items(child, points)


def _item(item: Element, points: str) -> Draft | Skipped:
    fields = _metadata(item)
    kind = next(filter(None, map(fields.get, _TYPE_LABELS)), "unknown")
    text = _text(item.find("presentation"))
    if not _is_written(item, kind):
        return Skipped(text, kind)
    places = [_text(item.find(path)) for path in _MODEL_ANSWERS]
    references = _exported_references(item) or _accepted(item) or model_answer(*places)
    return Draft(item.get("title", "").strip(), text, kind, references, points or _points(item, fields))


def _metadata(item: Element) -> dict[str, str]:
    fields = {}
    for element in item.iter():
        if element.tag in ("qtimetadatafield", "qti_metadatafield"):
            label = element.findtext("fieldlabel", "").strip().lower()
            fields[label] = element.findtext("fieldentry", "").strip()
        elif element.tag.startswith(("qmd_", "bbmd_")):
            fields[element.tag] = (element.text or "").strip()
    return fields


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
    most = None if outcome is None else read_amount(outcome.get("maxvalue", ""))
    return str(most) if most and most != _FULL_SCORE else ""  # Out of 100, it is a percentage.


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
        refused = set(condition.findall(".//not//varequal"))
        for answer in condition.iter("varequal"):
            text = (answer.text or "").strip()
            if score and score > 0 and answer not in refused and any(map(str.isalnum, text)):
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
