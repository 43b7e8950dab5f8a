"""Whether a marking point's wording is a number or a unit."""

import re

from grader.engine.recognise.judges import question_cues
from grader.engine.recognise.judges.phrasing import asks
from grader.engine.recognise.judges.quantities.amounts import Amount, amounts
from grader.engine.recognise.judges.quantities.clock import is_time
from grader.engine.recognise.judges.quantities.conditions import without_conditions
from grader.engine.recognise.judges.quantities.keys import spaced_pairs
from grader.engine.recognise.judges.quantities.units import read_unit
from grader.engine.recognise.judges.terms.words import FILLERS
from grader.engine.text.spans import without

LONGEST_QUANTITY = 300  # Characters.

_GLUE = re.compile(
    r"\b(?:or|and|to|between|from|within|plus or minus|tolerance|of|"
    r"any|anything|value|answer|in|the|range)\b"
    r"|[<≤] ?\w+ ?[<≤]|\+/?-|^\(?[+×x]|^pH|−|[\s,;:()±=.…–—-]",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?<![\w)])(?:[^\W\d]\w* ){0,2}[^\W\d]\w*\s?=(?=\s?[-−+±£$€(]{0,2}[\d.])")


def is_unit(text: str) -> bool:
    text = text.strip()
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if len(text) > LONGEST_QUANTITY or text in ("in", "a", "bit"):
        return False
    return read_unit(text) is not None


def split_unit(text: str) -> tuple[str, str] | None:
    """The number and the unit of a quantity that ends with its unit."""
    text = text.strip()
    if len(text) > LONGEST_QUANTITY or not is_number(text, ""):
        return None
    last = amounts(text)[-1:]
    if not last or not last[0].unit or last[0].span[1] != len(text):
        return None
    number = text[: last[0].figure.span[1]]
    if number == text or last[0].figure.currency:
        return None
    return number, last[0].unit.text


def is_lone_unit(text: str, question: str) -> bool:
    """Whether it is meant as a unit. "Newton" may be a person, and "m" a term of algebra."""
    if not is_unit(text) or question_cues.asks_for_expression(question):
        return False
    if asks(question, r"\bunits?\b|\bmeasured in\b") or question_cues.asks_for_calculation(question):
        return True
    if len(text) == 1 and text.isalpha() and asks(question, r"\b(?:name|which|letter)\b"):
        return False
    is_word = text.isalpha() and len(text) > 2
    return not is_word or (not text.islower() and not text.istitle())


def is_number(text: str, question: str) -> bool:
    if is_time(text, question):
        return True
    plain = spaced_pairs(without_conditions(text))
    in_text = amounts(plain)
    if not in_text or _is_algebra(plain, question) or re.match(r"x ?[-−–+]", plain):
        return False
    unlabelled = _LABEL.sub(lambda label: " " * len(label[0]), plain)
    rest = _GLUE.sub(" ", without(unlabelled, [amount.span for amount in in_text])).split()
    if not rest:
        return not _is_subtraction(plain, in_text)
    if len(in_text) == 1:
        return _is_count(plain, in_text[0], rest, question)
    return _is_worked_result(plain, question)


def _is_algebra(text: str, question: str) -> bool:
    if re.search("[<>≤≥]", text) and asks(question, r"inequalit|solve|interval|values of"):
        return True
    return question_cues.asks_for_expression(question) and bool(re.search(r"\d[a-z]\b", text))


def _is_subtraction(text: str, in_text: list[Amount]) -> bool:
    """A range runs upwards, so "20 - 8" is a step of working."""
    is_downwards = in_text[0].figure.value > in_text[-1].figure.value
    return is_downwards and "=" not in text and bool(re.search(r"\d ?[-−–] ?\d", text))


def _is_count(text: str, amount: Amount, rest: list[str], question: str) -> bool:
    """The thing counted may follow the number: "46 chromosomes"."""
    if amount.span[0] > 0 or not text[amount.span[1] :].startswith((" ", "(")) or len(rest) > 2:
        return False
    for word in rest:
        if len(word) < 2 or not word.isalpha() or word in FILLERS or word == "pi":
            return False
    return question_cues.asks_for_calculation(question) or asks(question, r"\b(?:find|determine|estimate)\b")


def _is_worked_result(text: str, question: str) -> bool:
    """As in "150/12 = 12.5 m/s", where the working only explains the number."""
    sides = text.split("=")
    if len(sides) < 2 or not re.search(r"\d", sides[-2]):
        return False
    signs = without(sides[-2], [amount.span for amount in amounts(sides[-2])])
    has_unknown = re.search(r"\dx(?! ?\d)|x ?[-+²^/]|^ ?x|\d[a-wyz] ?$", sides[-2])
    if has_unknown or re.search(r"[a-wyz]", re.sub("sqrt|sin|cos|tan|pi|of", "", signs)):
        return False
    return is_number(sides[-1].strip(), question)
