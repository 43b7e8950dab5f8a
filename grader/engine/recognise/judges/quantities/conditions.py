"""The precision and the form that a number must have, from the point's wording or from the question."""

import re
from dataclasses import dataclass
from math import gcd

from grader.engine.recognise.judges.phrasing import asks
from grader.engine.recognise.judges.quantities.amounts import Amount
from grader.engine.recognise.judges.quantities.figures import Form

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = r"(?<![\d.])\b(\d|one|two|three|four|five)\s?"
_FIGURES = _COUNT + r"(?:s\.?\s?f\b\.?|sig(?:nificant|\.)?\s?(?:fig(?:ure)?s?|digits?)\b\.?)"
_PLACES = _COUNT + r"(?:d\.?\s?p\b\.?|decimal places?\b)"
_ROUNDS_TO = r"\bawrt\b|\b(?:any(?:thing| answer| value)?s? |answers? )?(?:which |that )?round(?:s|ing)? to\b"
_EQUIVALENT = r"\bo\.?e\b\.?|\bor (?:any )?equivalent(?: (?:fraction|decimal|form)s?)?\b"
_EXACT = r"\bc\.?a\.?o\b\.?|\bexact(?:ly)?\b|\b(?:correct answer )?only\b"
_ROUGH = r"\b(?:about|approx(?:imately|\.)?|around|roughly)(?!\w)|[≈~]"
_SIMPLEST = r"\b(?:simplest (?:form|terms)|lowest terms|simplif(?:y|ied))\b"
_STANDARD = r"\b(?:standard (?:index )?form|scientific notation)\b"
_MUST = r"\b(?:answer )?(?:must|should|needs to|has to) be (?:given |written )?"
_CONDITIONS = re.compile(
    "|".join(
        (
            rf"(?:{_MUST})?(?:\b(?:correct )?to )?(?:{_FIGURES}|{_PLACES})",
            rf"(?:{_MUST})?(?:\bin (?:its )?)?(?:{_SIMPLEST}|{_STANDARD})",
            r"\b(?:or better|isw|ecf|ft|cso|inclusive)\b",
            _ROUNDS_TO,
            _EQUIVALENT,
            _EXACT,
            _ROUGH,
        )
    ),
    re.IGNORECASE,
)
_FORMS = (
    ("an ordinary number", r"\b(?:as an?|in) ordinary (?:number|form)"),
    ("a mixed number", r"\b(?:as|to|into) a mixed (?:number|fraction)"),
    ("an improper fraction", r"\b(?:as|to|into) an improper fraction"),
    ("a fraction", r"\b(?:as|to|into) a (?:\w+ )?fraction"),
    ("a decimal", r"\b(?:as|to|into) a decimal\b(?! place)"),
    ("a percentage", r"\b(?:as|to|into) a percent"),
    ("standard form", _STANDARD),
    ("figures", r"\bin (?:figures|digits|numerals)\b"),
    ("words", r"\bin words\b"),
)


@dataclass(frozen=True)
class Conditions:
    figures: int | None = None
    places: int | None = None
    rounds_to: bool = False
    any_form: bool = False
    is_exact: bool = False
    is_rough: bool = False
    is_estimate: bool = False  # The question expects a round figure.
    is_simplest: bool = False
    form: str = ""

    @property
    def has_precision(self) -> bool:
        return bool(self.figures) or self.places is not None


def conditions(wording: str, question: str) -> Conditions:
    both = f"{wording}\n{question}"
    any_form = asks(wording, _EQUIVALENT)
    rounds_to = asks(wording, _ROUNDS_TO + r"|\bor better\b")
    asked_forms = [form for form, pattern in _FORMS if asks(both, pattern)]
    return Conditions(
        figures=None if rounds_to else _count(_FIGURES, both),
        places=None if rounds_to else _count(_PLACES, both),
        rounds_to=rounds_to,
        any_form=any_form,
        is_exact=asks(wording, _EXACT) or asks(question, r"\bnearest\b|^round\b"),
        is_rough=asks(wording, _ROUGH),
        is_estimate=asks(question, r"\bestimate\b|\b(?:approximate(?:ly)?|roughly|about how)\b"),
        is_simplest=asks(wording if any_form else both, _SIMPLEST),
        form=asked_forms[0] if asked_forms else "",
    )


def without_conditions(wording: str) -> str:
    return re.sub(r"\([\s,;]*\)", " ", _CONDITIONS.sub(" ", wording)).strip(" ,;")


def _count(pattern: str, text: str) -> int | None:
    match = re.search(pattern, text.lower())
    if not match:
        return None
    return _COUNTS.get(match[1]) or int(match[1])


def has_form(amount: Amount, form: str) -> bool:
    figure = amount.figure
    is_percentage = bool(amount.unit and amount.unit.readings[0] == (("percent", 1),))
    match form:
        case "a mixed number":
            return figure.form is Form.MIXED
        case "an improper fraction":
            return figure.form is Form.FRACTION
        case "a fraction":
            is_worded = figure.form is Form.WORDS and figure.value.denominator > 1
            return figure.form in (Form.FRACTION, Form.MIXED) or is_worded
        case "standard form":
            return figure.form is Form.STANDARD and 1 <= figure.parts[0] < 10
        case "a decimal" | "an ordinary number" | "figures":
            return figure.form is Form.DECIMAL and not is_percentage
        case "words":
            return figure.form is Form.WORDS
    return True


def is_in_lowest_terms(amount: Amount) -> bool:
    if len(amount.figure.parts) != 2:
        return True
    above, below = amount.figure.parts
    return gcd(int(above), int(below)) == 1 and below != 1
